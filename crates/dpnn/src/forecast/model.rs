//! A fitted forecaster, whatever its method, and the questions that it answers.

use std::fmt;

use dpnn_table::ReadState;

use super::answer::{Answer, Forecast};
use super::current::{Current, Engine, Sums};
use super::error::ForecastError;
use super::frozen::Frozen;
use super::incoming::{Incoming, names};
use super::outlook::{Outlook, Target};
use super::query::Query;
use super::settings::{Forecaster, MAX_HORIZON, Method};
use crate::{Calendar, Error, Series, Time};

/// A fitted forecaster. It forecasts from the last row that it has seen, and takes in others.
///
/// With the default method a model is its settings and its newest rows, some thousands of them.
/// So it gives the bits of one fit on all its rows, whether they came at once, one at a time, or
/// across a save and a load. The paper's methods keep the weights of their first fit.
///
/// Each forecast works through those rows, which takes milliseconds. Once a model has been updated it
/// keeps its running sums, some 200 kB, and a further row and forecast take a small part of that time.
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) settings: Forecaster,
    pub(super) past: Vec<String>,
    pub(super) known: Vec<String>,
    pub(crate) state: State,
    /// What [`answer`](Self::answer) does with running sums that it has to compute.
    pub(super) sums: Sums,
    /// How its table was read.
    pub(crate) reading: Option<Box<ReadState>>,
}

#[derive(Clone, Debug)]
pub(crate) enum State {
    Current(Box<Current>),
    Frozen(Box<dyn Frozen>),
}

impl Forecaster {
    /// Fits a model to `series`.
    ///
    /// # Errors
    /// As [`validate`](Self::validate); [`ForecastError::TooFewRows`] below
    /// [`min_rows`](Self::min_rows); if there are over 64 covariates, or any for the paper's methods.
    pub fn fit(&self, series: &Series) -> Result<Model, Error> {
        self.check_rows(series)?;
        self.start(series)
    }

    pub(super) fn check_rows(&self, series: &Series) -> Result<(), Error> {
        self.validate()?;
        let (rows, needed) = (series.len(), self.min_rows());
        if rows < needed {
            Err(self.too_few_rows(rows, needed, "a forecast").into())
        } else {
            Ok(())
        }
    }

    /// A model with no running sums yet, and perhaps too few rows to forecast from.
    pub(super) fn start(&self, series: &Series) -> Result<Model, Error> {
        self.validate()?;
        Ok(Model::current(*self, Current::new(self, &Incoming::first(series))?))
    }
}

impl Model {
    pub(crate) fn current(settings: Forecaster, current: Current) -> Self {
        let rows = current.history.rows();
        let (past, known) = (names(rows.past()), names(rows.known()));
        Self {
            settings,
            past,
            known,
            state: State::Current(current.into()),
            sums: Sums::Drop,
            reading: None,
        }
    }

    pub(crate) fn frozen(past: Vec<String>, known: Vec<String>, state: Box<dyn Frozen>) -> Self {
        let settings = *state.settings();
        Self { settings, past, known, state: State::Frozen(state), sums: Sums::Drop, reading: None }
    }

    /// Forecasts the rows up to the settings' horizon, at their level.
    ///
    /// # Errors
    /// As [`answer`](Self::answer).
    pub fn forecast(&self) -> Result<Vec<Forecast>, Error> {
        self.forecast_steps(self.settings.horizon)
    }

    /// Forecasts any number of rows up to [`MAX_HORIZON`]. No row depends on how many are asked for.
    ///
    /// # Errors
    /// As [`answer`](Self::answer).
    pub fn forecast_steps(&self, steps: usize) -> Result<Vec<Forecast>, Error> {
        if steps == 0 {
            return Ok(Vec::new());
        }
        let query = Query { horizon: Some(steps), ..Query::default() };
        Ok(self.answer(&query)?.bands.swap_remove(0).forecasts)
    }

    /// Answers a query: several levels, chances, whole periods, any horizon.
    ///
    /// # Errors
    /// As [`Query::validate`]; [`ForecastError::UnknownFuture`] if a known covariate lacks a date's
    /// value; [`ForecastError::Format1`]; and an error of the calendar past the year 9999.
    pub fn answer(&self, query: &Query) -> Result<Answer, Error> {
        query.validate(&self.settings)?;
        match &self.state {
            State::Current(current) => {
                let Current { history, future, .. } = &**current;
                let listed = Some(future.dates.len().min(MAX_HORIZON)).filter(|&dates| dates > 0);
                let steps = query.horizon.or(listed).unwrap_or(self.settings.horizon);
                let targets = future.targets(history, steps)?;
                current.answer(
                    &self.settings,
                    query,
                    (&targets, &future.ahead(history, &targets)?),
                    self.sums,
                )
            }
            State::Frozen(frozen) => self.answer_frozen(frozen.as_ref(), query),
        }
    }

    fn answer_frozen(&self, frozen: &dyn Frozen, query: &Query) -> Result<Answer, Error> {
        let Forecaster { horizon, level, method, .. } = *frozen.settings();
        let steps = query.horizon.unwrap_or(self.settings.horizon);
        let needs_levels =
            query.levels(&self.settings) != [level] || query.asks_chances() || query.whole;
        if method == Method::Auto && (steps > horizon || needs_levels) {
            return Err(ForecastError::Format1 { horizon, level }.into());
        }
        let (mut targets, mut time) = (Vec::with_capacity(steps), frozen.last_time());
        for step in 1..=steps {
            time = frozen.calendar().next(time)?;
            targets.push(Target { time, step });
        }
        Ok(Outlook::Predictions(frozen.predict(&targets)?).answer(&targets, query, &self.settings))
    }

    /// Sets the horizon and the level that are used, and saved, for a query that names none.
    ///
    /// # Errors
    /// As [`Forecaster::validate`].
    pub fn set_defaults(&mut self, horizon: usize, level: f64) -> Result<(), Error> {
        let settings = Forecaster { horizon, level, ..self.settings };
        settings.validate()?;
        self.settings = settings;
        Ok(())
    }

    /// Its settings.
    pub fn settings(&self) -> &Forecaster {
        &self.settings
    }

    /// The calendar that dates its forecasts.
    pub fn calendar(&self) -> &Calendar {
        match &self.state {
            State::Current(current) => current.history.calendar(),
            State::Frozen(frozen) => frozen.calendar(),
        }
    }

    /// The time of the last row that it has seen.
    pub fn last_time(&self) -> Time {
        match &self.state {
            State::Current(current) => current.history.last_time(),
            State::Frozen(frozen) => frozen.last_time(),
        }
    }

    /// The number of rows that it has seen, by the fit and by updates.
    pub fn rows(&self) -> usize {
        match &self.state {
            State::Current(current) => current.history.seen(),
            State::Frozen(frozen) => frozen.rows(),
        }
    }

    /// The newest rows, which it keeps and its file holds. A model of format 1 has none.
    pub fn history(&self) -> Option<&Series> {
        match &self.state {
            State::Current(current) => Some(current.history.rows()),
            State::Frozen(_) => None,
        }
    }

    /// The version of the file format that it is saved in: 2, or 1 if it came from such a file and
    /// has not been given its whole history since.
    pub fn format(&self) -> u32 {
        if self.history().is_some() { 2 } else { 1 }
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
        let current = match &self.state {
            State::Current(current) => current,
            State::Frozen(frozen) => return frozen.fmt(f),
        };
        if let Engine::Paper(Some(model)) = &current.engine {
            return model.fmt(f);
        }
        let Ok(auto) = current.auto(&self.settings, 1, Sums::Drop) else {
            return write!(f, "too few rows to fit so far");
        };
        write!(f, "auto, seasons: {}", auto.seasons())?;
        if current.history.rows().last_readings().is_some() {
            f.write_str(", with each row's last reading")?;
        }
        Ok(())
    }
}
