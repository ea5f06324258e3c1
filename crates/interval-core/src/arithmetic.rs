//! The four operations, absolute value, square and square root: all tightest.

use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use num_traits::{One, Zero};

use crate::Interval;
use crate::round::{add_down, add_up, div_down, div_up, mul_down, mul_up, sqrt_down, sqrt_up};

impl Neg for Interval {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::between(-self.upper, -self.lower)
    }
}

impl Add for Interval {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::or_empty(add_down(self.lower, other.lower), add_up(self.upper, other.upper))
    }
}

impl Sub for Interval {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Interval {
    type Output = Self;

    /// ```text
    /// [a, b] × [c, d]   c ≥ 0      c < 0 < d                     d ≤ 0
    /// a ≥ 0             [ac, bd]   [bc, bd]                      [bc, ad]
    /// a < 0 < b         [ad, bd]   [min(ad, bc), max(ac, bd)]    [bc, ac]
    /// b ≤ 0             [ad, bc]   [ad, ac]                      [bd, ac]
    /// ```
    #[inline]
    fn mul(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return Self::EMPTY;
        }
        let (a, b, c, d) = (self.lower, self.upper, other.lower, other.upper);
        let (lower, upper) = match (self.side(), other.side()) {
            (Side::Above, Side::Above) => (mul_down(a, c), mul_up(b, d)),
            (Side::Above, Side::Across) => (mul_down(b, c), mul_up(b, d)),
            (Side::Above, Side::Below) => (mul_down(b, c), mul_up(a, d)),
            (Side::Across, Side::Above) => (mul_down(a, d), mul_up(b, d)),
            (Side::Across, Side::Across) => {
                (mul_down(a, d).min(mul_down(b, c)), mul_up(a, c).max(mul_up(b, d)))
            }
            (Side::Across, Side::Below) => (mul_down(b, c), mul_up(a, c)),
            (Side::Below, Side::Above) => (mul_down(a, d), mul_up(b, c)),
            (Side::Below, Side::Across) => (mul_down(a, d), mul_up(a, c)),
            (Side::Below, Side::Below) => (mul_down(b, d), mul_up(a, c)),
        };
        Self::between(lower, upper)
    }
}

impl Div for Interval {
    type Output = Self;

    /// The hull of the quotients by every divisor but zero, so dividing by `[0, 0]` gives the empty
    /// interval. A divisor below zero is negated together with the dividend.
    ///
    /// ```text
    /// [a, b] ÷ [c, d]   c ≥ 0         c < 0 < d
    /// a = b = 0         [0, 0]        [0, 0]
    /// a ≥ 0             [a/d, b/c]    everything
    /// a < 0 < b         [a/c, b/c]    everything
    /// b ≤ 0             [a/c, b/d]    everything
    /// ```
    #[inline]
    fn div(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() || other == Self::ZERO {
            return Self::EMPTY;
        }
        let (dividend, divisor) = match other.side() {
            _ if self == Self::ZERO => return Self::ZERO,
            Side::Across => return Self::ENTIRE,
            Side::Above => (self, other),
            Side::Below => (-self, -other),
        };
        // `abs` turns −0 into +0, so that dividing by it gives the right infinity.
        let (a, b, c, d) = (dividend.lower, dividend.upper, divisor.lower.abs(), divisor.upper);
        Self::between(
            div_down(a, if a >= 0.0 { d } else { c }),
            div_up(b, if b <= 0.0 { d } else { c }),
        )
    }
}

/// Where a non-empty interval lies, seen from zero.
enum Side {
    Above,
    Across,
    Below,
}

impl Interval {
    #[inline]
    fn side(self) -> Side {
        if self.lower >= 0.0 {
            Side::Above
        } else if self.upper <= 0.0 {
            Side::Below
        } else {
            Side::Across
        }
    }

    /// Every q with q × y = x for some x in `self` and y in `divisor`, as two intervals in order.
    /// Tightest. The second is empty unless the divisor has zero strictly inside.
    ///
    /// This is IEEE 1788's `mulRevToPair`, the division that Newton's method needs: where `/` gives
    /// the whole line, it keeps the gap. If both operands hold zero, every number is a solution.
    ///
    /// ```
    /// use interval_core::Interval;
    ///
    /// let (left, right) = Interval::ONE.div_to_pair(Interval::new(-1.0, 2.0)?);
    /// assert_eq!(format!("{left} {right}"), "[-inf, -1] [0.5, inf]");
    /// assert_eq!(Interval::ZERO.div_to_pair(Interval::UNIT), (Interval::ENTIRE, Interval::EMPTY));
    /// # Ok::<(), interval_core::Error>(())
    /// ```
    pub fn div_to_pair(self, divisor: Self) -> (Self, Self) {
        if self.contains(0.0) && divisor.contains(0.0) {
            return (Self::ENTIRE, Self::EMPTY);
        }
        if !Self::ZERO.interior(divisor) {
            return (self / divisor, Self::EMPTY);
        }
        let by_negative = self / Self::between(divisor.lower, 0.0);
        let by_positive = self / Self::between(0.0, divisor.upper);
        if self.lower > 0.0 { (by_negative, by_positive) } else { (by_positive, by_negative) }
    }

    /// The absolute values. Exact.
    #[inline]
    #[must_use]
    pub fn abs(self) -> Self {
        Self::or_empty(self.mig(), self.mag())
    }

    /// The squares. Tightest, and narrower than `x * x` when `x` straddles zero.
    #[inline]
    #[must_use]
    pub fn square(self) -> Self {
        if self.is_empty() {
            return self;
        }
        let (least, most) = (self.mig(), self.mag());
        Self::between(mul_down(least, least), mul_up(most, most))
    }

    /// The square roots of the part that is not negative. Tightest.
    #[inline]
    #[must_use]
    pub fn sqrt(self) -> Self {
        Self::or_empty(sqrt_down(self.lower.max(0.0)), sqrt_up(self.upper))
    }

    /// An `f64` operand. NaN and the infinities are not real numbers, so nothing is known of a
    /// result that involves one.
    #[inline]
    fn operand(value: f64) -> Self {
        if value.is_finite() { Self::between(value, value) } else { Self::ENTIRE }
    }
}

/// Derives the forms of an operator that take an `f64` or assign.
macro_rules! operator_forms {
    ($Operator:ident::$operate:ident, $Assign:ident::$assign:ident) => {
        /// A NaN or infinite `f64` counts as [`Interval::ENTIRE`].
        impl $Operator<f64> for Interval {
            type Output = Self;

            #[inline]
            fn $operate(self, other: f64) -> Self {
                self.$operate(Self::operand(other))
            }
        }

        /// A NaN or infinite `f64` counts as [`Interval::ENTIRE`].
        impl $Operator<Interval> for f64 {
            type Output = Interval;

            #[inline]
            fn $operate(self, other: Interval) -> Interval {
                Interval::operand(self).$operate(other)
            }
        }

        impl<T> $Assign<T> for Interval
        where
            Self: $Operator<T, Output = Self>,
        {
            #[inline]
            fn $assign(&mut self, other: T) {
                *self = self.$operate(other);
            }
        }
    };
}

operator_forms!(Add::add, AddAssign::add_assign);
operator_forms!(Sub::sub, SubAssign::sub_assign);
operator_forms!(Mul::mul, MulAssign::mul_assign);
operator_forms!(Div::div, DivAssign::div_assign);

/// With [`One`], this lets nalgebra and other generic code compute with intervals.
impl Zero for Interval {
    fn zero() -> Self {
        Self::ZERO
    }

    fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }
}

impl One for Interval {
    fn one() -> Self {
        Self::ONE
    }
}

/// Adds in order, each step tightest.
impl Sum for Interval {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

/// Multiplies in order, each step tightest.
impl Product for Interval {
    fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
        factors.fold(Self::ONE, Mul::mul)
    }
}

impl<'a> Sum<&'a Self> for Interval {
    fn sum<I: Iterator<Item = &'a Self>>(terms: I) -> Self {
        terms.copied().sum()
    }
}

impl<'a> Product<&'a Self> for Interval {
    fn product<I: Iterator<Item = &'a Self>>(factors: I) -> Self {
        factors.copied().product()
    }
}
