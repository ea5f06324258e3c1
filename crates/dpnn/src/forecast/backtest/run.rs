//! Planning a backtest, and scoring its forecasts.

use std::ops::{ControlFlow, Range};

use rayon::prelude::*;

use super::baseline::Rival;
use super::results::{Backtest, Evaluation};
use super::scores::Scores;
use super::walk::Walk;
use crate::forecast::error::ForecastError;
use crate::forecast::per_series::PerSeries;
use crate::forecast::query::Query;
use crate::forecast::settings::{Forecaster, Method};
use crate::{Error, Series};

/// The fewest origins that are worth a thread, which must first fit its own model.
const THREAD_ORIGINS: usize = 32;
/// The most rows that the test has by default, unless the horizon is longer.
const YEAR: usize = 365;
/// The most forecasts that a backtest may make. Each takes about 300 bytes.
const MAX_TRIALS: usize = 10_000_000;

impl Forecaster {
    /// Fits on all but the last `test` rows. Then it forecasts and takes in the next row, for as
    /// long as a whole horizon of rows remains. Each forecast is paired with the row of its date,
    /// and left out if there is none.
    ///
    /// By default `test` is 30% of the rows, rounded down and at most 365, but at least the horizon.
    ///
    /// # Errors
    /// As [`fit`](Self::fit), or if the test is shorter than the horizon.
    pub fn backtest(&self, series: &Series, test: Option<usize>) -> Result<Backtest, Error> {
        Ok(self.evaluate(series, test, &Query::default())?.backtests.swap_remove(0))
    }

    /// A [`backtest`](Self::backtest) of a query: at several levels, with chances, or of whole periods.
    ///
    /// # Errors
    /// As [`backtest`](Self::backtest) and [`Query::validate`].
    pub fn evaluate(
        &self,
        series: &Series,
        test: Option<usize>,
        query: &Query,
    ) -> Result<Evaluation, Error> {
        self.evaluate_on(series, test, query, rayon::current_num_threads())
    }

    fn evaluate_on(
        &self,
        series: &Series,
        test: Option<usize>,
        query: &Query,
        threads: usize,
    ) -> Result<Evaluation, Error> {
        query.validate(self)?;
        let settings = Self { horizon: query.horizon.unwrap_or(self.horizon), ..*self };
        let (horizon, levels) = (settings.horizon, query.levels(self));
        let origins = settings.origins(series.len(), test)?;
        let what = if levels.len() == 1 { "origins" } else { "origins times levels" };
        ForecastError::size(what, origins.len() * levels.len(), horizon, MAX_TRIALS)?;

        // A model is the same however its rows came, so each thread can start its own. The paper's
        // methods keep their first weights, and must walk all the way.
        let most = if self.method == Method::Auto { origins.len() / THREAD_ORIGINS } else { 1 };
        let parts = threads.min(most).max(1);
        let edge = |part: usize| origins.start + part * origins.len() / parts;
        let walk = |part| Walk::through(&settings, series, query, edge(part)..edge(part + 1));
        let walks: Vec<_> = (0..parts).into_par_iter().map(walk).collect::<Result<_, _>>()?;
        let walk = walks.into_iter().reduce(Walk::then).filter(|walk| !walk.targets.is_empty());
        Ok(score(walk.ok_or(ForecastError::NoTrials)?, origins, &levels))
    }

    /// [`evaluate`](Self::evaluate) for each series, on rayon's threads. `on_done` is called after
    /// each, and once it breaks the rest fail with [`ForecastError::Cancelled`].
    pub fn evaluate_many(
        &self,
        series: &[(String, Series)],
        test: Option<usize>,
        query: &Query,
        on_done: impl Fn() -> ControlFlow<()> + Sync,
    ) -> PerSeries<Evaluation> {
        let threads = rayon::current_num_threads() / series.len().max(1);
        PerSeries::run(series, |series| self.evaluate_on(series, test, query, threads), on_done)
    }

    /// The numbers of rows that are known at each forecast.
    fn origins(&self, rows: usize, test: Option<usize>) -> Result<Range<usize>, ForecastError> {
        let horizon = self.horizon;
        let spare = rows.saturating_sub(self.min_rows());
        let test = test.unwrap_or(YEAR.min(rows.saturating_mul(3) / 10).min(spare).max(horizon));
        let rule = "at least the horizon";
        ForecastError::setting(test >= horizon, "the test's number of rows", rule, test as f64)?;
        if test > spare {
            let job = format!("a backtest on {test} rows");
            return Err(self.too_few_rows(rows, test.saturating_add(self.min_rows()), &job));
        }
        Ok(rows - test..rows - horizon + 1)
    }
}

/// Scores a finished walk through `origins` at its `levels`, beside the baselines.
fn score(walk: Walk<'_>, origins: Range<usize>, levels: &[f64]) -> Evaluation {
    let Walk { settings, series, query, .. } = walk;
    let (ranges, horizon, calendar) =
        (series.ranges(), settings.horizon, walk.model.history.calendar());
    let slots: Vec<_> = series.times().iter().map(|&time| calendar.position(time)).collect();
    let rivals = Rival::all(series, (calendar, &slots), &walk.seasons(), query.whole);
    let trials_of = |rival: &Rival<'_>| rival.trials(&walk.trials[0], &walk.targets);
    let error = |rival| Scores::new(trials_of(rival).iter(), ranges, levels[0]).error;
    // Of equals, the first and simplest.
    let best = rivals.iter().map(error).enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
    let best = best.map_or(0, |(index, _)| index);

    let scores_of = |rival: &Rival<'_>| -> Vec<_> {
        let (mut trials, errors) = (trials_of(rival), rival.errors(origins.clone(), horizon));
        let at_level = |&level: &f64| {
            errors.enclose(&mut trials, level);
            Scores::by_step(&trials, ranges, level, horizon)
        };
        levels.iter().map(at_level).collect()
    };
    let (naive, other) =
        rayon::join(|| scores_of(&rivals[0]), || (best > 0).then(|| scores_of(&rivals[best])));
    let mut backtests = Vec::new();
    for (index, (trials, &level)) in walk.trials.into_iter().zip(levels).enumerate() {
        let (steps, overall) = Scores::by_step(&trials, ranges, level, horizon);
        let (baseline_steps, baseline_overall) = other.as_ref().unwrap_or(&naive)[index].clone();
        let (naive_steps, naive) = naive[index].clone();
        backtests.push(Backtest {
            trials,
            origins: origins.len(),
            level,
            steps,
            overall,
            naive_steps,
            naive,
            baseline: rivals[best].baseline,
            baseline_steps,
            baseline_overall,
        });
    }
    let [above, below] = walk.chances;
    Evaluation {
        backtests,
        chances_above: query.above.map(|_| above),
        chances_below: query.below.map(|_| below),
        whole: query.whole,
        single: series.is_single(),
        notes: walk.notes,
    }
}
