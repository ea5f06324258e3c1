//! What is known of the rows ahead: their dates, and the known covariates' values by date.

use std::collections::BTreeMap;

use super::auto::Ahead;
use super::error::ForecastError;
use super::history::History;
use super::incoming::Incoming;
use super::outlook::Target;
use super::settings::MAX_HORIZON;
use crate::{Calendar, Error, Time};

/// How many slots after the last row a listed date may lie. The longest horizon fits, with most of
/// its slots left out.
const MAX_SLOTS: usize = 10 * MAX_HORIZON;

/// All times here are after the model's last row.
#[derive(Clone, Debug, Default)]
pub(crate) struct Future {
    /// The dates to forecast, rising, if the user has listed any.
    pub(crate) dates: Vec<Time>,
    /// For each known covariate, in the model's order.
    pub(crate) known: Vec<BTreeMap<Time, f64>>,
}

impl Future {
    /// Takes in what lies ahead of the `incoming` rows, which `history` already has. Listed dates
    /// replace the old list, and known values those of their dates.
    pub(super) fn take_in(&mut self, incoming: &Incoming<'_>, history: &History) {
        let (series, last) = (incoming.series, history.last_time());
        let mut dates = series.ahead().to_vec();
        if dates.last().is_some_and(|&time| time > last) {
            self.dates.clone_from(&dates);
        }
        // Values without dates follow the calendar, from the end of their own series.
        let end = dates.last().or(series.times().last()).copied().unwrap_or(last);
        let values = incoming.known_ahead().map(<[f64]>::len).max().unwrap_or(0);
        let undated = values.saturating_sub(dates.len());
        dates.extend(following(history.calendar(), end).take(undated));
        // A series that ends before the model does is older news than what the model holds.
        let is_stale = series.times().last().is_some_and(|&time| time < last);
        for (held, values) in self.known.iter_mut().zip(incoming.known_ahead()) {
            let dated = dates.iter().copied().zip(values.iter().copied());
            held.extend(dated.take(if is_stale { series.ahead().len() } else { usize::MAX }));
        }
        self.forget_until(last);
    }

    pub(super) fn forget_until(&mut self, last: Time) {
        self.dates.drain(..self.dates.partition_point(|&time| time <= last));
        for values in &mut self.known {
            while values.first_key_value().is_some_and(|(&time, _)| time <= last) {
                values.pop_first();
            }
        }
    }

    /// The next `steps` rows: the listed dates, and then those of the calendar.
    pub(super) fn targets(&self, history: &History, steps: usize) -> Result<Vec<Target>, Error> {
        let (calendar, last) = (history.calendar(), history.last_time());
        let (mut targets, mut time) = (Vec::with_capacity(steps), last);
        for index in 0..steps {
            time = self.dates.get(index).map_or_else(|| calendar.next(time), |&time| Ok(time))?;
            targets.push(Target { time, step: index + 1 });
        }
        if calendar.position(time).abs_diff(calendar.position(last)) > MAX_SLOTS as u64 {
            return Err(ForecastError::DateTooFar { time, last, limit: MAX_SLOTS }.into());
        }
        Ok(targets)
    }

    /// The `targets` with their known values.
    pub(super) fn ahead(
        &self,
        history: &History,
        targets: &[Target],
    ) -> Result<Vec<Ahead>, ForecastError> {
        let row = |(index, target): (usize, &Target)| {
            let value = |(values, covariate): (_, &crate::Covariate)| {
                value_at(values, target.time, history.calendar()).ok_or_else(|| {
                    let (name, last) = (covariate.name.clone(), history.last_time());
                    ForecastError::UnknownFuture { name, values: index, last, steps: targets.len() }
                })
            };
            let known = self.known.iter().zip(history.rows().known()).map(value);
            Ok(Ahead { time: target.time, known: known.collect::<Result<_, ForecastError>>()? })
        };
        targets.iter().enumerate().map(row).collect()
    }
}

/// The calendar's times after `time`, up to the end of the supported span.
pub(super) fn following(calendar: &Calendar, time: Time) -> impl Iterator<Item = Time> {
    std::iter::successors(Some(time), |&time| calendar.next(time).ok()).skip(1)
}

/// The value of `time`, or else one in its slot, as a calendar's dates move with a wavering clock.
fn value_at(values: &BTreeMap<Time, f64>, time: Time, calendar: &Calendar) -> Option<f64> {
    let neighbours = [values.range(..=time).next_back(), values.range(time..).next()];
    let slot = calendar.position(time);
    let found = neighbours.into_iter().flatten().find(|near| calendar.position(*near.0) == slot);
    found.map(|(_, &value)| value)
}
