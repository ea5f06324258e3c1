//! Tables from columns in memory.

use csv::StringRecord;

use crate::{
    cells::{
        cell::{self, Kind},
        column::{Column, Data},
    },
    error::TableError,
    layout::{
        line::{self, HEAD_RECORDS},
        schema::Layout,
    },
    table::{Source, Table},
};

impl Table {
    /// A table of named columns, such as those of a data frame.
    ///
    /// It is read by the same rules as a file, but numbers and times never pass through text.
    /// Where a message gives a line, that is the row counted from 1.
    ///
    /// ```
    /// use dpnn_table::{Column, Selection, Table};
    ///
    /// let table = Table::from_columns(vec![
    ///     ("unique_id".into(), Column::text(["a", "a", "b"])),
    ///     ("ds".into(), Column::text(["2024-03-01", "2024-03-02", "2024-03-01"])),
    ///     ("y".into(), Column::numbers(vec![4.0, 5.5, 7.0])),
    /// ])?;
    /// let read = table.read(None, &Selection::default(), None)?;
    /// assert_eq!((&*read.series[0].0, read.series[0].1.len()), ("a", 2));
    /// # Ok::<(), dpnn_table::TableError>(())
    /// ```
    ///
    /// # Errors
    /// If there are no rows, or the columns differ in length.
    pub fn from_columns(columns: Vec<(String, Column)>) -> Result<Self, TableError> {
        let rows = columns.first().map_or(0, |(_, column)| column.len());
        if let Some((name, column)) = columns.iter().find(|(_, column)| column.len() != rows) {
            return Err(TableError::ColumnLength { name: name.clone(), cells: column.len(), rows });
        }
        from_rows(columns, (1..=rows).collect())
    }
}

/// The table of `columns`, which each have a cell for each of `lines`.
pub(crate) fn from_rows(
    columns: Vec<(String, Column)>,
    lines: Vec<usize>,
) -> Result<Table, TableError> {
    if lines.is_empty() {
        return Err(TableError::Empty);
    }
    let (names, columns): (Vec<_>, Vec<_>) =
        columns.into_iter().map(|(name, column)| (cell::label(&name), column)).unzip();
    let record = |row| columns.iter().map(|column| column.get(row)).collect::<StringRecord>();
    let rows: Vec<_> = (0..lines.len().min(HEAD_RECORDS)).map(record).collect();
    let kind = |column: &Column| match &column.0 {
        Data::Numbers(values) if values.iter().any(|value| !value.is_nan()) => Kind::Number,
        Data::Times(times) => match times.iter().flatten().next() {
            Some(time) if time.is_number() => Kind::Number,
            Some(_) => Kind::Date,
            None => Kind::Missing,
        },
        Data::Numbers(_) => Kind::Missing,
        Data::Text(cells) => {
            let sample = cells.iter().filter(|text| !cell::is_missing(text)).take(HEAD_RECORDS);
            let unit = cell::shared_unit(sample.clone());
            line::usual_kind(sample.map(|text| Kind::with_unit(text, unit)))
        }
    };
    let layout = Layout::new(names, columns.iter().map(kind).collect(), rows);
    Ok(Table::new(layout, Source::Columns(columns, lines), b','))
}
