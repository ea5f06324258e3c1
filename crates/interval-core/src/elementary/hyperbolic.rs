//! sinh and cosh.

use super::series::{INVERSE_FACTORIALS, horner};
use crate::Interval;

impl Interval {
    /// The hyperbolic sine. Each bound is within 20 ulps of the tightest, plus 2⁻¹⁰²¹.
    #[must_use]
    pub fn sinh(self) -> Self {
        self.map_bounds(|x| if x < 0.0 { -sinh(-x) } else { sinh(x) })
    }

    /// The hyperbolic cosine. Each bound is within 20 ulps of the tightest.
    #[must_use]
    pub fn cosh(self) -> Self {
        self.abs().map_bounds(|x| {
            let half = half_exp(x);
            (half + 0.25 / half).max(Self::ONE)
        })
    }
}

/// The series' terms after the first are off by 6u and make up at most 0.15 of the value. Those
/// left out, from x¹⁹/19! on, are below 0.08u, and the last sum rounds once: 2u, and we take 4u.
const SINH_ERROR: f64 = 2.0 * f64::EPSILON;

/// Encloses sinh x for x ≥ 0. Below 1 the two exponentials would cancel, so it sums the series.
fn sinh(x: f64) -> Interval {
    if x < 1.0 {
        let tail = horner(INVERSE_FACTORIALS[3..].iter().step_by(2), x * x);
        return Interval::within(x + x * (x * x) * tail, SINH_ERROR);
    }
    let half = half_exp(x);
    half - 0.25 / half
}

/// Encloses eˣ/2 for x ≥ 0, in interval arithmetic.
fn half_exp(x: f64) -> Interval {
    if x < 709.0 {
        return Interval::between(x, x).exp() * 0.5;
    }
    // eˣ overflows a little before its half does. From 711 on both have, and all enclosures agree.
    let root = (Interval::ONE * x.min(711.0) * 0.5).exp();
    root * 0.5 * root
}
