//! What the SIMD kernels are made of. Each kernel is written once, for any register width.
//!
//! The error bounds in this crate write u = 2⁻⁵³ and η = 2⁻¹⁰⁷⁵. One operation rounded to nearest
//! is off by at most u times its result, or by η where that result is subnormal. Sums and
//! differences that land there are exact.

mod buffer;
mod lanes;
mod level;
mod rounding;

pub use buffer::AlignedBuffer;
pub(crate) use lanes::{Lanes, Pair};
pub(crate) use level::Level;
pub(crate) use rounding::{STEP, TINY, product_range, round_outward, sum_error};
