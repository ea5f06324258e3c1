//! Linear bounds through a chain of affine maps and relaxed functions, by back-substitution.

mod builder;
mod kernel;
mod planes;
mod relaxation;
mod sigmoid;
mod stage;

pub use builder::Chain;
pub use planes::{Plane, Planes};
pub use relaxation::{Line, Relaxation};
