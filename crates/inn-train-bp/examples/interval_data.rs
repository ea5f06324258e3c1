//! Learns the range of x·y from the ranges of x and y, stopping on validation data.
#![allow(clippy::print_stdout, reason = "an example shows its results")]

use inn_train_bp::inn_model::{Activation, Architecture, Dataset};
use inn_train_bp::interval_core::{Interval, IntervalMatrix};
use inn_train_bp::nalgebra::DMatrix;
use inn_train_bp::{LevenbergMarquardt, Train};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

type Failure = Box<dyn std::error::Error>;

fn main() -> Result<(), Failure> {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let (data, validation) = (products(400, &mut random)?, products(100, &mut random)?);
    let shape = Architecture { hidden: vec![6], activation: Activation::Tanh, direct_links: true };
    let trained =
        LevenbergMarquardt::default().train_starts(&shape, &data, Some(&validation), 0..8)?;
    println!("stopped after {} epochs: {:?}", trained.report.epochs, trained.report.stop);

    let (x, y) = (Interval::new(0.5, 0.6)?, Interval::new(0.7, 0.9)?);
    println!("network {:.3}", trained.network.predict_one(&[x, y], &mut Default::default())?[0]);
    println!("x·y     {:.3}", x * y);
    Ok(())
}

fn products(samples: usize, random: &mut ChaCha8Rng) -> Result<Dataset, Failure> {
    let lower = DMatrix::from_fn(samples, 2, |_, _| random.random_range(0.2..1.0));
    let upper = lower.map(|lower| lower + random.random_range(0.0..0.2));
    // All bounds are positive, so the product's bounds are the products of the bounds.
    let product = |x: &DMatrix<f64>| DMatrix::from_fn(samples, 1, |row, _| x.row(row).product());
    let targets = IntervalMatrix::new(product(&lower), product(&upper))?;
    Ok(Dataset::new(IntervalMatrix::new(lower, upper)?, targets)?)
}
