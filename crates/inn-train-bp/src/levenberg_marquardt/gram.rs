//! JᵀJ, summed a block of samples at a time.

use faer::MatMut;

use super::pairs::{PairSums, Pairs};
use crate::algebra::{Columns, Entries, add_gram, add_inner_products, add_scaled};
use crate::objective::Objective;
use crate::pass::{Batch, Weights};

/// The sums of each part of an objective, in whichever form takes fewer multiplications.
pub(super) enum Gram {
    Plain(Vec<PlainSums>),
    Paired(Pairs, Vec<PairSums>),
}

impl Gram {
    pub(super) fn new(objective: &Objective<'_>) -> Self {
        let (weights, heights) = (objective.weights(), objective.batches().map(Batch::height));
        match Pairs::if_cheaper(weights) {
            Some(pairs) => {
                let sums = heights.map(|height| PairSums::new(&pairs, weights, height)).collect();
                Self::Paired(pairs, sums)
            }
            None => Self::Plain(heights.map(|height| PlainSums::new(weights, height)).collect()),
        }
    }

    /// Writes the gradient of the cost at `weights`, and the lower triangle of JᵀJ.
    pub(super) fn sum(
        &mut self,
        objective: &mut Objective<'_>,
        weights: &[f64],
        gradient: &mut [f64],
        matrix: &mut Columns,
    ) {
        let passes = 3 + weights.len() / 4;
        match self {
            Self::Plain(parts) => {
                parts.iter_mut().for_each(|part| part.sums.all_mut().fill(0.0));
                objective.gradient_by(weights, gradient, passes, parts, PlainSums::add);
                std::mem::swap(matrix, &mut parts[0].sums);
                for part in &parts[1..] {
                    add_scaled(matrix.all_mut(), 1.0, part.sums.all());
                }
            }
            Self::Paired(pairs, parts) => {
                parts.iter_mut().for_each(PairSums::clear);
                let add = |batch: &mut Batch,
                           weights: &Weights,
                           half_gradient: &mut [f64],
                           sums: &mut PairSums| {
                    batch.add_half_gradient(weights, half_gradient);
                    sums.add(pairs, batch, weights);
                };
                objective.gradient_by(weights, gradient, passes, parts, add);
                pairs.unfold(parts, objective.weights(), matrix);
            }
        }
    }
}

/// JᵀJ from J itself, of which one side of one output of one block exists at a time.
pub(super) struct PlainSums {
    jacobian: Columns,
    sums: Columns,
}

impl PlainSums {
    fn new(weights: &Weights, height: usize) -> Self {
        let count = weights.values().len();
        Self { jacobian: Columns::zeros(height, count), sums: Columns::zeros(count, count) }
    }

    fn add(
        batch: &mut Batch,
        weights: &Weights,
        half_gradient: &mut [f64],
        Self { jacobian, sums }: &mut Self,
    ) {
        let (height, count) = (jacobian.height(), jacobian.count());
        for side in 0..weights.sides() {
            for output in 0..weights.outputs() {
                batch.write_jacobian(weights, (side, output), jacobian, 0..height);
                let columns = jacobian.all();
                add_gram(sums.view_mut(count), jacobian);
                let half_gradient = MatMut::from_column_major_slice_mut(half_gradient, count, 1);
                add_inner_products(
                    half_gradient,
                    Entries::All,
                    columns,
                    batch.errors(side, output),
                    height,
                );
            }
        }
    }
}
