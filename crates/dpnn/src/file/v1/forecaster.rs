//! A fitted forecaster as a model file stores it.

use serde::{Deserialize, Serialize};

use super::auto_record::AutoRecord;
use crate::file::error::{FileError, ensure};
use crate::file::paper::RecursiveRecord;
use crate::forecast::{Engine, Forecaster, Method, Model};
use crate::two_stage::RecursiveModel;
use crate::{Calendar, Time};

#[derive(Serialize, Deserialize)]
pub(crate) struct ModelRecord {
    horizon: usize,
    level: f64,
    season: Option<usize>,
    floor: Option<f64>,
    cap: Option<f64>,
    seed: u64,
    calendar: Calendar,
    last_time: Time,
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

impl From<&Model> for ModelRecord {
    fn from(model: &Model) -> Self {
        let Forecaster { horizon, level, season, floor, cap, seed, .. } = model.settings;
        let engine = match &model.engine {
            Engine::Auto(auto) => EngineRecord::Auto(auto.as_ref().into()),
            Engine::Paper(model) => EngineRecord::Paper(model.as_ref().into()),
        };
        let (calendar, last_time, rows, past) =
            (model.calendar.clone(), model.last_time, model.rows, model.past.clone());
        let known = model.known.iter().cloned().zip(model.future.iter().cloned()).collect();
        Self {
            horizon,
            level,
            season,
            floor,
            cap,
            seed,
            calendar,
            last_time,
            rows,
            past,
            known,
            engine,
        }
    }
}

impl TryFrom<ModelRecord> for Model {
    type Error = FileError;

    fn try_from(record: ModelRecord) -> Result<Self, FileError> {
        let ModelRecord {
            horizon,
            level,
            season,
            floor,
            cap,
            seed,
            calendar,
            last_time,
            rows,
            past,
            ..
        } = record;
        let mut settings =
            Forecaster { method: Method::Auto, horizon, level, season, floor, cap, seed };
        ensure(settings.validate().is_ok(), "the settings are valid")?;
        let (known, future): (Vec<_>, Vec<Vec<_>>) = record.known.into_iter().unzip();
        ensure(future.iter().flatten().all(|value| value.is_finite()), "covariates are finite")?;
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
        Ok(Self { settings, calendar, last_time, rows, past, known, future, engine })
    }
}
