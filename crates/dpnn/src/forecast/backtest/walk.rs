//! Walking a model through rows that it has not seen.

use std::ops::Range;

use interval_core::Interval;

use super::trial::Trial;
use crate::forecast::auto::Ahead;
use crate::forecast::current::{Current, Sums};
use crate::forecast::future::following;
use crate::forecast::history::History;
use crate::forecast::incoming::Incoming;
use crate::forecast::note::Note;
use crate::forecast::outlook::Target;
use crate::forecast::query::Query;
use crate::forecast::settings::Forecaster;
use crate::{Error, Series, Time};

/// A model on its way through a series, and its forecasts so far.
pub(super) struct Walk<'a> {
    pub(super) settings: &'a Forecaster,
    pub(super) series: &'a Series,
    pub(super) query: &'a Query,
    pub(super) model: Current,
    /// By level.
    pub(super) trials: Vec<Vec<Trial>>,
    /// For each trial, the index of its row.
    pub(super) targets: Vec<usize>,
    /// For each trial, the chances above and below.
    pub(super) chances: [Vec<f64>; 2],
    pub(super) notes: Vec<Note>,
}

impl<'a> Walk<'a> {
    /// Fits at the first of `origins`, and forecasts from each.
    pub(super) fn through(
        settings: &'a Forecaster,
        series: &'a Series,
        query: &'a Query,
        origins: Range<usize>,
    ) -> Result<Self, Error> {
        let mut walk = Self {
            settings,
            series,
            query,
            model: Current::new(settings, &Incoming::first(&series.head(origins.start)))?,
            trials: vec![Vec::new(); query.levels(settings).len()],
            targets: Vec::new(),
            chances: Default::default(),
            notes: Vec::new(),
        };
        origins.clone().try_for_each(|origin| walk.step(origin, origin + 1 < origins.end))?;
        Ok(walk)
    }

    /// This walk, followed by one that starts where it ends.
    pub(super) fn then(mut self, later: Self) -> Self {
        self.trials.iter_mut().zip(later.trials).for_each(|(all, later)| all.extend(later));
        self.chances.iter_mut().zip(later.chances).for_each(|(all, later)| all.extend(later));
        if !later.targets.is_empty() {
            self.notes = later.notes;
        }
        self.targets.extend(later.targets);
        Self { model: later.model, ..self }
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

    /// The lengths that a season may have: the calendar's, the given one, and those that are found.
    pub(super) fn seasons(&self) -> Vec<usize> {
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
        let is_before = |&other: &Time| other != time && calendar.position(other) < slot;
        next += times[next..].iter().take_while(|other| is_before(other)).count();
        let in_slot = |&row: &usize| times[row] == time || calendar.position(times[row]) == slot;
        let mut rows = (next..times.len()).take_while(in_slot);
        let first = rows.clone().next()?;
        Some((Target { time, step }, rows.find(|&row| times[row] == time).unwrap_or(first)))
    })
}
