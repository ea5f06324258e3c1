//! A program, and the two bounds on its optimum.

use nalgebra::{DMatrix, DVector};

use super::algebra;
use crate::cost::Cost;

/// A program in the module's form, with entries and an optimum of order one.
#[derive(Debug)]
pub(crate) struct Program {
    /// A, with one row for each deviation.
    pub(crate) rows: DMatrix<f64>,
    /// b.
    pub(crate) offsets: DVector<f64>,
    pub(crate) cost: Cost,
    /// c. The lower bound starts at 0, so the objective must not be negative anywhere in the box.
    /// That of a relaxation may be, as its bound then still holds for the program that it relaxes.
    pub(crate) slopes: DVector<f64>,
    /// What is added to the objective, and so to both bounds.
    pub(crate) constant: f64,
    /// Zero or negative.
    pub(crate) lower: DVector<f64>,
    /// One or more.
    pub(crate) upper: DVector<f64>,
}

/// When the solver may stop.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// The wanted gap between the two bounds: absolute up to an objective of one, then relative.
    pub(crate) gap: f64,
    /// A lower bound from which the program is of no more interest.
    pub(crate) cutoff: f64,
    pub(crate) iterations: usize,
}

impl Effort {
    pub(super) fn is_met(self, best: &Solution) -> bool {
        best.value - best.bound <= self.gap * best.value.max(1.0) || best.bound >= self.cutoff
    }
}

/// The best point and the best lower bound that the solver saw.
#[derive(Debug)]
pub(crate) struct Solution {
    /// A point of the box.
    pub(crate) point: DVector<f64>,
    /// The objective at `point`.
    pub(crate) value: f64,
    /// No point of the box has a lower objective.
    pub(crate) bound: f64,
}

impl Program {
    /// Ax − b.
    pub(crate) fn deviations(&self, point: &DVector<f64>) -> DVector<f64> {
        algebra::times(&self.rows, point) - &self.offsets
    }

    pub(super) fn objective(&self, point: &DVector<f64>, deviations: &DVector<f64>) -> f64 {
        self.constant
            + self.slopes.dot(point)
            + deviations.as_slice().iter().map(|&d| self.cost.of(d)).sum::<f64>()
    }

    /// The bound of the module's formula, where `gradient` is c + Aᵀ`slopes`.
    pub(super) fn lower_bound(&self, slopes: &DVector<f64>, gradient: &DVector<f64>) -> f64 {
        let conjugates: f64 =
            slopes.as_slice().iter().map(|&slope| self.cost.conjugate(slope)).sum();
        let corner = gradient.zip_zip_map(&self.lower, &self.upper, |g, lower, upper| {
            g * if g > 0.0 { lower } else { upper }
        });
        self.constant + corner.sum() - self.offsets.dot(slopes) - conjugates
    }
}
