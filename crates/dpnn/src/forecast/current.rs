//! A model that is its settings and its newest rows, with what its method makes of them.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::answer::Answer;
use super::auto::{Ahead, Auto, Options};
use super::error::ForecastError;
use super::future::Future;
use super::history::{Effect, History};
use super::incoming::Incoming;
use super::note::Note;
use super::outlook::{Outlook, Target};
use super::query::Query;
use super::settings::{Forecaster, MAX_HORIZON, Method};
use crate::two_stage::RecursiveModel;
use crate::{Error, Series};

#[derive(Clone, Debug)]
pub(crate) struct Current {
    pub(crate) history: History,
    pub(crate) future: Future,
    pub(crate) engine: Engine,
}

#[derive(Clone, Debug)]
pub(crate) enum Engine {
    /// The running sums, once they are needed. They only save time: the rows give them again.
    Auto(OnceLock<Box<Auto>>),
    /// The networks, once there are rows enough. Later rows leave their weights as they are.
    Paper(Option<Box<RecursiveModel>>),
}

/// What becomes of running sums that an answer needs and the model does not have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sums {
    Keep,
    /// They take many times the memory of the rows, too much for a large panel.
    Drop,
}

impl Current {
    /// The settings are valid. A series that is too short to forecast is kept until more rows come.
    pub(super) fn new(settings: &Forecaster, incoming: &Incoming<'_>) -> Result<Self, Error> {
        let series = incoming.series;
        settings.check_covariates(series.past().len() + series.known().len())?;
        if series.is_empty() {
            return Err(settings.too_few_rows(0, settings.min_rows(), "a forecast").into());
        }
        let history = History::of(incoming, settings.season)?;
        let mut future =
            Future { dates: Vec::new(), known: vec![Default::default(); series.known().len()] };
        future.take_in(incoming, &history);
        let engine = match settings.method {
            Method::Auto => Engine::Auto(OnceLock::new()),
            Method::Paper(_) => Engine::Paper(fit_paper(settings, series)?),
        };
        Ok(Self { history, future, engine })
    }

    /// Brings the engine up to date after a change to the history.
    pub(super) fn follow(&mut self, settings: &Forecaster, effect: Effect) -> Result<(), Error> {
        let rows = self.history.rows();
        match &mut self.engine {
            Engine::Auto(sums) => match sums.get_mut() {
                Some(auto) if effect == Effect::Extended => auto.extend(rows),
                _ => *sums = OnceLock::new(),
            },
            Engine::Paper(Some(model)) => {
                let newest = rows.len().saturating_sub(model.settings().lags);
                rows.ranges()[newest..].iter().for_each(|&range| model.push(range));
            }
            Engine::Paper(model) => *model = fit_paper(settings, rows)?,
        }
        self.future.forget_until(self.history.last_time());
        Ok(())
    }

    /// Answers a valid `query` for the `targets`, whose known values are in `ahead`.
    pub(super) fn answer(
        &self,
        settings: &Forecaster,
        query: &Query,
        (targets, ahead): (&[Target], &[Ahead]),
        sums: Sums,
    ) -> Result<Answer, Error> {
        let (rows, mut notes) = (self.history.rows(), Vec::new());
        let steps = targets.last().map_or(0, |target| target.step);
        let outlook = match &self.engine {
            Engine::Paper(Some(model)) => {
                let all = model.forecast(steps)?;
                Outlook::Predictions(targets.iter().map(|target| all[target.step - 1]).collect())
            }
            _ => {
                let auto = self.auto(settings, steps, sums)?;
                notes.extend(auto.set_aside().iter().map(|&index| Note::SetAside {
                    row: self.history.seen() - rows.len() + index + 1,
                    time: rows.times()[index],
                    range: rows.ranges()[index],
                }));
                Outlook::Distributions(auto.forecast(rows, ahead))
            }
        };
        let single = rows.is_single();
        Ok(Answer { single, notes, ..outlook.answer(targets, query, settings) })
    }

    /// The default forecaster's running sums, which are to serve for this many `steps`.
    pub(super) fn auto(
        &self,
        settings: &Forecaster,
        steps: usize,
        sums: Sums,
    ) -> Result<Cow<'_, Auto>, ForecastError> {
        let (rows, needed) = (self.history.rows(), settings.min_rows());
        let fit = |horizon: usize| {
            let Forecaster { season, floor, cap, .. } = *settings;
            let options = Options { horizon: horizon.clamp(1, MAX_HORIZON), season, floor, cap };
            Auto::fit(rows, self.history.calendar(), options)
        };
        match &self.engine {
            _ if rows.len() < needed => {
                Err(settings.too_few_rows(rows.len(), needed, "a forecast"))
            }
            Engine::Auto(held) if sums == Sums::Keep || held.get().is_some() => {
                Ok(Cow::Borrowed(held.get_or_init(|| fit(steps.max(settings.horizon)).into())))
            }
            Engine::Auto(_) => Ok(Cow::Owned(fit(steps))),
            Engine::Paper(_) => Err(ForecastError::NotInPaper { what: "level" }),
        }
    }
}

fn fit_paper(settings: &Forecaster, rows: &Series) -> Result<Option<Box<RecursiveModel>>, Error> {
    Ok(match settings.method {
        Method::Paper(recursive) if rows.len() >= recursive.min_rows() => {
            Some(recursive.fit(rows.ranges(), settings.seed)?.into())
        }
        _ => None,
    })
}
