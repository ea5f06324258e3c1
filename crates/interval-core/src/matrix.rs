//! A matrix of intervals, with nalgebra matrices in and out.

use nalgebra::DMatrix;

use crate::{Error, Interval};

/// A matrix of intervals, kept as one nalgebra matrix of lower bounds and one of upper bounds.
///
/// A matrix of points is stored once.
#[derive(Clone, Debug, PartialEq)]
pub struct IntervalMatrix {
    lower: DMatrix<f64>,
    /// `None` exactly when it would equal `lower`.
    upper: Option<DMatrix<f64>>,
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
        Ok(Self { lower: points, upper: None })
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

    /// A matrix from bounds that the caller knows to be valid.
    pub(crate) fn between(lower: DMatrix<f64>, upper: DMatrix<f64>) -> Self {
        let upper = (lower.as_slice() != upper.as_slice()).then_some(upper);
        Self { lower, upper }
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
        self.upper.as_ref()?;
        let index = self.iter().position(|entry| !entry.is_bounded())?;
        Some(self.lower.vector_to_matrix_index(index))
    }

    /// One entry, or `None` outside the matrix.
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> Option<Interval> {
        let at = (row, column);
        Some(Interval::between(*self.lower.get(at)?, *self.upper().get(at)?))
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
    /// # Panics
    /// If a row is out of range, as indexing does.
    #[must_use]
    pub fn select_rows(&self, rows: &[usize]) -> Self {
        self.rearrange(|bounds| bounds.select_rows(rows))
    }

    /// The matrix with rows and columns exchanged.
    #[must_use]
    pub fn transpose(&self) -> Self {
        self.rearrange(DMatrix::transpose)
    }

    fn rearrange(&self, arrange: impl Fn(&DMatrix<f64>) -> DMatrix<f64>) -> Self {
        match &self.upper {
            Some(upper) => Self::between(arrange(&self.lower), arrange(upper)),
            None => Self { lower: arrange(&self.lower), upper: None },
        }
    }
}

/// Joins valid bounds into intervals.
#[inline]
pub(crate) fn pair_up(
    lower: &[f64],
    upper: &[f64],
) -> impl ExactSizeIterator<Item = Interval> + Clone {
    lower.iter().zip(upper).map(|(&lower, &upper)| Interval::between(lower, upper))
}

fn check_entries(lower: &DMatrix<f64>, upper: &DMatrix<f64>) -> Result<(), Error> {
    let mut pairs = lower.as_slice().iter().zip(upper.as_slice());
    let Some(index) = pairs.position(|(&lower, &upper)| !Interval::are_bounds(lower, upper)) else {
        return Ok(());
    };
    let (row, column) = lower.vector_to_matrix_index(index);
    Err(Error::Entry { row, column, lower: lower[index], upper: upper[index] })
}
