//! The search over one output's sign cases.

use nalgebra::DVector;

use super::candidate::Candidate;
use super::minimax::WorkingSet;
use super::objective::Objective;
use crate::Error;
use crate::cost::Cost;
use crate::design::{Design, Sign};
use crate::last_layer::{Ends, Output};
use crate::solver::{Effort, Program};

/// The gap to which each program is solved, as a share of the loss or of the targets' scale.
const GAP: f64 = 1e-8;
/// The gap that counts as a proof. It leaves room for the last widening and for thin units.
const PROOF_GAP: f64 = 1e-6;
/// The most times that a case with straddling units is linearised and solved.
const LINEARISATIONS: usize = 4;
/// A linearisation that gains less than this share of the loss is the last.
const LEAST_GAIN: f64 = 1e-3;

/// The fields of [`Exact`](crate::Exact), once checked.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub(super) objective: Objective,
    pub(super) limit: f64,
    pub(super) cases: usize,
    pub(super) iterations: usize,
}

pub(super) struct Search<'a> {
    settings: Settings,
    output: &'a Output<'a>,
    best: Candidate,
    cases: Cases,
    working_set: WorkingSet,
    /// No weights in the cases so far have a lower value.
    bound: f64,
    /// Whether any program has been solved or has brought a gain.
    succeeded: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(settings: Settings, output: &'a Output<'a>) -> Result<Self, Error> {
        Ok(Self {
            settings,
            output,
            best: Candidate::new(output, settings.objective, output.start.clone())?,
            cases: Cases::new(Sign::of_start(output, settings.limit), settings.cases),
            working_set: WorkingSet::default(),
            bound: f64::INFINITY,
            succeeded: false,
        })
    }

    /// Solves one more sign case, or returns `false` if none is left.
    pub(super) fn solve_next_case(&mut self) -> Result<bool, Error> {
        let Some(signs) = self.cases.next() else { return Ok(false) };
        for _ in 0..LINEARISATIONS {
            let design = Design::new(self.output, &signs, &self.best.weights);
            let before = self.best.value;
            let cutoff = before - GAP * before.max(1.0);
            let effort = Effort { gap: GAP, cutoff, iterations: self.settings.iterations };
            let (candidate, bound) = match self.settings.objective.cost(self.output) {
                None => self.working_set.solve(&design, &self.best, self.settings.limit, effort)?,
                Some(cost) => self.solve_sum(&design, cost, effort)?,
            };
            self.succeeded |= closed(before, bound) || candidate.value < before;
            if candidate.value < before {
                self.best = candidate;
            }
            if self.best.value < cutoff {
                self.cases.adopt(&signs);
            }
            let exact = design.is_exact();
            self.bound = self.bound.min(if exact { bound } else { 0.0 });
            if exact || self.best.value >= before * (1.0 - LEAST_GAIN) {
                break;
            }
        }
        Ok(true)
    }

    /// Minimises the summed cost of all deviations. Returns the weights and a lower bound.
    fn solve_sum(
        &self,
        design: &Design,
        cost: Cost,
        effort: Effort,
    ) -> Result<(Candidate, f64), Error> {
        let every: Vec<usize> = (0..2 * self.output.samples()).collect();
        let (rows, offsets) = design.rows(&every);
        let (variables, limit) = (rows.ncols(), self.settings.limit);
        let program = Program {
            rows,
            offsets,
            cost,
            slopes: DVector::zeros(variables),
            constant: 0.0,
            lower: design.lower_bounds(limit),
            upper: DVector::repeat(variables, limit),
        };
        let solution = program.solve_tall(effort);
        let weights = design.weights(solution.point.as_slice());
        Ok((Candidate::new(self.output, self.settings.objective, weights)?, solution.bound))
    }

    pub(super) fn weights(&self) -> &[Ends] {
        &self.best.weights
    }

    /// The best loss so far, in the targets' units.
    pub(super) fn loss(&self) -> f64 {
        self.best.value * self.output.scale
    }

    /// Whether the search has shown that no weights do better than `value`.
    pub(super) fn proves(&self, value: f64) -> bool {
        self.cases.count == Some(self.cases.tried) && closed(value, self.bound)
    }

    pub(super) fn failed(&self) -> bool {
        self.cases.tried > 0 && !self.succeeded
    }

    /// Whether the budget of cases ended the search.
    pub(super) fn ran_out(&self) -> bool {
        self.cases.tried == self.cases.budget && !self.cases.finished()
    }
}

fn closed(value: f64, bound: f64) -> bool {
    value.is_finite() && value - bound <= PROOF_GAP * value.max(1.0)
}

/// The sign cases in the order of trial. The first is that of the starting weights.
struct Cases {
    /// The case that the others are counted from.
    base: Vec<Sign>,
    /// The weights that have cases.
    open: Vec<usize>,
    /// The number of cases, if the budget allows for all. If not, the search changes one sign of
    /// the best case at a time, until no such change helps.
    count: Option<usize>,
    budget: usize,
    tried: usize,
    /// The value of `tried` when the base was last changed.
    adopted: usize,
}

impl Cases {
    fn new(base: Vec<Sign>, budget: usize) -> Self {
        let open: Vec<usize> =
            (0..base.len()).filter(|&weight| base[weight] != Sign::Free).collect();
        let count = open
            .iter()
            .try_fold(1_usize, |count, _| count.checked_mul(3).filter(|&count| count <= budget));
        Self { base, open, count, budget, tried: 0, adopted: 1 }
    }

    fn finished(&self) -> bool {
        self.tried >= self.count.unwrap_or(self.adopted + 2 * self.open.len())
    }

    /// Notes that the latest case is the best so far.
    fn adopt(&mut self, signs: &[Sign]) {
        if self.count.is_none() {
            self.base = signs.to_vec();
            self.adopted = self.tried;
        }
    }

    fn next(&mut self) -> Option<Vec<Sign>> {
        if self.finished() || self.tried == self.budget {
            return None;
        }
        let mut signs = self.base.clone();
        if self.count.is_some() {
            let mut digits = self.tried;
            for &weight in &self.open {
                signs[weight] = turned(signs[weight], digits % 3);
                digits /= 3;
            }
        } else if let Some(change) = self.tried.checked_sub(1) {
            let weight = self.open[change / 2 % self.open.len()];
            signs[weight] = turned(signs[weight], 1 + change % 2);
        }
        self.tried += 1;
        Some(signs)
    }
}

/// The case that lies `turns` places further in the cycle of all three.
fn turned(sign: Sign, turns: usize) -> Sign {
    (0..turns).fold(sign, |sign, _| match sign {
        Sign::Positive => Sign::Spanning,
        Sign::Spanning => Sign::Negative,
        Sign::Negative => Sign::Positive,
        Sign::Free => Sign::Free,
    })
}
