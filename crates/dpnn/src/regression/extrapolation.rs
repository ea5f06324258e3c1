//! Rows outside the training inputs, and how far their targets may have drifted.
//!
//! No held-out row says how a model fares there. So the enclosure grows by the change that the
//! model itself predicts beyond the edge, which may be wholly wrong, and by as much again as the
//! target usually changes over that distance. A label that training never saw may do what the known
//! labels do.

use interval_core::{Interval, IntervalMatrix};
use nalgebra::DMatrix;

use super::encoding::{Encoding, Features};
use super::error::RegressionError;
use super::ranges::Ranges;
use super::settings::Enclose;

/// The training rows on which slopes and effects are measured.
const PROBES: usize = 64;
/// The step of a slope, in features that span ±1.
const STEP: f64 = 0.1;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Domain {
    /// The range of each numeric feature in training.
    pub(crate) ranges: Vec<Interval>,
    /// With a column for each scaled target: its root mean square slope along each numeric feature,
    /// and then its change from one label of each category to another. A model of format 1 has
    /// none, and is not widened.
    pub(crate) sensitivities: Option<DMatrix<f64>>,
}

impl Domain {
    /// Measures `predict` on some training `features`. Each sensitivity gains the target's held-out
    /// error, so that an input without a known effect still widens the enclosure.
    pub(super) fn measure(
        encoding: &Encoding,
        ranges: Vec<Interval>,
        features: &IntervalMatrix,
        errors: &[f64],
        predict: impl Fn(&IntervalMatrix) -> Result<Ranges, RegressionError>,
    ) -> Result<Self, RegressionError> {
        let count = features.nrows().min(PROBES);
        let probes = features.select_rows(&Vec::from_iter(
            (0..count).map(|probe| probe * features.nrows() / count),
        ))?;
        let (before, mut rows) = (predict(&probes)?, Vec::new());
        let mut measure = |unit: f64, change: &dyn Fn(&mut DMatrix<f64>)| {
            let (mut lower, mut upper) = (probes.lower().clone(), probes.upper().clone());
            change(&mut lower);
            change(&mut upper);
            let moves = predict(&IntervalMatrix::new(lower, upper)?)?.distances(&before);
            let sizes =
                moves.column_iter().map(|moves| moves.norm() / (count as f64).sqrt() / unit);
            rows.extend(sizes.zip(errors).map(|(size, error)| size + error));
            Ok::<_, RegressionError>(())
        };
        for feature in 0..ranges.len() {
            let inward = probes.lower().column(feature).map(|x| -STEP.copysign(x));
            measure(STEP, &|values| values.column_mut(feature).axpy(1.0, &inward, 1.0))?;
        }
        let mut first = ranges.len();
        for category in &encoding.categories {
            let columns = first..first + category.shares.len();
            // Each row takes the label of the row half-way round, which differs in a sorted table too.
            measure(1.0, &|values| {
                columns.clone().for_each(|column| {
                    values.column_mut(column).as_mut_slice().rotate_left(count / 2 + 1)
                });
            })?;
            first = columns.end;
        }
        let sensitivities = DMatrix::from_row_slice(rows.len() / errors.len(), errors.len(), &rows);
        Ok(Self { ranges, sensitivities: Some(sensitivities) })
    }

    /// Whether each row has an input outside its range, or an unseen label.
    pub(super) fn outside(&self, features: &Features) -> Vec<bool> {
        let mut outside = vec![false; features.values.nrows()];
        for (feature, &range) in self.ranges.iter().enumerate() {
            let values = outside.iter_mut().zip(features.values.column(feature));
            values.for_each(|(outside, value)| *outside |= !value.subset(range));
        }
        features.unseen.iter().flatten().for_each(|&row| outside[row] = true);
        outside
    }

    /// The nearest features within the ranges.
    pub(super) fn nearest(&self, features: &IntervalMatrix) -> IntervalMatrix {
        IntervalMatrix::from_fn(features.nrows(), features.ncols(), |row, feature| {
            let value = features.get(row, feature).unwrap_or_default();
            self.ranges
                .get(feature)
                .map_or(value, |range| value.clamp(range.lower(), range.upper()))
        })
    }

    /// How far each target usually changes over the way from the training inputs to each row.
    pub(super) fn usual_drift(
        &self,
        features: &Features,
        sensitivities: &DMatrix<f64>,
    ) -> DMatrix<f64> {
        let mut drift = DMatrix::zeros(features.values.nrows(), sensitivities.ncols());
        let mut add = |row: usize, input: usize, distance: f64| {
            drift.row_mut(row).zip_apply(&sensitivities.row(input), |drift: &mut f64, slope| {
                *drift += distance * slope
            });
        };
        for (feature, range) in self.ranges.iter().enumerate() {
            for (row, value) in features.values.column(feature).enumerate() {
                let distance = (range.lower() - value.lower()).max(value.upper() - range.upper());
                if distance > 0.0 {
                    add(row, feature, distance);
                }
            }
        }
        for (input, rows) in (self.ranges.len()..).zip(&features.unseen) {
            rows.iter().for_each(|&row| add(row, input, 1.0));
        }
        drift
    }
}

/// The multiple of the drift that an enclosure gains: 1 at level 0.9 and 2 at 0.99, as the quantiles
/// of an exponential distribution grow.
pub(super) fn widening(enclose: Enclose) -> f64 {
    match enclose {
        Enclose::None => 0.0,
        Enclose::All => 2.0,
        Enclose::Level(level) => -(1.0 - level).log10(),
    }
}
