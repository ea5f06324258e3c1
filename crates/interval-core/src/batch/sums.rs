//! Sums and dot products, with one error bound for the whole instead of one for each step.

use pulp::{Simd, WithSimd};

use super::table::Batch;
use crate::interval::pair_up;
use crate::simd::{Lanes, Level, Pair, TINY, product_range, sum_error};
use crate::{Error, Interval};

impl Batch {
    /// The sum of all n entries.
    ///
    /// Each bound is within (2n + 20)·2⁻⁵² times the sum of the entries' magnitudes of the exact
    /// one, plus 2⁻¹⁰²¹. Its last digits depend on the processor's register width.
    pub fn sum(&self) -> Interval {
        Level::for_len(self.len()).dispatch(Total(self, None))
    }

    /// The sum of the products of matching entries, as tightly as [`sum`](Self::sum) states.
    ///
    /// # Errors
    /// [`Error::Shape`] if `self` and `other` differ in shape.
    pub fn dot(&self, other: &Self) -> Result<Interval, Error> {
        Error::check_shape("the second operand", self.shape(), other.shape())?;
        Ok(Level::for_len(self.len()).dispatch(Total(self, Some(other))))
    }
}

/// The sum of a batch's entries, each times the matching entry of another if there is one.
struct Total<'a>(&'a Batch, Option<&'a Batch>);

impl WithSimd for Total<'_> {
    type Output = Interval;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Interval {
        let Self(x, y) = self;
        let (lanes, zero) = (S::F64_LANES, Lanes::<S, 1>::splat(simd, 0.0));
        let steps = x.len() / lanes;
        let (mut lower, mut upper, mut size) = (zero, zero, zero);
        if let Some(y) = y {
            for ((a, b), (c, d)) in x.registers(lanes).zip(y.registers(lanes)).take(steps) {
                let x = (Lanes::load(simd, a), Lanes::load(simd, b));
                let y = (Lanes::load(simd, c), Lanes::load(simd, d));
                let (least, most) = product_range(x, y);
                (lower, upper) = (lower + least, upper + most);
                size = magnitude(x).mul_add(magnitude(y), size);
            }
        } else {
            for (a, b) in x.registers(lanes).take(steps) {
                let x = (Lanes::load(simd, a), Lanes::load(simd, b));
                (lower, upper, size) = (lower + x.0, upper + x.1, size + magnitude(x));
            }
        }
        // Beyond the sum, a product, the margin and its use round once each. Underflow costs η a
        // product. An operand that is unbounded or empty leaves `size` infinite or NaN.
        let margin = size.mul_add(size.constant(sum_error(steps)), size.constant(TINY / 16.0));
        let (lower, upper) = (lower - margin, upper + margin);
        let parts = pair_up(lower.values(), upper.values());
        let usable = steps > 0 && parts.clone().all(Interval::is_bounded);
        let (head, done) = if usable { (parts.sum(), steps * lanes) } else { (Interval::ZERO, 0) };
        let term = |index| y.map_or(x.entry(index), |y| x.entry(index) * y.entry(index));
        head + (done..x.len()).map(term).sum::<Interval>()
    }
}

#[inline(always)]
fn magnitude<S: Simd>((lower, upper): Pair<S, 1>) -> Lanes<S, 1> {
    upper.max(-lower)
}
