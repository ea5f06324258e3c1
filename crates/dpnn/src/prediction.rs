//! What every model of this crate returns.

use interval_core::Interval;
use serde::{Deserialize, Serialize};

/// A predicted range, and the enclosure around it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    /// The best guess at the range itself.
    pub expected: Interval,
    /// The interval meant to hold the whole actual range. It always holds `expected`.
    pub enclosure: Interval,
}

impl Prediction {
    /// The deviation δ of Polozova and Saraev: the mean of |L − l|/|L| and |U − u|/|U|, for the
    /// enclosure [L, U] and the `actual` range [l, u]. There is none if L or U is 0.
    pub fn deviation(&self, actual: Interval) -> Option<f64> {
        let relative =
            |bound: fn(Interval) -> f64| (1.0 - bound(actual) / bound(self.enclosure)).abs();
        Some((relative(Interval::lower) + relative(Interval::upper)) / 2.0)
            .filter(|mean| mean.is_finite())
    }
}
