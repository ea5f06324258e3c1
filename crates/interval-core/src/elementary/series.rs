//! What the power series of the elementary functions share.

use crate::Interval;
use crate::round::{add_down, add_up};
use crate::simd::TINY;

/// 1/0!, 1/1!, …, 1/18!. The factorials are exact, so each is rounded once.
pub(super) const INVERSE_FACTORIALS: [f64; 19] = {
    let (mut terms, mut factorial, mut n) = ([1.0; 19], 1.0, 1);
    while n < terms.len() {
        factorial *= n as f64;
        terms[n] = 1.0 / factorial;
        n += 1;
    }
    terms
};

/// 1/3, 1/5, …, 1/41, each rounded once.
pub(super) const INVERSE_ODDS: [f64; 20] = {
    let (mut terms, mut n) = ([0.0; 20], 0);
    while n < terms.len() {
        terms[n] = 1.0 / (2 * n + 3) as f64;
        n += 1;
    }
    terms
};

/// ln 2 − `LN_2`, to within 2⁻¹⁰⁸.
pub(super) const LN_2_TAIL: f64 = 2.319_046_813_846_299_6e-17;

/// The polynomial with these coefficients, lowest power first.
#[inline]
pub(super) fn horner<'a>(coefficients: impl DoubleEndedIterator<Item = &'a f64>, x: f64) -> f64 {
    coefficients.rfold(0.0, |sum, coefficient| sum * x + coefficient)
}

impl Interval {
    /// A finite `value` ± `margin`, rounded outward.
    #[inline]
    pub(super) fn around(value: f64, margin: f64) -> Self {
        Self::between(add_down(value, -margin), add_up(value, margin))
    }

    /// Encloses what an odd function's `value` misses by the share `error`. `TINY` is for a margin
    /// that underflows; zero is exact.
    #[inline]
    pub(super) fn within(value: f64, error: f64) -> Self {
        Self::around(value, if value == 0.0 { 0.0 } else { value.abs() * error + TINY })
    }

    /// The range of an increasing function, from enclosures of its values at the two bounds.
    #[inline]
    pub(super) fn map_bounds(self, at: impl Fn(f64) -> Self) -> Self {
        if self.is_empty() {
            self
        } else {
            Self::between(at(self.lower).lower, at(self.upper).upper)
        }
    }
}
