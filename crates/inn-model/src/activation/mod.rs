//! The activations, on real numbers and on intervals.

mod enclosure;
mod function;

pub use function::{Activation, ParseActivationError};
