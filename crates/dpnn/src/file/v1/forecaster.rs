//! A forecaster as format 1 stores it: its private state, and almost none of its rows.

use std::any::Any;

use serde::{Deserialize, Serialize};

use super::auto::AutoRecord;
use super::calendar::CalendarRecord;
use super::state::{Engine, Stored};
use crate::file::error::{FileError, ensure};
use crate::file::paper::RecursiveRecord;
use crate::file::time::TimeRecord;
use crate::forecast::{Forecaster, Method, Model, State};
use crate::two_stage::RecursiveModel;

#[derive(Serialize, Deserialize)]
pub(crate) struct ModelRecord {
    horizon: usize,
    level: f64,
    season: Option<usize>,
    floor: Option<f64>,
    cap: Option<f64>,
    seed: u64,
    calendar: CalendarRecord,
    last_time: TimeRecord,
    rows: usize,
    past: Vec<String>,
    /// Each known covariate's name, and its values for the steps ahead.
    known: Vec<(String, Vec<f64>)>,
    engine: EngineRecord,
}

#[derive(Serialize, Deserialize)]
enum EngineRecord {
    Auto(AutoRecord),
    Paper(RecursiveRecord),
}

impl ModelRecord {
    /// The record of a model that is still of this format.
    pub(crate) fn new(model: &Model) -> Option<Self> {
        let State::Frozen(frozen) = &model.state else { return None };
        let stored: &Stored = (frozen.as_ref() as &dyn Any).downcast_ref()?;
        let Forecaster { horizon, level, season, floor, cap, seed, .. } = stored.settings;
        Some(Self {
            horizon,
            level,
            season,
            floor,
            cap,
            seed,
            calendar: stored.calendar.1.clone(),
            last_time: stored.last_time.into(),
            rows: stored.rows,
            past: model.past_names().to_vec(),
            known: stored.known.clone(),
            engine: match &stored.engine {
                Engine::Auto(auto) => EngineRecord::Auto(auto.as_ref().into()),
                Engine::Paper(model) => EngineRecord::Paper(model.as_ref().into()),
            },
        })
    }
}

impl TryFrom<ModelRecord> for Model {
    type Error = FileError;

    fn try_from(record: ModelRecord) -> Result<Self, FileError> {
        let ModelRecord { horizon, level, season, floor, cap, seed, rows, past, known, .. } =
            record;
        let mut settings =
            Forecaster { method: Method::Auto, horizon, level, season, floor, cap, seed };
        ensure(settings.validate().is_ok(), "the settings are valid")?;
        let finite = known.iter().flat_map(|(_, values)| values).all(|value| value.is_finite());
        ensure(finite, "covariates are finite")?;
        let engine = match record.engine {
            EngineRecord::Auto(auto) => {
                Engine::Auto(auto.open(&settings, known.len(), past.len())?.into())
            }
            EngineRecord::Paper(record) => {
                let model = RecursiveModel::try_from(record)?;
                settings.method = Method::Paper(*model.settings());
                Engine::Paper(model.into())
            }
        };
        let calendar = (record.calendar.open()?, record.calendar);
        let last_time = record.last_time.try_into()?;
        let names = known.iter().map(|(name, _)| name.clone()).collect();
        let stored = Stored { settings, calendar, last_time, rows, known, engine };
        Ok(Self::frozen(past, names, Box::new(stored)))
    }
}
