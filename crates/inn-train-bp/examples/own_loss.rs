//! Trains a ReLU network on a loss of one's own: 56 quantiles of a target with 200 inputs.
#![allow(clippy::print_stdout)]

use std::ops::ControlFlow;
use std::time::Instant;

use inn_train_bp::inn_model::{Activation, Architecture, PointNetwork, PointScratch, loss};
use inn_train_bp::{AdamW, Samples};
use rand::{RngExt, SeedableRng};

const INPUTS: usize = 200;
const QUANTILES: usize = 56;

/// Rows of inputs followed by a target, in single precision to save memory.
struct Rows(Vec<[f32; INPUTS + 1]>);

impl Samples for Rows {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn inputs(&self, sample: usize, into: &mut [f64]) {
        into.iter_mut().zip(&self.0[sample]).for_each(|(input, &x)| *input = x.into());
    }

    fn loss(&self, sample: usize, outputs: &[f64], gradient: &mut [f64]) -> f64 {
        let target = f64::from(self.0[sample][INPUTS]);
        let losses = outputs.iter().zip(gradient).enumerate().map(|(index, (&output, slope))| {
            let value;
            (value, *slope) =
                loss::quantile((index as f64 + 0.5) / QUANTILES as f64, output, target);
            value
        });
        losses.sum()
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let row = |_| {
        let mut row = [0.0_f32; INPUTS + 1].map(|_| random.random_range(-1.0_f32..1.0));
        row[INPUTS] = row[0].abs() + 0.2 * row[INPUTS];
        row
    };
    let rows = Rows((0..100_000).map(row).collect());
    let shape =
        Architecture { hidden: vec![64; 3], activation: Activation::Relu, direct_links: false };

    let (trainer, start) =
        (AdamW { epochs: 4, batch_size: 512, ..AdamW::default() }, Instant::now());
    let trained = trainer.train_with(&shape.he(INPUTS, QUANTILES, 0)?, &rows, |progress| {
        let speed = (progress.epoch * rows.len()) as f64 / start.elapsed().as_secs_f64();
        println!(
            "epoch {}: loss {:.3}, {speed:.0} samples a second",
            progress.epoch, progress.loss
        );
        ControlFlow::Continue(())
    })?;

    let mut scratch = PointScratch::default();
    let quantiles = PointNetwork::new(&trained.network).predict(&[0.5; INPUTS], &mut scratch)?;
    println!(
        "from {:.2} to {:.2}, where 0.3 to 0.7 is right",
        quantiles[0],
        quantiles[QUANTILES - 1]
    );
    Ok(())
}
