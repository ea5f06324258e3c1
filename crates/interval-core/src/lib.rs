#![doc = include_str!("../README.md")]

mod affine;
pub mod approximate;
mod arithmetic;
mod batch;
mod error;
#[cfg(feature = "serde")]
pub mod exact_f64;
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
#[cfg(test)]
mod tests;
mod text;
mod trigonometric;

pub use affine::Affine;
pub use batch::Batch;
pub use error::Error;
pub use interval::Interval;
pub use matrix::IntervalMatrix;
pub use nalgebra;
pub use simd::AlignedBuffer;
