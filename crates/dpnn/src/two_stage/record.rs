//! A recursive forecaster as a model file stores it.

use inn_model::Network;
use inn_train_global::Optimality;
use interval_core::Interval;
use serde::{Deserialize, Serialize};

use super::{Recursive, RecursiveModel};
use crate::file::{FileError, NetworkRecord, ensure};

/// The lags, the hidden units and their activation are those of the networks.
#[derive(Serialize, Deserialize)]
pub(crate) struct RecursiveRecord {
    pub(super) stage2: String,
    pub(super) tolerance: f64,
    pub(super) increment: f64,
    pub(super) real: NetworkRecord,
    pub(super) network: NetworkRecord,
    pub(super) recent: Vec<[f64; 2]>,
    pub(super) windows: usize,
    pub(super) enclosed: usize,
    pub(super) proved: bool,
    pub(super) fallback: bool,
}

impl From<&RecursiveModel> for RecursiveRecord {
    fn from(model: &RecursiveModel) -> Self {
        Self {
            stage2: model.settings.stage2.to_string(),
            tolerance: model.settings.tolerance,
            increment: model.settings.increment,
            real: (&model.real).into(),
            network: (&model.network).into(),
            recent: model.recent.iter().map(|range| [range.lower(), range.upper()]).collect(),
            windows: model.windows,
            enclosed: model.enclosed,
            proved: model.optimality == Optimality::Proved,
            fallback: model.optimality == Optimality::Fallback,
        }
    }
}

impl TryFrom<RecursiveRecord> for RecursiveModel {
    type Error = FileError;

    fn try_from(record: RecursiveRecord) -> Result<Self, FileError> {
        let RecursiveRecord { tolerance, increment, windows, enclosed, .. } = record;
        let (real, network) = (Network::try_from(record.real)?, Network::try_from(record.network)?);
        let lags = record.recent.len();
        let fits = |network: &Network| network.inputs() == lags && network.outputs() == 1;
        ensure(fits(&real) && fits(&network), "a network reads each lag and has one output")?;
        ensure(enclosed <= windows, "no more windows are enclosed than were trained on")?;

        let stage2 = record
            .stage2
            .parse()
            .map_err(|_| FileError::Invalid { rule: "the method is known" })?;
        let (hidden, activation) = (network.layers()[0].units(), network.layers()[0].activation());
        let settings = Recursive { stage2, lags, hidden, activation, tolerance, increment };
        ensure(settings.validate().is_ok(), "each setting is in its range")?;

        let range = |&[low, high]: &[f64; 2]| {
            Interval::new(low, high).ok().filter(|range| range.is_bounded())
        };
        let recent = record.recent.iter().map(range).collect::<Option<_>>();
        let recent =
            recent.ok_or(FileError::Invalid { rule: "each range is finite and in order" })?;
        let optimality = match (record.fallback, record.proved) {
            (true, _) => Optimality::Fallback,
            (false, true) => Optimality::Proved,
            (false, false) => Optimality::Unproved,
        };
        Ok(Self { settings, real, network, recent, windows, enclosed, optimality })
    }
}
