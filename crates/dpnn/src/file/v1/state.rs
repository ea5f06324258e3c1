//! A forecaster of format 1 in memory, which forecasts and takes in rows as release 0.1 did.

use std::fmt;

use interval_core::Interval;

use super::auto::Auto;
use super::calendar::CalendarRecord;
use crate::forecast::{ForecastError, Forecaster, Frozen, Incoming, Target};
use crate::two_stage::RecursiveModel;
use crate::{Calendar, Error, Prediction, Row, Time};

#[derive(Clone, Debug)]
pub(super) struct Stored {
    pub(super) settings: Forecaster,
    /// The calendar never changes, so it is written as it was read.
    pub(super) calendar: (Calendar, CalendarRecord),
    pub(super) last_time: Time,
    pub(super) rows: usize,
    /// Each known covariate's name, and its values for the steps ahead as far as they were given.
    pub(super) known: Vec<(String, Vec<f64>)>,
    pub(super) engine: Engine,
}

#[derive(Clone, Debug)]
pub(super) enum Engine {
    Auto(Box<Auto>),
    Paper(Box<RecursiveModel>),
}

impl Frozen for Stored {
    fn settings(&self) -> &Forecaster {
        &self.settings
    }

    fn calendar(&self) -> &Calendar {
        &self.calendar.0
    }

    fn last_time(&self) -> Time {
        self.last_time
    }

    fn rows(&self) -> usize {
        self.rows
    }

    fn newest_ranges(&self) -> Vec<Interval> {
        match &self.engine {
            Engine::Auto(auto) => auto.newest_ranges(),
            Engine::Paper(model) => model.recent.clone(),
        }
    }

    fn recursive(&self) -> Option<&RecursiveModel> {
        if let Engine::Paper(model) = &self.engine { Some(model) } else { None }
    }

    fn predict(&self, targets: &[Target]) -> Result<Vec<Prediction>, Error> {
        let (last, steps) = (self.last_time, targets.len());
        if let Some((name, values)) = self.known.iter().find(|(_, values)| values.len() < steps) {
            let (name, values) = (name.clone(), values.len());
            return Err(ForecastError::UnknownFuture { name, values, last, steps }.into());
        }
        let auto = match &self.engine {
            Engine::Auto(auto) => auto,
            Engine::Paper(model) => return Ok(model.forecast(steps)?),
        };
        let times: Vec<_> = targets.iter().map(|target| target.time).collect();
        let known: Vec<_> = self.known.iter().map(|(_, values)| values.clone()).collect();
        let (floor, cap) = self.settings.limits();
        let prediction = |(bounds, step): ([[f64; 2]; 2], usize)| {
            let [expected, enclosure] = bounds.map(|[low, high]| {
                Interval::new(low.clamp(floor, cap), high.clamp(floor, cap))
                    .map_err(|_| ForecastError::NotANumber { step })
            });
            Ok(Prediction { expected: expected?, enclosure: enclosure? })
        };
        auto.forecast(self.calendar(), &times, &known)?
            .into_iter()
            .zip(1..)
            .map(prediction)
            .collect()
    }

    fn push(&mut self, row: &Row) -> Result<(), Error> {
        let calendar = &self.calendar.0;
        match &mut self.engine {
            Engine::Auto(auto) => auto.push(calendar, row)?,
            Engine::Paper(model) => model.push(row.range),
        }
        let slots = calendar.position(row.time).abs_diff(calendar.position(self.last_time)).max(1);
        for (_, values) in &mut self.known {
            values.drain(..slots.min(values.len() as u64) as usize);
        }
        (self.last_time, self.rows) = (row.time, self.rows.saturating_add(1));
        Ok(())
    }

    fn take_known(&mut self, incoming: &Incoming<'_>) {
        // A series that ends before the model does says nothing about the model's future.
        if incoming.series.times().last().is_some_and(|&time| time != self.last_time) {
            return;
        }
        // Values go by position here, so they end where the listed dates leave the calendar.
        let listed = incoming.series.ahead();
        let before = [self.last_time].into_iter().chain(listed.iter().copied());
        let is_off = |(before, &time): (Time, &Time)| self.calendar().next(before) != Ok(time);
        let steps =
            before.zip(listed).position(is_off).unwrap_or(usize::MAX).min(self.settings.horizon);
        for ((_, held), given) in self.known.iter_mut().zip(incoming.known_ahead()) {
            let given = &given[..given.len().min(steps)];
            held.splice(..given.len().min(held.len()), given.iter().copied());
        }
    }

    fn boxed(&self) -> Box<dyn Frozen> {
        Box::new(self.clone())
    }
}

impl fmt::Display for Stored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.engine {
            Engine::Auto(auto) => auto.fmt(f),
            Engine::Paper(model) => model.fmt(f),
        }
    }
}
