//! What a second thread is worth.

use anyhow::Result;
use inn_model::Architecture;
use inn_train_bp::{LevenbergMarquardt, Stopping, Train};
use rayon::{ThreadPool, ThreadPoolBuilder};
use xtask::inputs::Inputs;
use xtask::timing::least_seconds;

use super::duration::duration;

pub(super) fn pool(threads: usize) -> Result<ThreadPool> {
    Ok(ThreadPoolBuilder::new().num_threads(threads).build()?)
}

pub(super) fn print() -> Result<()> {
    println!("\n| work | one thread | two threads | ratio |\n| --- | ---: | ---: | ---: |");
    let mut inputs = Inputs::default();

    let (network, samples) = (inputs.network(&[32, 16, 1], 0.0), inputs.intervals(100_000, 32));
    compare("forward pass, 32-16-1, 100,000 samples", || Ok(network.predict(&samples)?))?;
    let (network, samples) = (inputs.network(&[64, 128, 128, 1], 0.0), inputs.intervals(4096, 64));
    compare("forward pass, 64-128-128-1, 4,096 samples", || Ok(network.predict(&samples)?))?;

    let data = inputs.problem(&[4, 8, 1], 500, 0.0).1;
    let architecture = Architecture { hidden: vec![8], ..Default::default() };
    let trainer = LevenbergMarquardt { stopping: Stopping::after(20), ..Default::default() };
    compare("16 Levenberg-Marquardt starts, 4-8-1, 500 points", || {
        Ok(trainer.train_starts(&architecture, &data, None, 0..16)?)
    })
}

fn compare<T>(name: &str, work: impl Fn() -> Result<T> + Sync) -> Result<()> {
    work()?;
    let (one, two) =
        (pool(1)?.install(|| least_seconds(&work)), pool(2)?.install(|| least_seconds(&work)));
    println!("| {name} | {} | {} | {:.2}x |", duration(one), duration(two), one / two);
    Ok(())
}
