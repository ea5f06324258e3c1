//! atan from its series, and asin and acos from atan. See [`crate::simd`] for u.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use super::series::{INVERSE_ODDS, horner};
use crate::Interval;

const RIGHT_ANGLE: Interval = Interval::between(FRAC_PI_2, FRAC_PI_2.next_up());
/// Where asin and acos are defined.
const DOMAIN: Interval = Interval::between(-1.0, 1.0);

impl Interval {
    /// The arctangent. Each bound is within 16 ulps of the tightest, plus 2⁻¹⁰²¹.
    #[must_use]
    pub fn atan(self) -> Self {
        let range = RIGHT_ANGLE.hull(-RIGHT_ANGLE);
        self.map_bounds(|x| if x < 0.0 { -atan(-x) } else { atan(x) }).intersection(range)
    }

    /// The arcsine of the part within ±1. Each bound is within 24 ulps of the tightest, plus 2⁻¹⁰²¹.
    #[must_use]
    pub fn asin(self) -> Self {
        // asin x = atan(x / √(1 − x²)), in interval arithmetic. Factored, 1 − x² does not cancel.
        self.intersection(DOMAIN).map_bounds(|x| {
            let cosine = ((Self::ONE - x) * (Self::ONE + x)).sqrt();
            if x.abs() == 1.0 { RIGHT_ANGLE * x } else { (x / cosine).atan() }
        })
    }

    /// The arccosine of the part within ±1. Each bound is within 24 ulps of the tightest.
    #[must_use]
    pub fn acos(self) -> Self {
        // acos(−x) = 2 atan √((1 + x) / (1 − x)) is increasing, and accurate near both ends.
        (-self).intersection(DOMAIN).map_bounds(|x| {
            let tangent = ((Self::ONE + x) / (Self::ONE - x)).sqrt();
            if x == 1.0 { Self::PI } else { 2.0 * tangent.atan() }
        })
    }
}

/// s is off by 3u, which atan passes on at most whole. The series' terms after the first are off by
/// 7u and make up 0.06 of it, those left out are below 0.04u, and the sum rounds once: 4.5u of
/// |atan s|, which is at most the result. The offset is off by 0.36u and is at most twice the
/// result, and adding it rounds once: 6.3u in all, and we take 8u.
const ATAN_ERROR: f64 = 4.0 * f64::EPSILON;

/// Encloses atan x for x ≥ 0, infinity included. It is an offset of 0, π/4 or π/2, plus
/// atan s = s − s³/3 + … + s⁴¹/41 with |s| ≤ 0.42.
fn atan(x: f64) -> Interval {
    let (offset, s) = match x {
        ..0.42 => (0.0, x),
        ..2.4 => (FRAC_PI_4, (x - 1.0) / (x + 1.0)),
        _ => (FRAC_PI_2, -1.0 / x),
    };
    let series = s - s * (s * s) * horner(INVERSE_ODDS.iter(), -(s * s));
    Interval::within(offset + series, ATAN_ERROR)
}
