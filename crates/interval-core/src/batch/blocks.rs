//! Taking a tall matrix through batch operations, a cache-sized block of rows at a time.

use nalgebra::DMatrix;
use rayon::prelude::*;

use super::Batch;
use crate::{Affine, Error, IntervalMatrix};

/// Rows in a block: with tens of columns it stays in the first-level cache, with hundreds in the
/// second.
const BLOCK_ROWS: usize = 64;
/// Multiplications worth handing to another thread: some tens of microseconds.
const TASK_COST: usize = 1 << 17;

impl IntervalMatrix {
    /// The matrix product, as tightly as [`Affine`] states. Large products use rayon's threads.
    ///
    /// # Errors
    /// [`Error::Shape`] if `other` has not as many rows as `self` has columns.
    pub fn matmul(&self, other: &Self) -> Result<Self, Error> {
        Error::check_shape("the second factor", (self.ncols(), other.ncols()), other.shape())?;
        if self.is_point() && !other.is_point() {
            // The kernel for points on the right is several times faster.
            return Ok(other.transpose().matmul(&self.transpose())?.transpose());
        }
        let map = Affine::linear(other);
        self.map_rows(other.ncols(), other.lower().len(), |block, product: &mut Batch| {
            map.apply_to(block, product)?;
            std::mem::swap(block, product);
            Ok(())
        })
    }

    /// The matrix of `ncols` columns that `transform` makes of this one, row for row.
    ///
    /// `transform` gets a block of rows to change in place, and a `State` in which to keep buffers
    /// between blocks. `cost` is roughly the multiplications that it spends on a row, and decides
    /// whether rayon's threads share the work. The blocks do not depend on the number of threads.
    ///
    /// # Errors
    /// Whatever `transform` returns; [`Error::Shape`] if it changes a block's number of rows or
    /// leaves it other than `ncols` columns.
    pub fn map_rows<State: Default>(
        &self,
        ncols: usize,
        cost: usize,
        transform: impl Fn(&mut Batch, &mut State) -> Result<(), Error> + Sync,
    ) -> Result<Self, Error> {
        let nrows = self.nrows();
        let (mut lower, mut upper) = (DMatrix::zeros(nrows, ncols), DMatrix::zeros(nrows, ncols));
        let task_rows = (TASK_COST / cost.max(1)).max(1).next_multiple_of(BLOCK_ROWS);
        let mut tasks: Vec<Task<'_>> = (0..nrows)
            .step_by(task_rows)
            .map(|start| Task { rows: start..nrows.min(start + task_rows), columns: Vec::new() })
            .collect();
        let lowers = lower.as_mut_slice().chunks_mut(nrows.max(1));
        for (lower, upper) in lowers.zip(upper.as_mut_slice().chunks_mut(nrows.max(1))) {
            let parts = lower.chunks_mut(task_rows).zip(upper.chunks_mut(task_rows));
            tasks.iter_mut().zip(parts).for_each(|(task, part)| task.columns.push(part));
        }
        let run = |(block, state): &mut (Batch, State), task: &mut Task<'_>| {
            task.rows.clone().step_by(BLOCK_ROWS).try_for_each(|start| {
                let rows = start..task.rows.end.min(start + BLOCK_ROWS);
                block.set_rows(self, rows.clone());
                transform(block, state)?;
                Error::check_shape("the transformed block", (rows.len(), ncols), block.shape())?;
                task.store(start, block);
                Ok::<(), Error>(())
            })
        };
        if tasks.len() > 1 && rayon::current_num_threads() > 1 {
            tasks.par_iter_mut().try_for_each_init(Default::default, run)?;
        } else {
            let mut buffers = Default::default();
            tasks.iter_mut().try_for_each(|task| run(&mut buffers, task))?;
        }
        Ok(Self::between(lower, upper))
    }
}

/// Some rows of the result: their lower and upper bounds in each column.
struct Task<'a> {
    rows: std::ops::Range<usize>,
    columns: Vec<(&'a mut [f64], &'a mut [f64])>,
}

impl Task<'_> {
    fn store(&mut self, first_row: usize, block: &Batch) {
        let (offset, len) = (first_row - self.rows.start, block.nrows);
        for (column, (lower, upper)) in self.columns.iter_mut().enumerate() {
            lower[offset..][..len].copy_from_slice(&block.lower[column * len..][..len]);
            upper[offset..][..len].copy_from_slice(&block.upper[column * len..][..len]);
        }
    }
}
