//! What the SIMD kernels are made of. Each kernel is written once, for any register width.
//!
//! The error bounds in this crate write u = 2⁻⁵³ and η = 2⁻¹⁰⁷⁵. One operation rounded to nearest
//! is off by at most u times its result, or by η where that result is subnormal. Sums and
//! differences that land there are exact.

mod buffer;
mod lanes;

pub use buffer::AlignedBuffer;
pub(crate) use lanes::Lanes;

/// The lower and upper bounds of several intervals, or two numbers that stand for them.
pub(crate) type Pair<S, const N: usize> = (Lanes<S, N>, Lanes<S, N>);

/// What a kernel adds to cover underflow: 2⁻¹⁰²² = 2⁵³ η. A subnormal would do, but processors
/// compute with those many times slower.
pub(crate) const TINY: f64 = f64::MIN_POSITIVE;
