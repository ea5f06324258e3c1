//! Columns of points or intervals, with or without names.

use std::borrow::Cow;
use std::collections::HashSet;

use interval_core::{Interval, IntervalMatrix};
use nalgebra::DMatrix;

use super::RegressionError;

/// Finite values, a column to each variable and a row to each sample.
///
/// Build it yourself only to give the columns names: a model that was fitted on names finds its
/// inputs by name. Slices and matrices serve as they are, through [`ToVariables`].
#[derive(Clone, Debug, PartialEq)]
pub struct Variables {
    /// Empty if the columns have none.
    names: Vec<String>,
    values: IntervalMatrix,
}

impl Variables {
    /// Gives each column of `values` a name.
    ///
    /// # Errors
    /// If a value is not finite, or there is not one distinct name for each column.
    pub fn named(
        names: impl IntoIterator<Item = impl Into<String>>,
        values: &(impl ToVariables + ?Sized),
    ) -> Result<Self, RegressionError> {
        let names: Vec<String> = names.into_iter().map(Into::into).collect();
        let values = values.to_variables()?.into_owned().values;
        RegressionError::check_size("names", values.ncols(), names.len())?;
        let mut seen = HashSet::new();
        match names.iter().find(|&name| !seen.insert(name)) {
            Some(name) => Err(RegressionError::RepeatedName(name.clone())),
            None => Ok(Self { names, values }),
        }
    }

    /// The columns' names, or nothing if they have none.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The values.
    pub fn values(&self) -> &IntervalMatrix {
        &self.values
    }

    /// The columns with these names, in this order.
    ///
    /// # Errors
    /// If a name is not there, or is given twice.
    pub fn select(&self, names: &[impl AsRef<str>]) -> Result<Self, RegressionError> {
        let names = names.iter().map(AsRef::as_ref);
        let find = |name: &str| {
            self.names.iter().position(|own| own == name).ok_or_else(|| {
                RegressionError::NoVariable { name: name.to_owned(), available: self.names.clone() }
            })
        };
        let columns = names.clone().map(find).collect::<Result<Vec<_>, _>>()?;
        let (lower, upper) = (self.values.lower(), self.values.upper());
        Self::named(
            names,
            &IntervalMatrix::new(lower.select_columns(&columns), upper.select_columns(&columns))?,
        )
    }

    /// The values in the order of a model's `names`, or as they stand if either has no names.
    pub(super) fn values_for(
        &self,
        names: &[String],
    ) -> Result<Cow<'_, IntervalMatrix>, RegressionError> {
        if names.is_empty() || self.names.is_empty() || names == self.names {
            return Ok(Cow::Borrowed(&self.values));
        }
        Ok(Cow::Owned(self.select(names)?.values))
    }

    fn unnamed(values: IntervalMatrix) -> Result<Cow<'static, Self>, RegressionError> {
        match values.first_unbounded() {
            Some((row, column)) => {
                Err(not_finite(row, column, values.get(row, column).unwrap_or_default()))
            }
            None => Ok(Cow::Owned(Self { names: Vec::new(), values })),
        }
    }
}

fn not_finite(row: usize, column: usize, value: impl ToString) -> RegressionError {
    RegressionError::NotFinite { row: row + 1, column: column + 1, value: value.to_string() }
}

/// What a regression takes as inputs or targets.
///
/// A slice, array or vector of `f64` or [`Interval`] is one variable. One of `[f64; N]` or
/// `[Interval; N]` is N variables, a sample to each array. A matrix has a sample in each row.
pub trait ToVariables {
    /// The same values as [`Variables`].
    ///
    /// # Errors
    /// If a value is NaN, infinite or an empty interval.
    fn to_variables(&self) -> Result<Cow<'_, Variables>, RegressionError>;
}

impl ToVariables for Variables {
    fn to_variables(&self) -> Result<Cow<'_, Variables>, RegressionError> {
        Ok(Cow::Borrowed(self))
    }
}

impl ToVariables for IntervalMatrix {
    fn to_variables(&self) -> Result<Cow<'_, Variables>, RegressionError> {
        Variables::unnamed(self.clone())
    }
}

impl ToVariables for DMatrix<f64> {
    fn to_variables(&self) -> Result<Cow<'_, Variables>, RegressionError> {
        points(self.clone())
    }
}

impl ToVariables for [f64] {
    fn to_variables(&self) -> Result<Cow<'_, Variables>, RegressionError> {
        points(DMatrix::from_column_slice(self.len(), 1, self))
    }
}

impl ToVariables for [Interval] {
    fn to_variables(&self) -> Result<Cow<'_, Variables>, RegressionError> {
        Variables::unnamed(IntervalMatrix::from_fn(self.len(), 1, |row, _| self[row]))
    }
}

impl<const N: usize> ToVariables for [[f64; N]] {
    fn to_variables(&self) -> Result<Cow<'_, Variables>, RegressionError> {
        points(DMatrix::from_row_slice(self.len(), N, self.as_flattened()))
    }
}

impl<const N: usize> ToVariables for [[Interval; N]] {
    fn to_variables(&self) -> Result<Cow<'_, Variables>, RegressionError> {
        Variables::unnamed(IntervalMatrix::from_fn(self.len(), N, |row, column| self[row][column]))
    }
}

impl<T> ToVariables for Vec<T>
where
    [T]: ToVariables,
{
    fn to_variables(&self) -> Result<Cow<'_, Variables>, RegressionError> {
        self.as_slice().to_variables()
    }
}

impl<T, const N: usize> ToVariables for [T; N]
where
    [T]: ToVariables,
{
    fn to_variables(&self) -> Result<Cow<'_, Variables>, RegressionError> {
        self.as_slice().to_variables()
    }
}

fn points(values: DMatrix<f64>) -> Result<Cow<'static, Variables>, RegressionError> {
    match values.iter().position(|value| !value.is_finite()) {
        Some(index) => {
            Err(not_finite(index % values.nrows(), index / values.nrows(), values[index]))
        }
        None => Variables::unnamed(IntervalMatrix::from_points(values)?),
    }
}
