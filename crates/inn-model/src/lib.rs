#![doc = include_str!("../README.md")]

mod activation;
mod architecture;
mod bounds;
mod dataset;
mod error;
mod layer;
pub mod loss;
mod network;
mod point_network;
mod report;
mod scaler;
#[cfg(feature = "serde")]
mod serial;

pub use activation::Activation;
pub use architecture::Architecture;
pub use bounds::{Bounds, Refinement};
pub use dataset::Dataset;
pub use error::Error;
pub use interval_core::{self, Interval, IntervalMatrix};
pub use layer::Layer;
pub use loss::Tolerance;
pub use nalgebra;
pub use network::{Network, Scratch};
pub use point_network::{PointNetwork, PointScratch};
pub use report::{Progress, Report, StopReason};
pub use scaler::{Scale, Scaler};
