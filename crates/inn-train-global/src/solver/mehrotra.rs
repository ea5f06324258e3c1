//! The interior-point iteration.

use super::iterate::Iterate;
use super::program::{Effort, Program, Solution};

/// An iteration whose own measure of the gap is this share of the wanted one has nothing left to
/// gain: what remains between the two bounds is rounding.
const STALLED: f64 = 1e-4;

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
}

#[cfg(test)]
mod tests {
    use nalgebra::{DMatrix, DVector};

    use super::*;
    use crate::cost::Cost;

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
