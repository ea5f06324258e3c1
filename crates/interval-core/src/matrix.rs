//! A matrix of intervals, with nalgebra matrices in and out.

use std::ops::Index;
use std::sync::OnceLock;

use nalgebra::DMatrix;

use crate::interval::pair_up;
use crate::simd::Level;
use crate::{Error, Interval};

/// A matrix of intervals, kept as one nalgebra matrix of lower bounds and one of upper bounds.
///
/// A matrix of points is stored once. The operators `+`, `-` and `*` work on matrices, owned or
/// borrowed, and `*` and `/` on a matrix and an [`Interval`] or `f64`. Like nalgebra's they panic if
/// the shapes do not fit, where [`try_add`](Self::try_add), [`try_sub`](Self::try_sub) and
/// [`matmul`](Self::matmul) return an error.
///
/// ```
/// use interval_core::{Interval, IntervalMatrix};
///
/// let mut a = IntervalMatrix::identity(2);
/// a.set(0, 1, Interval::UNIT)?;
/// let b = 2.0 * &a - a.transpose();
/// assert_eq!((b[(0, 1)], b[(1, 0)]), (Interval::new(0.0, 2.0)?, -Interval::UNIT));
/// assert!((&a * &b)[(1, 1)].contains(1.0));
/// # Ok::<(), interval_core::Error>(())
/// ```
#[derive(Clone)]
pub struct IntervalMatrix {
    lower: DMatrix<f64>,
    /// `None` exactly when it would equal `lower`.
    upper: Option<DMatrix<f64>>,
    /// The entries again, once indexing has asked for a reference to one.
    entries: OnceLock<Vec<Interval>>,
}

impl IntervalMatrix {
    /// The matrix whose entries run from `lower` to `upper`.
    ///
    /// # Errors
    /// [`Error::Shape`] if the shapes differ; [`Error::Entry`] for the first pair of bounds that
    /// [`Interval::new`] would refuse.
    pub fn new(lower: DMatrix<f64>, upper: DMatrix<f64>) -> Result<Self, Error> {
        Error::check_shape("the matrix of upper bounds", lower.shape(), upper.shape())?;
        check_entries(&lower, &upper)?;
        Ok(Self::between(lower, upper))
    }

    /// The matrix whose entries have width zero.
    ///
    /// # Errors
    /// [`Error::Entry`] for the first value that is NaN or infinite.
    pub fn from_points(points: DMatrix<f64>) -> Result<Self, Error> {
        check_entries(&points, &points)?;
        Ok(Self::points(points))
    }

    /// The matrix whose entries are `entry(row, column)`, called column by column.
    pub fn from_fn(
        nrows: usize,
        ncols: usize,
        mut entry: impl FnMut(usize, usize) -> Interval,
    ) -> Self {
        let mut upper = Vec::with_capacity(nrows * ncols);
        let lower = DMatrix::from_fn(nrows, ncols, |row, column| {
            let interval = entry(row, column);
            upper.push(interval.upper);
            interval.lower
        });
        Self::between(lower, DMatrix::from_vec(nrows, ncols, upper))
    }

    /// The matrix of zeros.
    pub fn zeros(nrows: usize, ncols: usize) -> Self {
        Self::points(DMatrix::zeros(nrows, ncols))
    }

    /// The identity matrix with `size` rows.
    pub fn identity(size: usize) -> Self {
        Self::points(DMatrix::identity(size, size))
    }

    /// A matrix from bounds that the caller knows to be valid.
    pub(crate) fn between(lower: DMatrix<f64>, upper: DMatrix<f64>) -> Self {
        let upper = (lower.as_slice() != upper.as_slice()).then_some(upper);
        Self { upper, ..Self::points(lower) }
    }

    fn points(lower: DMatrix<f64>) -> Self {
        Self { lower, upper: None, entries: OnceLock::new() }
    }

    /// The lower bounds.
    #[inline]
    pub fn lower(&self) -> &DMatrix<f64> {
        &self.lower
    }

    /// The upper bounds.
    #[inline]
    pub fn upper(&self) -> &DMatrix<f64> {
        self.upper.as_ref().unwrap_or(&self.lower)
    }

    /// The entries' midpoints, as [`Interval::mid`] gives them.
    pub fn mid(&self) -> DMatrix<f64> {
        DMatrix::from_iterator(self.nrows(), self.ncols(), self.iter().map(Interval::mid))
    }

    /// The entries' radii, as [`Interval::rad`] gives them.
    pub fn rad(&self) -> DMatrix<f64> {
        DMatrix::from_iterator(self.nrows(), self.ncols(), self.iter().map(Interval::rad))
    }

    /// The number of rows.
    #[inline]
    pub fn nrows(&self) -> usize {
        self.lower.nrows()
    }

    /// The number of columns.
    #[inline]
    pub fn ncols(&self) -> usize {
        self.lower.ncols()
    }

    /// The numbers of rows and of columns.
    #[inline]
    pub fn shape(&self) -> (usize, usize) {
        self.lower.shape()
    }

    /// Whether every entry has width zero.
    #[inline]
    pub fn is_point(&self) -> bool {
        self.upper.is_none()
    }

    /// The row and column of the first entry that is unbounded or empty, going column by column.
    pub fn first_unbounded(&self) -> Option<(usize, usize)> {
        let is_bounded = |lower: f64, upper: f64| Interval::between(lower, upper).is_bounded();
        first_failure(&self.lower, self.upper.as_ref()?, is_bounded)
    }

    /// One entry, or `None` outside the matrix.
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> Option<Interval> {
        let at = (row, column);
        Some(Interval::between(*self.lower.get(at)?, *self.upper().get(at)?))
    }

    /// Replaces one entry.
    ///
    /// # Errors
    /// [`Error::Index`] outside the matrix.
    pub fn set(&mut self, row: usize, column: usize, value: Interval) -> Result<(), Error> {
        let old = self.get(row, column).ok_or(Error::Index { row, column, shape: self.shape() })?;
        let at = column * self.nrows() + row;
        if self.upper.is_some() || !value.is_point() {
            self.upper.get_or_insert_with(|| self.lower.clone())[at] = value.upper;
        }
        self.lower[at] = value.lower;
        if let Some(entries) = self.entries.get_mut() {
            entries[at] = value;
        }
        // Looking from here on keeps it linear to set every entry in turn.
        let mut others = (at..self.lower.len()).chain(0..at);
        if !old.is_point() && others.all(|at| self.lower[at] == self.upper()[at]) {
            self.upper = None;
        }
        Ok(())
    }

    /// All entries, column by column.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Interval> + Clone {
        pair_up(self.lower.as_slice(), self.upper().as_slice())
    }

    /// The entries of one row; none if there is no such row.
    pub fn row(&self, row: usize) -> impl Iterator<Item = Interval> + Clone {
        (0..self.ncols()).map_while(move |column| self.get(row, column))
    }

    /// The entries of one column; none if there is no such column.
    pub fn column(&self, column: usize) -> impl ExactSizeIterator<Item = Interval> + Clone {
        let rows = self.nrows();
        let span = if column < self.ncols() { column * rows..(column + 1) * rows } else { 0..0 };
        pair_up(&self.lower.as_slice()[span.clone()], &self.upper().as_slice()[span])
    }

    /// The given rows, in the given order.
    ///
    /// # Errors
    /// [`Error::Row`] if one of them does not exist.
    pub fn select_rows(&self, rows: &[usize]) -> Result<Self, Error> {
        match rows.iter().find(|&&row| row >= self.nrows()) {
            Some(&row) => Err(Error::Row { row, nrows: self.nrows() }),
            None => Ok(self.rearrange(|bounds| bounds.select_rows(rows))),
        }
    }

    /// The matrix with rows and columns exchanged.
    #[must_use]
    pub fn transpose(&self) -> Self {
        self.rearrange(DMatrix::transpose)
    }

    /// The matrix of what `function` makes of each entry, going column by column.
    #[must_use]
    pub fn map(&self, mut function: impl FnMut(Interval) -> Interval) -> Self {
        Self::from_fn(self.nrows(), self.ncols(), |row, column| {
            function(self.get(row, column).unwrap_or_default())
        })
    }

    fn rearrange(&self, arrange: impl Fn(&DMatrix<f64>) -> DMatrix<f64>) -> Self {
        match &self.upper {
            Some(upper) => Self::between(arrange(&self.lower), arrange(upper)),
            None => Self::points(arrange(&self.lower)),
        }
    }
}

/// The entry at `(row, column)`. Panics outside the matrix, where [`get`](IntervalMatrix::get)
/// gives `None`. The first use copies the entries, as the two bounds are stored apart.
impl Index<(usize, usize)> for IntervalMatrix {
    type Output = Interval;

    fn index(&self, (row, column): (usize, usize)) -> &Interval {
        let shape = self.shape();
        assert!(row < shape.0 && column < shape.1, "{}", Error::Index { row, column, shape });
        &self.entries.get_or_init(|| self.iter().collect())[column * shape.0 + row]
    }
}

impl From<&DMatrix<Interval>> for IntervalMatrix {
    fn from(matrix: &DMatrix<Interval>) -> Self {
        Self::between(matrix.map(Interval::lower), matrix.map(Interval::upper))
    }
}

impl From<&IntervalMatrix> for DMatrix<Interval> {
    fn from(matrix: &IntervalMatrix) -> Self {
        Self::from_iterator(matrix.nrows(), matrix.ncols(), matrix.iter())
    }
}

impl PartialEq for IntervalMatrix {
    fn eq(&self, other: &Self) -> bool {
        self.lower == other.lower && self.upper == other.upper
    }
}

impl std::fmt::Debug for IntervalMatrix {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "IntervalMatrix {:?} ", self.shape())?;
        f.debug_list().entries((0..self.nrows()).map(|row| Vec::from_iter(self.row(row)))).finish()
    }
}

fn check_entries(lower: &DMatrix<f64>, upper: &DMatrix<f64>) -> Result<(), Error> {
    let Some(at) = first_failure(lower, upper, Interval::are_bounds) else { return Ok(()) };
    Err(Error::Entry { row: at.0, column: at.1, lower: lower[at], upper: upper[at] })
}

/// The row and column of the first pair of bounds that fails `test`.
#[inline]
fn first_failure(
    lower: &DMatrix<f64>,
    upper: &DMatrix<f64>,
    test: impl Fn(f64, f64) -> bool,
) -> Option<(usize, usize)> {
    let passes = || lower.as_slice().iter().zip(upper.as_slice()).map(|(&a, &b)| test(a, b));
    // Nearly always all pass, and a loop with no early exit is vectorised.
    let all_pass = Level::for_len(lower.len()).dispatch(
        #[inline(always)]
        || passes().fold(true, |all, passed| all & passed),
    );
    let index = if all_pass { None } else { passes().position(|passed| !passed) };
    index.map(|index| lower.vector_to_matrix_index(index))
}
