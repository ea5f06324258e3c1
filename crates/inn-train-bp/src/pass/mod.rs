//! The forward and backward passes over a block of samples, without outward rounding.
//!
//! An interval travels as its midpoint m and radius r. Equations (2.2) and (2.3) of Polozova and
//! Saraev then read `m' = W·m + b` and `r' = |W|·r`, and the loss (2.1) is a plain sum of squares:
//!
//! ```text
//! ½ ((L − l)² + (U − u)²) = (error of the midpoint)² + (error of the radius)²
//! ```
//!
//! Each quantity is thus a list of *sides*: midpoints, then radii. On point inputs every radius is
//! zero, and the list has one entry.

mod batch;
mod neurons;
mod sides;
mod weights;

pub(crate) use batch::{Batch, Rows};
pub(crate) use weights::Weights;
