//! How good forecasts were.

use interval_core::Interval;
use nalgebra::Vector2;

use super::Trial;
use crate::Prediction;

/// Measures of a set of forecasts. Except for `enclosed`, lower is better.
///
/// Below, [low, high] is the expected range, [L, U] the enclosure and [l, u] the actual range.
/// A ratio whose denominator is 0 is NaN.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scores {
    /// The share of actual ranges that lie wholly within the enclosure.
    pub enclosed: f64,
    /// The mean of (U − L) − (u − l) + (2/α)·(max(L − l, 0) + max(u − U, 0)), where α = 1 − level:
    /// spare width, plus a price for misses.
    pub score: f64,
    /// The bound error: the mean of (|low − l| + |high − u|)/2.
    pub error: f64,
    /// Interval Theil U: the root of both bounds' squared errors over those of the last range.
    pub theil_u: f64,
    /// Average relative variance: both bounds' squared errors over those of the actual ranges' mean.
    pub arv: f64,
    /// The mean Hausdorff distance, max(|low − l|, |high − u|).
    pub hausdorff: f64,
    /// The mean of [`Prediction::deviation`], over the forecasts that have one.
    pub deviation: f64,
}

impl Scores {
    /// Scores trials, each with the last range before its origin.
    pub(super) fn new<'a>(
        trials: impl Iterator<Item = (&'a Trial, Interval)> + Clone,
        level: f64,
    ) -> Self {
        // In units of the largest value, squares neither overflow nor vanish.
        let unit = trials
            .clone()
            .map(|(trial, last)| trial.actual.mag().max(last.mag()))
            .fold(0.0, f64::max);
        let unit = if unit > 0.0 { unit } else { 1.0 };
        let bounds = |x: Interval| Vector2::new(x.lower() / unit, x.upper() / unit);
        let mean = |measure: &dyn Fn(&Trial, Interval) -> f64| {
            let values = trials
                .clone()
                .map(|(trial, last)| measure(trial, last))
                .filter(|value| !value.is_nan());
            let (sum, count) =
                values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
            sum / count
        };
        let ratio = |above: f64, below: f64| if below > 0.0 { above / below } else { f64::NAN };
        let errors = |trial: &Trial| bounds(trial.forecast.expected) - bounds(trial.actual);
        let squared = mean(&|trial, _| errors(trial).norm_squared());
        let middle = Vector2::from_fn(|side, _| mean(&|trial, _| bounds(trial.actual)[side]));
        let score = |trial: &Trial, _| {
            let apart = bounds(trial.forecast.enclosure) - bounds(trial.actual);
            let (spare, missed) = (apart.y - apart.x, apart.x.max(0.0) + (-apart.y).max(0.0));
            spare + 2.0 / (1.0 - level) * missed
        };
        let deviation = |trial: &Trial, _| {
            let (expected, enclosure) = (trial.forecast.expected, trial.forecast.enclosure);
            Prediction { expected, enclosure }.deviation(trial.actual).unwrap_or(f64::NAN)
        };
        Self {
            enclosed: mean(&|trial, _| trial.actual.subset(trial.forecast.enclosure).into()),
            score: unit * mean(&score),
            error: unit * mean(&|trial, _| errors(trial).abs().mean()),
            theil_u: ratio(
                squared,
                mean(&|trial, last| (bounds(last) - bounds(trial.actual)).norm_squared()),
            )
            .sqrt(),
            arv: ratio(squared, mean(&|trial, _| (middle - bounds(trial.actual)).norm_squared())),
            hausdorff: unit * mean(&|trial, _| errors(trial).amax()),
            deviation: mean(&deviation),
        }
    }
}
