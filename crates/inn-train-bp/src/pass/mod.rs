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
mod weights;

pub(crate) use batch::{Batch, Rows};
pub(crate) use weights::{Shape, Weights};

use crate::algebra::Columns;

const MIDPOINTS: usize = 0;
const RADII: usize = 1;

/// Zeroed columns for each of `sides` sides.
fn zeros(sides: usize, rows: usize, count: usize) -> Vec<Columns> {
    (0..sides).map(|_| Columns::zeros(rows, count)).collect()
}

/// The derivative of `|weight|`. At the kink it is the one from the right, so that a weight of
/// zero can still start to move.
#[inline(always)]
fn sign(weight: f64) -> f64 {
    if weight < 0.0 { -1.0 } else { 1.0 }
}
