//! The enclosure around a predicted range.
//!
//! Each target has one layer with interval weights. It reads the predicted centre c and radius r,
//! and the *spread* s: the size of the error to expect at these inputs. Calibration sets it to
//! `c ± (r + q·s)`, with q a quantile of held-out errors. The exact solver sets all its weights.

use inn_model::{Activation, Dataset, Layer, Network};
use inn_train_bp::Trainer;
use inn_train_global::Exact;
use interval_core::{Interval, IntervalMatrix};
use nalgebra::DMatrix;

use super::RegressionError;
use super::committee::Committee;
use super::encoding::{Ranges, side_by_side};
use super::search::{Search, Widths};

/// The centre, the radius and the spread.
pub(super) const MARGIN_INPUTS: usize = 3;
/// With fewer held-out rows, a pattern in the errors' sizes is mostly chance.
const MIN_SPREAD_ROWS: usize = 100;
const MAX_SPREAD_WIDTH: usize = 4;
/// This share of the mean error is added before taking logarithms, which near-hits would dominate.
const ERROR_FLOOR: f64 = 0.05;
/// A varying spread is kept if it lowers the mean of ln s + error/s by this much. That is the
/// log-loss of errors of scale s, so the enclosure gets about 1% narrower.
const MIN_SPREAD_GAIN: f64 = 0.01;
/// Scaled targets are widened by this much before they are enclosed. Another CPU's last bits in
/// the centre then lose no row.
const SLACK: f64 = 1e-10;

/// Predicts the logarithm of each target's error from the inputs and the predicted ranges.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Spread {
    pub(super) committee: Committee,
    /// Each output is kept within those seen on held-out rows. A single point makes it constant.
    pub(super) limits: Vec<Interval>,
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
                Ok(spread.sizes(spread.committee.predict(&evidence(features, ranges)?)?.centres))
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
    let search = Search { activation: Activation::Tanh, trainer: Trainer::default(), ..search };
    let found = search.run(&data, Widths::UpTo(MAX_SPREAD_WIDTH))?;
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
    let spread = Spread { committee: found.committee, limits };
    let scores =
        shortfalls.select_rows(&found.rows).component_div(&spread.sizes(found.outputs.centres));
    Ok((Some(spread), scores))
}

/// The fewest scores that [`calibrated`] needs for a level.
pub(super) fn rows_for(level: f64) -> usize {
    // The quotient for 0.9 is a hair above 9.
    (level / (1.0 - level) - 1e-6).ceil() as usize
}

/// The split conformal margin: of n scores the ⌈(n + 1)·level⌉-th smallest.
pub(super) fn calibrated(mut scores: Vec<f64>, level: f64) -> Result<Network, RegressionError> {
    let rank = (((scores.len() + 1) as f64 * level).ceil() as usize).clamp(1, scores.len());
    let (_, &mut quantile, _) = scores.select_nth_unstable_by(rank - 1, f64::total_cmp);
    symmetric(quantile.max(0.0))
}

/// The minimax margin around one target's `inputs`, which includes every one of `targets`.
pub(super) fn including(
    inputs: IntervalMatrix,
    targets: impl Iterator<Item = Interval>,
) -> Result<Network, RegressionError> {
    let slack = Interval::new(-SLACK, SLACK)?;
    let targets: Vec<_> = targets.map(|target| target + slack).collect();
    let data =
        Dataset::new(inputs, IntervalMatrix::from_fn(targets.len(), 1, |row, _| targets[row]))?;
    Ok(Exact::minimax().train(&symmetric(0.0)?, &data)?.network)
}

/// What the margin of one target reads.
pub(super) fn inputs(
    ranges: &Ranges,
    spreads: &DMatrix<f64>,
    target: usize,
) -> Result<IntervalMatrix, RegressionError> {
    let columns: [_; MARGIN_INPUTS] =
        [&ranges.centres, &ranges.radii, spreads].map(|all| all.column(target));
    Ok(IntervalMatrix::from_points(DMatrix::from_columns(&columns))?)
}

/// `c ± (r + q·s)`.
fn symmetric(q: f64) -> Result<Network, RegressionError> {
    let weights = [Interval::ONE, Interval::new(-1.0, 1.0)?, Interval::new(-q, q)?, Interval::ZERO];
    let weights = IntervalMatrix::from_fn(weights.len(), 1, |row, _| weights[row]);
    Ok(Network::new(vec![Layer::new(weights, Activation::Linear)?])?)
}
