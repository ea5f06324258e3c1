//! Trains a network of 6,500 weights by Adam, and watches it through the callback.
#![allow(clippy::print_stdout, reason = "an example shows its results")]

use std::ops::ControlFlow;

use inn_train_bp::inn_model::{Activation, Architecture, Dataset, Progress};
use inn_train_bp::nalgebra::DMatrix;
use inn_train_bp::{Adam, Stopping, Train};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const SAMPLES: usize = 10_000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let x = DMatrix::<f64>::from_fn(SAMPLES, 34, |_, _| random.random_range(-1.0..1.0));
    let y = DMatrix::from_fn(SAMPLES, 1, |row, _| (3.0 * x[(row, 0)]).sin() * x[(row, 1)]);
    let data = Dataset::from_points(x, y)?;

    let shape =
        Architecture { hidden: vec![64, 64], activation: Activation::Tanh, direct_links: false };
    let show = |Progress { epoch, loss }| {
        println!("epoch {epoch:2}: mean squared error {:.4}", loss / SAMPLES as f64);
        ControlFlow::Continue(())
    };
    let adam = Adam { stopping: Stopping::after(30), ..Default::default() };
    adam.train_with(&shape.nguyen_widrow(&data, 0)?, &data, None, show)?;
    Ok(())
}
