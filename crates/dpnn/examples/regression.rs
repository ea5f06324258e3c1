//! Interval regression on a noisy wave, scored on new rows.
//!
//! `cargo run --release --example regression -- ROWS INPUTS` changes the size of the table. Inputs
//! after the second have no effect on the target.
#![allow(clippy::print_stdout, reason = "an example shows its results")]

use std::time::Instant;

use dpnn::Regression;
use dpnn::interval_core::Interval;
use dpnn::nalgebra::DMatrix;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

type Failure = Box<dyn std::error::Error>;

/// The mean absolute value of the noise on each bound.
const NOISE: f64 = 0.05;
const NEW_ROWS: usize = 10_000;

fn main() -> Result<(), Failure> {
    let argument =
        |index, default| std::env::args().nth(index).map_or(Ok(default), |text| text.parse());
    let (rows, columns): (usize, usize) = (argument(1, 1500)?, argument(2, 2)?.max(2));
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let (inputs, targets) = table(rows, columns, &mut random)?;

    let clock = Instant::now();
    let model = Regression::default().fit(&inputs, &targets)?;
    println!("{model}\nfitted in {:.2?}", clock.elapsed());

    let (inputs, targets) = table(NEW_ROWS, columns, &mut random)?;
    let predictions = model.predict(&inputs)?;
    let (mut error, mut enclosed) = (0.0, 0);
    for ((expected, enclosure), actual) in
        predictions.expected.iter().zip(predictions.enclosure.iter()).zip(targets)
    {
        error +=
            (expected.lower() - actual.lower()).abs() + (expected.upper() - actual.upper()).abs();
        enclosed += usize::from(actual.subset(enclosure));
    }
    println!("mean bound error: {:.3} times the noise", error / (2 * NEW_ROWS) as f64 / NOISE);
    println!("enclosed: {enclosed} of {NEW_ROWS} new rows");
    Ok(())
}

/// 3 sin 2x + z/2000 ± (0.5 + x/10), for x up to 2π and z up to 4,000.
fn table(
    rows: usize,
    columns: usize,
    random: &mut ChaCha8Rng,
) -> Result<(DMatrix<f64>, Vec<Interval>), Failure> {
    let largest = |column| if column == 0 { std::f64::consts::TAU } else { 4000.0 };
    let inputs =
        DMatrix::from_fn(rows, columns, |_, column| random.random_range(0.0..largest(column)));
    let target = |row| {
        let (x, z) = (inputs[(row, 0)], inputs[(row, 1)]);
        let (centre, radius) = (3.0 * (2.0 * x).sin() + z / 2000.0, 0.5 + x / 10.0);
        let mut noise = || NOISE * random.random_range(-2.0..2.0);
        Interval::new(centre - radius + noise(), centre + radius + noise())
    };
    let targets = (0..rows).map(target).collect::<Result<_, _>>()?;
    Ok((inputs, targets))
}
