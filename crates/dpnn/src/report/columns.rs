//! A table by columns.

use serde::Serialize;

use crate::Time;

/// Named columns of equal length.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// In the order in which to show them.
    pub columns: Vec<Column>,
}

/// One column of a [`Report`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Column {
    /// Its header.
    pub name: String,
    /// One value for each row.
    pub values: Values,
}

/// The values of a column. A number that is undefined is NaN.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Values {
    /// Ids and labels.
    Text(Vec<String>),
    /// Dates, or row numbers.
    Time(Vec<Time>),
    /// Whole numbers.
    Count(Vec<usize>),
    /// Bounds, in the series' own units.
    Value(Vec<f64>),
    /// Shares and chances, from 0 to 1.
    Share(Vec<f64>),
    /// Scores and ratios.
    Figure(Vec<f64>),
}

impl Report {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.columns.first().map_or(0, |column| match &column.values {
            Values::Text(values) => values.len(),
            Values::Time(values) => values.len(),
            Values::Count(values) => values.len(),
            Values::Value(values) | Values::Share(values) | Values::Figure(values) => values.len(),
        })
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The values under this header.
    pub fn get(&self, name: &str) -> Option<&Values> {
        self.columns.iter().find(|column| column.name == name).map(|column| &column.values)
    }

    /// Those of the named columns that it has, in the order of `names`.
    pub fn select(&self, names: &[&str]) -> Self {
        let find = |&name: &&str| self.columns.iter().find(|column| column.name == name).cloned();
        Self { columns: names.iter().filter_map(find).collect() }
    }

    /// A report that has only its column `id`, where each result takes so many `rows`.
    pub(super) fn of_ids<T>(results: &[(String, T)], rows: impl Fn(&T) -> usize) -> Self {
        let mut report = Self::default();
        if !is_single(results) {
            let ids = results.iter().flat_map(|(id, result)| vec![id.clone(); rows(result)]);
            report.push("id", Values::Text(ids.collect()));
        }
        report
    }

    pub(super) fn push(&mut self, name: impl Into<String>, values: Values) {
        self.columns.push(Column { name: name.into(), values });
    }
}

pub(super) fn is_single<T>(results: &[(String, T)]) -> bool {
    matches!(results, [(id, _)] if id.is_empty())
}
