//! A fitted forecaster, whatever its method.

use std::fmt;

use interval_core::Interval;

use super::auto::Auto;
use super::{Forecast, ForecastError, Forecaster, Method};
use crate::two_stage::RecursiveModel;
use crate::{Calendar, Covariate, Error, Row, Series, Time};

/// A fitted forecaster. It forecasts from the last row that it has seen, and takes in later ones.
///
/// Taking rows one at a time, all at once, or across a save and a load gives the same bits.
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) settings: Forecaster,
    pub(crate) calendar: Calendar,
    pub(crate) last_time: Time,
    pub(crate) rows: usize,
    pub(crate) past: Vec<String>,
    pub(crate) known: Vec<String>,
    /// For each known covariate, its values for the steps ahead, as far as they were given.
    pub(crate) future: Vec<Vec<f64>>,
    pub(crate) engine: Engine,
}

#[derive(Clone, Debug)]
pub(crate) enum Engine {
    Auto(Box<Auto>),
    Paper(Box<RecursiveModel>),
}

impl Model {
    /// The settings are valid, and the series has the rows that they need.
    pub(crate) fn fit(settings: Forecaster, series: &Series) -> Result<Self, Error> {
        let calendar = Calendar::infer(series.times());
        let (past, known) = (names(series.past()), names(series.known()));
        let engine = match settings.method {
            Method::Auto => Engine::Auto(Auto::fit(&settings, series, &calendar)?.into()),
            Method::Paper(recursive) if past.is_empty() && known.is_empty() => {
                Engine::Paper(recursive.fit(series.ranges(), settings.seed)?.into())
            }
            Method::Paper(_) => return Err(ForecastError::NotInPaper { what: "covariates" }.into()),
        };
        let rows = series.len();
        let future = future(series.known().iter(), rows, settings.horizon);
        Ok(Self {
            settings,
            calendar,
            last_time: series.times()[rows - 1],
            rows,
            past,
            known,
            future,
            engine,
        })
    }

    /// Forecasts the rows up to the horizon.
    ///
    /// # Errors
    /// [`ForecastError::UnknownFuture`] if a known covariate ends too early, and an error of the
    /// calendar past the year 9999.
    pub fn forecast(&self) -> Result<Vec<Forecast>, Error> {
        self.forecast_steps(self.settings.horizon)
    }

    /// The first `steps` rows of [`forecast`](Self::forecast).
    ///
    /// # Errors
    /// As [`forecast`](Self::forecast), or if `steps` is beyond the horizon.
    pub fn forecast_steps(&self, steps: usize) -> Result<Vec<Forecast>, Error> {
        let rule = "at most the horizon that the model was fitted for";
        ForecastError::setting(steps <= self.settings.horizon, "horizon", rule, steps as f64)?;
        let last = self.last_time;
        if let Some((name, values)) =
            self.known.iter().zip(&self.future).find(|(_, values)| values.len() < steps)
        {
            return Err(ForecastError::UnknownFuture {
                name: name.clone(),
                values: values.len(),
                last,
                steps,
            }
            .into());
        }
        let mut times = Vec::with_capacity(steps);
        for _ in 0..steps {
            times.push(self.calendar.next(*times.last().unwrap_or(&last))?);
        }
        let bounds = match &self.engine {
            Engine::Auto(auto) => auto.forecast(&self.calendar, &times, &self.future)?,
            Engine::Paper(model) => {
                let bounds = |x: Interval| [x.lower(), x.upper()];
                model
                    .forecast(steps)?
                    .iter()
                    .map(|one| [one.expected, one.enclosure].map(bounds))
                    .collect()
            }
        };
        let (floor, cap) = self.settings.limits();
        let forecast = |((time, [expected, enclosure]), step): ((Time, [[f64; 2]; 2]), usize)| {
            let limited = |[low, high]: [f64; 2]| {
                Interval::new(low.clamp(floor, cap), high.clamp(floor, cap))
                    .map_err(|_| ForecastError::NotANumber { step })
            };
            let expected = limited(expected)?;
            Ok(Forecast { time, step, expected, enclosure: limited(enclosure)?.hull(expected) })
        };
        times.into_iter().zip(bounds).zip(1..).map(forecast).collect()
    }

    /// Takes in the rows of `series` that are newer than the model, and returns their number.
    ///
    /// Covariates are matched by name, and the known ones' later values replace those held so far.
    ///
    /// # Errors
    /// If the covariates or the kind of times are not the model's, which is then as it was.
    pub fn update(&mut self, series: &Series) -> Result<usize, Error> {
        let past = matched("past", &self.past, series.past())?;
        let known = matched("known", &self.known, series.known())?;
        if let Some(&time) = series.times().first() {
            self.check_kind(time)?;
        }
        let first = series.times().partition_point(|&time| time <= self.last_time);
        for index in first..series.len() {
            let values = |covariates: &[&Covariate]| {
                covariates.iter().map(|one| one.values[index]).collect()
            };
            let (time, range) = (series.times()[index], series.ranges()[index]);
            self.push(&Row { time, range, past: values(&past), known: values(&known) })?;
        }
        // A series that ends before the model does says nothing about the model's future.
        if series.times().last().is_none_or(|&time| time == self.last_time) {
            let given = future(known.into_iter(), series.len(), self.settings.horizon);
            for (held, given) in self.future.iter_mut().zip(given) {
                held.splice(..given.len().min(held.len()), given);
            }
        }
        Ok(series.len() - first)
    }

    /// Takes in one row, at a cost that does not depend on how many came before.
    ///
    /// # Errors
    /// If the row is not newer than the model, or its range or covariates do not fit. The model is
    /// then as it was.
    pub fn push(&mut self, row: &Row) -> Result<(), Error> {
        let (time, last) = (row.time, self.last_time);
        self.check_kind(time)?;
        if time <= last {
            return Err(ForecastError::NotNewer { time, last }.into());
        }
        let (past, known) = (self.past.len(), self.known.len());
        let bounds = [row.range.lower(), row.range.upper()];
        let finite =
            bounds.iter().chain(&row.past).chain(&row.known).all(|value| value.is_finite());
        if !finite || (row.past.len(), row.known.len()) != (past, known) {
            return Err(ForecastError::BadRow { time, past, known }.into());
        }
        match &mut self.engine {
            Engine::Auto(auto) => auto.push(&self.calendar, row)?,
            Engine::Paper(model) => model.push(row.range),
        }
        let slots = self.calendar.position(time).abs_diff(self.calendar.position(last)).max(1);
        for values in &mut self.future {
            values.drain(..slots.min(values.len() as u64) as usize);
        }
        (self.last_time, self.rows) = (time, self.rows.saturating_add(1));
        Ok(())
    }

    fn check_kind(&self, time: Time) -> Result<(), ForecastError> {
        let last = self.last_time;
        if time.is_number() == last.is_number() {
            Ok(())
        } else {
            Err(ForecastError::OtherTimes { time, last })
        }
    }

    /// The settings that it was fitted with.
    pub fn settings(&self) -> &Forecaster {
        &self.settings
    }

    /// The calendar that dates its forecasts.
    pub fn calendar(&self) -> &Calendar {
        &self.calendar
    }

    /// The time of the last row that it has seen.
    pub fn last_time(&self) -> Time {
        self.last_time
    }

    /// The number of rows that it has seen, by the fit and by updates.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The past covariates, in the order that [`push`](Self::push) expects.
    pub fn past_names(&self) -> &[String] {
        &self.past
    }

    /// The known covariates, in the order that [`push`](Self::push) expects.
    pub fn known_names(&self) -> &[String] {
        &self.known
    }
}

/// One line on what was fitted.
impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.engine {
            Engine::Auto(auto) => auto.fmt(f),
            Engine::Paper(model) => model.fmt(f),
        }
    }
}

fn names(covariates: &[Covariate]) -> Vec<String> {
    covariates.iter().map(|covariate| covariate.name.clone()).collect()
}

/// Each covariate's values for up to `horizon` steps after its first `rows`.
pub(crate) fn future<'a>(
    known: impl Iterator<Item = &'a Covariate>,
    rows: usize,
    horizon: usize,
) -> Vec<Vec<f64>> {
    known
        .map(|covariate| covariate.values[rows..].iter().take(horizon).copied().collect())
        .collect()
}

/// The covariates in the order of `wanted`.
fn matched<'a>(
    kind: &'static str,
    wanted: &[String],
    found: &'a [Covariate],
) -> Result<Vec<&'a Covariate>, ForecastError> {
    let find = |name: &String| found.iter().find(|covariate| covariate.name == *name);
    let ordered: Option<Vec<_>> = wanted.iter().map(find).collect();
    let other =
        || ForecastError::OtherCovariates { kind, wanted: wanted.to_vec(), found: names(found) };
    ordered.filter(|ordered| ordered.len() == found.len()).ok_or_else(other)
}
