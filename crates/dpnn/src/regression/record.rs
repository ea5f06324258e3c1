//! A regressor as a model file stores it.

use inn_model::{Network, Scale, Scaler};
use interval_core::Interval;
use serde::{Deserialize, Serialize};

use super::committee::Committee;
use super::encoding::{Encoding, Layout};
use super::margin::{MARGIN_INPUTS, Spread};
use super::search::FOLDS;
use super::{Enclose, HeldOut, InputForm, Regression, Regressor};
use crate::file::{FileError, NetworkRecord, ensure};

/// The spread is e to the power of a value within ± this, which keeps it finite.
const MAX_LOG_SPREAD: f64 = 700.0;

#[derive(Serialize, Deserialize)]
pub(crate) struct RegressorRecord {
    interval_inputs: bool,
    inputs: LayoutRecord,
    targets: LayoutRecord,
    members: Vec<NetworkRecord>,
    /// Its members, and the limits of each output.
    spread: Option<(Vec<NetworkRecord>, Vec<[f64; 2]>)>,
    margins: Vec<NetworkRecord>,
    /// `none`, `all` or the level.
    enclose: String,
    rows: usize,
    /// For each target the rows, and the error, its root mean square and its baseline.
    held_out: Vec<(usize, [f64; 3])>,
}

#[derive(Serialize, Deserialize)]
struct LayoutRecord {
    names: Vec<String>,
    ranged: Vec<bool>,
    /// The centre and radius of each scale.
    scales: Vec<[f64; 2]>,
}

impl From<&Regressor> for RegressorRecord {
    fn from(model: &Regressor) -> Self {
        let networks = |networks: &[Network]| networks.iter().map(NetworkRecord::from).collect();
        let spread = |spread: &Spread| {
            let limits = spread.limits.iter().map(|limit| [limit.lower(), limit.upper()]);
            (networks(&spread.committee.members), limits.collect())
        };
        let held_out =
            |held: &HeldOut| (held.rows, [held.error, held.rms_error, held.baseline_error]);
        let encoding = &model.encoding;
        Self {
            interval_inputs: encoding.form == InputForm::Interval,
            inputs: LayoutRecord::new(&encoding.inputs, &encoding.input_scaler),
            targets: LayoutRecord::new(&encoding.targets, &encoding.target_scaler),
            members: networks(&model.committee.members),
            spread: model.spread.as_ref().map(spread),
            margins: networks(&model.margins),
            enclose: model.enclose.to_string(),
            rows: model.rows,
            held_out: model.held_out.iter().map(held_out).collect(),
        }
    }
}

impl TryFrom<RegressorRecord> for Regressor {
    type Error = FileError;

    fn try_from(record: RegressorRecord) -> Result<Self, FileError> {
        let form =
            if record.interval_inputs { InputForm::Interval } else { InputForm::CentreAndRadius };
        let (inputs, input_scaler) = record.inputs.parts(Regression::MAX_INPUTS)?;
        let (targets, target_scaler) = record.targets.parts(Regression::MAX_TARGETS)?;
        let (features, count) = (inputs.columns(form), targets.ranged.len());
        let scaled =
            input_scaler.columns().len() == features && target_scaler.columns().len() == count;
        ensure(scaled, "each column has a scale")?;

        let enclose =
            record.enclose.parse().map_err(|_| invalid("a level lies between 0 and 1"))?;
        let margins = networks(record.margins, MARGIN_INPUTS, 1)?;
        ensure(
            margins.len() == if enclose == Enclose::None { 0 } else { count },
            "each target has a margin",
        )?;
        ensure(record.held_out.len() == count, "each target has held-out errors")?;
        let held_out = |(rows, [error, rms_error, baseline_error]): (usize, [f64; 3])| HeldOut {
            rows,
            error,
            rms_error,
            baseline_error,
        };
        Ok(Self {
            committee: committee(record.members, features, targets.columns(form))?,
            spread: record
                .spread
                .map(|(members, limits)| spread(members, &limits, features, count))
                .transpose()?,
            encoding: Encoding { form, inputs, targets, input_scaler, target_scaler },
            margins,
            enclose,
            rows: record.rows,
            held_out: record.held_out.into_iter().map(held_out).collect(),
        })
    }
}

impl LayoutRecord {
    fn new(layout: &Layout, scaler: &Scaler) -> Self {
        let scales =
            scaler.columns().iter().map(|scale| [scale.centre(), scale.radius()]).collect();
        Self { names: layout.names.clone(), ranged: layout.ranged.clone(), scales }
    }

    fn parts(self, limit: usize) -> Result<(Layout, Scaler), FileError> {
        let Self { names, ranged, scales } = self;
        ensure(
            (1..=limit).contains(&ranged.len()),
            "the number of variables is within its limits",
        )?;
        ensure(
            names.is_empty() || names.len() == ranged.len(),
            "all variables have names, or none",
        )?;
        let scales: Result<_, _> =
            scales.into_iter().map(|[centre, radius]| Scale::new(centre, radius)).collect();
        let scales = scales.map_err(|_| invalid("a scale is finite and positive"))?;
        Ok((Layout { names, ranged }, Scaler::new(scales)))
    }
}

fn spread(
    members: Vec<NetworkRecord>,
    limits: &[[f64; 2]],
    features: usize,
    targets: usize,
) -> Result<Spread, FileError> {
    let limit = |&[lower, upper]: &[f64; 2]| {
        Interval::new(lower, upper).ok().filter(|limit| limit.mag() <= MAX_LOG_SPREAD)
    };
    let limits: Option<Vec<_>> = limits.iter().map(limit).collect();
    let limits = limits
        .filter(|limits| limits.len() == targets)
        .ok_or(invalid("each spread has finite limits"))?;
    Ok(Spread { committee: committee(members, features + 2 * targets, targets)?, limits })
}

fn committee(
    records: Vec<NetworkRecord>,
    inputs: usize,
    outputs: usize,
) -> Result<Committee, FileError> {
    ensure((1..=FOLDS).contains(&records.len()), "a regression has from one to five networks")?;
    Ok(Committee { members: networks(records, inputs, outputs)? })
}

fn networks(
    records: Vec<NetworkRecord>,
    inputs: usize,
    outputs: usize,
) -> Result<Vec<Network>, FileError> {
    let network = |record| {
        let network = Network::try_from(record)?;
        ensure(
            (network.inputs(), network.outputs()) == (inputs, outputs),
            "each network fits the variables",
        )?;
        Ok(network)
    };
    records.into_iter().map(network).collect()
}

fn invalid(rule: &'static str) -> FileError {
    FileError::Invalid { rule }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::regression::tests::Wave;

    #[test]
    fn a_record_restores_the_model_and_a_broken_one_is_refused() {
        let (inputs, targets) = Wave { growing: true, ..Wave::default() }.rows(400, 0);
        let settings = Regression { hidden: Some(vec![5]), ..Regression::default() };
        let model = settings.fit(&inputs, &targets).unwrap();
        assert!(model.spread.is_some());
        assert_eq!(Regressor::try_from(RegressorRecord::from(&model)).unwrap(), model);

        let damages: [fn(&mut RegressorRecord); 9] = [
            |record| record.members.clear(),
            |record| record.margins.clear(),
            |record| record.held_out.clear(),
            |record| record.inputs.ranged[0] = true,
            |record| record.targets.ranged[0] = false,
            |record| record.inputs.names.push("x".into()),
            |record| record.targets.scales[0][1] = 0.0,
            |record| record.enclose = "1".into(),
            |record| record.spread.as_mut().unwrap().1[0][0] = f64::NAN,
        ];
        for (index, damage) in damages.into_iter().enumerate() {
            let mut record = RegressorRecord::from(&model);
            damage(&mut record);
            assert!(Regressor::try_from(record).is_err(), "damage {index}");
        }
    }
}
