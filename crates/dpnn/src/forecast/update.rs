//! Taking in new and revised rows, and what is known of the rows ahead.

use serde::{Deserialize, Serialize};

use super::current::{Current, Engine, Sums};
use super::error::{ForecastError, Refusal};
use super::frozen::Frozen;
use super::future::following;
use super::guard::{Guard, Spacing, check_values};
use super::history::{Changes, Effect, History};
use super::incoming::{Incoming, check_kind, check_row};
use super::model::{Model, State};
use super::note::Note;
use super::settings::{Forecaster, Method};
use crate::{Error, Row, Series, Time};

/// The slots of its calendar that show the spacing of a model with no rows.
const SAMPLE_SLOTS: usize = 200;

/// What an update did.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Update {
    /// The rows at times that the model did not have.
    pub added: usize,
    /// The rows that replaced one of the model's.
    pub revised: usize,
    /// What the user should know.
    pub notes: Vec<Note>,
}

impl Model {
    /// [`update_with`](Self::update_with) under guard. It returns the number of new rows.
    ///
    /// # Errors
    /// As [`update_with`](Self::update_with).
    pub fn update(&mut self, series: &Series) -> Result<usize, Error> {
        Ok(self.update_with(series, Guard::On)?.added)
    }

    /// Takes in `series`, which may be the whole history or any part of it. A row at a new time is
    /// added, and one that differs from the model's replaces it.
    ///
    /// Covariates are matched by name. Known values ahead replace those held for their dates, and
    /// listed dates replace the old list. A model of format 1 only takes newer rows, unless `series`
    /// is its whole history: then it becomes a current model.
    ///
    /// # Errors
    /// If the covariates or the kind of times are not the model's, or under guard with a
    /// [`Refusal`]. The model is then as it was.
    pub fn update_with(&mut self, series: &Series, guard: Guard) -> Result<Update, Error> {
        // Who adds rows to one model forecasts again and again.
        self.sums = Sums::Keep;
        self.take_in(series, guard)
    }

    pub(super) fn take_in(&mut self, series: &Series, guard: Guard) -> Result<Update, Error> {
        let incoming = Incoming::matching(series, &self.past, &self.known)?;
        let first = series.times().first().or(series.ahead().first());
        first.map_or(Ok(()), |&time| check_kind(time, self.last_time()))?;
        match &mut self.state {
            State::Current(current) => update(current, &self.settings, &incoming, guard),
            State::Frozen(frozen) => {
                let times = series.times();
                let known = times.partition_point(|&time| time <= frozen.last_time());
                let reaches = times[..known].last() == Some(&frozen.last_time());
                if guard == Guard::On {
                    check_frozen(frozen.as_ref(), series, known, reaches)?;
                }
                let mut update = Update { added: times.len() - known, ..Update::default() };
                if reaches && known >= frozen.rows() {
                    let current = thawed(frozen.as_ref(), &self.settings, &incoming)?;
                    self.state = State::Current(current.into());
                    update.notes.push(Note::Converted);
                } else {
                    (known..times.len()).try_for_each(|index| frozen.push(&incoming.row(index)))?;
                    frozen.take_known(&incoming);
                }
                Ok(update)
            }
        }
    }

    /// [`push_with`](Self::push_with) under guard, and with no last reading.
    ///
    /// # Errors
    /// As [`push_with`](Self::push_with).
    pub fn push(&mut self, row: &Row) -> Result<(), Error> {
        self.push_with(row, None, Guard::On)
    }

    /// Takes in one newer row, at a cost that does not grow with how many came before. A model
    /// that reads last readings takes the middle of the range if `last_reading` is `None`.
    ///
    /// # Errors
    /// If the row is not newer than the model, or its numbers do not fit. Under guard, with a
    /// [`Refusal`] if it comes far too soon or far too late; an outage of months is neither. The
    /// model is then as it was.
    pub fn push_with(
        &mut self,
        row: &Row,
        last_reading: Option<f64>,
        guard: Guard,
    ) -> Result<(), Error> {
        let last = self.last_time();
        check_row(row, last, self.past.len(), self.known.len())?;

        self.sums = Sums::Keep;
        match &mut self.state {
            State::Current(current) => {
                if guard == Guard::On {
                    Spacing::of_rows(current.history.rows().times()).check(&[row.time], last)?;
                }
                change(current, &self.settings, |history| Ok(history.push(row, last_reading)?))
            }
            State::Frozen(frozen) => {
                if guard == Guard::On {
                    check_slots(frozen.as_ref(), &[row.time])?;
                }
                frozen.push(row)
            }
        }
    }

    /// Sets a known covariate's values for these dates. Those of other dates stay, and a date that
    /// is not after the last row is passed over.
    ///
    /// # Errors
    /// If there is no such covariate, a value is not finite, a time is not of the model's kind, or
    /// the model is of format 1.
    pub fn set_known(&mut self, name: &str, values: &[(Time, f64)]) -> Result<(), Error> {
        let last = self.last_time();
        let place = self.known.iter().position(|known| known == name).ok_or_else(|| {
            ForecastError::NoCovariate { name: name.to_owned(), known: self.known.clone() }
        })?;
        for &(time, value) in values {
            check_kind(time, last)?;
            ForecastError::setting(value.is_finite(), "a known value", "finite", value)?;
        }
        let future = &mut self.current_mut()?.future;
        future.known[place].extend(values.iter().copied());
        future.forget_until(last);
        Ok(())
    }

    /// Lists the dates to forecast, in any order, in place of those listed so far. A date that is
    /// not after the last row is passed over. After the last one the calendar takes over.
    ///
    /// # Errors
    /// If a time is not of the model's kind, or the model is of format 1.
    pub fn set_dates(&mut self, mut dates: Vec<Time>) -> Result<(), Error> {
        let last = self.last_time();
        dates.iter().try_for_each(|&time| check_kind(time, last))?;
        dates.sort_unstable();
        dates.dedup();
        let future = &mut self.current_mut()?.future;
        future.dates = dates;
        future.forget_until(last);
        Ok(())
    }

    fn current_mut(&mut self) -> Result<&mut Current, ForecastError> {
        match &mut self.state {
            State::Current(current) => Ok(current),
            State::Frozen(frozen) => {
                let Forecaster { horizon, level, .. } = *frozen.settings();
                Err(ForecastError::Format1 { horizon, level })
            }
        }
    }
}

fn update(
    current: &mut Current,
    settings: &Forecaster,
    incoming: &Incoming<'_>,
    guard: Guard,
) -> Result<Update, Error> {
    let changes = current.history.compare(incoming);
    if guard == Guard::On {
        check(&current.history, incoming.series, &changes)?;
    }
    let notes = notes(&current.history, incoming.series, &changes);
    change(current, settings, |history| Ok(history.merge(incoming, &changes)?))?;
    current.future.take_in(incoming, &current.history);
    Ok(Update { added: changes.added.len(), revised: changes.revised.len(), notes })
}

/// Lets `edit` change the history, and the engine follow.
fn change(
    current: &mut Current,
    settings: &Forecaster,
    edit: impl FnOnce(&mut History) -> Result<Effect, Error>,
) -> Result<(), Error> {
    // Only a first fit of the paper's networks can fail once the rows are in, and they are few.
    let before = matches!(current.engine, Engine::Paper(None)).then(|| current.history.clone());
    let effect = edit(&mut current.history)?;
    current.follow(settings, effect).inspect_err(|_| {
        if let Some(history) = before {
            current.history = history;
        }
    })
}

fn check(history: &History, series: &Series, changes: &Changes) -> Result<(), Refusal> {
    let (held, last) = (history.rows(), history.last_time());
    let pairs =
        changes.revised.iter().map(|&(new, old)| (series.ranges()[new], held.ranges()[old]));
    let differing: Vec<_> = pairs.filter(|(new, old)| new != old).map(|(new, _)| new).collect();
    // Rows with no dates count from 1 in each file, so new ones look like the very first.
    let is_short_count = series.times().first().and_then(|time| time.to_number()) == Some(1)
        && series.times().last().is_some_and(|&end| end < last);
    if is_short_count && (changes.shared == 0 || 2 * differing.len() > changes.shared) {
        return Err(Refusal::Renumbered);
    }
    check_values(changes.shared, &differing, held.ranges())?;
    let added: Vec<_> = changes.added.iter().map(|&index| series.times()[index]).collect();
    if added.is_empty() {
        return Ok(());
    }
    let spacing = Spacing::of_rows(held.times());
    // Where absent rows mean 0, a wrong date brings the rows up to it, and leaves no gap.
    let newer = series.times().partition_point(|&time| time <= last);
    let zeros = series.ranges()[newer..].iter().take_while(|range| range.mag() == 0.0).count();
    if zeros > held.len() {
        spacing.check(&[series.times()[(newer + zeros).min(series.len() - 1)]], last)?;
    }
    spacing.check(&added, last)
}

fn notes(history: &History, series: &Series, changes: &Changes) -> Vec<Note> {
    let (added, revised) = (changes.added.len(), changes.revised.len());
    let mut notes = Vec::new();
    if let Some(&(first, _)) = changes.revised.first() {
        notes.push(Note::Revised { rows: revised, first: series.times()[first] });
    }
    if !series.is_empty() && added + changes.shared == 0 {
        notes.push(Note::TooOld { oldest: history.rows().times()[0] });
    }
    if added > 0 && history.rows().last_readings().is_some() && series.last_readings().is_none() {
        notes.push(Note::NoLastReading { rows: added });
    }
    notes
}

/// Checks `series`, whose first `known` rows are not newer than `frozen`, and may reach its last.
fn check_frozen(
    frozen: &dyn Frozen,
    series: &Series,
    known: usize,
    reaches: bool,
) -> Result<(), Refusal> {
    // Its ranges have no times, so only a whole history can be laid beside them.
    if reaches && known >= frozen.rows() {
        let held = frozen.newest_ranges();
        let pairs = series.ranges()[..known].iter().rev().zip(held.iter().rev());
        let is_held = |range: &crate::Interval| held.contains(range);
        let differing = pairs.clone().filter(|(new, _)| !is_held(new)).count();
        // Revisions crowd at the end, so one range that agrees speaks for the series.
        if differing == pairs.len() && differing > 1 {
            return Err(Refusal::Disagrees { differing, shared: differing });
        }
    }
    check_slots(frozen, &series.times()[known..])
}

fn check_slots(frozen: &dyn Frozen, newer: &[Time]) -> Result<(), Refusal> {
    let last = frozen.last_time();
    let slots = [last].into_iter().chain(following(frozen.calendar(), last));
    let count = if last.is_number() { frozen.rows().min(1 << 16) } else { 0 };
    Spacing::of_slots(&slots.take(count.max(SAMPLE_SLOTS)).collect::<Vec<_>>()).check(newer, last)
}

/// The current model of a frozen one's whole history. The paper's methods keep their weights.
fn thawed(
    frozen: &dyn Frozen,
    settings: &Forecaster,
    incoming: &Incoming<'_>,
) -> Result<Current, Error> {
    let mut current = Current::new(&Forecaster { method: Method::Auto, ..*settings }, incoming)?;
    if let Some(model) = frozen.recursive() {
        current.engine = Engine::Paper(Some(model.clone().into()));
        current.follow(settings, Effect::Rewritten)?;
    }
    Ok(current)
}
