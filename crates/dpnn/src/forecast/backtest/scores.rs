//! How good forecasts were.

use interval_core::Interval;
use nalgebra::Vector2;
use serde::{Deserialize, Serialize};

use super::trial::Trial;
use crate::Prediction;

/// A deviation divides by the enclosure's bounds. One that is nearer to 0 than this share of the
/// enclosure's width would outweigh all other forecasts.
const NEAR_ZERO: f64 = 0.01;

/// Measures of a set of forecasts. Except for `enclosed`, nearer to 0 is better.
///
/// Below, [low, high] is the expected range, [L, U] the enclosure and [l, u] the actual range.
/// A measure of no forecasts is NaN, and so is a ratio whose denominator is 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scores {
    /// The number of forecasts.
    pub count: usize,
    /// The share of actual ranges that lie wholly within the enclosure.
    #[serde(with = "optional")]
    pub enclosed: f64,
    /// The share with l < L.
    #[serde(with = "optional")]
    pub missed_below: f64,
    /// The share with u > U.
    #[serde(with = "optional")]
    pub missed_above: f64,
    /// The mean of (U − L) − (u − l) + (2/α)·(max(L − l, 0) + max(u − U, 0)), where α = 1 − level:
    /// spare width, plus a price for misses.
    #[serde(with = "optional")]
    pub score: f64,
    /// The bound error: the mean of (|low − l| + |high − u|)/2.
    #[serde(with = "optional")]
    pub error: f64,
    /// The mean of ((low − l) + (high − u))/2. It is above 0 where forecasts run high.
    #[serde(with = "optional")]
    pub bias: f64,
    /// Interval Theil U: the root of both bounds' squared errors over those of the last range.
    #[serde(with = "optional")]
    pub theil_u: f64,
    /// Average relative variance: both bounds' squared errors over those of the actual ranges' mean.
    #[serde(with = "optional")]
    pub arv: f64,
    /// The mean Hausdorff distance, max(|low − l|, |high − u|).
    #[serde(with = "optional")]
    pub hausdorff: f64,
    /// The mean of [`Prediction::deviation`], over the forecasts whose L and U are both further
    /// from 0 than a hundredth of U − L.
    #[serde(with = "optional")]
    pub deviation: f64,
}

impl Scores {
    /// Scores trials on a series of these `ranges`.
    pub(super) fn new<'a>(
        trials: impl Iterator<Item = &'a Trial> + Clone,
        ranges: &[Interval],
        level: f64,
    ) -> Self {
        let last = |trial: &Trial| ranges[trial.origin - 1];
        let count = trials.clone().count();
        // In units of the largest value, squares neither overflow nor vanish.
        let sizes = trials.clone().map(|trial| trial.actual.mag().max(last(trial).mag()));
        let unit = Some(sizes.fold(0.0, f64::max)).filter(|&unit| unit > 0.0).unwrap_or(1.0);
        let bounds = |x: Interval| Vector2::new(x.lower(), x.upper()) / unit;
        let middle =
            trials.clone().map(|trial| bounds(trial.actual)).sum::<Vector2<f64>>() / count as f64;

        let (mut sums, mut deviations) = ([0.0; 10], (0.0, 0.0));
        for trial in trials {
            let (forecast, actual) = (trial.forecast, bounds(trial.actual));
            let errors = bounds(forecast.expected) - actual;
            let apart = bounds(forecast.enclosure) - actual;
            let (spare, missed) = (apart.y - apart.x, apart.x.max(0.0) + (-apart.y).max(0.0));
            let terms = [
                trial.actual.subset(forecast.enclosure).into(),
                (trial.actual.lower() < forecast.enclosure.lower()).into(),
                (trial.actual.upper() > forecast.enclosure.upper()).into(),
                spare + 2.0 / (1.0 - level) * missed,
                errors.abs().mean(),
                errors.mean(),
                errors.amax(),
                errors.norm_squared(),
                (bounds(last(trial)) - actual).norm_squared(),
                (middle - actual).norm_squared(),
            ];
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
            if let Some(deviation) = deviation(trial) {
                deviations = (deviations.0 + deviation, deviations.1 + 1.0);
            }
        }
        let [
            enclosed,
            missed_below,
            missed_above,
            score,
            error,
            bias,
            hausdorff,
            squared,
            naive,
            spread,
        ] = sums.map(|sum| sum / count as f64);
        let ratio = |above: f64, below: f64| if below > 0.0 { above / below } else { f64::NAN };
        Self {
            count,
            enclosed,
            missed_below,
            missed_above,
            score: unit * score,
            error: unit * error,
            bias: unit * bias,
            theil_u: ratio(squared, naive).sqrt(),
            arv: ratio(squared, spread),
            hausdorff: unit * hausdorff,
            deviation: ratio(deviations.0, deviations.1),
        }
    }

    /// The scores of each step up to `horizon`, and those of all steps together.
    pub(super) fn by_step(
        trials: &[Trial],
        ranges: &[Interval],
        level: f64,
        horizon: usize,
    ) -> (Vec<Self>, Self) {
        let mut steps = vec![Vec::new(); horizon];
        trials.iter().for_each(|trial| steps[trial.forecast.step - 1].push(trial));
        let score = |step: &Vec<&Trial>| Self::new(step.iter().copied(), ranges, level);
        (steps.iter().map(score).collect(), Self::new(trials.iter(), ranges, level))
    }
}

fn deviation(trial: &Trial) -> Option<f64> {
    let (expected, enclosure) = (trial.forecast.expected, trial.forecast.enclosure);
    let nearest = enclosure.lower().abs().min(enclosure.upper().abs());
    let deviation = Prediction { expected, enclosure }.deviation(trial.actual);
    deviation.filter(|_| nearest > NEAR_ZERO * enclosure.width())
}

/// NaN as a missing value, since JSON has no number for it.
mod optional {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(super) fn serialize<S: Serializer>(value: &f64, serializer: S) -> Result<S::Ok, S::Error> {
        Some(value).filter(|value| !value.is_nan()).serialize(serializer)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
        Ok(Option::deserialize(deserializer)?.unwrap_or(f64::NAN))
    }
}
