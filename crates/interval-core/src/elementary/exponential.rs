//! exp, tanh and the logistic function, from one polynomial with a proved error.
//!
//! The same kernels serve single intervals, batches and unrounded slices. See [`crate::simd`] for
//! u, η and `TINY`.

use std::f64::consts::{LN_2, LOG2_E};
use std::marker::PhantomData;

use pulp::{Simd, WithSimd};

use super::series::{INVERSE_FACTORIALS, LN_2_TAIL};
use crate::Interval;
use crate::simd::{Lanes, Level, Pair, TINY};

impl Interval {
    /// eˣ. Each bound is within 8 ulps of the tightest, plus 2⁻¹⁰²¹.
    #[must_use]
    pub fn exp(self) -> Self {
        self.increasing::<Exp>(1.0)
    }

    /// The hyperbolic tangent. Each bound is within 20 ulps of the tightest, plus 2⁻¹⁰²¹.
    #[must_use]
    pub fn tanh(self) -> Self {
        self.increasing::<Tanh>(0.0)
    }

    /// 1 / (1 + e⁻ˣ). Each bound is within 14 ulps of the tightest, plus 2⁻¹⁰²¹.
    #[must_use]
    pub fn logistic(self) -> Self {
        self.increasing::<Logistic>(0.5)
    }

    /// The kernel's enclosure, cut at the function's exact value at zero.
    fn increasing<F: Increasing>(self, at_zero: f64) -> Self {
        if self.is_empty() {
            return self;
        }
        let (lower, upper) = Level::for_len(1).dispatch(Single::<F>(self, PhantomData));
        Self::between(
            if self.lower >= 0.0 { lower.max(at_zero) } else { lower },
            if self.upper <= 0.0 { upper.min(at_zero) } else { upper },
        )
    }
}

struct Single<F>(Interval, PhantomData<F>);

impl<F: Increasing> WithSimd for Single<F> {
    type Output = (f64, f64);

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> (f64, f64) {
        let lower = F::below(F::nearest(Lanes::<S, 1>::splat(simd, self.0.lower)));
        let upper = F::above(F::nearest(Lanes::<S, 1>::splat(simd, self.0.upper)));
        (lower.values()[0], upper.values()[0])
    }
}

/// An increasing function: an approximation, and the two widenings that cover its error.
pub(crate) trait Increasing {
    /// The approximate value at any `x` but NaN.
    fn nearest<S: Simd, const N: usize>(x: Lanes<S, N>) -> Lanes<S, N>;
    /// A number at or below the exact value that `nearest` gave as `y`.
    fn below<S: Simd, const N: usize>(y: Lanes<S, N>) -> Lanes<S, N>;
    /// A number at or above it.
    fn above<S: Simd, const N: usize>(y: Lanes<S, N>) -> Lanes<S, N>;
}

pub(crate) struct Exp;

/// 1 + p is off by 4u·|p|/(1 + p) ≤ 1.7u through p, and by u through its rounding. Widening rounds
/// once more: 3.7u in all, and we take 4u. Scaling is exact unless it underflows, which `TINY`
/// covers, or overflows, and then the exact value is above `f64::MAX` × (1 − 2.7u).
const EXP_ERROR: f64 = 2.0 * f64::EPSILON;

impl Increasing for Exp {
    #[inline(always)]
    fn nearest<S: Simd, const N: usize>(x: Lanes<S, N>) -> Lanes<S, N> {
        // Outside these limits eˣ rounds to 0 or overflows, just as it does at them.
        let (k, p) = reduce(x.constant(710.0).min(x.constant(-746.0).max(x)));
        // 2ᵏ itself may be out of range, so it is applied in two parts.
        let first = k.min(k.constant(1000.0)).max(k.constant(-1000.0));
        let scale = first.power_of_two();
        scale.mul_add(p, scale) * (k - first).power_of_two()
    }

    #[inline(always)]
    fn below<S: Simd, const N: usize>(y: Lanes<S, N>) -> Lanes<S, N> {
        shrink(y.min(y.constant(f64::MAX)), EXP_ERROR)
    }

    #[inline(always)]
    fn above<S: Simd, const N: usize>(y: Lanes<S, N>) -> Lanes<S, N> {
        stretch(y, EXP_ERROR)
    }
}

pub(crate) struct Tanh;

/// t = 2ᵏp + (2ᵏ − 1) is off by 4u for k = 0. For k ≥ 1 it is off by at most 6.7u (p's error, at
/// worst 4u·0.586/0.414, and one rounding), of which t/(t + 2) passes on at most 0.83. The sum, the
/// quotient and the widening round once each: 8.6u in all, and we take 10u. A subnormal x comes
/// back as itself, above tanh x by less than η, which [`tanh_margin`] covers.
const TANH_ERROR: f64 = 5.0 * f64::EPSILON;

impl Increasing for Tanh {
    #[inline(always)]
    fn nearest<S: Simd, const N: usize>(x: Lanes<S, N>) -> Lanes<S, N> {
        // tanh |x| = t/(t + 2) with t = e²ˣ − 1, and it is within 0.1u of 1 from 20 on.
        let size = x.constant(20.0).min(x.abs());
        let (k, p) = reduce(size + size);
        let scale = k.power_of_two();
        let t = scale.mul_add(p, scale - x.constant(1.0));
        t.times_sign(x) / (t + x.constant(2.0))
    }

    #[inline(always)]
    fn below<S: Simd, const N: usize>(y: Lanes<S, N>) -> Lanes<S, N> {
        (y - tanh_margin(y)).max(y.constant(-1.0))
    }

    #[inline(always)]
    fn above<S: Simd, const N: usize>(y: Lanes<S, N>) -> Lanes<S, N> {
        (y + tanh_margin(y)).min(y.constant(1.0))
    }
}

#[inline(always)]
fn tanh_margin<S: Simd, const N: usize>(y: Lanes<S, N>) -> Lanes<S, N> {
    y.abs().mul_add(y.constant(TANH_ERROR), y.constant(TINY))
}

pub(crate) struct Logistic;

/// e⁻ˣ is off by 2.7u; the sum, the quotient and the widening round once each: 5.7u in all, and we
/// take 6u. Below x = −709 the exact and the computed value are both under `TINY`.
const LOGISTIC_ERROR: f64 = 3.0 * f64::EPSILON;

impl Increasing for Logistic {
    #[inline(always)]
    fn nearest<S: Simd, const N: usize>(x: Lanes<S, N>) -> Lanes<S, N> {
        // From x = 40 on, the value is within 0.1u of 1.
        let (k, p) = reduce(x.constant(709.0).min(x.constant(-40.0).max(-x)));
        let (scale, one) = (k.power_of_two(), x.constant(1.0));
        one / (one + scale.mul_add(p, scale))
    }

    #[inline(always)]
    fn below<S: Simd, const N: usize>(y: Lanes<S, N>) -> Lanes<S, N> {
        shrink(y, LOGISTIC_ERROR)
    }

    #[inline(always)]
    fn above<S: Simd, const N: usize>(y: Lanes<S, N>) -> Lanes<S, N> {
        stretch(y, LOGISTIC_ERROR).min(y.constant(1.0))
    }
}

/// A lower bound on a positive number that `y` misses by the share `error`, or by underflow.
#[inline(always)]
fn shrink<S: Simd, const N: usize>(y: Lanes<S, N>, error: f64) -> Lanes<S, N> {
    y.mul_add(y.constant(1.0 - error), y.constant(-TINY)).max(y.constant(0.0))
}

/// The matching upper bound.
#[inline(always)]
fn stretch<S: Simd, const N: usize>(y: Lanes<S, N>, error: f64) -> Lanes<S, N> {
    y.mul_add(y.constant(1.0 + error), y.constant(TINY))
}

/// 1.5 × 2⁵²: in a sum with it, a small number is rounded to a whole one.
const ROUNDER: f64 = 6_755_399_441_055_744.0;

/// A whole k and a p with eˣ = 2ᵏ(1 + p), for |x| ≤ 746. p is off by at most 4u·|p|, and by
/// another 2⁻⁹⁷ where k ≠ 0, which every bound above has room for.
///
/// With k = round(x / ln 2), r = x − k ln 2 has |r| ≤ 0.347, and p = eʳ − 1 has |p| ≥ 0.84|r|.
/// - x − k·`LN_2` is exact: for k ≠ 0 it is a multiple of 2⁻⁵⁴ below ½. Taking off the tail rounds
///   r once, which moves p by at most 1.2u·|p|.
/// - p = r + r²Q(r), with Taylor's Q cut after r¹¹/13!, which costs 0.12u·|r|.
/// - Q's first term passes through 4 roundings, its second 5, and the rest, together under 0.011,
///   at most 12: Q is off by 2.5u. With r²'s rounding, r²Q is off by 3.1u·r² ≤ 1.1u·|r|. Should r²
///   underflow, r²Q is far below u·|r|.
/// - The last step rounds once. In all: 1.2 + (0.12 + 1.1)/0.84 + 1 < 3.7.
#[inline(always)]
fn reduce<S: Simd, const N: usize>(x: Lanes<S, N>) -> Pair<S, N> {
    let k = x.mul_add(x.constant(LOG2_E), x.constant(ROUNDER)) - x.constant(ROUNDER);
    let r = k.mul_add(x.constant(-LN_2_TAIL), k.mul_add(x.constant(-LN_2), x));
    // Estrin's scheme: a third of the latency of Horner's.
    let r2 = r * r;
    let r4 = r2 * r2;
    let q = cubic(10, r, r2).mul_add(r4, cubic(6, r, r2)).mul_add(r4, cubic(2, r, r2));
    (k, r2.mul_add(q, r))
}

/// Four terms of the series of eʳ from the power `first` on, divided by that power of r.
#[inline(always)]
fn cubic<S: Simd, const N: usize>(first: usize, r: Lanes<S, N>, r2: Lanes<S, N>) -> Lanes<S, N> {
    let low =
        r.mul_add(r.constant(INVERSE_FACTORIALS[first + 1]), r.constant(INVERSE_FACTORIALS[first]));
    let high = r.mul_add(
        r.constant(INVERSE_FACTORIALS[first + 3]),
        r.constant(INVERSE_FACTORIALS[first + 2]),
    );
    high.mul_add(r2, low)
}
