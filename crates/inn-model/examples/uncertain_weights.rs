//! Bounds the outputs of every network whose weights are within 0.001 of a given one's.
#![allow(clippy::print_stdout, reason = "an example shows its results")]

use inn_model::nalgebra::DMatrix;
use inn_model::{Architecture, Dataset, Error, IntervalMatrix, Layer, Network};

fn main() -> Result<(), Error> {
    let x = DMatrix::from_fn(5, 1, |row, _| row as f64);
    let data = Dataset::from_points(x.clone(), x)?;
    let network = Architecture { hidden: vec![8], ..Default::default() }.nguyen_widrow(&data, 0)?;

    let layers = network.layers().iter().map(|layer| {
        let weights = layer.weights().mid();
        let widened = IntervalMatrix::new(weights.add_scalar(-0.001), weights.add_scalar(0.001))?;
        Layer::new(widened, layer.activation())
    });
    let uncertain = Network::new(layers.collect::<Result<_, _>>()?)?;

    let (outputs, ranges) = (network.predict(data.inputs())?, uncertain.predict(data.inputs())?);
    for (x, (output, range)) in outputs.iter().zip(ranges.iter()).enumerate() {
        println!("x = {x}: {:7.4} in {range:.4}", output.mid());
    }
    Ok(())
}
