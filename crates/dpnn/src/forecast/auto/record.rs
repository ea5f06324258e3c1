//! The track record of one bound at one step: how the experts, the candidates and the base did.

use super::experts::PerExpert;
use super::running::{follow, larger, shift_in, smaller};

/// The number of candidates.
pub(super) const CANDIDATES: usize = 19;
/// The first this many lie around the base, and move with the median that the network makes of it.
pub(super) const AROUND_BASE: usize = 9;
/// The share of rows that should pass a candidate.
const TAIL: f64 = 0.05;
/// The 5% quantile of errors is about this many times their mean absolute value.
const MULTIPLIER: f64 = 2.1;
/// Standardised errors of the base, positive outwards, whose exceedances are counted.
const THRESHOLDS: [f64; 7] = [-2.5, -1.2, -0.4, 0.4, 1.2, 2.2, 4.0];
/// The shares of normal errors that exceed them.
const NORMAL_SHARES: [f64; 7] = [0.977, 0.831, 0.625, 0.375, 0.169, 0.04, 0.001];

/// What was forecast for one bound, as far as a record needs it.
#[derive(Clone, Debug, Default)]
pub(super) struct Forecasts {
    /// −1 for the low, and 1 for the high.
    pub(super) outward: f64,
    pub(super) experts: PerExpert,
    /// Guesses at the outer 5% quantile.
    pub(super) candidates: [f64; CANDIDATES],
    /// The experts' mean, weighted by their records.
    pub(super) base: f64,
    /// The size of error that is expected of the base: the unit of all that the network sees.
    pub(super) scale: f64,
}

/// Arrays of means have the shortest memory first.
#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    /// The number of forecasts that have fallen due.
    pub(super) count: usize,
    /// Each expert's mean absolute error, with a short memory and a longer one.
    pub(super) expert_errors: [PerExpert; 2],
    /// Each expert's mean absolute error in units of the scale then, with a long memory.
    pub(super) expert_losses: PerExpert,
    /// Each candidate's mean quantile loss in units of the scale then.
    pub(super) candidate_losses: [[f64; CANDIDATES]; 2],
    /// The share by which each candidate's margin is wider than at first. Misses steer it.
    widenings: [f64; CANDIDATES],
    /// The base's mean absolute error.
    pub(super) errors: [f64; 3],
    /// Its mean error, mean outward error, and mean squared error.
    pub(super) bias: [f64; 2],
    pub(super) outward_errors: [f64; 2],
    pub(super) square: f64,
    /// The mean of the base itself, with the memory of the second of `errors`.
    pub(super) level: f64,
    /// Its last errors in units of the scale then, newest first.
    pub(super) last_errors: [f64; 2],
    /// The shares of its errors beyond each threshold, less those of normal errors.
    pub(super) exceedances: [f64; THRESHOLDS.len()],
    /// The mean product of its successive errors, and their mean square. Both are of clipped errors.
    serial: [f64; 2],
}

impl Record {
    /// Scores `forecasts`, made `step` slots before the `actual` value came.
    pub(super) fn score(&mut self, forecasts: &Forecasts, actual: f64, step: usize) {
        self.count += 1;
        // Early forecasts rest on fewer rows, so they fade faster than in a plain mean.
        let start = 2.0 / (self.count as f64 + 1.0);
        let gain = |least: f64| least.max(start);
        let Forecasts { outward, base, scale, .. } = *forecasts;
        let error = actual - base;

        // A large surprise counts as part of the scale, so that one row cannot rule a record.
        let unit = 1.0 / (scale + 0.3 * error.abs());
        for (expert, forecast) in forecasts.experts.iter().enumerate() {
            let error = (actual - forecast).abs();
            follow(&mut self.expert_errors[0][expert], error, gain(0.08));
            follow(&mut self.expert_errors[1][expert], error, gain(0.02));
            follow(&mut self.expert_losses[expert], smaller(error * unit, 30.0), gain(0.007));
        }
        let unit = 1.0 / (scale + 0.15 * error.abs());
        let (count, step) = (self.count as f64, step as f64);
        let rate = (0.8 / (count + 6.0 * step).sqrt()).max(0.06) / (1.0 + step / 6.0).sqrt();
        for (candidate, quantile) in forecasts.candidates.iter().enumerate() {
            let beyond = outward * (actual - quantile);
            let slope = f64::from(beyond > 0.0) - TAIL;
            let loss = smaller(slope * beyond * unit, 10.0);
            follow(&mut self.candidate_losses[0][candidate], loss, gain(0.025));
            follow(&mut self.candidate_losses[1][candidate], loss, gain(0.003));
            let widening = &mut self.widenings[candidate];
            *widening = smaller(*widening + (1.0 + *widening) * rate * slope, 10.0);
            *widening = larger(*widening, -0.98);
        }

        let follow_all = |means: &mut [f64], value: f64, gains: &[f64]| {
            means.iter_mut().zip(gains).for_each(|(mean, &least)| follow(mean, value, gain(least)));
        };
        follow_all(&mut self.errors, error.abs(), &[0.2, 0.04, 0.005]);
        follow_all(&mut self.bias, error, &[0.15, 0.02]);
        follow_all(&mut self.outward_errors, (outward * error).max(0.0), &[0.04, 0.007]);
        follow(&mut self.square, error * error, gain(0.01));
        follow(&mut self.level, base, gain(0.03));

        let standardised = error / scale;
        let slowly = (1.0 / (count + 4.0)).max(0.004);
        for (index, mean) in self.exceedances.iter_mut().enumerate() {
            let exceeds = f64::from(outward * standardised > THRESHOLDS[index]);
            follow(mean, exceeds - NORMAL_SHARES[index], slowly);
        }
        shift_in(&mut self.last_errors, standardised);
        let [newest, before] = self.last_errors.map(|error| error.clamp(-3.0, 3.0));
        follow(&mut self.serial[0], newest * before, slowly);
        follow(&mut self.serial[1], (newest * newest).midpoint(before * before), slowly);
    }

    /// How many of its spreads a candidate lies from its centre.
    pub(super) fn multiplier(&self, candidate: usize) -> f64 {
        MULTIPLIER * (1.0 + self.widenings[candidate])
    }

    /// How far the record can be trusted, from 0 to 1. Forecasts of a far `step` overlap.
    pub(super) fn trust(&self, step: usize) -> f64 {
        self.count as f64 / (self.count + 4 + 2 * step) as f64
    }

    /// The correlation of successive errors, if there are any.
    pub(super) fn correlation(&self) -> f64 {
        if self.serial[1] > 0.0 { self.serial[0] / self.serial[1] } else { 0.0 }
    }
}
