//! Proves that a network's output stays below a limit for every input in a box.
#![allow(clippy::print_stdout, reason = "an example shows its results")]

use inn_model::nalgebra::DMatrix;
use inn_model::{Activation, Error, Interval, Layer, Network, Property, Scratch};

fn main() -> Result<(), Error> {
    let hidden = [1.0, 1.0, -0.5, 0.5, -1.0, 1.0, 1.0, -1.0, 0.0];
    let network = Network::new(vec![
        Layer::real(DMatrix::from_row_slice(3, 3, &hidden), Activation::Tanh)?,
        Layer::real(DMatrix::from_row_slice(4, 1, &[1.0, -1.0, -0.8, 0.0]), Activation::Linear)?,
    ])?;
    let inputs = [Interval::new(-1.0, 1.0)?; 2];

    let single = network.predict_one(&inputs, &mut Scratch::default())?[0];
    println!("One forward pass shows only that the output is in {single:.2}");
    for limit in [1.8, 1.5] {
        let found = network.verify(&inputs, Property::AtMost { output: 0, limit }, 10_000)?;
        println!("At most {limit}: {:?} (boxes: {})", found.verdict, found.boxes);
    }
    Ok(())
}
