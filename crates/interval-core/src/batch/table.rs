//! The batch type: its shape, its entries, and the ways to fill it.

use crate::interval::pair_up;
use crate::simd::{AlignedBuffer, Level};
use crate::{Error, Interval};

/// A table of intervals laid out for SIMD, to be filled and worked on again and again.
///
/// Where an `IntervalMatrix` is a value to keep, a batch is a workspace: functions change it in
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
    #[cfg(feature = "nalgebra")]
    pub(crate) workspace: AlignedBuffer,
    nrows: usize,
    ncols: usize,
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

    /// Gives the batch this shape and the entries `entry(row, column)`, called column by column.
    #[inline]
    pub fn set_from_fn(
        &mut self,
        nrows: usize,
        ncols: usize,
        mut entry: impl FnMut(usize, usize) -> Interval,
    ) {
        // Should `entry` panic, the batch is left empty and not with stale bounds in it.
        self.reshape(nrows, ncols);
        self.ncols = 0;
        for column in 0..ncols {
            for row in 0..nrows {
                let (at, value) = (column * nrows + row, entry(row, column));
                (self.lower[at], self.upper[at]) = (value.lower, value.upper);
            }
        }
        self.ncols = ncols;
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
        Level::for_len(len).dispatch(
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
    pub(crate) fn bounds(&self) -> (&[f64], &[f64]) {
        (&self.lower[..self.len()], &self.upper[..self.len()])
    }

    #[inline]
    pub(super) fn entry(&self, index: usize) -> Interval {
        Interval::between(self.lower[index], self.upper[index])
    }

    /// The lower and upper bounds, `lanes` at a time; the last may run past the end.
    #[inline(always)]
    pub(crate) fn registers(&self, lanes: usize) -> Registers<'_> {
        let padded = self.len().next_multiple_of(lanes);
        self.lower[..padded].chunks_exact(lanes).zip(self.upper[..padded].chunks_exact(lanes))
    }
}

type Registers<'a> =
    std::iter::Zip<std::slice::ChunksExact<'a, f64>, std::slice::ChunksExact<'a, f64>>;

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

impl std::fmt::Debug for Batch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Batch {:?} ", self.shape())?;
        f.debug_list().entries(self.iter()).finish()
    }
}
