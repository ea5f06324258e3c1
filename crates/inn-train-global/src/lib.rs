#![doc = include_str!("../README.md")]

mod bisection;
mod cost;
mod design;
mod enclose;
mod error;
mod exact;
mod extension;
mod last_layer;
mod solver;
mod trained;

pub use bisection::{Bisection, Coordinate, Scope};
pub use error::Error;
pub use exact::{Exact, Objective};
pub use extension::Extension;
pub use trained::{Optimality, Trained};
pub use {inn_model, interval_core, nalgebra};
