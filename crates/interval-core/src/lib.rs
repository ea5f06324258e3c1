//! Rigorous interval arithmetic, one at a time and in SIMD batches.

mod affine;
pub mod approximate;
mod arithmetic;
mod batch;
mod error;
mod exponential;
mod interval;
mod matrix;
mod power;
mod round;
#[cfg(feature = "serde")]
mod serial;
mod series;
mod set;
mod simd;
mod text;
mod trigonometric;

pub use affine::Affine;
pub use batch::Batch;
pub use error::Error;
pub use interval::Interval;
pub use matrix::IntervalMatrix;
pub use nalgebra;
