//! The activations, on real numbers and on intervals.

mod enclosure;
mod function;

pub(crate) use enclosure::row_sums;
pub use function::{Activation, ParseActivationError};
