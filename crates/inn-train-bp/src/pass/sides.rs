//! The two sides of an interval: its midpoint and its radius.

use crate::algebra::Columns;

pub(super) const MIDPOINTS: usize = 0;
pub(super) const RADII: usize = 1;

/// Zeroed columns for each of `sides` sides.
pub(super) fn zeros(sides: usize, rows: usize, count: usize) -> Vec<Columns> {
    (0..sides).map(|_| Columns::zeros(rows, count)).collect()
}

/// The derivative of `|weight|`. At the kink it is the one from the right, so that a weight of
/// zero can still start to move.
#[inline(always)]
pub(super) fn sign(weight: f64) -> f64 {
    if weight < 0.0 { -1.0 } else { 1.0 }
}
