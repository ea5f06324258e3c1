//! What the power series of the elementary functions share.

use crate::Interval;
use crate::round::{add_down, add_up};

/// 1/0!, 1/1!, …, 1/18!. The factorials are exact, so each is rounded once.
pub(crate) const INVERSE_FACTORIALS: [f64; 19] = {
    let (mut terms, mut factorial, mut n) = ([1.0; 19], 1.0, 1);
    while n < terms.len() {
        factorial *= n as f64;
        terms[n] = 1.0 / factorial;
        n += 1;
    }
    terms
};

/// ln 2 − `LN_2`, to within 2⁻¹⁰⁸.
pub(crate) const LN_2_TAIL: f64 = 2.319_046_813_846_299_6e-17;

/// The polynomial with these coefficients, lowest power first.
#[inline]
pub(crate) fn horner<'a>(coefficients: impl DoubleEndedIterator<Item = &'a f64>, x: f64) -> f64 {
    coefficients.rfold(0.0, |sum, coefficient| sum * x + coefficient)
}

impl Interval {
    /// A finite `value` ± `margin`, rounded outward.
    #[inline]
    pub(crate) fn around(value: f64, margin: f64) -> Self {
        Self::between(add_down(value, -margin), add_up(value, margin))
    }
}
