//! Whether whole periods are enclosed at the level, and events happen as often as their chances say.

use std::{ops::RangeInclusive, path::Path};

use anyhow::Context;
use dpnn::{Forecaster, Query, Series};
use rayon::prelude::*;

use super::{inputs, measures::mean};

const WEEK: usize = 7;
/// The chances that count as near 5%, 20% and 50%.
const BINS: [RangeInclusive<f64>; 3] = [0.04..=0.06, 0.16..=0.24, 0.45..=0.55];
/// The limits that each forecast is asked about are the bounds of the rows this far back.
const LAGS: [usize; 4] = [2, 5, 13, 30];

/// A chance that was given, and whether its event happened.
type Event = (f64, bool);

/// Prints the share of whole periods of 7 steps that their enclosure held.
pub(super) fn whole(folder: &Path) -> anyhow::Result<()> {
    let query = Query { horizon: Some(WEEK), whole: true, ..Default::default() };
    let mut rates = each_series(folder, |series| {
        let test = Forecaster::default().evaluate(series, None, &query)?;
        Ok(test.backtests[0].steps[WEEK - 1].enclosed)
    })?;
    rates.retain(|rate| !rate.is_nan());
    rates.sort_by(f64::total_cmp);
    let (count, average) = (rates.len(), mean(rates.iter().copied()));
    let [least, most] = [rates.first(), rates.last()].map(|rate| *rate.unwrap_or(&f64::NAN));
    println!("Whole periods of {WEEK} steps that were enclosed at level 0.9:\n");
    println!("| series | mean rate | lowest | highest |\n| --: | --: | --: | --: |");
    println!("| {count} | {average:.3} | {least:.3} | {most:.3} |\n");
    Ok(())
}

/// Prints how often events happened, by the chance that they were given.
pub(super) fn chances(folder: &Path) -> anyhow::Result<()> {
    let events = each_series(folder, events)?;
    println!("Highs above and lows below an earlier row's, at steps 1 to 5 of all series:\n");
    println!("| chance given | events | mean chance | happened | ratio |");
    println!("| --- | --: | --: | --: | --: |");
    for bin in BINS {
        let within = events.iter().flatten().filter(|(chance, _)| bin.contains(chance));
        let given = mean(within.clone().map(|&(chance, _)| chance));
        let happened = mean(within.clone().map(|&(_, happened)| happened.into()));
        let (from, to, count) = (bin.start(), bin.end(), within.count());
        let ratio = happened / given;
        println!("| {from} to {to} | {count} | {given:.3} | {happened:.3} | {ratio:.2} |");
    }
    println!();
    Ok(())
}

/// The events of the rows that a backtest would test on.
fn events(series: &Series) -> anyhow::Result<Vec<Event>> {
    let forecaster = Forecaster::default();
    let first = forecaster.backtest(series, None)?.trials[0].origin;
    let mut model = forecaster.fit(&series.head(first))?;
    let mut events = Vec::new();
    for origin in first..series.len() {
        for limits in LAGS.iter().filter_map(|&lag| series.ranges().get(origin.checked_sub(lag)?)) {
            let (above, below) = (limits.upper(), limits.lower());
            let query = Query { above: Some(above), below: Some(below), ..Default::default() };
            let answer = model.answer(&query)?;
            let chances = answer.chances_above.zip(answer.chances_below).context("no chances")?;
            for (step, forecast) in answer.bands[0].forecasts.iter().enumerate() {
                if let Ok(row) = series.times().binary_search(&forecast.time) {
                    let actual = series.ranges()[row];
                    events.push((chances.0[step], actual.upper() > above));
                    events.push((chances.1[step], actual.lower() < below));
                }
            }
        }
        model.update_with(&series.slice(origin..origin + 1), dpnn::Guard::Off)?;
    }
    Ok(events)
}

fn each_series<T: Send>(
    folder: &Path,
    job: impl Fn(&Series) -> anyhow::Result<T> + Sync,
) -> anyhow::Result<Vec<T>> {
    let folder = folder.join("series");
    let list = || folder.read_dir()?.map(|entry| Ok(entry?.path())).collect();
    let paths: std::io::Result<Vec<_>> = list();
    let mut paths = paths.with_context(|| format!("cannot read {}", folder.display()))?;
    paths.sort();
    let run = |path: &Path| job(&inputs::series(path)?).context(path.display().to_string());
    paths.par_iter().map(|path| run(path)).collect()
}
