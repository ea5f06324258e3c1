//! Finds the narrowest band of a network's shape that holds 20,000 noisy points.
#![allow(clippy::print_stdout, reason = "an example reports to the terminal")]

use inn_train_global::Exact;
use inn_train_global::inn_model::{Activation, Architecture, Dataset, Scratch};
use inn_train_global::interval_core::Interval;
use inn_train_global::nalgebra::DMatrix;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let x = DMatrix::from_fn(20_000, 1, |_, _| random.random_range(-1.0..1.0));
    let y = x.map(|x: f64| (4.0 * x).sin() + random.random_range(-0.1..0.1));
    let data = Dataset::from_points(x, y)?;

    let shape = Architecture { hidden: vec![12], activation: Activation::Tanh, direct_links: true };
    let trained = Exact::minimax().train(&shape.nguyen_widrow(&data, 0)?, &data)?;
    println!("largest deviation {:.4}, {}", trained.report.loss, trained.optimality);

    let mut scratch = Scratch::default();
    for x in [-0.75, -0.25, 0.25, 0.75] {
        let band = trained.network.predict_one(&[Interval::point(x)?], &mut scratch)?[0];
        println!("x = {x:5}: {band:.3} around {:.3}", (4.0 * x).sin());
    }
    Ok(())
}
