//! The elementary functions. Each has its error bound proved beside it, in the notation of
//! [`crate::simd`], and none calls the platform's mathematical library.

mod exponential;
mod hyperbolic;
mod inverse_trigonometric;
mod power;
mod series;
mod trigonometric;

pub(crate) use exponential::{Exp, Increasing, Logistic, Tanh};
