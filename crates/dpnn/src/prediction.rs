//! What every model of this crate returns.

use interval_core::Interval;

/// A predicted range, and the enclosure around it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prediction {
    /// The best guess at the range itself.
    pub expected: Interval,
    /// The interval meant to hold the whole actual range. It always holds `expected`.
    pub enclosure: Interval,
}
