//! Proves that a network's output stays below a limit for every input in a box.
#![allow(clippy::print_stdout, reason = "an example shows its results")]

use inn_model::nalgebra::DMatrix;
use inn_model::{Activation, Error, Interval, Layer, Network, Refinement, Scratch};

fn main() -> Result<(), Error> {
    let hidden = [1.0, 1.0, -0.5, 0.5, -1.0, 1.0, 1.0, -1.0, 0.0];
    let network = Network::new(vec![
        Layer::real(DMatrix::from_row_slice(3, 3, &hidden), Activation::Tanh)?,
        Layer::real(DMatrix::from_row_slice(4, 1, &[1.0, -1.0, -0.8, 0.0]), Activation::Linear)?,
    ])?;
    let (inputs, limit) = ([Interval::new(-1.0, 1.0)?; 2], 1.8);

    let single = network.predict_one(&inputs, &mut Scratch::default())?[0];
    let bounds = network.bounds(&inputs, Refinement::default())?;
    for (boxes, output) in [(1, single), (bounds.boxes, bounds.outputs[0])] {
        let verdict = if output.upper() < limit { "proved" } else { "not proved" };
        println!("{boxes:>6} boxes: {output:.4}, below {limit} {verdict}");
    }
    Ok(())
}
