//! The *spread*: the size of the error to expect at given inputs.

use inn_model::{Activation, Dataset};
use inn_train_bp::Trainer;
use interval_core::{Interval, IntervalMatrix};
use nalgebra::DMatrix;

use super::committee::Blend;
use super::error::RegressionError;
use super::ranges::{Ranges, side_by_side};
use super::search::{Search, Widths};

/// With fewer held-out rows, a pattern in the errors' sizes is mostly chance.
const MIN_SPREAD_ROWS: usize = 100;
/// The spread's own networks are small, so they can afford to leave this many scores.
const SCORES: usize = 20_000;
const MAX_SPREAD_WIDTH: usize = 4;
/// This share of the mean error is added before taking logarithms, which near-hits would dominate.
const ERROR_FLOOR: f64 = 0.05;
/// A varying spread is kept if it lowers the mean of ln s + error/s by this much. That is the
/// log-loss of errors of scale s, so the enclosure gets about 1% narrower.
const MIN_SPREAD_GAIN: f64 = 0.01;

/// Predicts the logarithm of each target's error from the inputs and the predicted ranges.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spread {
    pub(crate) blend: Blend,
    /// Each output is kept within those seen on held-out rows. A single point makes it constant.
    pub(crate) limits: Vec<Interval>,
}

impl Spread {
    /// The spread of each row and target. Without a model it is 1.
    pub(super) fn predict(
        spread: Option<&Self>,
        features: &IntervalMatrix,
        ranges: &Ranges,
    ) -> Result<DMatrix<f64>, RegressionError> {
        match spread {
            Some(spread) => {
                Ok(spread.sizes(spread.blend.predict(&evidence(features, ranges)?)?.centres))
            }
            None => Ok(ranges.centres.map(|_| 1.0)),
        }
    }

    fn sizes(&self, logarithms: DMatrix<f64>) -> DMatrix<f64> {
        logarithms.map_with_location(|_, target, logarithm| {
            logarithm.clamp(self.limits[target].lower(), self.limits[target].upper()).exp()
        })
    }
}

fn evidence(features: &IntervalMatrix, ranges: &Ranges) -> Result<IntervalMatrix, RegressionError> {
    Ok(IntervalMatrix::from_points(side_by_side(&[
        &features.mid(),
        &ranges.centres,
        &ranges.radii,
    ]))?)
}

/// A model of the spread if one earns its place, and held-out scores: by how many spreads each
/// prediction falls short of enclosing its target.
pub(super) fn study_errors(
    search: Search<'_>,
    features: &IntervalMatrix,
    predicted: &Ranges,
    actual: &Ranges,
) -> Result<(Option<Spread>, DMatrix<f64>), RegressionError> {
    let [lower, upper] = predicted.shortfalls(actual);
    let shortfalls = lower.sup(&upper);
    if shortfalls.nrows() < MIN_SPREAD_ROWS {
        return Ok((None, shortfalls));
    }
    let mut errors = lower.abs().sup(&upper.abs());
    for mut column in errors.column_iter_mut() {
        column /= column.mean().max(f64::MIN_POSITIVE);
        column.add_scalar_mut(ERROR_FLOOR);
    }
    let data = Dataset::new(
        evidence(features, predicted)?,
        IntervalMatrix::from_points(errors.map(f64::ln))?,
    )?;
    let (widths, activation, trainer) =
        (Widths::UpTo(MAX_SPREAD_WIDTH), Activation::Tanh, Trainer::default());
    let found = Search {
        widths,
        deep: false,
        activation,
        trainer,
        held_out_rows: search.held_out_rows.max(SCORES),
        ..search
    }
    .run(&data)?;
    let errors = errors.select_rows(&found.rows);
    let mut limits = Vec::new();
    for (logarithms, errors) in found.outputs.centres.column_iter().zip(errors.column_iter()) {
        let relative = errors.zip_map(&logarithms, |error, logarithm| error / logarithm.exp());
        let gain = errors.mean().ln() - relative.mean().ln() - logarithms.mean();
        let varies = gain > MIN_SPREAD_GAIN;
        limits.push(if varies {
            Interval::new(logarithms.min(), logarithms.max())?
        } else {
            Interval::ZERO
        });
    }
    if limits.iter().all(|limit| limit.is_point()) {
        return Ok((None, shortfalls));
    }
    let spread = Spread { blend: found.blend, limits };
    let scores =
        shortfalls.select_rows(&found.rows).component_div(&spread.sizes(found.outputs.centres));
    Ok((Some(spread), scores))
}
