//! Dense algebra on tall blocks of samples.
//!
//! faer does the large products and factorisations. Most networks here are so small that its
//! set-up would cost more than their arithmetic, and those run on the register tiles of this module.

mod cholesky;
mod columns;
mod products;

pub(crate) use cholesky::Cholesky;
pub(crate) use columns::Columns;
pub(crate) use products::{Entries, add_gram, add_inner_products, add_product, multiply};

/// Runs a plain loop compiled for the CPU's widest vectors. Mark the closure `#[inline(always)]`.
#[inline(always)]
pub(crate) fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    pulp::Arch::new().dispatch(work)
}

/// Sets `out = a ∘ b`, element by element. Meant for use inside [`vectorized`].
#[inline(always)]
pub(crate) fn hadamard(out: &mut [f64], a: &[f64], b: &[f64]) {
    for ((out, a), b) in out.iter_mut().zip(a).zip(b) {
        *out = a * b;
    }
}

/// Adds `factor * values` to `sum`.
#[inline(always)]
pub(crate) fn add_scaled(sum: &mut [f64], factor: f64, values: &[f64]) {
    for (sum, value) in sum.iter_mut().zip(values) {
        *sum += factor * value;
    }
}

/// The dot product, summed in eight lanes so that it vectorises.
#[inline(always)]
pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut lanes = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        lanes = std::array::from_fn(|lane| lanes[lane] + a[lane] * b[lane]);
    }
    let rest: f64 = a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum();
    let halves: [f64; 4] = std::array::from_fn(|lane| lanes[lane] + lanes[lane + 4]);
    (halves[0] + halves[2]) + (halves[1] + halves[3]) + rest
}
