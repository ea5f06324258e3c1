//! The function that the trainers minimise, summed over a data set in blocks and on many threads.
//!
//! The samples are cut into blocks, and runs of blocks into parts. Both cuts depend on the sizes
//! alone, and the parts' sums are added in order, so the number of threads changes no bit.

use std::ops::Range;

use inn_model::Dataset;
use rayon::prelude::*;

use crate::algebra::{add_scaled, dot};
use crate::pass::{Batch, Rows, Weights};

/// Samples in a block: long enough to fill the vector loops, short enough to stay in the cache.
const BLOCK_ROWS: usize = 256;
/// Each part keeps sums of its own, which must be few beside the work on its blocks.
const BLOCKS_PER_PART: usize = 4;
const MAX_PARTS: usize = 32;
/// Below this many multiplications, about 50 µs, waking other threads costs more than it saves.
const PARALLEL_WORK: usize = 200_000;

/// Weights, and how good they are.
#[derive(Clone)]
pub(crate) struct Point {
    pub(crate) weights: Vec<f64>,
    /// The loss (2.1).
    pub(crate) loss: f64,
    /// The loss plus the weight decay's penalty.
    pub(crate) cost: f64,
}

/// The loss (2.1) on one data set, plus `decay · Σw²`.
pub(crate) struct Objective<'a> {
    data: &'a Dataset,
    weights: Weights,
    decay: f64,
    block_rows: usize,
    parts: Vec<Part>,
}

/// A run of blocks that one thread works through.
struct Part {
    rows: Range<usize>,
    batch: Batch,
    /// The first row of the block in `batch`.
    loaded: Option<usize>,
    /// The loss of that block, if it has been through the current weights.
    block_loss: Option<f64>,
    loss: f64,
    half_gradient: Vec<f64>,
}

impl<'a> Objective<'a> {
    pub(crate) fn new(weights: Weights, data: &'a Dataset, decay: f64) -> Self {
        Self::with_limits(weights, data, decay, BLOCK_ROWS, MAX_PARTS)
    }

    /// The same, where a part's sums are so large that only `max_parts` may exist.
    pub(crate) fn in_parts(
        weights: Weights,
        data: &'a Dataset,
        decay: f64,
        max_parts: usize,
    ) -> Self {
        Self::with_limits(weights, data, decay, BLOCK_ROWS, max_parts.min(MAX_PARTS))
    }

    /// The same, with all samples in one block.
    pub(crate) fn whole(weights: Weights, data: &'a Dataset, decay: f64) -> Self {
        Self::with_limits(weights, data, decay, data.len(), 1)
    }

    fn with_limits(
        weights: Weights,
        data: &'a Dataset,
        decay: f64,
        max_block_rows: usize,
        max_parts: usize,
    ) -> Self {
        let blocks = data.len().div_ceil(max_block_rows);
        // A power of two shares out evenly among the usual numbers of threads.
        let parts = 1 << (blocks / BLOCKS_PER_PART).min(max_parts).max(1).ilog2();
        let part_rows = data.len().div_ceil(parts);
        let block_rows = part_rows.div_ceil(part_rows.div_ceil(max_block_rows));
        let part = |first: usize| Part {
            rows: first..data.len().min(first + part_rows),
            batch: Batch::new(&weights, block_rows),
            loaded: None,
            block_loss: None,
            loss: 0.0,
            half_gradient: vec![0.0; weights.values().len()],
        };
        let parts = (0..data.len()).step_by(part_rows).map(part).collect();
        Self { data, weights, decay, block_rows, parts }
    }

    pub(crate) fn data(&self) -> &'a Dataset {
        self.data
    }

    /// The weights that were evaluated last.
    pub(crate) fn weights(&self) -> &Weights {
        &self.weights
    }

    pub(crate) fn decay(&self) -> f64 {
        self.decay
    }

    /// One batch for each part.
    pub(crate) fn batches(&self) -> impl Iterator<Item = &Batch> {
        self.parts.iter().map(|part| &part.batch)
    }

    /// The loss (2.1) alone.
    pub(crate) fn loss(&mut self, weights: &[f64]) -> f64 {
        self.sweep(weights, 1, &mut vec![(); self.parts.len()], |_, _, ()| {});
        self.parts.iter().map(|part| part.loss).sum()
    }

    /// Brings the loss and the cost of `point` up to date with its weights.
    pub(crate) fn evaluate(&mut self, point: &mut Point) {
        point.loss = self.loss(&point.weights);
        point.cost = point.loss;
        if self.decay > 0.0 {
            point.cost += self.decay * dot(&point.weights, &point.weights);
        }
    }

    /// Writes the gradient of the cost.
    pub(crate) fn gradient(&mut self, weights: &[f64], gradient: &mut [f64]) {
        let nothing = &mut vec![(); self.parts.len()];
        self.gradient_by(weights, gradient, 3, nothing, |batch, weights, half_gradient, ()| {
            batch.add_half_gradient(weights, half_gradient);
        });
    }

    /// Writes the gradient of the cost, where `visit` adds each block's Jᵀe to the slice it is given,
    /// and whatever else to its part's entry in `sums`. It costs about `passes` forward passes.
    pub(crate) fn gradient_by<T: Send>(
        &mut self,
        weights: &[f64],
        gradient: &mut [f64],
        passes: usize,
        sums: &mut [T],
        visit: impl Fn(&mut Batch, &Weights, &mut [f64], &mut T) + Sync,
    ) {
        self.parts.iter_mut().for_each(|part| part.half_gradient.fill(0.0));
        self.sweep(weights, passes, sums, |part, weights, sum| {
            visit(&mut part.batch, weights, &mut part.half_gradient, sum);
        });
        gradient.fill(0.0);
        add_scaled(gradient, 2.0 * self.decay, weights);
        for part in &self.parts {
            add_scaled(gradient, 2.0, &part.half_gradient);
        }
    }

    /// Runs every block forwards and visits it. A lone block that has just been through the same
    /// weights is not run again.
    fn sweep<T: Send>(
        &mut self,
        weights: &[f64],
        passes: usize,
        sums: &mut [T],
        visit: impl Fn(&mut Part, &Weights, &mut T) + Sync,
    ) {
        if self.weights.values() != weights {
            self.weights.set(weights);
            self.parts.iter_mut().for_each(|part| part.block_loss = None);
        }
        let work_through = |(part, sum): (&mut Part, &mut T)| {
            part.loss = 0.0;
            for first in part.rows.clone().step_by(self.block_rows) {
                if part.loaded != Some(first) {
                    let rows = Rows::Run(first..part.rows.end.min(first + self.block_rows));
                    part.batch.load(&self.weights, self.data, &rows);
                    (part.loaded, part.block_loss) = (Some(first), None);
                }
                part.loss +=
                    *part.block_loss.get_or_insert_with(|| part.batch.forward(&self.weights));
                visit(part, &self.weights, sum);
            }
        };
        let work = passes.saturating_mul(weights.len() * self.data.len());
        if self.parts.len() > 1 && work >= PARALLEL_WORK && rayon::current_num_threads() > 1 {
            self.parts.par_iter_mut().zip(sums).for_each(work_through);
        } else {
            self.parts.iter_mut().zip(sums).for_each(work_through);
        }
    }
}
