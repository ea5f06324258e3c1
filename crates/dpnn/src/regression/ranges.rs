//! Intervals as their centres and radii.

use interval_core::IntervalMatrix;
use nalgebra::DMatrix;

/// The columns of matrices that have the same rows, one matrix after another.
pub(super) fn side_by_side(parts: &[&DMatrix<f64>]) -> DMatrix<f64> {
    let values: Vec<_> = parts.iter().map(|part| part.as_slice()).collect();
    let columns = parts.iter().map(|part| part.ncols()).sum();
    DMatrix::from_vec(parts[0].nrows(), columns, values.concat())
}

/// A row for each sample.
#[derive(Clone)]
pub(super) struct Ranges {
    pub(super) centres: DMatrix<f64>,
    pub(super) radii: DMatrix<f64>,
}

impl Ranges {
    pub(super) fn of(values: &IntervalMatrix) -> Self {
        Self { centres: values.mid(), radii: values.rad() }
    }

    pub(super) fn zeros(rows: usize, columns: usize) -> Self {
        Self { centres: DMatrix::zeros(rows, columns), radii: DMatrix::zeros(rows, columns) }
    }

    pub(super) fn select_rows(&self, rows: &[usize]) -> Self {
        Self { centres: self.centres.select_rows(rows), radii: self.radii.select_rows(rows) }
    }

    /// Puts the rows of `others` at these `places`.
    pub(super) fn set_rows(&mut self, places: impl IntoIterator<Item = usize>, others: &Self) {
        for (row, place) in places.into_iter().enumerate() {
            self.centres.set_row(place, &others.centres.row(row));
            self.radii.set_row(place, &others.radii.row(row));
        }
    }

    pub(super) fn add(&mut self, weight: f64, other: &Self) {
        self.centres += &other.centres * weight;
        self.radii += &other.radii * weight;
    }

    /// The larger of the two bounds' absolute errors, for each entry.
    pub(super) fn distances(&self, other: &Self) -> DMatrix<f64> {
        (&self.centres - &other.centres).abs() + (&self.radii - &other.radii).abs()
    }

    /// By how much the lower and the upper bound of each entry fall short of enclosing `actual`'s.
    pub(super) fn shortfalls(&self, actual: &Self) -> [DMatrix<f64>; 2] {
        let (shift, growth) = (&actual.centres - &self.centres, &actual.radii - &self.radii);
        [&growth - &shift, growth + shift]
    }

    /// The mean absolute error of the two bounds of each entry.
    pub(super) fn bound_errors(&self, actual: &Self) -> DMatrix<f64> {
        let [lower, upper] = self.shortfalls(actual);
        (lower.abs() + upper.abs()) / 2.0
    }
}

/// These columns of `values`, in this order.
pub(super) fn select_columns(values: &IntervalMatrix, columns: &[usize]) -> IntervalMatrix {
    let entry = |row, column: usize| values.get(row, columns[column]).unwrap_or_default();
    IntervalMatrix::from_fn(values.nrows(), columns.len(), entry)
}

/// The columns of `left`, and then those of `right`.
pub(super) fn append_columns(
    left: &IntervalMatrix,
    right: &DMatrix<f64>,
) -> Result<IntervalMatrix, interval_core::Error> {
    let lower = side_by_side(&[left.lower(), right]);
    if left.is_point() {
        IntervalMatrix::from_points(lower)
    } else {
        IntervalMatrix::new(lower, side_by_side(&[left.upper(), right]))
    }
}

/// The value that this `share` of `values` lie below. There must be one.
pub(super) fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    let rank = (share * (values.len() - 1) as f64).round() as usize;
    *values.select_nth_unstable_by(rank, f64::total_cmp).1
}
