//! A recursive forecaster as both formats store it.

use inn_model::Network;
use inn_train_global::Optimality;
use interval_core::Interval;
use serde::{Deserialize, Serialize};

use super::error::{FileError, ensure};
use super::network::NetworkRecord;
use crate::two_stage::{Recursive, RecursiveModel};

/// The lags, the hidden units and their activation are those of the networks.
#[derive(Serialize, Deserialize)]
pub(crate) struct RecursiveRecord {
    stage2: String,
    tolerance: f64,
    increment: f64,
    real: NetworkRecord,
    network: NetworkRecord,
    recent: Vec<[f64; 2]>,
    windows: usize,
    enclosed: usize,
    proved: bool,
    fallback: bool,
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::two_stage::Stage2;

    #[test]
    fn a_record_restores_the_model_and_a_broken_one_is_refused() {
        let wave = |row: u32| f64::sin(0.6 * f64::from(row));
        let ranges: Vec<_> =
            (0..40).map(|row| Interval::new(wave(row), wave(row) + 0.3).unwrap()).collect();
        let settings = Recursive { stage2: Stage2::Minimax, lags: 4, ..Recursive::default() };
        let model = settings.fit(&ranges, 0).unwrap();
        assert_eq!(RecursiveModel::try_from(RecursiveRecord::from(&model)).unwrap(), model);

        let damages: [fn(&mut RecursiveRecord); 5] = [
            |record| record.recent.clear(),
            |record| record.recent[0] = [1.0, f64::INFINITY],
            |record| record.stage2.push('?'),
            |record| record.tolerance = f64::NAN,
            |record| record.enclosed += 1,
        ];
        for (index, damage) in damages.into_iter().enumerate() {
            let mut record = RecursiveRecord::from(&model);
            damage(&mut record);
            assert!(RecursiveModel::try_from(record).is_err(), "damage {index}");
        }
    }
}
