//! A forecaster as format 2 stores it: its settings, its newest rows, and what is known ahead.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::rows::RowsRecord;
use crate::file::error::{FileError, ensure};
use crate::file::paper::RecursiveRecord;
use crate::file::time::TimeRecord;
use crate::file::v1;
use crate::forecast::{Current, Engine, Forecaster, Future, History, Method, Model, State};
use crate::two_stage::{Recursive, RecursiveModel};
use crate::{Series, Time};

#[derive(Serialize, Deserialize)]
pub(crate) enum ModelRecord {
    Current(Box<CurrentRecord>),
    /// In a panel of which only some series have been given their whole history.
    Format1(Box<v1::ModelRecord>),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct CurrentRecord {
    horizon: usize,
    level: f64,
    season: Option<usize>,
    floor: Option<f64>,
    cap: Option<f64>,
    seed: u64,
    method: MethodRecord,
    /// The number of rows, with the older ones that are not kept.
    seen: usize,
    rows: RowsRecord,
    /// The dates to forecast, if the user has listed any.
    dates: Vec<TimeRecord>,
    /// For each known covariate, its values after the last row.
    known_ahead: Vec<Vec<(TimeRecord, f64)>>,
}

#[derive(Serialize, Deserialize)]
enum MethodRecord {
    Auto,
    /// Its networks, which hold its settings too.
    Paper(Box<RecursiveRecord>),
    /// One of the paper's methods on a series that is still too short for it.
    Unfitted {
        stage2: String,
        lags: usize,
        hidden: usize,
        activation: String,
        tolerance: f64,
        increment: f64,
    },
}

impl ModelRecord {
    pub(crate) fn new(model: &Model) -> Result<Self, FileError> {
        let State::Current(current) = &model.state else {
            let record = v1::ModelRecord::new(model).map(|record| Self::Format1(record.into()));
            return record.ok_or(FileError::Invalid { rule: "a model has a format" });
        };
        let Forecaster { method, horizon, level, season, floor, cap, seed } = model.settings;
        let method = match (&current.engine, method) {
            (Engine::Paper(Some(model)), _) => MethodRecord::Paper(Box::new(model.as_ref().into())),
            (
                _,
                Method::Paper(Recursive { stage2, lags, hidden, activation, tolerance, increment }),
            ) => {
                let (stage2, activation) = (stage2.to_string(), activation.to_string());
                MethodRecord::Unfitted { stage2, lags, hidden, activation, tolerance, increment }
            }
            (_, Method::Auto) => MethodRecord::Auto,
        };
        let dated = |values: &BTreeMap<Time, f64>| {
            values.iter().map(|(&time, &value)| (time.into(), value)).collect()
        };
        Ok(Self::Current(Box::new(CurrentRecord {
            horizon,
            level,
            season,
            floor,
            cap,
            seed,
            method,
            seen: current.history.seen(),
            rows: current.history.rows().into(),
            dates: current.future.dates.iter().map(|&time| time.into()).collect(),
            known_ahead: current.future.known.iter().map(dated).collect(),
        })))
    }
}

impl TryFrom<ModelRecord> for Model {
    type Error = FileError;

    fn try_from(record: ModelRecord) -> Result<Self, FileError> {
        match record {
            ModelRecord::Current(record) => record.open(),
            ModelRecord::Format1(record) => (*record).try_into(),
        }
    }
}

impl CurrentRecord {
    fn open(self) -> Result<Model, FileError> {
        let Self { horizon, level, season, floor, cap, seed, seen, .. } = self;
        let (method, engine) = self.method.open()?;
        let settings = Forecaster { method, horizon, level, season, floor, cap, seed };
        let fits = settings.check_covariates(self.rows.covariates()).is_ok();
        ensure(fits && settings.validate().is_ok(), "the settings are valid")?;
        let rows = Series::try_from(self.rows)?;
        ensure((1..=seen).contains(&rows.len()), "there are rows, and no more than were seen")?;
        let history = History::new(rows, seen, season);

        let last = history.last_time();
        let later = |record: TimeRecord| {
            let time = Time::try_from(record)?;
            let holds = time > last && time.is_number() == last.is_number();
            ensure(holds, "what lies ahead comes after the last row").map(|()| time)
        };
        let dated = |(time, value): (TimeRecord, f64)| {
            ensure(value.is_finite(), "covariates are finite").and(Ok((later(time)?, value)))
        };
        let known =
            self.known_ahead.into_iter().map(|values| values.into_iter().map(dated).collect());
        let future = Future {
            dates: self.dates.into_iter().map(later).collect::<Result<_, _>>()?,
            known: known.collect::<Result<_, FileError>>()?,
        };
        ensure(future.dates.is_sorted_by(|a, b| a < b), "the listed dates rise")?;
        ensure(
            future.known.len() == history.rows().known().len(),
            "each known covariate has a list ahead",
        )?;
        Ok(Model::current(settings, Current { history, future, engine }))
    }
}

impl MethodRecord {
    fn open(self) -> Result<(Method, Engine), FileError> {
        Ok(match self {
            Self::Auto => (Method::Auto, Engine::Auto(Default::default())),
            Self::Paper(record) => {
                let model = RecursiveModel::try_from(*record)?;
                (Method::Paper(*model.settings()), Engine::Paper(Some(model.into())))
            }
            Self::Unfitted { stage2, lags, hidden, activation, tolerance, increment } => {
                let names = stage2.parse().ok().zip(activation.parse().ok());
                let (stage2, activation) =
                    names.ok_or(FileError::Invalid { rule: "the method is known" })?;
                let recursive =
                    Recursive { stage2, lags, hidden, activation, tolerance, increment };
                (Method::Paper(recursive), Engine::Paper(None))
            }
        })
    }
}
