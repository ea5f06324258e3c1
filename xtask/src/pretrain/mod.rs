//! `cargo xtask pretrain`: rebuilds the default forecaster's weights from a seed.

mod generator;

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;
use dpnn::pretrain;
use indicatif::{ProgressBar, ProgressStyle};
use inn_train_bp::AdamW;
use rayon::prelude::*;

use generator::Random;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The number of series to generate
    #[arg(long, default_value_t = 36_000)]
    series: u64,
    /// Passes over their examples
    #[arg(long, default_value_t = 6)]
    epochs: usize,
    /// Seeds the series, the first weights and the order of the examples
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Where to write the weights
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/dpnn/src/forecast/auto/weights.bin"))]
    output: PathBuf,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let &Arguments { series, epochs, seed, ref output } = arguments;
    let style = ProgressStyle::with_template("{msg:10} {bar:40} {pos}/{len}, {eta} left")?;
    let bar = ProgressBar::new(series).with_style(style.clone()).with_message("series");
    let mut examples = Vec::new();
    // In parts, so that the examples are never held twice.
    for first in (0..series).step_by(1000) {
        let draw = |number: u64| {
            let mut random = Random::new(seed, number);
            let series = generator::series(&mut random)?;
            bar.inc(1);
            Ok(pretrain::examples(&series, random.source()))
        };
        let part: Result<Vec<_>> =
            (first..series.min(first + 1000)).into_par_iter().map(draw).collect();
        examples.extend(part?.into_iter().flatten());
    }
    bar.finish_and_clear();
    println!("{} examples from {series} series in {:.0?}", examples.len(), bar.elapsed());

    let trainer = AdamW {
        epochs,
        learning_rate: 2e-3,
        warmup: 0.03,
        weight_decay: 0.1,
        max_gradient_norm: Some(2.0),
        batch_size: 512,
        square_momentum: 0.98,
        seed,
        ..AdamW::default()
    };
    let bar = ProgressBar::new(epochs as u64).with_style(style).with_message("epochs");
    let network = pretrain::train(&examples, &trainer, |progress| {
        // The bar is locked while it is suspended.
        let (epoch, loss, elapsed) = (progress.epoch, progress.loss, bar.elapsed());
        bar.suspend(|| println!("epoch {epoch}: loss {loss:.4} after {elapsed:.0?}"));
        bar.inc(1);
        ControlFlow::Continue(())
    })?;
    bar.finish_and_clear();
    dpnn::file::write_atomically(output, &pretrain::to_bytes(&network))?;
    println!("wrote {} weights to {}", network.parameter_count(), output.display());
    Ok(())
}
