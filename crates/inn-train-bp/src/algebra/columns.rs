//! A column-major matrix whose columns are whole, aligned SIMD vectors.

use std::ops::Range;

use faer::{MatMut, MatRef};
use interval_core::AlignedBuffer;

const LINE: usize = AlignedBuffer::LINE;

/// Columns of equal length, one after another, each padded to whole cache lines.
pub(crate) struct Columns {
    storage: AlignedBuffer,
    height: usize,
    count: usize,
}

impl Columns {
    /// `count` columns of zeros, each with room for `rows` numbers.
    pub(crate) fn zeros(rows: usize, count: usize) -> Self {
        let height = rows.next_multiple_of(LINE);
        Self { storage: AlignedBuffer::zeros(height * count), height, count }
    }

    /// The length of a column, padding included.
    #[inline(always)]
    pub(crate) fn height(&self) -> usize {
        self.height
    }

    #[inline(always)]
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub(crate) fn all(&self) -> &[f64] {
        self.first(self.count)
    }

    #[inline(always)]
    pub(crate) fn all_mut(&mut self) -> &mut [f64] {
        self.first_mut(self.count)
    }

    /// The first `count` columns.
    #[inline(always)]
    pub(crate) fn first(&self, count: usize) -> &[f64] {
        &self.storage[..count * self.height]
    }

    #[inline(always)]
    pub(crate) fn first_mut(&mut self, count: usize) -> &mut [f64] {
        &mut self.storage[..count * self.height]
    }

    #[inline(always)]
    pub(crate) fn column(&self, index: usize) -> &[f64] {
        &self.storage[index * self.height..][..self.height]
    }

    #[inline(always)]
    pub(crate) fn column_mut(&mut self, index: usize) -> &mut [f64] {
        &mut self.storage[index * self.height..][..self.height]
    }

    /// Fills the top of `columns` from `rows`, which lie one after another.
    pub(crate) fn set_rows(&mut self, columns: Range<usize>, rows: &[f64]) {
        let width = columns.len();
        // Going a cache line at a time visits each line of a column once.
        for (line, rows) in rows.chunks(LINE * width).enumerate() {
            for (place, column) in columns.clone().enumerate() {
                let entries = self.column_mut(column)[line * LINE..].iter_mut();
                entries.zip(rows[place..].iter().step_by(width)).for_each(|(to, &x)| *to = x);
            }
        }
    }

    /// Fills `rows` with the top rows, one after another.
    pub(crate) fn read_rows(&self, rows: &mut [f64]) {
        for (line, rows) in rows.chunks_mut(LINE * self.count).enumerate() {
            for column in 0..self.count {
                let entries = rows[column..].iter_mut().step_by(self.count);
                entries.zip(&self.column(column)[line * LINE..]).for_each(|(to, &x)| *to = x);
            }
        }
    }

    /// The first `rows` rows, as faer sees them.
    pub(crate) fn view(&self, rows: usize) -> MatRef<'_, f64> {
        MatRef::from_column_major_slice(self.all(), self.height, self.count).subrows(0, rows)
    }

    pub(crate) fn view_mut(&mut self, rows: usize) -> MatMut<'_, f64> {
        let (height, count) = (self.height, self.count);
        MatMut::from_column_major_slice_mut(self.all_mut(), height, count).subrows_mut(0, rows)
    }
}
