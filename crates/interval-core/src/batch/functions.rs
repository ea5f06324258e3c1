//! Functions of one interval, applied to a whole batch in place.

use std::marker::PhantomData;

use pulp::{Simd, WithSimd};

use super::table::Batch;
use crate::elementary::{Exp, Increasing, Logistic, Tanh};
use crate::simd::{Lanes, Level, Pair, round_outward};

impl Batch {
    /// Replaces each entry x by eˣ, as tightly as [`Interval::exp`](crate::Interval::exp) states.
    pub fn exp_mut(&mut self) {
        self.apply::<Exp>();
    }

    /// Replaces each entry by its hyperbolic tangent, as tightly as
    /// [`Interval::tanh`](crate::Interval::tanh) states.
    pub fn tanh_mut(&mut self) {
        self.apply::<Tanh>();
    }

    /// Replaces each entry x by 1 / (1 + e⁻ˣ), as tightly as
    /// [`Interval::logistic`](crate::Interval::logistic) states.
    pub fn logistic_mut(&mut self) {
        self.apply::<Logistic>();
    }

    /// Replaces each entry by its square. Each bound is within 1 ulp of the tightest, plus 2⁻¹⁰²¹.
    pub fn square_mut(&mut self) {
        self.apply::<Square>();
    }

    fn apply<F: Function>(&mut self) {
        Level::for_len(self.len()).dispatch(Apply::<F>(self, PhantomData));
    }
}

/// Encloses a function's values over non-empty intervals.
trait Function {
    fn enclose<S: Simd, const N: usize>(x: Pair<S, N>) -> Pair<S, N>;
}

impl<F: Increasing> Function for F {
    #[inline(always)]
    fn enclose<S: Simd, const N: usize>((lower, upper): Pair<S, N>) -> Pair<S, N> {
        (F::below(F::nearest(lower)), F::above(F::nearest(upper)))
    }
}

struct Square;

impl Function for Square {
    #[inline(always)]
    fn enclose<S: Simd, const N: usize>((lower, upper): Pair<S, N>) -> Pair<S, N> {
        let zero = lower.constant(0.0);
        let (least, most) = (lower.max(-upper).max(zero), upper.max(-lower));
        let (lower, upper) =
            round_outward((least * least).min(zero.constant(f64::MAX)), most * most);
        (lower.max(zero), upper)
    }
}

struct Apply<'a, F>(&'a mut Batch, PhantomData<F>);

impl<F: Function> WithSimd for Apply<'_, F> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let len = self.0.len().next_multiple_of(S::F64_LANES);
        let rest = sweep::<F, S, 2>(simd, (&mut self.0.lower[..len], &mut self.0.upper[..len]));
        sweep::<F, S, 1>(simd, rest);
    }
}

/// Applies `F` to `N` registers at a time, and returns the bounds left over.
#[inline(always)]
fn sweep<'a, F: Function, S: Simd, const N: usize>(
    simd: S,
    (lower, upper): (&'a mut [f64], &'a mut [f64]),
) -> (&'a mut [f64], &'a mut [f64]) {
    let mut lowers = lower.chunks_exact_mut(Lanes::<S, N>::LEN);
    let mut uppers = upper.chunks_exact_mut(Lanes::<S, N>::LEN);
    for (lower, upper) in (&mut lowers).zip(&mut uppers) {
        let (a, b) = (Lanes::<S, N>::load(simd, lower), Lanes::load(simd, upper));
        let (least, most) = F::enclose((a, b));
        // An empty interval, the only kind with b < a, stays empty. Choosing a and b there
        // would compile to a masked store, which is slow on AMD's processors.
        b.if_less(a, a.constant(f64::INFINITY), least).store(lower);
        b.if_less(a, a.constant(f64::NEG_INFINITY), most).store(upper);
    }
    (lowers.into_remainder(), uppers.into_remainder())
}
