//! Backtests of long series, on the origins and steps that the peer was scored on.

use std::{collections::HashMap, path::Path};

use anyhow::{Context, ensure};
use dpnn::Forecaster;
use rayon::prelude::*;

use super::inputs;
use super::measures::{Comparison, Outcome, Peer};

/// A row of `pairs.csv`: the peer's mean losses at one step of one series.
#[derive(serde::Deserialize)]
pub(super) struct Step {
    series: String,
    pub(super) part: String,
    horizon: usize,
    pub(super) step: usize,
    score: f64,
    error: f64,
    /// For each forecast, the number of rows that were known.
    origins: String,
}

/// Compares the `wanted` steps of each series in `subfolder`.
pub(super) fn compare(
    folder: &Path,
    subfolder: &str,
    wanted: fn(&Step) -> bool,
) -> anyhow::Result<Vec<(String, Comparison)>> {
    let path = |name: &str| folder.join(subfolder).join(format!("{name}.csv"));
    let mut steps: Vec<Step> = inputs::records(&folder.join("pairs.csv"))?;
    steps.retain(|step| wanted(step) && path(&step.series).exists());
    ensure!(!steps.is_empty(), "{} has no series to test", folder.join(subfolder).display());
    let compare = |(name, steps): (String, Vec<Step>)| {
        let comparison =
            backtest(&path(&name), &steps).with_context(|| format!("series {name}"))?;
        Ok((name, comparison))
    };
    inputs::groups(steps, |step| &step.series).into_par_iter().map(compare).collect()
}

fn backtest(path: &Path, steps: &[Step]) -> anyhow::Result<Comparison> {
    let forecaster = Forecaster { horizon: steps[0].horizon, ..Default::default() };
    let trials = forecaster.backtest(&inputs::series(path)?, None)?.trials;
    let trials: HashMap<_, _> =
        trials.iter().map(|trial| ((trial.origin, trial.forecast.step), trial)).collect();
    let mut outcomes = Vec::new();
    for &Step { step, score, error, ref origins, .. } in steps {
        for origin in inputs::list::<usize>(origins)? {
            let absent = || format!("the backtest has no step {step} from {origin} rows");
            let trial = trials.get(&(origin, step)).with_context(absent)?;
            let (expected, enclosure) = (trial.forecast.expected, trial.forecast.enclosure);
            let peer = Peer { score, error };
            outcomes.push(Outcome::new(expected, enclosure, trial.actual, 1.0, peer));
        }
    }
    Ok(Comparison::new(&outcomes, 1.0))
}
