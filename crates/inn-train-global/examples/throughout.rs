//! Bisects interval weights in every layer, and watches the loss fall.
#![allow(clippy::print_stdout, reason = "an example reports to the terminal")]

use std::ops::ControlFlow;

use inn_train_global::inn_model::{Activation, Architecture, Dataset};
use inn_train_global::nalgebra::DMatrix;
use inn_train_global::{Bisection, Coordinate, Scope};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let x = DMatrix::from_fn(40, 1, |row, _| row as f64 / 20.0 - 1.0);
    let data = Dataset::from_points(x.clone(), x.map(f64::sin))?;
    let shape = Architecture { hidden: vec![3], activation: Activation::Tanh, direct_links: false };

    let settings = Bisection {
        scope: Scope::Throughout,
        coordinate: Coordinate::Widest,
        ..Bisection::default()
    };
    let trained = settings.train_with(&shape.small_random(&data, 0)?, &data, |progress| {
        if progress.epoch % 50 == 0 {
            println!("cut {:3}: loss {:.3}", progress.epoch, progress.loss);
        }
        ControlFlow::Continue(())
    })?;

    println!(
        "{:?} at loss {:.3}, with these hidden weights:",
        trained.report.stop, trained.report.loss
    );
    for weight in trained.network.layers()[0].weights().iter() {
        println!("  {weight:.3}");
    }
    Ok(())
}
