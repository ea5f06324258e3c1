//! Choosing a penalty's strength by cross-validation, from each fold's sums alone.

use nalgebra::DMatrix;

use super::equations::{Output, System};
use crate::algebra::{Cholesky, dot};

/// The strengths to choose from. At 1, an input of penalty 1 that stands alone has its weight halved.
const STRENGTHS: [f64; 10] = [1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1, 1.0, 1e1, 1e2];
/// Where the first search starts. Later ones start where the one before ended.
const FIRST: usize = 6;

pub(super) struct FoldSums {
    /// For each fold, the sums over its own rows and over all others.
    sums: Vec<(DMatrix<f64>, DMatrix<f64>)>,
    total: DMatrix<f64>,
    start: usize,
}

impl FoldSums {
    pub(super) fn new(own: impl Iterator<Item = DMatrix<f64>>) -> Self {
        let own: Vec<_> = own.collect();
        // Subtracting a fold from the total would lose the others where that fold dwarfs them.
        let without = |left_out: usize| {
            own.iter().enumerate().filter(|&(fold, _)| fold != left_out).map(|(_, sums)| sums).sum()
        };
        let sums =
            own.iter().enumerate().map(|(fold, sums)| (sums.clone(), without(fold))).collect();
        Self { sums, total: own.iter().sum(), start: FIRST }
    }

    pub(super) fn total(&self) -> &DMatrix<f64> {
        &self.total
    }

    /// Walks along the strengths while the held-out squared error falls. Returns the output at the
    /// best of them, and a column of weights for each fold.
    pub(super) fn choose(&mut self, output: &Output) -> (Output, DMatrix<f64>) {
        let systems: Vec<_> =
            self.sums.iter().map(|(_, others)| System::new(output, others)).collect();
        let mut cholesky = Cholesky::new(systems[0].right.len());
        let mut trial = |index: usize| {
            let mut weights = DMatrix::zeros(output.penalties.len() + 1, systems.len());
            let mut error = 0.0;
            for ((system, (own, _)), mut column) in
                systems.iter().zip(&self.sums).zip(weights.column_iter_mut())
            {
                let mut solution = system.right.clone();
                if !cholesky.solve(&system.matrix, STRENGTHS[index], &mut solution) {
                    solution.fill(0.0);
                }
                column.copy_from(&system.weights(&solution));
                error += squared_error(own, column.as_slice(), output.target);
            }
            (error, weights)
        };

        let (mut index, mut best) = (self.start, trial(self.start));
        for direction in [1, -1] {
            while let Some(next) =
                index.checked_add_signed(direction).filter(|&next| next < STRENGTHS.len())
            {
                match trial(next) {
                    better if better.0 < best.0 => (index, best) = (next, better),
                    _ => break,
                }
            }
            if index != self.start {
                break;
            }
        }
        self.start = index;
        (output.times(STRENGTHS[index]), best.1)
    }
}

/// Σ (w·x − y)² − Σ y² = wᵀ(XᵀX)w − 2wᵀ(Xᵀy), from the lower triangle of `sums`.
fn squared_error(sums: &DMatrix<f64>, weights: &[f64], target: usize) -> f64 {
    let columns = sums.as_slice().chunks_exact(sums.nrows()).zip(weights).enumerate();
    let share = |(index, (column, &weight)): (usize, (&[f64], &f64))| {
        let below = dot(&column[index + 1..weights.len()], &weights[index + 1..]);
        weight * (weight * column[index] + 2.0 * (below - column[weights.len() + target]))
    };
    columns.filter(|(_, (_, weight))| **weight != 0.0).map(share).sum()
}
