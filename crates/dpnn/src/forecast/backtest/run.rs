//! Walking a model through rows that it has not seen.

use std::ops::{ControlFlow, Range};

use interval_core::Interval;

use super::baseline::Rival;
use super::results::{Backtest, Evaluation};
use super::scores::Scores;
use super::trial::Trial;
use crate::forecast::auto::Ahead;
use crate::forecast::current::{Current, Sums};
use crate::forecast::error::ForecastError;
use crate::forecast::future::following;
use crate::forecast::history::History;
use crate::forecast::incoming::Incoming;
use crate::forecast::note::Note;
use crate::forecast::outlook::Target;
use crate::forecast::per_series::PerSeries;
use crate::forecast::query::Query;
use crate::forecast::settings::Forecaster;
use crate::{Error, Series};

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
        query.validate(self)?;
        let settings = Self { horizon: query.horizon.unwrap_or(self.horizon), ..*self };
        let (horizon, levels) = (settings.horizon, query.levels(self));
        let origins = settings.origins(series.len(), test)?;
        let what = if levels.len() == 1 { "origins" } else { "origins times levels" };
        ForecastError::size(what, origins.len() * levels.len(), horizon, MAX_TRIALS)?;

        let mut walk = Walk::new(&settings, series, query, origins.start)?;
        origins.clone().try_for_each(|origin| walk.step(origin, origin + 1 < origins.end))?;
        if walk.targets.is_empty() {
            return Err(ForecastError::NoTrials.into());
        }
        Ok(walk.finish(origins, &levels))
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
        PerSeries::run(series, |series| self.evaluate(series, test, query), on_done)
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

/// A model on its way through a series, and its forecasts so far.
struct Walk<'a> {
    settings: &'a Forecaster,
    series: &'a Series,
    query: &'a Query,
    model: Current,
    /// By level.
    trials: Vec<Vec<Trial>>,
    /// For each trial, the index of its row.
    targets: Vec<usize>,
    chances: [Vec<f64>; 2],
    notes: Vec<Note>,
}

impl<'a> Walk<'a> {
    fn new(
        settings: &'a Forecaster,
        series: &'a Series,
        query: &'a Query,
        origin: usize,
    ) -> Result<Self, Error> {
        Ok(Self {
            settings,
            series,
            query,
            model: Current::new(settings, &Incoming::first(&series.head(origin)))?,
            trials: vec![Vec::new(); query.levels(settings).len()],
            targets: Vec::new(),
            chances: Default::default(),
            notes: Vec::new(),
        })
    }

    /// Forecasts from the first `origin` rows, and takes in the next if the walk `goes_on`.
    fn step(&mut self, origin: usize, goes_on: bool) -> Result<(), Error> {
        let series = self.series;
        let (targets, rows): (Vec<_>, Vec<_>) =
            due_rows(&self.model.history, series, origin, self.settings.horizon).unzip();
        let ahead = |(target, &row): (&Target, &usize)| Ahead {
            time: target.time,
            known: series.known().iter().map(|covariate| covariate.values[row]).collect(),
        };
        let ahead: Vec<_> = targets.iter().zip(&rows).map(ahead).collect();
        if !targets.is_empty() {
            let answer =
                self.model.answer(self.settings, self.query, (&targets, &ahead), Sums::Keep)?;
            for (trials, band) in self.trials.iter_mut().zip(answer.bands) {
                let mut hull = Interval::EMPTY;
                trials.extend(band.forecasts.into_iter().zip(&rows).map(|(forecast, &row)| {
                    hull = hull.hull(series.ranges()[row]);
                    let actual = if answer.whole { hull } else { series.ranges()[row] };
                    Trial { origin, forecast, actual }
                }));
            }
            self.chances[0].extend(answer.chances_above.into_iter().flatten());
            self.chances[1].extend(answer.chances_below.into_iter().flatten());
            self.targets.extend(rows);
            self.notes = answer.notes;
        }
        if let Some(row) = series.row(origin).filter(|_| goes_on) {
            let last = series.last_readings().map(|readings| readings[origin]);
            let effect = self.model.history.push(&row, last)?;
            self.model.follow(self.settings, effect)?;
        }
        Ok(())
    }

    fn finish(self, origins: Range<usize>, levels: &[f64]) -> Evaluation {
        let (ranges, horizon, whole) =
            (self.series.ranges(), self.settings.horizon, self.query.whole);
        let calendar = self.model.history.calendar();
        let slots: Vec<_> =
            self.series.times().iter().map(|&time| calendar.position(time)).collect();
        let rivals = Rival::all(self.series, (calendar, &slots), &self.seasons(), whole);
        let trials_of = |rival: &Rival<'_>| rival.trials(&self.trials[0], &self.targets);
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
        let naive = scores_of(&rivals[0]);
        let baseline = if best == 0 { naive.clone() } else { scores_of(&rivals[best]) };
        let backtest = |(
            (trials, &level),
            ((naive_steps, naive), (baseline_steps, baseline_overall)),
        ): ((Vec<Trial>, &f64), _)| {
            let (steps, overall) = Scores::by_step(&trials, ranges, level, horizon);
            Backtest {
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
            }
        };
        let simple = naive.into_iter().zip(baseline);
        let [above, below] = self.chances;
        Evaluation {
            backtests: self.trials.into_iter().zip(levels).zip(simple).map(backtest).collect(),
            chances_above: self.query.above.map(|_| above),
            chances_below: self.query.below.map(|_| below),
            whole,
            single: self.series.is_single(),
            notes: self.notes,
        }
    }

    /// The lengths that a season may have: the calendar's, the given one, and those that are found.
    fn seasons(&self) -> Vec<usize> {
        let mut seasons = self.model.history.calendar().cycles();
        seasons.extend(self.settings.season);
        if let Ok(auto) = self.model.auto(self.settings, 1, Sums::Drop) {
            seasons.extend(&auto.seasons().cycles);
        }
        seasons.retain(|&rows| rows > 1);
        seasons.sort_unstable();
        seasons.dedup();
        seasons
    }
}

/// Those of the calendar's next `horizon` dates that have a row in `series` after `origin`, each
/// with that row's index. Of several rows in one slot it is the one on the date, or else the first.
fn due_rows<'a>(
    history: &'a History,
    series: &'a Series,
    origin: usize,
    horizon: usize,
) -> impl Iterator<Item = (Target, usize)> + 'a {
    let (calendar, times) = (history.calendar(), series.times());
    let mut next = origin;
    let dates = following(calendar, history.last_time()).zip(1..=horizon);
    dates.filter_map(move |(time, step)| {
        let slot = calendar.position(time);
        let is_before = |&other: &crate::Time| other != time && calendar.position(other) < slot;
        next += times[next..].iter().take_while(|other| is_before(other)).count();
        let in_slot = |&row: &usize| times[row] == time || calendar.position(times[row]) == slot;
        let mut rows = (next..times.len()).take_while(in_slot);
        let first = rows.clone().next()?;
        Some((Target { time, step }, rows.find(|&row| times[row] == time).unwrap_or(first)))
    })
}
