//! The columns of a table: their names, what they hold, and their first cells.

use csv::StringRecord;

use crate::{
    cells::{
        cell::{self, Kind},
        words,
    },
    error::TableError,
};

#[derive(Clone)]
pub(crate) struct Layout {
    pub(crate) names: Vec<String>,
    /// Whether each column's name comes from the table.
    pub(crate) is_named: Vec<bool>,
    /// The line of the names.
    pub(crate) header_line: Option<usize>,
    pub(crate) is_from_file: bool,
    /// What each column mostly holds.
    pub(crate) kinds: Vec<Kind>,
    /// The first few hundred rows.
    pub(crate) rows: Vec<StringRecord>,
}

impl Layout {
    /// A name is empty where a column has none.
    pub(crate) fn new(mut names: Vec<String>, kinds: Vec<Kind>, rows: Vec<StringRecord>) -> Self {
        let is_named = names.iter().map(|name| !name.is_empty()).collect();
        for (index, name) in names.iter_mut().enumerate().filter(|(_, name)| name.is_empty()) {
            *name = format!("column {}", index + 1);
        }
        Self { names, is_named, header_line: None, is_from_file: false, kinds, rows }
    }

    pub(crate) fn has_header(&self) -> bool {
        self.is_named.contains(&true)
    }

    /// Whether the table holds more than words.
    pub(crate) fn has_values(&self) -> bool {
        self.kinds.iter().any(|kind| kind.is_value())
    }

    pub(crate) fn column(&self, name: &str) -> Result<usize, TableError> {
        let (wanted, columns) = (cell::label(name), || self.names.clone());
        let spellings: [fn(&str) -> String; 3] = [str::to_owned, str::to_lowercase, words::bare];
        for spell in spellings {
            let key = spell(&wanted);
            let fits = |&index: &usize| !key.is_empty() && spell(&self.names[index]) == key;
            match (0..self.names.len()).filter(fits).collect::<Vec<_>>()[..] {
                [] => {}
                [index] => return Ok(index),
                _ => return Err(TableError::SeveralColumns { name: wanted, columns: columns() }),
            }
        }
        match wanted.parse::<usize>() {
            Ok(number) if (1..=self.names.len()).contains(&number) => Ok(number - 1),
            _ => Err(TableError::NoColumn { name: wanted, columns: columns() }),
        }
    }

    /// The first few hundred cells of `column` that are not missing.
    pub(crate) fn sample(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        let cells = self.rows.iter().filter_map(move |row| row.get(column));
        cells.map(cell::trim).filter(|text| !cell::is_missing(text))
    }

    /// Whether `column` is the one with no name that R and pandas put first.
    pub(crate) fn is_row_label(&self, column: usize) -> bool {
        column == 0 && self.has_header() && (!self.is_named[0] || self.names[0] == "Unnamed: 0")
    }

    /// Whether `column` holds whole numbers, no two of them alike, as an index does.
    pub(crate) fn counts_rows(&self, column: usize) -> bool {
        let numbers: Option<Vec<u64>> = self.sample(column).map(|text| text.parse().ok()).collect();
        numbers.is_some_and(|mut numbers| {
            numbers.sort_unstable();
            numbers.is_sorted_by(|a, b| a < b)
        })
    }
}
