//! Taking a tall matrix through batch operations, a cache-sized block of rows at a time.

use nalgebra::DMatrix;

use crate::{Batch, Error, IntervalMatrix};

/// Rows in a block: with tens of columns it stays in the first-level cache, with hundreds in the
/// second.
const BLOCK_ROWS: usize = 64;
/// Rows that cost less are few values wide, and go in taller blocks to spread the cost of each call.
const CHEAP_ROW: usize = 256;
/// Multiplications worth handing to another thread: some tens of microseconds.
const TASK_COST: usize = 1 << 17;

impl IntervalMatrix {
    /// The matrix of `ncols` columns that `transform` makes of this one, row for row.
    ///
    /// `transform` gets a block of rows to change in place, and a `State` in which to keep buffers
    /// between blocks. `cost` is roughly the multiplications that it spends on a row, and decides
    /// whether rayon's threads share the work. The blocks do not depend on the number of threads.
    ///
    /// ```
    /// use interval_core::{Batch, Interval, IntervalMatrix};
    ///
    /// let tall = IntervalMatrix::from_fn(10_000, 3, |_, _| Interval::UNIT);
    /// let squashed = tall.map_rows(3, 100, |block: &mut Batch, _: &mut ()| {
    ///     block.exp_mut();
    ///     block.tanh_mut();
    ///     Ok(())
    /// })?;
    /// assert_eq!(format!("{:.2}", squashed[(9_999, 2)]), "[0.76, 1.00]");
    /// # Ok::<(), interval_core::Error>(())
    /// ```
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
        let block_rows = if cost < CHEAP_ROW { 2 * BLOCK_ROWS } else { BLOCK_ROWS };
        let task_rows = (TASK_COST / cost.max(1)).max(1).next_multiple_of(block_rows);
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
            task.rows.clone().step_by(block_rows).try_for_each(|start| {
                let rows = start..task.rows.end.min(start + block_rows);
                block.set_rows(self, rows.clone());
                transform(block, state)?;
                Error::check_shape("the transformed block", (rows.len(), ncols), block.shape())?;
                task.store(start, block);
                Ok::<(), Error>(())
            })
        };
        run_all(&mut tasks, run)?;
        Ok(Self::between(lower, upper))
    }
}

/// Runs the tasks, with one set of buffers for each thread.
fn run_all<Buffers: Default>(
    tasks: &mut [Task<'_>],
    run: impl Fn(&mut Buffers, &mut Task<'_>) -> Result<(), Error> + Send + Sync,
) -> Result<(), Error> {
    #[cfg(feature = "rayon")]
    if tasks.len() > 1 && rayon::current_num_threads() > 1 {
        use rayon::prelude::*;
        return tasks.par_iter_mut().try_for_each_init(Buffers::default, run);
    }
    let mut buffers = Buffers::default();
    tasks.iter_mut().try_for_each(|task| run(&mut buffers, task))
}

/// Some rows of the result: their lower and upper bounds in each column.
struct Task<'a> {
    rows: std::ops::Range<usize>,
    columns: Vec<(&'a mut [f64], &'a mut [f64])>,
}

impl Task<'_> {
    fn store(&mut self, first_row: usize, block: &Batch) {
        let (offset, len) = (first_row - self.rows.start, block.shape().0);
        for (column, (lower, upper)) in self.columns.iter_mut().enumerate() {
            lower[offset..][..len].copy_from_slice(&block.lower[column * len..][..len]);
            upper[offset..][..len].copy_from_slice(&block.upper[column * len..][..len]);
        }
    }
}

impl Batch {
    /// Makes the batch a copy of some rows of `matrix`.
    fn set_rows(&mut self, matrix: &IntervalMatrix, rows: std::ops::Range<usize>) {
        self.reshape(rows.len(), matrix.ncols());
        if rows.is_empty() {
            return;
        }
        for (bounds, source) in
            [(&mut self.lower, matrix.lower()), (&mut self.upper, matrix.upper())]
        {
            let columns = source.as_slice().chunks_exact(matrix.nrows());
            for (target, column) in bounds.chunks_exact_mut(rows.len()).zip(columns) {
                target.copy_from_slice(&column[rows.clone()]);
            }
        }
    }
}

impl From<&IntervalMatrix> for Batch {
    fn from(matrix: &IntervalMatrix) -> Self {
        let mut batch = Self::default();
        batch.set_rows(matrix, 0..matrix.nrows());
        batch
    }
}

impl From<&Batch> for IntervalMatrix {
    fn from(batch: &Batch) -> Self {
        let (nrows, ncols) = batch.shape();
        let matrix = |bounds| DMatrix::from_column_slice(nrows, ncols, bounds);
        let (lower, upper) = batch.bounds();
        Self::between(matrix(lower), matrix(upper))
    }
}
