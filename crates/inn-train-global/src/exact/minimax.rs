//! The minimax program of one sign case: minimise t, with 0 ≤ d ≤ t for every deviation d.
//!
//! Both constraints become costs. Widening the bias by v mends every violation up to v and adds v
//! to t, so at any price above 1 a violation never pays, and the optimum is unchanged.
//!
//! Only about as many constraints bind as there are variables. So the program is solved on a small
//! working set, the constraints that its answer violates most are added, and so on. Early rounds
//! are solved only roughly. Leaving constraints out can only lower the optimum, so each round's
//! lower bound holds for the whole program.

use nalgebra::DVector;

use super::candidate::Candidate;
use super::objective::Objective;
use crate::Error;
use crate::cost::Cost;
use crate::design::Design;
use crate::last_layer::{LOWER, UPPER, extremes};
use crate::solver::{Effort, Program};

const VIOLATION: Cost = Cost { inside: 0.0, outside: 2.0, curvature: 0.0 };
/// Over the targets' scale, zero weights and a wide bias reach t = 2 in every sign case.
const LARGEST_DEVIATION: f64 = 4.0;
/// A round is solved to this share of the gap that is still open.
const ROUND_GAP: f64 = 0.03;
/// How many of the tightest constraints, for each variable, stay when the working set is pruned.
const KEPT: usize = 2;
/// Runs take 3 to 15 rounds.
const ROUNDS: usize = 100;

/// A bound on the deviation with this index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Constraint {
    /// 0 ≤ d.
    Floor(usize),
    /// d ≤ t.
    Ceiling(usize),
}

/// The constraints in use, sorted. They carry over from one sign case to the next.
#[derive(Default)]
pub(super) struct WorkingSet(Vec<Constraint>);

impl WorkingSet {
    /// Returns the best weights found in the case, and a lower bound on its optimum.
    pub(super) fn solve(
        &mut self,
        design: &Design,
        start: &Candidate,
        limit: f64,
        effort: Effort,
    ) -> Result<(Candidate, f64), Error> {
        let variables = 2 * start.weights.len() + 1;
        let scale = design.output.scale;
        if self.0.is_empty() {
            self.add(&start.deviations, [f64::INFINITY, f64::NEG_INFINITY], variables);
        }
        let mut best: Option<Candidate> = None;
        let (mut bound, mut gap) = (0.0_f64, ROUND_GAP * start.value.min(1.0));
        let mut round = 0;
        loop {
            round += 1;
            gap = gap.max(effort.gap);
            let program = self.program(design, limit);
            let solution = program.solve(Effort { gap, ..effort });
            let weights = design.weights(solution.point.as_slice());
            let candidate = Candidate::new(design.output, Objective::Minimax, weights)?;

            // Pruning only after a rise of the bound rules out cycles.
            if solution.bound > bound + gap {
                self.prune(&program.deviations(&solution.point), KEPT * variables);
            }
            bound = bound.max(solution.bound);
            let open =
                best.as_ref().map_or(candidate.value, |best| best.value.min(candidate.value))
                    - bound;
            let allowed = [0.0, solution.point[variables - 1] * scale];
            let done = open <= 2.0 * effort.gap || bound >= effort.cutoff || round == ROUNDS;
            let stuck = !done && !self.add(&candidate.deviations, allowed, variables);

            let leader =
                best.take().filter(|best| best.value < candidate.value).unwrap_or(candidate);
            if done || (stuck && gap <= effort.gap) {
                return Ok((leader, bound));
            }
            best = Some(leader);
            gap = if stuck { effort.gap } else { gap.min(ROUND_GAP * open) };
        }
    }

    fn program(&self, design: &Design, limit: f64) -> Program {
        let index = |&(Constraint::Floor(index) | Constraint::Ceiling(index)): &Constraint| index;
        let (rows, mut offsets) = design.rows(&self.0.iter().map(index).collect::<Vec<_>>());
        let t = rows.ncols();
        let mut rows = rows.insert_column(t, 0.0);
        // The set is sorted, so the ceilings come last. Their rows are t − d.
        let floors =
            self.0.partition_point(|constraint| matches!(constraint, Constraint::Floor(_)));
        rows.view_range_mut(floors.., ..t).neg_mut();
        rows.view_range_mut(floors.., t..).fill(1.0);
        offsets.rows_range_mut(floors..).neg_mut();
        Program {
            rows,
            offsets,
            cost: VIOLATION,
            slopes: DVector::zeros(t).push(1.0),
            constant: 0.0,
            lower: design.lower_bounds(limit).push(0.0),
            upper: DVector::repeat(t, limit).push(LARGEST_DEVIATION),
        }
    }

    /// Cuts each side's deviations into `blocks`, and adds each block's least if it is below
    /// `allowed[LOWER]` and its greatest if it is above `allowed[UPPER]`. Unlike the worst few
    /// overall, these do not crowd into one place. Returns whether any was new.
    fn add(&mut self, deviations: &[f64], allowed: [f64; 2], blocks: usize) -> bool {
        let before = self.0.len();
        let samples = deviations.len() / 2;
        let size = samples.div_ceil(blocks);
        for side in [0, samples] {
            for (block, values) in deviations[side..][..samples].chunks(size).enumerate() {
                let [least, most] = extremes(values);
                let find = |value: f64| {
                    values.iter().position(|&d| d == value).map(|at| side + block * size + at)
                };
                if least < allowed[LOWER] {
                    self.0.extend(find(least).map(Constraint::Floor));
                }
                if most > allowed[UPPER] {
                    self.0.extend(find(most).map(Constraint::Ceiling));
                }
            }
        }
        self.0.sort_unstable();
        self.0.dedup();
        self.0.len() > before
    }

    /// Keeps the `count` constraints with the least slack.
    fn prune(&mut self, slacks: &DVector<f64>, count: usize) {
        let mut ranked: Vec<_> = slacks.iter().zip(&self.0).collect();
        ranked.sort_by(|left, right| left.0.total_cmp(right.0));
        self.0 = ranked.into_iter().take(count).map(|(_, &constraint)| constraint).collect();
        self.0.sort_unstable();
    }
}
