//! The rows that a model keeps, and merging others into them.
//!
//! Which rows are kept depends only on how many were seen, and the calendar only on those. So
//! however the rows came, a model is the one that a fit on all of them gives.

use super::auto;
use super::incoming::Incoming;
use crate::{Calendar, Row, Series, SeriesError, Time};

/// From this many rows on, a calendar that they do not keep exactly changes only once in so many.
const MANY_ROWS: usize = 256;
const CALENDAR_ROWS: usize = 32;
/// The newest rows that show whether a calendar is kept exactly.
const EXACT_ROWS: usize = 8;

/// The newest rows of a series. There is at least one.
#[derive(Clone, Debug)]
pub(crate) struct History {
    /// Without anything that lies ahead of them.
    rows: Series,
    /// The number of rows, with those that are no longer kept.
    seen: usize,
    calendar: Calendar,
    /// The settings' season, for which more rows are kept.
    season: Option<usize>,
}

/// How the rows of an update, by their indices there, differ from a history.
#[derive(Default)]
pub(super) struct Changes {
    /// Rows at times that the history lacks.
    pub(super) added: Vec<usize>,
    /// Rows that differ in any value, each with the index of the one that it replaces.
    pub(super) revised: Vec<(usize, usize)>,
    /// The number of times that both have.
    pub(super) shared: usize,
}

/// What became of the rows that a history had.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effect {
    /// They are the same, on the same calendar, and newer ones may follow them.
    Extended,
    /// Some are changed or dropped, or the calendar is another.
    Rewritten,
}

impl History {
    /// The history of `seen` rows, of which `rows` are the newest, and at least one.
    pub(crate) fn new(mut rows: Series, seen: usize, season: Option<usize>) -> Self {
        rows.keep_newest(kept(seen, season));
        Self { calendar: calendar_of(rows.times(), seen), rows, seen, season }
    }

    /// The history of a series that has at least one row.
    pub(super) fn of(incoming: &Incoming<'_>, season: Option<usize>) -> Result<Self, SeriesError> {
        let seen = incoming.series.len();
        Ok(Self::new(incoming.copy(seen - kept(seen, season)..seen)?, seen, season))
    }

    pub(crate) fn rows(&self) -> &Series {
        &self.rows
    }

    pub(crate) fn seen(&self) -> usize {
        self.seen
    }

    pub(crate) fn calendar(&self) -> &Calendar {
        &self.calendar
    }

    pub(crate) fn last_time(&self) -> Time {
        self.rows.times()[self.rows.len() - 1]
    }

    /// Adds a row that is newer than all others.
    pub(super) fn push(&mut self, row: &Row, last: Option<f64>) -> Result<Effect, SeriesError> {
        append(&mut self.rows, row, last)?;
        Ok(self.settle(1))
    }

    pub(super) fn compare(&self, incoming: &Incoming<'_>) -> Changes {
        let (held, times) = (self.rows.times(), incoming.series.times());
        // Once rows are dropped, there is no telling whether an older one was among them.
        let is_dropped = |&time: &Time| self.seen > held.len() && time < held[0];
        let mut changes = Changes::default();
        for (index, time) in times.iter().enumerate().skip(times.partition_point(is_dropped)) {
            let Ok(place) = held.binary_search(time) else {
                changes.added.push(index);
                continue;
            };
            changes.shared += 1;
            let readings = incoming.last_reading(index).zip(self.last_reading(place));
            if self.rows.row(place) != Some(incoming.row(index))
                || readings.is_some_and(|(new, old)| new != old)
            {
                changes.revised.push((index, place));
            }
        }
        changes
    }

    /// Makes the `changes` that [`compare`](Self::compare) found.
    pub(super) fn merge(
        &mut self,
        incoming: &Incoming<'_>,
        changes: &Changes,
    ) -> Result<Effect, SeriesError> {
        let revised = changes.revised.iter().map(|&(index, place)| (index, Some(place)));
        let mut taken: Vec<_> =
            changes.added.iter().map(|&index| (index, None)).chain(revised).collect();
        taken.sort_unstable();
        let mut changed = Incoming::first(&self.rows).copy(0..0)?;
        for (index, place) in taken {
            let row = incoming.row(index);
            // A last reading that is not given again holds for as long as its range does.
            let held = place.filter(|&place| self.rows.ranges()[place] == row.range);
            let last = incoming.last_reading(index).or_else(|| self.last_reading(held?));
            append(&mut changed, &row, last)?;
        }
        let Some(&first) = changed.times().first() else { return Ok(Effect::Extended) };
        let is_newer = first > self.last_time();
        self.rows.merge(&changed)?;
        let effect = self.settle(changes.added.len());
        Ok(if is_newer { effect } else { Effect::Rewritten })
    }

    fn last_reading(&self, place: usize) -> Option<f64> {
        self.rows.last_readings().map(|readings| readings[place])
    }

    /// Counts the rows that were `added`, drops the oldest if that is due, and finds the calendar.
    fn settle(&mut self, added: usize) -> Effect {
        self.seen = self.seen.saturating_add(added);
        let (rows, kept) = (self.rows.len(), kept(self.seen, self.season));
        self.rows.keep_newest(kept);
        let before =
            std::mem::replace(&mut self.calendar, calendar_of(self.rows.times(), self.seen));
        if rows <= kept && before == self.calendar { Effect::Extended } else { Effect::Rewritten }
    }
}

/// The calendar of `times`, the newest of so many that were `seen`.
///
/// With a wavering clock or irregular rows, nearly every row would move it a little, and each move
/// costs a new fit. Such rows get the calendar of the last round count of them.
fn calendar_of(times: &[Time], seen: usize) -> Calendar {
    let calendar = Calendar::infer(times);
    let is_on_slot = |&time: &Time| calendar.time_at(calendar.position(time)) == Ok(time);
    if times.len() < MANY_ROWS || times.iter().rev().take(EXACT_ROWS).all(is_on_slot) {
        return calendar;
    }
    Calendar::infer(&times[..times.len() - seen % CALENDAR_ROWS])
}

/// How many of the rows that were `seen` are kept.
fn kept(seen: usize, season: Option<usize>) -> usize {
    seen - auto::forgotten(seen, season)
}

/// Where the series has last readings and the row has none, its middle stands in.
fn append(series: &mut Series, row: &Row, last: Option<f64>) -> Result<(), SeriesError> {
    let last = series.last_readings().map(|_| last.unwrap_or(row.range.mid()));
    series.push(row, last)
}
