//! Trains one last layer in every way, and counts the targets that each result includes.
#![allow(clippy::print_stdout, reason = "an example reports to the terminal")]

use inn_train_global::inn_model::{Activation, Architecture, Dataset, Tolerance, loss};
use inn_train_global::interval_core::IntervalMatrix;
use inn_train_global::nalgebra::DMatrix;
use inn_train_global::{Bisection, Exact, Extension};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let x = DMatrix::from_fn(50, 1, |row, _| row as f64 / 25.0 - 1.0);
    let inputs = IntervalMatrix::new(x.add_scalar(-0.01), x.add_scalar(0.01))?;
    let targets = IntervalMatrix::new(x.map(|x| x * x - 0.1), x.map(|x| 1.2 * x * x + 0.1))?;
    let data = Dataset::new(inputs, targets)?;
    let shape =
        Architecture { hidden: vec![4], activation: Activation::Logistic, direct_links: false };
    let network = shape.nguyen_widrow(&data, 0)?;

    let tolerance = Tolerance::new(0.01)?;
    let results = [
        ("bisection", Bisection { tolerance, ..Bisection::default() }.train(&network, &data)?),
        ("extension", Extension { tolerance, ..Extension::default() }.train(&network, &data)?),
        ("exact", Exact::inclusion(tolerance).train(&network, &data)?),
        ("quantile", Exact::quantile(0.9).train(&network, &data)?),
        ("minimax", Exact::minimax().train(&network, &data)?),
    ];
    for (name, trained) in results {
        let outputs = trained.network.predict(data.inputs())?;
        let loss = loss::inclusion(&outputs, data.targets(), tolerance)?;
        let pairs = data.targets().iter().zip(outputs.iter());
        let included = pairs.filter(|&(target, output)| target.subset(output)).count();
        println!("{name:9}  loss {loss:7.3}  includes {included} of 50  {}", trained.optimality);
    }
    Ok(())
}
