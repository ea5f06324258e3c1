//! Errors on held-out rows, beside those of a constant.

use inn_model::Scale;

use super::ranges::{Ranges, quantile};

/// A fit must beat the best constant by this share, and by what chance gives on few rows.
const MIN_SKILL: f64 = 0.02;

/// One target's errors on rows that the predicting networks did not train on, in its own units.
/// Rows that were set aside as wild do not count.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct HeldOut {
    /// The number of such rows.
    pub rows: usize,
    /// The mean absolute error of the lower and upper bounds.
    pub error: f64,
    /// Their root mean square error.
    pub rms_error: f64,
    /// What `error` would be if every prediction were the mean range.
    pub baseline_error: f64,
    /// Whether the fit is clearly better than a constant range, by either error.
    pub beats_baseline: bool,
}

impl HeldOut {
    pub(super) fn of(predicted: &Ranges, actual: &Ranges, scales: &[Scale]) -> Vec<Self> {
        let constant = |summary: fn(&[f64]) -> f64| {
            let mut constant = actual.clone();
            for mut column in
                constant.centres.column_iter_mut().chain(constant.radii.column_iter_mut())
            {
                column.fill(summary(column.as_slice()));
            }
            constant
        };
        let mean = constant(|values| values.iter().sum::<f64>() / values.len() as f64);
        let median = constant(|values| quantile(values.iter().copied(), 0.5));
        let rows = actual.centres.nrows();
        let errors = |predicted: &Ranges| {
            let [lower, upper] = predicted.shortfalls(actual);
            let squares =
                (lower.component_mul(&lower) + upper.component_mul(&upper)).row_mean() / 2.0;
            (predicted.bound_errors(actual).row_mean(), squares.map(f64::sqrt))
        };
        let ((error, rms), (mean_error, mean_rms), (median_error, _)) =
            (errors(predicted), errors(&mean), errors(&median));
        let enough = 1.0 - MIN_SKILL - 0.5 / (rows as f64).sqrt();
        let target = |(target, scale): (usize, &Scale)| Self {
            rows,
            error: scale.radius() * error[target],
            rms_error: scale.radius() * rms[target],
            baseline_error: scale.radius() * mean_error[target],
            beats_baseline: error[target] < enough * median_error[target]
                || rms[target] < enough * mean_rms[target],
        };
        scales.iter().enumerate().map(target).collect()
    }
}
