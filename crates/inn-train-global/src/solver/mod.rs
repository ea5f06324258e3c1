//! A dense interior-point solver for tall, thin convex programs.
//!
//! Every problem of this crate has the form
//!
//! ```text
//! minimise  cᵀx + Σᵢ cost(aᵢᵀx − bᵢ)   over   lower ≤ x ≤ upper.
//! ```
//!
//! It has no constraint but the box, so every point gives an upper bound on the optimum, and every
//! vector y of slopes of the cost gives a lower bound (weak duality):
//!
//! ```text
//! −bᵀy − Σᵢ cost*(yᵢ) + min over the box of (c + Aᵀy)ᵀx.
//! ```
//!
//! Both are computed afresh from the data, so no claim rests on the iteration having gone well.

mod algebra;
mod iterate;
mod tall;

use nalgebra::{DMatrix, DVector};

use crate::cost::Cost;
use iterate::Iterate;

/// An iteration whose own measure of the gap is this share of the wanted one has nothing left to
/// gain: what remains between the two bounds is rounding.
const STALLED: f64 = 1e-4;

/// A program in the form above, with entries and an optimum of order one.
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
    fn is_met(self, best: &Solution) -> bool {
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
    /// Runs Mehrotra's predictor-corrector method. A failure shows as a gap that stays open.
    pub(crate) fn solve(&self, effort: Effort) -> Solution {
        let mut iterate = Iterate::start(self);
        let mut best = Solution { point: iterate.point.clone(), value: f64::INFINITY, bound: 0.0 };
        for iteration in 0..=effort.iterations {
            let value = self.objective(&iterate.point, &iterate.deviations);
            if value < best.value {
                best.value = value;
                best.point.copy_from(&iterate.point);
            }
            best.bound = best.bound.max(self.lower_bound(&iterate.slopes, &iterate.gradient));

            let gap = effort.gap * best.value.max(1.0);
            let done = effort.is_met(&best) || iterate.complementarity() <= STALLED * gap;
            if done || iteration == effort.iterations {
                break;
            }
            let Some(next) = iterate.step() else { break };
            iterate = next;
        }
        best
    }

    /// Ax − b.
    pub(crate) fn deviations(&self, point: &DVector<f64>) -> DVector<f64> {
        algebra::times(&self.rows, point) - &self.offsets
    }

    fn objective(&self, point: &DVector<f64>, deviations: &DVector<f64>) -> f64 {
        self.constant
            + self.slopes.dot(point)
            + deviations.as_slice().iter().map(|&d| self.cost.of(d)).sum::<f64>()
    }

    /// The bound of the module's formula, where `gradient` is c + Aᵀ`slopes`.
    fn lower_bound(&self, slopes: &DVector<f64>, gradient: &DVector<f64>) -> f64 {
        let conjugates: f64 =
            slopes.as_slice().iter().map(|&slope| self.cost.conjugate(slope)).sum();
        let corner = gradient.zip_zip_map(&self.lower, &self.upper, |g, lower, upper| {
            g * if g > 0.0 { lower } else { upper }
        });
        self.constant + corner.sum() - self.offsets.dot(slopes) - conjugates
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EFFORT: Effort = Effort { gap: 1e-10, cutoff: f64::INFINITY, iterations: 50 };

    /// Fits a constant in [−`limit`, `limit`] to 1, 2, 3, 4 and 9.
    fn constant(cost: Cost, limit: f64) -> Program {
        Program {
            rows: DMatrix::repeat(5, 1, 1.0),
            offsets: DVector::from_vec(vec![1.0, 2.0, 3.0, 4.0, 9.0]),
            cost,
            slopes: DVector::zeros(1),
            constant: 0.0,
            lower: DVector::repeat(1, -limit),
            upper: DVector::repeat(1, limit),
        }
    }

    fn check(program: &Program, point: f64, value: f64) {
        let solution = program.solve(EFFORT);
        assert!((solution.point[0] - point).abs() < 1e-4, "{solution:?}");
        assert!((solution.value - value).abs() < 1e-8, "{solution:?}");
        assert!((value - 1e-8..=value + 1e-12).contains(&solution.bound), "{solution:?}");
    }

    #[test]
    fn finds_optima_worked_by_hand() {
        let absolute = Cost { inside: 1.0, outside: 1.0, curvature: 0.0 };
        check(&constant(absolute, 100.0), 3.0, 10.0);
        check(&constant(absolute, 1.5), 1.5, 12.5);
        // Between 4 and 9 the objective is 4x − 10 + (9 − x)².
        check(&constant(Cost::inclusion(1.0), 100.0), 7.0, 22.0);
    }

    #[test]
    fn bounds_hold_at_every_iteration() {
        for iterations in 0..8 {
            let solution =
                constant(Cost::inclusion(1.0), 100.0).solve(Effort { iterations, ..EFFORT });
            assert!(solution.bound <= 22.0 + 1e-12 && 22.0 <= solution.value + 1e-12);
        }
    }
}
