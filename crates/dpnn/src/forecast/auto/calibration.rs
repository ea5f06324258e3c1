//! Stage 3: widening each step's margin until the enclosure keeps its rate.

use super::running::Pair;

/// How far one miss moves a widening, for the first steps ahead.
const GAIN: f64 = 0.025;
/// With this many held-out misses, a first widening is half theirs and half [`CAUTIOUS`].
const FEW_MISSES: f64 = 80.0;
/// About what short series turn out to need, as their margins fit their few errors too well.
const CAUTIOUS: f64 = 0.6;
/// A widening that sank without limit in a quiet stretch would take as long to come back.
const LEAST: f64 = -0.6;

/// A margin before calibration.
#[derive(Clone, Copy)]
pub(crate) struct Draft {
    margin: Pair,
    /// What a widening of 1 adds.
    scale: Pair,
}

impl Draft {
    /// From the mixed margin and the running size of errors, which is above 0.
    pub(crate) fn new(margin: Pair, size: Pair) -> Self {
        Self { margin, scale: margin * 0.5 + size * 0.3 }
    }

    /// The least widening that holds a range with these outward errors.
    pub(crate) fn miss(&self, errors: Pair) -> f64 {
        (errors - self.margin).component_div(&self.scale).max()
    }

    pub(crate) fn widened(&self, widening: f64) -> Pair {
        (self.margin + self.scale * widening).sup(&Pair::zeros())
    }
}

/// How many of the newest held-out misses are enough to set a first widening.
pub(crate) fn misses_needed(level: f64) -> usize {
    (100.0 / (1.0 - level)).max(1000.0) as usize
}

/// The first widening of a step, from its held-out misses.
pub(crate) fn first_widening(mut misses: Vec<f64>, level: f64) -> f64 {
    let count = misses.len() as f64;
    let rank = ((count + 1.0) * level).ceil().min(count) as usize;
    let conformal = *misses.select_nth_unstable_by(rank - 1, f64::total_cmp).1;
    // Of few misses the order statistic is mostly noise.
    let trust = count / (count + FEW_MISSES);
    (trust * conformal + (1.0 - trust) * CAUTIOUS).max(LEAST)
}

/// The widening of `step` after one more of its forecasts has fallen due.
pub(crate) fn next_widening(widening: f64, missed: bool, level: f64, step: usize) -> f64 {
    // Far ahead, misses come in long runs and are learnt of late, so a large gain would overshoot.
    let gain = GAIN / (step as f64 / 5.0).max(1.0).sqrt();
    (widening + gain * (f64::from(missed) - (1.0 - level))).max(LEAST)
}
