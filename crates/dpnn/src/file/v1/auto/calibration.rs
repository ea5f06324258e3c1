//! Stage 3: widening each step's margin until the enclosure keeps its rate.

use super::running::Pair;

/// How far one miss moves a widening, for the first steps ahead.
const GAIN: f64 = 0.025;
/// A widening that sank without limit in a quiet stretch would take as long to come back.
const LEAST: f64 = -0.6;

/// A margin before calibration.
#[derive(Clone, Copy)]
pub(super) struct Draft {
    margin: Pair,
    /// What a widening of 1 adds.
    scale: Pair,
}

impl Draft {
    /// From the mixed margin and the running size of errors, which is above 0.
    pub(super) fn new(margin: Pair, size: Pair) -> Self {
        Self { margin, scale: margin * 0.5 + size * 0.3 }
    }

    /// The least widening that holds a range with these outward errors.
    pub(super) fn miss(&self, errors: Pair) -> f64 {
        (errors - self.margin).component_div(&self.scale).max()
    }

    pub(super) fn widened(&self, widening: f64) -> Pair {
        (self.margin + self.scale * widening).sup(&Pair::zeros())
    }
}

/// The widening of `step` after one more of its forecasts has fallen due.
pub(super) fn next_widening(widening: f64, missed: bool, level: f64, step: usize) -> f64 {
    // Far ahead, misses come in long runs and are learnt of late, so a large gain would overshoot.
    let gain = GAIN / (step as f64 / 5.0).max(1.0).sqrt();
    (widening + gain * (f64::from(missed) - (1.0 - level))).max(LEAST)
}
