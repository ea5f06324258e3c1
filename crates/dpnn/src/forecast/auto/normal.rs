//! The standard normal distribution.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};

/// The chance of a value above `score`.
pub(super) fn tail(score: f64) -> f64 {
    libm::erfc(score * FRAC_1_SQRT_2) / 2.0
}

/// The score with this `chance` of a value above it, for a chance in (0, 1/2].
///
/// The tail's logarithm is concave, so Newton's method falls to the root from this start above it.
pub(super) fn score(chance: f64) -> f64 {
    (0..6).fold((-2.0 * (2.0 * chance).ln()).sqrt(), |score, _| {
        let (tail, density) = (tail(score), (-score * score / 2.0).exp() / TAU.sqrt());
        score + (tail / chance).ln() * tail / density
    })
}
