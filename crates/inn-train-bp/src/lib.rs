#![doc = include_str!("../README.md")]

mod adam;
mod algebra;
mod backpropagation;
mod conjugate_gradient;
mod derivatives;
mod epochs;
mod error;
mod levenberg_marquardt;
mod objective;
mod pass;
mod quantile;
mod ridge;
mod stochastic;
mod trainer;

pub use adam::Adam;
pub use backpropagation::Backpropagation;
pub use conjugate_gradient::ConjugateGradient;
pub use derivatives::{Jacobian, gradient, jacobian};
pub use epochs::{Stopping, Trained};
pub use error::Error;
pub use levenberg_marquardt::{LevenbergMarquardt, revise_decay};
pub use quantile::Quantile;
pub use ridge::{NormalEquations, Prior, Ridge, RidgeFit};
pub use trainer::{Train, Trainer};
pub use {inn_model, interval_core, nalgebra};
