//! `cargo xtask reproduce`: both papers' experiments, with our figures beside theirs.

mod forecast;
mod periodic;
mod results;

use std::path::PathBuf;
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use results::Results;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Where to write results.csv and the plots [default: target/reproduce]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

pub(crate) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let start = Instant::now();
    let default =
        || PathBuf::from(env!("CARGO_MANIFEST_DIR")).with_file_name("target").join("reproduce");
    let folder = arguments.out.clone().unwrap_or_else(default);

    let mut results = Results::default();
    forecast::run(&mut results)?;
    periodic::run(&mut results)?;

    results.write(&folder)?;
    print!("{results}");
    eprintln!("Wrote results.csv and the plots to {} in {:.1?}", folder.display(), start.elapsed());
    Ok(())
}

/// Runs one trial for each of the seeds 0 to `count` − 1, in parallel, and shows the progress.
fn trials<T: Send>(
    label: &str,
    count: u64,
    trial: impl Fn(u64) -> anyhow::Result<T> + Sync,
) -> anyhow::Result<Vec<T>> {
    let style = ProgressStyle::with_template("{msg:28} {bar:40} {pos}/{len}")?;
    let bar = ProgressBar::new(count).with_style(style).with_message(label.to_owned());
    let outcomes = (0..count).into_par_iter().map(&trial).inspect(|_| bar.inc(1)).collect();
    if bar.is_hidden() {
        eprintln!("{label}: {count} trials in {:.1?}", bar.elapsed());
    }
    bar.finish_and_clear();
    outcomes
}

/// The median, or NaN if there are no values.
fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    match values.len() {
        0 => f64::NAN,
        count => values[(count - 1) / 2].midpoint(values[count / 2]),
    }
}
