//! exp, tanh and the logistic function on slices of plain numbers, without outward rounding.
//!
//! These are for work that needs speed and no guarantee, such as training. Each result is within
//! 8 ulps, underflow aside, and does not depend on its place in the slice, on the processor or on
//! the platform's library, so a computation built on them repeats to the bit. What NaN gives is
//! unspecified.
//!
//! ```
//! let mut values = [-1.0, 0.0, 1.0];
//! interval_core::approximate::logistic(&mut values);
//! assert_eq!(values[1], 0.5);
//! assert!((values[0] + values[2] - 1.0).abs() < 1e-15);
//! ```

use std::marker::PhantomData;

use pulp::{Simd, WithSimd};

use crate::elementary::{Exp, Increasing, Logistic, Tanh};
use crate::simd::{Lanes, Level};

/// Replaces each value x by eˣ.
pub fn exp(values: &mut [f64]) {
    Level::for_len(values.len()).dispatch(Nearest::<Exp>(values, PhantomData));
}

/// Replaces each value by its hyperbolic tangent.
pub fn tanh(values: &mut [f64]) {
    Level::for_len(values.len()).dispatch(Nearest::<Tanh>(values, PhantomData));
}

/// Replaces each value x by 1 / (1 + e⁻ˣ).
pub fn logistic(values: &mut [f64]) {
    Level::for_len(values.len()).dispatch(Nearest::<Logistic>(values, PhantomData));
}

struct Nearest<'a, F>(&'a mut [f64], PhantomData<F>);

impl<F: Increasing> WithSimd for Nearest<'_, F> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let rest = whole_registers::<F, S, 3>(simd, self.0);
        for value in whole_registers::<F, S, 1>(simd, rest) {
            *value = F::nearest(Lanes::<S, 1>::splat(simd, *value)).values()[0];
        }
    }
}

/// Applies `F` to `N` registers at a time, and returns the values left over.
#[inline(always)]
fn whole_registers<F: Increasing, S: Simd, const N: usize>(
    simd: S,
    values: &mut [f64],
) -> &mut [f64] {
    let mut chunks = values.chunks_exact_mut(Lanes::<S, N>::LEN);
    for chunk in &mut chunks {
        F::nearest(Lanes::<S, N>::load(simd, chunk)).store(chunk);
    }
    chunks.into_remainder()
}
