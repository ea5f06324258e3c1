//! Powers and the logarithm. See [`crate::simd`] for u.

use std::f64::consts::{LN_2, SQRT_2};

use super::series::{INVERSE_ODDS, LN_2_TAIL, horner};
use crate::Interval;
use crate::round::{fma, mul_down, mul_up};

impl Interval {
    /// xⁿ, with 0⁰ = 1 and without a division by zero.
    ///
    /// Tightest for n from −1 to 2. Otherwise each bound is within 5|n| ulps of the tightest: every
    /// step is rounded outward, so it needs no error bound to be an enclosure.
    #[must_use]
    pub fn powi(self, n: i32) -> Self {
        let base = if n % 2 == 0 { self.abs() } else { self };
        let base = if n < 0 { Self::ONE / base } else { base };
        if base.is_empty() {
            return base;
        }
        // An even power is of an absolute value by now, so either way the power is increasing.
        let below = |x: f64| {
            let count = n.unsigned_abs();
            if x >= 0.0 { power(x, count, mul_down) } else { -power(-x, count, mul_up) }
        };
        let above = if base.upper < 0.0 {
            -below(-base.upper)
        } else {
            power(base.upper, n.unsigned_abs(), mul_up)
        };
        Self::between(below(base.lower), above)
    }

    /// xʸ for each y in `exponent`, where x > 0, or x = 0 and y > 0. This is IEEE 1788's `pow`: a
    /// negative base is outside its domain, and is for [`powi`](Self::powi).
    ///
    /// It is e^(y ln x) in interval arithmetic. x and y appear once each, so that is the exact range
    /// but for rounding. A bound z is within 8 + 14|ln z| ulps of the tightest, plus 2⁻¹⁰²¹.
    #[must_use]
    pub fn powf(self, exponent: Self) -> Self {
        if self.upper == 0.0 && exponent.upper > 0.0 {
            return Self::ZERO;
        }
        (exponent * self.ln()).exp()
    }

    /// The natural logarithm of the positive part. Each bound is within 12 ulps of the tightest.
    #[must_use]
    pub fn ln(self) -> Self {
        if self.upper <= 0.0 {
            return Self::EMPTY;
        }
        Self::between(
            if self.lower > 0.0 { ln(self.lower).lower } else { f64::NEG_INFINITY },
            if self.upper < f64::INFINITY { ln(self.upper).upper } else { f64::INFINITY },
        )
    }
}

/// `base` ≥ 0 to the power `n`, by repeated squaring.
fn power(mut base: f64, mut n: u32, multiply: impl Fn(f64, f64) -> f64) -> f64 {
    let mut result = 1.0;
    while n > 0 {
        if n % 2 == 1 {
            result = multiply(result, base);
        }
        base = multiply(base, base);
        n /= 2;
    }
    result
}

/// m − 1 is exact, so s is off by 2u, which moves ln m by 2.1u. The series' tail is off by 5u and
/// makes up 0.01 of ln m, the terms left out are below 0.01u, and the sum rounds once: 3.2u. For
/// k ≠ 0, |ln m| is at most the result, and adding the two parts of k ln 2 rounds twice: 5.2u in
/// all, and we take 6u. The result is 0 or at least 2⁻⁵³ in size, so nothing underflows.
const LN_ERROR: f64 = 3.0 * f64::EPSILON;

/// Encloses ln x for a positive, finite x = 2ᵏm with m from √½ to √2:
/// ln m = 2(s + s³/3 + … + s²¹/21) with s = (m − 1)/(m + 1), so that |s| ≤ 0.172.
fn ln(x: f64) -> Interval {
    let (normal, lift) = if x.is_normal() { (x, 0.0) } else { (x * (1_u64 << 54) as f64, 54.0) };
    let k = (normal.to_bits() >> 52) as f64 - 1023.0 - lift;
    let m = f64::from_bits(normal.to_bits() & ((1 << 52) - 1) | 1.0_f64.to_bits());
    let (k, m) = if m > SQRT_2 { (k + 1.0, 0.5 * m) } else { (k, m) };
    let s = (m - 1.0) / (m + 1.0);
    let ln_m = 2.0 * (s + s * (s * s) * horner(INVERSE_ODDS[..10].iter(), s * s));
    let value = fma(k, LN_2, k * LN_2_TAIL + ln_m);
    Interval::around(value, value.abs() * LN_ERROR)
}
