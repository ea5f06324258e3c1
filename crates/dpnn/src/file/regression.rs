//! A regressor as format 2 stores it. One of format 1 converts to this exactly.

use inn_model::{Network, Scale, Scaler};
use interval_core::Interval;
use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

use super::error::{FileError, ensure};
use super::network::NetworkRecord;
use crate::regression::parts::{
    Blend, Category, Committee, Domain, Enclosure, Encoding, FOLDS, Layout, MARGIN_INPUTS, Ramp,
    Spread,
};
use crate::regression::{Enclose, HeldOut, InputForm, Regression, Regressor};

/// The spread is e to the power of a value within ± this, which keeps it finite.
const MAX_LOG_SPREAD: f64 = 700.0;

#[derive(Serialize, Deserialize)]
pub(crate) struct RegressorRecord {
    pub(super) interval_inputs: bool,
    pub(super) inputs: LayoutRecord,
    pub(super) targets: LayoutRecord,
    pub(super) categories: Vec<CategoryRecord>,
    pub(super) blend: Vec<CommitteeRecord>,
    /// Its blend, and the limits of each output.
    pub(super) spread: Option<(Vec<CommitteeRecord>, Vec<[f64; 2]>)>,
    /// The scaled range of each numeric feature in training.
    pub(super) ranges: Vec<[f64; 2]>,
    /// Target by target, one for each numeric feature and then one for each category.
    pub(super) sensitivities: Option<Vec<f64>>,
    /// `none`, `all` or the level, and each target's margin.
    pub(super) enclosures: Vec<(String, Vec<NetworkRecord>)>,
    /// Each target's held-out scores, or nothing.
    pub(super) scores: Vec<Vec<f64>>,
    pub(super) floor: Option<f64>,
    pub(super) cap: Option<f64>,
    pub(super) rows: usize,
    /// For each target the rows; the error, its root mean square and its baseline; and whether that is beaten.
    pub(super) held_out: Vec<(usize, [f64; 3], bool)>,
}

/// Format 1 has it too, so it cannot change.
#[derive(Serialize, Deserialize)]
pub(super) struct LayoutRecord {
    names: Vec<String>,
    ranged: Vec<bool>,
    /// The centre and radius of each scale.
    pub(super) scales: Vec<[f64; 2]>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct CategoryRecord {
    input: usize,
    labels: Vec<String>,
    shares: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct CommitteeRecord {
    pub(super) weight: f64,
    pub(super) members: Vec<NetworkRecord>,
    /// Each one's feature, and where it starts and ends.
    pub(super) ramps: Vec<(usize, [f64; 2])>,
}

impl From<&Regressor> for RegressorRecord {
    fn from(model: &Regressor) -> Self {
        let networks = |networks: &[Network]| networks.iter().map(NetworkRecord::from).collect();
        let bounds = |ranges: &[Interval]| {
            ranges.iter().map(|range| [range.lower(), range.upper()]).collect()
        };
        let committee = |(weight, committee): &(f64, Committee)| CommitteeRecord {
            weight: *weight,
            members: networks(&committee.members),
            ramps: committee
                .ramps
                .iter()
                .map(|ramp| (ramp.feature, [ramp.from, ramp.to]))
                .collect(),
        };
        let blend = |blend: &Blend| blend.parts.iter().map(committee).collect();
        let category =
            |Category { input, labels, shares }| CategoryRecord { input, labels, shares };
        let held_out = |held: &HeldOut| {
            (held.rows, [held.error, held.rms_error, held.baseline_error], held.beats_baseline)
        };
        let (encoding, [floor, cap]) = (&model.encoding, model.limits);
        Self {
            interval_inputs: encoding.form == InputForm::Interval,
            inputs: LayoutRecord::new(&encoding.inputs, &encoding.input_scaler),
            targets: LayoutRecord::new(&encoding.targets, &encoding.target_scaler),
            categories: encoding.categories.iter().cloned().map(category).collect(),
            blend: blend(&model.blend),
            spread: model
                .spread
                .as_ref()
                .map(|spread| (blend(&spread.blend), bounds(&spread.limits))),
            ranges: bounds(&model.domain.ranges),
            sensitivities: model.domain.sensitivities.as_ref().map(|all| all.as_slice().to_vec()),
            enclosures: model
                .enclosures
                .iter()
                .map(|one| (one.holds.to_string(), networks(&one.margins)))
                .collect(),
            scores: model.scores.clone(),
            floor: (floor > f64::MIN).then_some(floor),
            cap: (cap < f64::MAX).then_some(cap),
            rows: model.rows,
            held_out: model.held_out.iter().map(held_out).collect(),
        }
    }
}

impl TryFrom<RegressorRecord> for Regressor {
    type Error = FileError;

    fn try_from(record: RegressorRecord) -> Result<Self, FileError> {
        let encoding =
            encoding(record.interval_inputs, record.inputs, record.targets, record.categories)?;
        let (numeric, targets) =
            (encoding.input_scaler.columns().len(), encoding.targets.ranged.len());
        let features = numeric
            + encoding.categories.iter().map(|category| category.shares.len()).sum::<usize>();
        let outputs = targets + encoding.targets.with_radii(encoding.form).len();

        let spread = |(committees, limits): (_, Vec<_>)| {
            let limits = intervals(&limits, targets, MAX_LOG_SPREAD)?;
            Ok::<_, FileError>(Spread {
                blend: blend(committees, features + 2 * targets, targets)?,
                limits,
            })
        };
        let sensitivities = |values: Vec<f64>| {
            let rows = numeric + encoding.categories.len();
            let valid = values.len() == rows * targets && values.iter().all(|&value| value >= 0.0);
            ensure(valid, "each input has a sensitivity")
                .map(|()| DMatrix::from_vec(rows, targets, values))
        };
        let scored = record.scores.is_empty() || record.scores.len() == targets;
        ensure(
            scored && record.scores.iter().flatten().all(|score| !score.is_nan()),
            "each target has scores",
        )?;
        ensure(record.held_out.len() == targets, "each target has held-out errors")?;
        let held_out =
            |(rows, [error, rms_error, baseline_error], beats_baseline): (_, [f64; 3], _)| {
                HeldOut { rows, error, rms_error, baseline_error, beats_baseline }
            };
        let limits =
            Regression { floor: record.floor, cap: record.cap, ..Regression::default() }.limits();
        Ok(Self {
            blend: blend(record.blend, features, outputs)?,
            spread: record.spread.map(spread).transpose()?,
            domain: Domain {
                ranges: intervals(&record.ranges, numeric, f64::MAX)?,
                sensitivities: record.sensitivities.map(sensitivities).transpose()?,
            },
            enclosures: enclosures(record.enclosures, targets)?,
            scores: record.scores,
            limits: limits.map_err(|_| invalid("the floor and the cap are finite and in order"))?,
            rows: record.rows,
            held_out: record.held_out.into_iter().map(held_out).collect(),
            encoding,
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

fn encoding(
    interval_inputs: bool,
    inputs: LayoutRecord,
    targets: LayoutRecord,
    categories: Vec<CategoryRecord>,
) -> Result<Encoding, FileError> {
    let form = if interval_inputs { InputForm::Interval } else { InputForm::CentreAndRadius };
    let (inputs, input_scaler) = inputs.parts(Regression::MAX_INPUTS)?;
    let (targets, target_scaler) = targets.parts(Regression::MAX_TARGETS)?;
    ensure(categories.is_sorted_by(|a, b| a.input < b.input), "categories are in order")?;
    let category = |CategoryRecord { input, labels, shares }| {
        let valid = inputs.ranged.get(input) == Some(&false)
            && (1..=labels.len()).contains(&shares.len())
            && shares.iter().all(|share| (0.0..=1.0).contains(share));
        ensure(valid, "a category is an input with labels").map(|()| Category {
            input,
            labels,
            shares,
        })
    };
    let categories = categories.into_iter().map(category).collect::<Result<_, _>>()?;
    let encoding = Encoding { form, inputs, targets, categories, input_scaler, target_scaler };
    let scaled = encoding.input_scaler.columns().len() == encoding.sources().len()
        && encoding.target_scaler.columns().len() == encoding.targets.ranged.len();
    ensure(scaled, "each column has a scale").map(|()| encoding)
}

fn enclosures(
    records: Vec<(String, Vec<NetworkRecord>)>,
    targets: usize,
) -> Result<Vec<Enclosure>, FileError> {
    let enclosure = |(holds, margins): (String, Vec<_>)| {
        let holds = holds.parse().map_err(|_| invalid("a level lies between 0 and 1"))?;
        ensure(
            margins.len() == if holds == Enclose::None { 0 } else { targets },
            "each target has a margin",
        )?;
        Ok(Enclosure { holds, margins: networks(margins, MARGIN_INPUTS, 1)? })
    };
    let enclosures = records.into_iter().map(enclosure).collect::<Result<Vec<_>, FileError>>()?;
    let rises = |a: &Enclosure, b: &Enclosure| matches!((a.holds, b.holds), (Enclose::Level(a), Enclose::Level(b)) if a < b);
    ensure(
        !enclosures.is_empty() && enclosures.is_sorted_by(rises),
        "there is one enclosure, or rising levels",
    )?;
    Ok(enclosures)
}

fn blend(
    records: Vec<CommitteeRecord>,
    features: usize,
    outputs: usize,
) -> Result<Blend, FileError> {
    let ramp = |(feature, [from, to]): (usize, [f64; 2])| {
        let valid = feature < features && from < to && (to - from).is_finite();
        ensure(valid, "a ramp rises along a feature").map(|()| Ramp { feature, from, to })
    };
    let part = |CommitteeRecord { weight, members, ramps }| {
        ensure((0.0..=1.0).contains(&weight), "a committee's weight is a share")?;
        ensure((1..=FOLDS).contains(&members.len()), "a committee has from one to five networks")?;
        let members =
            networks(members, if ramps.is_empty() { features } else { ramps.len() }, outputs)?;
        Ok((
            weight,
            Committee { members, ramps: ramps.into_iter().map(ramp).collect::<Result<_, _>>()? },
        ))
    };
    ensure(!records.is_empty(), "a regression has a committee")?;
    Ok(Blend { parts: records.into_iter().map(part).collect::<Result<_, FileError>>()? })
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

/// `count` intervals within ±`limit`.
fn intervals(bounds: &[[f64; 2]], count: usize, limit: f64) -> Result<Vec<Interval>, FileError> {
    let interval = |&[lower, upper]: &[f64; 2]| {
        Interval::new(lower, upper).ok().filter(|range| range.mag() <= limit)
    };
    let intervals: Option<Vec<_>> = bounds.iter().map(interval).collect();
    intervals
        .filter(|all| all.len() == count)
        .ok_or(invalid("each feature and each spread has a finite range"))
}

fn invalid(rule: &'static str) -> FileError {
    FileError::Invalid { rule }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::regression::Variables;

    #[test]
    fn a_record_restores_the_model_and_a_broken_one_is_refused() {
        let x = |row: usize| (row as f64 * 0.618_034).fract();
        let y = |row: usize| {
            f64::from(x(row) > 0.5) * (row % 3) as f64 + 0.2 * x(row) * (row as f64).powi(2).sin()
        };
        let inputs = Variables::named(["x"], &Vec::from_iter((0..400).map(x))).unwrap();
        let inputs =
            inputs.with_category("kind", (0..400).map(|row| ["a", "b", "c"][row % 3])).unwrap();
        let model = Regression { floor: Some(-9.0), ..Regression::default() }
            .fit(&inputs, &Vec::from_iter((0..400).map(y)));
        let model = model.unwrap().with_levels(&[0.8, 0.9]).unwrap();
        assert_eq!(Regressor::try_from(RegressorRecord::from(&model)).unwrap(), model);

        let damages: [fn(&mut RegressorRecord); 16] = [
            |record| record.blend.clear(),
            |record| record.blend[0].members.clear(),
            |record| record.blend[0].ramps.push((0, [0.0, 0.0])),
            |record| record.enclosures.reverse(),
            |record| record.enclosures[0].1.clear(),
            |record| record.enclosures[0].0 = "1".into(),
            |record| record.held_out.clear(),
            |record| record.inputs.ranged[0] = true,
            |record| record.targets.ranged[0] = true,
            |record| record.inputs.names.push("z".into()),
            |record| record.targets.scales[0][1] = 0.0,
            |record| record.categories[0].input = 2,
            |record| record.ranges.clear(),
            |record| record.sensitivities = Some(vec![1.0]),
            |record| record.cap = Some(-10.0),
            |record| record.spread.as_mut().unwrap().1[0][0] = f64::NAN,
        ];
        for (index, damage) in damages.into_iter().enumerate() {
            let mut record = RegressorRecord::from(&model);
            damage(&mut record);
            assert!(Regressor::try_from(record).is_err(), "damage {index}");
        }
    }
}
