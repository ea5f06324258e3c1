//! The enclosure around a predicted range.
//!
//! Each target has one layer with interval weights. It reads the predicted centre c and radius r,
//! and the *spread* s: the size of the error to expect at these inputs. Calibration sets it to
//! `c ± (r + q·s)`, with q a quantile of held-out errors. The exact solver sets all its weights.

use inn_model::{Activation, Dataset, Layer, Network, conformal};
use inn_train_global::Exact;
use interval_core::{Interval, IntervalMatrix};
use nalgebra::DMatrix;

use super::error::RegressionError;
use super::ranges::Ranges;

/// The centre, the radius and the spread.
pub(crate) const MARGIN_INPUTS: usize = 3;
/// Scaled targets are widened by this much before they are enclosed. Another CPU's last bits in
/// the centre then lose no row.
const SLACK: f64 = 1e-10;

/// The split conformal margin, from one target's held-out `scores`.
pub(super) fn calibrated(scores: &[f64], level: f64) -> Result<Network, RegressionError> {
    let quantile = conformal::quantile(&mut scores.to_vec(), level).ok_or_else(|| {
        let purpose = format!("an enclosure of level {level}, which is set on held-out rows,");
        RegressionError::TooFewRows {
            purpose,
            needed: conformal::scores_needed(level),
            found: scores.len(),
        }
    })?;
    symmetric(quantile.clamp(0.0, f64::MAX))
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
