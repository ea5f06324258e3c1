//! Rigorous interval arithmetic, one at a time and in SIMD batches.

mod arithmetic;
mod error;
mod interval;
mod matrix;
mod round;
mod set;
mod text;

pub use error::Error;
pub use interval::Interval;
pub use matrix::IntervalMatrix;
pub use nalgebra;
