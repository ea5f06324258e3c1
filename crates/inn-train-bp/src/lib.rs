#![doc = include_str!("../README.md")]

mod adam;
mod adam_w;
mod algebra;
mod backpropagation;
mod bayesian;
mod conjugate_gradient;
mod derivatives;
mod epochs;
mod error;
mod levenberg_marquardt;
mod moments;
mod objective;
mod pass;
mod quantile;
mod ridge;
mod running_ridge;
mod samples;
mod stochastic;
mod trainer;

pub use adam::Adam;
pub use adam_w::AdamW;
pub use backpropagation::Backpropagation;
pub use bayesian::BayesianRegularization;
pub use conjugate_gradient::ConjugateGradient;
pub use derivatives::{Jacobian, gradient, jacobian};
pub use epochs::{Stopping, Trained};
pub use error::{Error, ParseTrainerError};
pub use levenberg_marquardt::{LevenbergMarquardt, revise_decay};
pub use quantile::Quantile;
pub use ridge::{NormalEquations, Prior, Ridge, RidgeFit};
pub use running_ridge::RunningRidge;
pub use samples::Samples;
pub use trainer::{Train, Trainer};
pub use {inn_model, interval_core, nalgebra};
