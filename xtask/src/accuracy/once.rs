//! Short series, each forecast once over its last rows.

use std::path::Path;

use anyhow::{Context, bail};
use dpnn::jiff::{ToSpan, civil::date};
use dpnn::{Forecaster, Interval, Series, Time};
use rayon::prelude::*;

use super::inputs;
use super::measures::{Comparison, Outcome, Peer};

/// A row of `once.csv`: one series, and the peer's mean losses in units of `scale`.
#[derive(serde::Deserialize)]
struct Case {
    set: String,
    spacing: String,
    horizon: usize,
    scale: f64,
    score: f64,
    error: f64,
    lows: String,
    /// Empty for a series of single values.
    highs: String,
}

/// Compares each set of series.
pub(super) fn compare(folder: &Path) -> anyhow::Result<Vec<(String, Comparison)>> {
    let cases: Vec<Case> = inputs::records(&folder.join("once.csv"))?;
    let compare = |(set, cases): (String, Vec<Case>)| {
        let outcomes = cases.par_iter().map(Case::outcomes).collect::<anyhow::Result<Vec<_>>>();
        let answers: Vec<_> =
            outcomes.with_context(|| format!("set {set}"))?.into_iter().flatten().collect();
        let answered = answers.len() as f64 / cases.len() as f64;
        let outcomes: Vec<_> = answers.into_iter().flatten().collect();
        Ok((set, Comparison::new(&outcomes, answered)))
    };
    inputs::groups(cases, |case| &case.set).into_iter().map(compare).collect()
}

impl Case {
    /// The outcome of each step, unless the forecaster refuses the series.
    fn outcomes(&self) -> anyhow::Result<Option<Vec<Outcome>>> {
        let highs = if self.highs.is_empty() { &self.lows } else { &self.highs };
        let bounds = inputs::list(&self.lows)?.into_iter().zip(inputs::list(highs)?);
        let mut ranges: Vec<_> =
            bounds.map(|(low, high)| Interval::new(low, high)).collect::<Result<_, _>>()?;
        let rows = ranges.len().checked_sub(self.horizon).context("a series is too short")?;
        let actual = ranges.split_off(rows);
        let times = (0..).take(rows).map(|index| self.time(index)).collect::<Result<_, _>>()?;

        let forecaster = Forecaster { horizon: self.horizon, ..Default::default() };
        let Ok(model) = forecaster.fit(&Series::new(times, ranges)?) else { return Ok(None) };
        let peer = Peer { score: self.score, error: self.error };
        let outcomes = model.forecast()?.into_iter().zip(actual).map(|(forecast, actual)| {
            Outcome::new(forecast.expected, forecast.enclosure, actual, self.scale, peer)
        });
        Ok(Some(outcomes.collect()))
    }

    /// The file gives only the spacing, so the rows start on a date of our choice.
    fn time(&self, index: i64) -> anyhow::Result<Time> {
        let (january, monday) = (date(1950, 1, 1), date(2001, 1, 1));
        Ok(match &*self.spacing {
            "year" => Time::date(january.checked_add(index.years())?),
            "quarter" => Time::date(january.checked_add((3 * index).months())?),
            "month" => Time::date(january.checked_add(index.months())?),
            "week" => Time::date(monday.checked_add(index.weeks())?),
            "day" => Time::date(monday.checked_add(index.days())?),
            "hour" => Time::date_time(monday.at(0, 0, 0, 0).checked_add(index.hours())?),
            "row" => Time::number(index + 1),
            other => bail!("the spacing {other:?} is unknown"),
        }?)
    }
}
