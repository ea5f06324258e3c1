//! Many intervals at once, in SIMD registers.

mod arithmetic;
mod blocks;
mod functions;
mod sums;

pub(crate) use arithmetic::product_range;
use nalgebra::DMatrix;
use pulp::Arch;
pub(crate) use sums::sum_error;

use crate::matrix::pair_up;
use crate::simd::AlignedBuffer;
use crate::{Error, Interval, IntervalMatrix};

/// A table of intervals laid out for SIMD, to be filled and worked on again and again.
///
/// Where an [`IntervalMatrix`] is a value to keep, a batch is a workspace: functions change it in
/// place, arithmetic writes into one, and it allocates only to grow. Collecting intervals gives a
/// batch of one column. The instruction set is chosen at run time, and entry-by-entry operations
/// give the same numbers on each.
///
/// ```
/// use interval_core::{Batch, Interval};
///
/// let x: Batch = [Interval::new(1.0, 2.0)?, Interval::new(-3.0, 1.0)?].into_iter().collect();
/// let mut y = Batch::default();
/// x.add_to(&x, &mut y)?;
/// y.tanh_mut();
/// assert!(y.iter().all(|entry| entry.contains(0.99) || entry.upper() < 0.97));
/// assert!(x.dot(&x)?.contains(13.0));
/// # Ok::<(), interval_core::Error>(())
/// ```
#[derive(Default)]
pub struct Batch {
    /// Column by column, as is `upper`.
    pub(crate) lower: AlignedBuffer,
    pub(crate) upper: AlignedBuffer,
    /// Room for a kernel that writes this batch to rearrange its operands.
    pub(crate) workspace: AlignedBuffer,
    nrows: usize,
    ncols: usize,
    pub(crate) arch: Arch,
}

impl Batch {
    /// The numbers of rows and of columns.
    #[inline]
    pub fn shape(&self) -> (usize, usize) {
        (self.nrows, self.ncols)
    }

    /// The number of entries.
    #[inline]
    pub fn len(&self) -> usize {
        self.nrows * self.ncols
    }

    /// Whether it has no entry.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// One entry, or `None` outside the batch.
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> Option<Interval> {
        (row < self.nrows && column < self.ncols).then(|| self.entry(column * self.nrows + row))
    }

    /// All entries, column by column.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Interval> + Clone {
        let (lower, upper) = self.bounds();
        pair_up(lower, upper)
    }

    /// Makes the batch one row that holds `entries`.
    #[inline]
    pub fn set_row(&mut self, entries: &[Interval]) {
        self.reshape(1, entries.len());
        for ((lower, upper), entry) in self.lower.iter_mut().zip(&mut *self.upper).zip(entries) {
            (*lower, *upper) = (entry.lower, entry.upper);
        }
    }

    /// Adds the columns of `other` on the right.
    ///
    /// # Errors
    /// [`Error::Shape`] if the numbers of rows differ.
    #[inline]
    pub fn append_columns(&mut self, other: &Self) -> Result<(), Error> {
        Error::check_shape("the appended batch", (self.nrows, other.ncols), other.shape())?;
        self.extend_columns(other);
        Ok(())
    }

    #[inline]
    fn extend_columns(&mut self, other: &Self) {
        let (start, (lower, upper)) = (self.len(), other.bounds());
        self.reshape(self.nrows, self.ncols + other.ncols);
        self.lower[start..][..lower.len()].copy_from_slice(lower);
        self.upper[start..][..upper.len()].copy_from_slice(upper);
    }

    /// Replaces each entry by what `function` makes of it, going column by column.
    #[inline]
    pub fn map_mut(&mut self, mut function: impl FnMut(Interval) -> Interval) {
        let len = self.len();
        self.arch.dispatch(
            #[inline(always)]
            || {
                for (lower, upper) in self.lower[..len].iter_mut().zip(&mut self.upper[..len]) {
                    let image = function(Interval::between(*lower, *upper));
                    (*lower, *upper) = (image.lower, image.upper);
                }
            },
        );
    }

    /// Sets the shape. The caller must then write every entry that is new.
    #[inline]
    pub(crate) fn reshape(&mut self, nrows: usize, ncols: usize) {
        (self.nrows, self.ncols) = (nrows, ncols);
        self.lower.reserve(nrows * ncols);
        self.upper.reserve(nrows * ncols);
    }

    #[inline]
    fn bounds(&self) -> (&[f64], &[f64]) {
        (&self.lower[..self.len()], &self.upper[..self.len()])
    }

    #[inline]
    fn entry(&self, index: usize) -> Interval {
        Interval::between(self.lower[index], self.upper[index])
    }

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

impl Clone for Batch {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    /// Reuses this batch's memory.
    fn clone_from(&mut self, source: &Self) {
        self.reshape(source.nrows, 0);
        self.extend_columns(source);
        self.arch = source.arch;
    }
}

impl FromIterator<Interval> for Batch {
    fn from_iter<I: IntoIterator<Item = Interval>>(entries: I) -> Self {
        let entries: Vec<Interval> = entries.into_iter().collect();
        let mut batch = Self::default();
        batch.set_row(&entries);
        batch.reshape(entries.len(), 1);
        batch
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
        let matrix = |bounds| DMatrix::from_column_slice(batch.nrows, batch.ncols, bounds);
        let (lower, upper) = batch.bounds();
        Self::between(matrix(lower), matrix(upper))
    }
}

impl std::fmt::Debug for Batch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Batch {:?} ", self.shape())?;
        f.debug_list().entries(self.iter()).finish()
    }
}
