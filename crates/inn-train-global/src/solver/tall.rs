//! Solving a program with very many rows on those near the kink of the cost.
//!
//! Far from the kink a row's cost is linear, and all such rows sum to one linear term.
//! A sample of the rows tells which they are. A convex cost lies above its tangents, so a wrong
//! guess can only lower the optimum: the lower bound still holds, and the rows that were misjudged
//! join the next round.

use nalgebra::DVector;

use super::algebra::transposed_times;
use super::program::{Effort, Program, Solution};

/// Below this many times the size of a sample, all rows are solved at once.
const FEW_SAMPLES: usize = 4;
/// The sample's optimum is only a guess, so it is found to this gap.
const SAMPLE_GAP: f64 = 1e-4;
/// After this many rounds, all rows are solved at once.
const ROUNDS: usize = 12;

impl Program {
    /// As [`solve`](Self::solve), but many times faster on many rows.
    pub(crate) fn solve_tall(&self, effort: Effort) -> Solution {
        let (rows, variables) = self.rows.shape();
        // A sample of m rows misjudges about rows·√(variables/m) others; this makes the two equal.
        let size = (rows as f64 * (variables as f64).sqrt()).powf(2.0 / 3.0) as usize;
        if rows < FEW_SAMPLES * size {
            return self.solve(effort);
        }
        // Steps of the golden ratio spread evenly, and keep time with no cycle in the data.
        let share = size as f64 / rows as f64;
        let mut kept: Vec<_> =
            (0..rows).map(|row| (row as f64 * 0.618_033_988_749_895).fract() < share).collect();
        let rough = Effort { gap: SAMPLE_GAP, cutoff: f64::INFINITY, ..effort };
        let point = self.part(&kept, &self.slopes * share, 0.0).solve(rough).point;

        let guess = self.deviations(&point);
        let mut best = Solution { value: self.objective(&point, &guess), point, bound: 0.0 };
        keep_least(&mut kept, guess.iter().map(|guess| guess.abs()), size);
        if self.cost.curvature > 0.0 {
            kept.iter_mut().zip(&guess).for_each(|(kept, &guess)| *kept |= guess < 0.0);
        }
        for _ in 0..ROUNDS {
            // The side of the kink that each row is taken to be on, or 0 if it is kept.
            let sides = guess.map_with_location(|row, _, guess| match (kept[row], guess >= 0.0) {
                (true, _) => 0.0,
                (false, true) => 1.0,
                (false, false) => -1.0_f64,
            });
            let tangents = sides
                .map(|side| side * if side > 0.0 { self.cost.inside } else { self.cost.outside });
            let slopes = transposed_times(&self.rows, &tangents) + &self.slopes;
            let solution = self.part(&kept, slopes, -self.offsets.dot(&tangents)).solve(effort);

            let deviations = self.deviations(&solution.point);
            let value = self.objective(&solution.point, &deviations);
            best.bound = best.bound.max(solution.bound);
            if value < best.value {
                (best.value, best.point) = (value, solution.point);
            }
            // A row that has crossed the kink gets a negative key.
            let keys = deviations.component_mul(&sides);
            let count = keys.iter().filter(|&&key| key < 0.0).count();
            if count == 0 || effort.is_met(&best) {
                return best;
            }
            keep_least(&mut kept, keys.iter().copied(), count.min(size));
        }
        self.solve(effort)
    }

    /// The program on the rows that are `kept`, with another linear part.
    fn part(&self, kept: &[bool], slopes: DVector<f64>, constant: f64) -> Self {
        let rows: Vec<_> = (0..kept.len()).filter(|&row| kept[row]).collect();
        Self {
            rows: self.rows.select_rows(&rows),
            offsets: self.offsets.select_rows(&rows),
            cost: self.cost,
            slopes,
            constant: self.constant + constant,
            lower: self.lower.clone(),
            upper: self.upper.clone(),
        }
    }
}

/// Marks the `count` rows with the least keys.
fn keep_least(kept: &mut [bool], keys: impl Iterator<Item = f64>, count: usize) {
    let mut ranked: Vec<_> = keys.zip(kept).collect();
    ranked.select_nth_unstable_by(count, |left, right| left.0.total_cmp(&right.0));
    ranked.into_iter().take(count).for_each(|(_, kept)| *kept = true);
}

#[cfg(test)]
mod tests {
    use nalgebra::DMatrix;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::cost::Cost;

    #[test]
    fn it_finds_the_optimum_of_all_rows() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
        let effort = Effort { gap: 1e-9, cutoff: f64::INFINITY, iterations: 50 };
        for cost in [Cost::quantile(0.9), Cost::inclusion(1.0), Cost::inclusion(1e-6)] {
            // The last variable acts on two rows, which a sample misses.
            let rows = DMatrix::from_fn(20_000, 4, |row, column| match column {
                0 => 1.0,
                3 => f64::from(row % 10_000 == 77),
                _ => rng.random_range(-1.0..1.0_f64).powi(5),
            });
            let noise = |row: usize, _| {
                rows[(row, 1)] * rng.random_range(-1.0..2.0) + 0.1 * rng.random::<f64>()
            };
            let program = Program {
                offsets: DVector::from_fn(20_000, noise),
                rows,
                cost,
                slopes: DVector::zeros(4),
                constant: 0.0,
                lower: DVector::repeat(4, -100.0),
                upper: DVector::repeat(4, 100.0),
            };
            let (whole, tall) = (program.solve(effort), program.solve_tall(effort));
            assert!(effort.is_met(&whole) && effort.is_met(&tall), "{whole:?} {tall:?}");
            assert!(tall.bound <= whole.value && whole.bound <= tall.value, "{whole:?} {tall:?}");
        }
    }
}
