//! Affine maps on rows of intervals.

mod centred;
mod kernels;
mod map;
mod packed;
mod rule;

pub(crate) use centred::{Centred, UNDERFLOW};
pub use map::Affine;
