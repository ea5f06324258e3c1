//! The four operations, entry by entry.
//!
//! The kernels round to nearest and step outward, which is right for bounded operands and results.
//! They notice when anything else turns up, and those entries are redone by [`Interval`]'s
//! operators, so the special cases are written once.

use std::marker::PhantomData;

use pulp::{Simd, WithSimd};

use super::table::Batch;
use crate::simd::{Lanes, Level, Pair, STEP, product_range, round_outward};
use crate::{Error, Interval};

impl Batch {
    /// Writes `self + other` to `result`. Each bound is within 1 ulp of the tightest.
    ///
    /// # Errors
    /// [`Error::Shape`] if `self` and `other` differ in shape.
    pub fn add_to(&self, other: &Self, result: &mut Self) -> Result<(), Error> {
        self.combine::<Sum>(other, result)
    }

    /// Writes `self − other` to `result`. Each bound is within 1 ulp of the tightest.
    ///
    /// # Errors
    /// [`Error::Shape`] if `self` and `other` differ in shape.
    pub fn sub_to(&self, other: &Self, result: &mut Self) -> Result<(), Error> {
        self.combine::<Difference>(other, result)
    }

    /// Writes `self × other`, entry by entry, to `result`. Each bound is within 1 ulp of the
    /// tightest, plus 2⁻¹⁰²¹.
    ///
    /// # Errors
    /// [`Error::Shape`] if `self` and `other` differ in shape.
    pub fn mul_to(&self, other: &Self, result: &mut Self) -> Result<(), Error> {
        self.combine::<Product>(other, result)
    }

    /// Writes `self ÷ other`, entry by entry, to `result`. Each bound is within 1 ulp of the
    /// tightest, plus 2⁻¹⁰²¹.
    ///
    /// # Errors
    /// [`Error::Shape`] if `self` and `other` differ in shape.
    pub fn div_to(&self, other: &Self, result: &mut Self) -> Result<(), Error> {
        self.combine::<Quotient>(other, result)
    }

    fn combine<O: Operation>(&self, other: &Self, result: &mut Self) -> Result<(), Error> {
        Error::check_shape("the second operand", self.shape(), other.shape())?;
        let (nrows, ncols) = self.shape();
        result.reshape(nrows, ncols);
        let settled =
            Level::for_len(self.len()).dispatch(Combine::<O>(self, other, result, PhantomData));
        for index in settled..self.len() {
            let (x, y) = (self.entry(index), other.entry(index));
            if !(x.is_bounded() && y.is_bounded() && result.entry(index).is_bounded()) {
                let entry = O::tightest(x, y);
                (result.lower[index], result.upper[index]) = (entry.lower, entry.upper);
            }
        }
        Ok(())
    }
}

trait Operation {
    fn tightest(x: Interval, y: Interval) -> Interval;

    /// An enclosure, and `alarm` made infinite or NaN if an operand or the result is not bounded.
    fn enclose<S: Simd>(x: Pair<S, 1>, y: Pair<S, 1>, alarm: Lanes<S, 1>) -> Watched<S>;
}

type Watched<S> = (Pair<S, 1>, Lanes<S, 1>);

struct Sum;

impl Operation for Sum {
    fn tightest(x: Interval, y: Interval) -> Interval {
        x + y
    }

    #[inline(always)]
    fn enclose<S: Simd>((a, b): Pair<S, 1>, (c, d): Pair<S, 1>, alarm: Lanes<S, 1>) -> Watched<S> {
        let (lower, upper) = ((a + c).nudge(-STEP), (b + d).nudge(STEP));
        ((lower, upper), alarm + (upper - lower))
    }
}

struct Difference;

impl Operation for Difference {
    fn tightest(x: Interval, y: Interval) -> Interval {
        x - y
    }

    #[inline(always)]
    fn enclose<S: Simd>(x: Pair<S, 1>, (c, d): Pair<S, 1>, alarm: Lanes<S, 1>) -> Watched<S> {
        Sum::enclose(x, (-d, -c), alarm)
    }
}

struct Product;

impl Operation for Product {
    fn tightest(x: Interval, y: Interval) -> Interval {
        x * y
    }

    #[inline(always)]
    fn enclose<S: Simd>(x: Pair<S, 1>, y: Pair<S, 1>, alarm: Lanes<S, 1>) -> Watched<S> {
        let (least, most) = product_range(x, y);
        let (lower, upper) = round_outward(least, most);
        // `min` and `max` can lose the NaN of 0 × ∞, so two products stand in for the operands.
        ((lower, upper), alarm + ((upper - lower) + (x.0 * y.0 + x.1 * y.1)))
    }
}

struct Quotient;

impl Operation for Quotient {
    fn tightest(x: Interval, y: Interval) -> Interval {
        x / y
    }

    #[inline(always)]
    fn enclose<S: Simd>((a, b): Pair<S, 1>, (c, d): Pair<S, 1>, alarm: Lanes<S, 1>) -> Watched<S> {
        // For a divisor of one sign, each bound's dividend follows from the divisor's sign, and
        // then its divisor from that dividend's sign.
        let (zero, signs) = (a.constant(0.0), c * d);
        let (first, second) = (zero.if_less(c, a, b), zero.if_less(c, b, a));
        let least = first / first.if_less(zero, c, d);
        let most = second / second.if_less(zero, d, c);
        let (lower, upper) = round_outward(zero.if_less(signs, least, a.constant(f64::NAN)), most);
        ((lower, upper), alarm + ((upper - lower) + signs))
    }
}

struct Combine<'a, O>(&'a Batch, &'a Batch, &'a mut Batch, PhantomData<O>);

impl<O: Operation> WithSimd for Combine<'_, O> {
    /// How many leading entries need no second look.
    type Output = usize;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> usize {
        let Self(x, y, result, _) = self;
        let (len, lanes) = (x.len(), S::F64_LANES);
        let padded = len.next_multiple_of(lanes);
        let lowers = result.lower[..padded].chunks_exact_mut(lanes);
        let uppers = result.upper[..padded].chunks_exact_mut(lanes);
        let operands = x.registers(lanes).zip(y.registers(lanes));
        // The last register may run past the end, so its alarm is dropped and it is looked at.
        let mut alarm = Lanes::splat(simd, 0.0);
        let mut pending = alarm;
        for ((lower, upper), ((a, b), (c, d))) in lowers.zip(uppers).zip(operands) {
            let x = (Lanes::load(simd, a), Lanes::load(simd, b));
            let y = (Lanes::load(simd, c), Lanes::load(simd, d));
            alarm = pending;
            let bounds;
            (bounds, pending) = O::enclose(x, y, alarm);
            bounds.0.store(lower);
            bounds.1.store(upper);
        }
        let quiet = alarm.values().iter().all(|value| value.is_finite());
        if quiet { padded.saturating_sub(lanes) } else { 0 }
    }
}
