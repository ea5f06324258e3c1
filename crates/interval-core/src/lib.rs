#![cfg_attr(feature = "nalgebra", doc = include_str!("../README.md"))]
#![cfg_attr(not(feature = "nalgebra"), doc = env!("CARGO_PKG_DESCRIPTION"))]

pub mod approximate;
mod arithmetic;
mod batch;
mod checked;
mod elementary;
mod error;
mod interval;
mod round;
mod set;
mod simd;
mod text;

#[cfg(feature = "nalgebra")]
mod affine;
#[cfg(feature = "nalgebra")]
mod blocks;
#[cfg(feature = "nalgebra")]
mod chain;
#[cfg(feature = "nalgebra")]
mod matrix;
#[cfg(feature = "nalgebra")]
mod matrix_arithmetic;

#[cfg(feature = "serde")]
pub mod exact_f64;
#[cfg(all(feature = "serde", feature = "nalgebra"))]
mod matrix_serial;
#[cfg(feature = "serde")]
mod serial;

#[cfg(all(test, feature = "nalgebra"))]
mod tests;

pub use batch::Batch;
pub use error::Error;
pub use interval::Interval;
pub use simd::AlignedBuffer;
#[cfg(feature = "nalgebra")]
pub use {
    affine::Affine,
    chain::{Chain, Line, Plane, Planes, Relaxation},
    matrix::IntervalMatrix,
    nalgebra,
};
