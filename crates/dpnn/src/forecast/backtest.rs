//! Walking a fitted model through rows that it has not seen.

use interval_core::Interval;

use super::model::future;
use super::{Forecast, ForecastError, Forecaster, Scores};
use crate::{Error, Series};

/// The most rows that the test has by default, and the most errors that the naive forecast recalls.
const YEAR: usize = 365;
/// The most forecasts that a backtest may make. Each takes about 200 bytes.
const MAX_TRIALS: usize = 10_000_000;

/// The forecasts of a backtest and their scores, beside those of the naive forecast.
///
/// The naive forecast repeats the last range, and widens it by the quantiles of its last 365 errors.
#[derive(Clone, Debug, PartialEq)]
pub struct Backtest {
    /// Every forecast, by origin and then by step.
    pub trials: Vec<Trial>,
    /// The scores of each step ahead.
    pub steps: Vec<Scores>,
    /// The naive forecast's scores of each step ahead.
    pub naive_steps: Vec<Scores>,
    /// The scores over all steps.
    pub overall: Scores,
    /// The naive forecast's scores over all steps.
    pub naive: Scores,
}

/// One forecast of a backtest, and what came.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    /// The number of rows that were known.
    pub origin: usize,
    /// What the model said then. Its time is the calendar's, which cannot foresee a skipped row.
    pub forecast: Forecast,
    /// The range `forecast.step` rows after the origin.
    pub actual: Interval,
}

impl Forecaster {
    /// Fits once on all but the last `test` rows. Then it forecasts and takes in the next row, for
    /// as long as a whole horizon remains.
    ///
    /// By default `test` is 30% of the rows, rounded down, and at most 365.
    ///
    /// # Errors
    /// As [`fit`](Self::fit), or if the test is shorter than the horizon.
    pub fn backtest(&self, series: &Series, test: Option<usize>) -> Result<Backtest, Error> {
        let first = series.len() - self.test_rows(series.len(), test)?;
        let origins = first..=series.len() - self.horizon;
        ForecastError::size("origins", origins.clone().count(), self.horizon, MAX_TRIALS)?;

        let mut model = self.fit(&series.head(first))?;
        let mut trials = Vec::new();
        for origin in origins {
            model.future = future(series.known().iter(), origin, self.horizon);
            let outcomes = model.forecast()?.into_iter().zip(&series.ranges()[origin..]);
            trials.extend(outcomes.map(|(forecast, &actual)| Trial { origin, forecast, actual }));
            series.row(origin).map_or(Ok(()), |row| model.push(&row))?;
        }

        let naive: Vec<_> = trials.iter().map(|trial| self.naive(series.ranges(), trial)).collect();
        let scores = |trials: &[Trial], first: usize, stride: usize| {
            let last = |trial: &Trial| series.ranges()[trial.origin - 1];
            Scores::new(
                trials[first..].iter().step_by(stride).map(|trial| (trial, last(trial))),
                self.level,
            )
        };
        let steps =
            |trials| (0..self.horizon).map(|step| scores(trials, step, self.horizon)).collect();
        Ok(Backtest {
            steps: steps(&trials),
            naive_steps: steps(&naive),
            overall: scores(&trials, 0, 1),
            naive: scores(&naive, 0, 1),
            trials,
        })
    }

    fn test_rows(&self, rows: usize, test: Option<usize>) -> Result<usize, Error> {
        self.validate()?;
        let least = test.unwrap_or(YEAR);
        ForecastError::setting(
            least >= self.horizon,
            "the test's number of rows",
            "at least the horizon",
            least as f64,
        )?;
        let test_of = |rows: usize| test.unwrap_or(YEAR.min(rows.saturating_mul(3) / 10));
        let enough = |&rows: &usize| {
            test_of(rows) >= self.horizon && rows - test_of(rows) >= self.min_rows()
        };
        let start = self.min_rows().saturating_add(test.unwrap_or(0));
        self.check_rows(
            rows,
            (start..usize::MAX).find(enough).unwrap_or(usize::MAX),
            "a backtest",
        )?;
        Ok(test_of(rows))
    }

    /// The naive forecast in the place of `trial`'s.
    fn naive(&self, ranges: &[Interval], trial: &Trial) -> Trial {
        let (step, expected) = (trial.forecast.step, ranges[trial.origin - 1]);
        let known = &ranges[trial.origin.saturating_sub(YEAR + step)..trial.origin];
        let shifted = |bound: fn(Interval) -> f64, share: f64| {
            let later = known.iter().skip(step);
            let errors = later.zip(known).map(|(&later, &earlier)| bound(later) - bound(earlier));
            bound(expected) + quantile(errors.collect(), share)
        };
        let tail = (1.0 - self.level) / 2.0;
        let outer =
            Interval::new(shifted(Interval::lower, tail), shifted(Interval::upper, 1.0 - tail));
        let enclosure = outer.map_or(expected, |outer| outer.hull(expected));
        Trial { forecast: Forecast { expected, enclosure, ..trial.forecast }, ..*trial }
    }
}

/// The value with `share` of the others below it, between neighbours linearly; 0 of no values.
pub(super) fn quantile(mut values: Vec<f64>, share: f64) -> f64 {
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    let rank = share * last as f64;
    let (_, &mut below, above) = values.select_nth_unstable_by(rank as usize, f64::total_cmp);
    let above = above.iter().copied().reduce(f64::min).unwrap_or(below);
    below + rank.fract() * (above - below)
}
