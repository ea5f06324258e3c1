//! Fits 3 sin 2x with five tanh units, by each of the four trainers from the same start.
#![allow(clippy::print_stdout, reason = "an example shows its results")]

use inn_train_bp::inn_model::{Activation, Architecture, Dataset};
use inn_train_bp::nalgebra::DMatrix;
use inn_train_bp::{Train, Trainer};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let x = DMatrix::from_fn(101, 1, |row, _| row as f64 * std::f64::consts::TAU / 100.0);
    let data = Dataset::from_points(x.clone(), x.map(|x| 3.0 * (2.0 * x).sin()))?;
    let shape = Architecture { hidden: vec![5], activation: Activation::Tanh, direct_links: false };
    let start = shape.nguyen_widrow(&data, 0)?;
    for name in ["levenberg-marquardt", "conjugate-gradient", "adam", "backpropagation"] {
        let report = name.parse::<Trainer>()?.train(&start, &data)?.report;
        let error = report.loss / data.len() as f64;
        println!("{name:20} mean squared error {error:.1e} after {} epochs", report.epochs);
    }
    Ok(())
}
