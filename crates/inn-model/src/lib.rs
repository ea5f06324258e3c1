#![doc = include_str!("../README.md")]

mod activation;
mod architecture;
mod bends;
mod bounds;
pub mod conformal;
mod dataset;
mod error;
mod folds;
mod layer;
pub mod loss;
mod network;
mod point_network;
mod report;
mod reshape;
#[cfg(feature = "safetensors")]
mod safetensors;
mod scaler;
mod setting;

#[cfg(feature = "safetensors")]
pub use self::safetensors::{Layout, SafetensorsError};
pub use activation::{Activation, ParseActivationError};
pub use architecture::Architecture;
pub use bends::Bends;
pub use bounds::{Bounds, Property, Refinement, SearchProgress, Verdict, Verification};
pub use dataset::Dataset;
pub use error::Error;
pub use folds::Folds;
pub use interval_core::{self, Interval, IntervalMatrix};
pub use layer::Layer;
pub use loss::Tolerance;
pub use nalgebra;
pub use network::{Network, Scratch};
pub use point_network::{PointNetwork, PointScratch};
pub use report::{Log, Progress, Report, StopReason};
pub use scaler::{Scale, Scaler};
pub use setting::{Rule, SettingError};
