//! Columns of points or intervals, with or without names.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use interval_core::{Interval, IntervalMatrix};
use nalgebra::DMatrix;

use super::error::RegressionError;
use super::ranges::{append_columns, select_columns};

/// Finite values, a column to each variable and a row to each sample.
///
/// Build it yourself only to give the columns names, or to add categories: a model that was fitted
/// on names finds its inputs by name. Slices and matrices serve as they are, through [`ToVariables`].
#[derive(Clone, Debug, PartialEq)]
pub struct Variables {
    /// Empty if the columns have none.
    names: Vec<String>,
    values: IntervalMatrix,
    /// For each column that is a category, the labels that its values count into.
    labels: Vec<Option<Vec<String>>>,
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
        let Self { values, labels, .. } = values.to_variables()?.into_owned();
        Self::new(names, values, labels)
    }

    fn new(
        names: Vec<String>,
        values: IntervalMatrix,
        labels: Vec<Option<Vec<String>>>,
    ) -> Result<Self, RegressionError> {
        RegressionError::check_size("names", values.ncols(), names.len())?;
        let mut seen = HashSet::new();
        match names.iter().find(|&name| !seen.insert(name)) {
            Some(name) => Err(RegressionError::RepeatedName(name.clone())),
            None => Ok(Self { names, values, labels }),
        }
    }

    /// One variable whose values are `labels`, such as a colour or a town.
    pub fn category(
        name: impl Into<String>,
        labels: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        let (mut distinct, mut codes) = (Vec::new(), HashMap::new());
        let mut code = |label: &str| {
            codes.get(label).copied().unwrap_or_else(|| {
                let code = Interval::point(distinct.len() as f64).unwrap_or_default();
                distinct.push(label.to_owned());
                codes.insert(label.to_owned(), code);
                code
            })
        };
        let values: Vec<_> = labels.into_iter().map(|label| code(label.as_ref())).collect();
        let values = IntervalMatrix::from_fn(values.len(), 1, |row, _| values[row]);
        Self { names: vec![name.into()], values, labels: vec![Some(distinct)] }
    }

    /// These named variables, and then a [`category`](Self::category).
    ///
    /// ```
    /// use dpnn::regression::Variables;
    ///
    /// let houses = Variables::named(["area"], &[80.0, 120.0])?.with_category("town", ["Ely", "Rye"])?;
    /// assert_eq!(houses.names(), ["area", "town"]);
    /// # Ok::<(), dpnn::regression::RegressionError>(())
    /// ```
    ///
    /// # Errors
    /// If these have no names, the name is taken, or there is not one label for each row.
    pub fn with_category(
        self,
        name: impl Into<String>,
        labels: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, RegressionError> {
        self.with_categories(vec![Self::category(name, labels)])
    }

    pub(super) fn with_categories(
        mut self,
        categories: Vec<Self>,
    ) -> Result<Self, RegressionError> {
        let (rows, count, mut codes) = (self.values.nrows(), categories.len(), Vec::new());
        for category in categories {
            RegressionError::check_size("labels", rows, category.values.nrows())?;
            codes.extend(category.values.lower());
            self.names.extend(category.names);
            self.labels.extend(category.labels);
        }
        let values = append_columns(&self.values, &DMatrix::from_vec(rows, count, codes))?;
        Self::new(self.names, values, self.labels)
    }

    /// The distinct labels of a column, if it is a category.
    pub fn labels(&self, column: usize) -> Option<&[String]> {
        self.labels.get(column)?.as_deref()
    }

    /// The columns' names, or nothing if they have none.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The values. Those of a category are places in its [`labels`](Self::labels).
    pub fn values(&self) -> &IntervalMatrix {
        &self.values
    }

    /// The columns with these names, in this order.
    ///
    /// # Errors
    /// If a name is not there, or is given twice.
    pub fn select(&self, names: &[impl AsRef<str>]) -> Result<Self, RegressionError> {
        let names: Vec<String> = names.iter().map(|name| name.as_ref().to_owned()).collect();
        let find = |name: &String| {
            self.names.iter().position(|own| own == name).ok_or_else(|| {
                RegressionError::NoVariable { name: name.to_owned(), available: self.names.clone() }
            })
        };
        let columns = names.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        let labels = columns.iter().map(|&column| self.labels[column].clone()).collect();
        Self::new(names, select_columns(&self.values, &columns), labels)
    }

    pub(super) fn select_rows(&self, rows: &[usize]) -> Result<Self, RegressionError> {
        let values = self.values.select_rows(rows)?;
        Ok(Self { names: self.names.clone(), values, labels: self.labels.clone() })
    }

    /// The variables in the order of a model's `names`, or as they stand if either has no names.
    pub(super) fn ordered(&self, names: &[String]) -> Result<Cow<'_, Self>, RegressionError> {
        if names.is_empty() || self.names.is_empty() || names == self.names {
            return Ok(Cow::Borrowed(self));
        }
        Ok(Cow::Owned(self.select(names)?))
    }

    fn unnamed(values: IntervalMatrix) -> Result<Cow<'static, Self>, RegressionError> {
        match values.first_unbounded() {
            Some((row, column)) => {
                Err(not_finite(row, column, values.get(row, column).unwrap_or_default()))
            }
            None => Ok(Cow::Owned(Self {
                names: Vec::new(),
                labels: vec![None; values.ncols()],
                values,
            })),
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
