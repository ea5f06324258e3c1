#![doc = include_str!("../README.md")]

mod assemble;
mod body;
mod bounds;
mod cell;
mod date_columns;
mod date_order;
mod dates;
mod error;
mod header;
mod layout;
mod number;
mod periods;
mod records;
mod selection;
mod separator;
#[cfg(feature = "xlsx")]
mod sheet;
mod source;
mod spelling;
mod summary;
#[cfg(test)]
mod tests;
mod values;
mod words;

use std::{fmt, io::Read, path::Path};

pub use date_order::DateOrder;
pub use error::TableError;
pub use number::Decimal;
pub use periods::Period;
pub use selection::{Dates, Ranges, Selection};
pub use source::{MAX_BYTES, MAX_LINES, Options};
pub use summary::{Note, Summary};

use cell::Kind;
use dpnn_series::Series;
use layout::Layout;

/// The text of a file, and where its table lies.
pub struct Table {
    text: String,
    layout: Layout,
    sheet: Option<String>,
    decimal: Option<Decimal>,
}

/// The series of a long table, in the order in which their ids first appear.
#[derive(Debug)]
pub struct LongTable {
    /// The series that could be read.
    pub series: Vec<(String, Series)>,
    /// The others, each with its reason.
    pub unusable: Vec<(String, TableError)>,
    /// How the table was read.
    pub summary: Summary,
}

/// Columns of numbers, with their rows in the file's order.
#[derive(Clone, Debug, PartialEq)]
pub struct Numbers {
    /// The line of the file that each row is on.
    pub lines: Vec<usize>,
    /// The values of each column that was asked for. A missing cell is NaN.
    pub columns: Vec<Vec<f64>>,
    /// What was left out or assumed.
    pub notes: Vec<Note>,
}

impl Table {
    /// Reads a file, with the default [`Options`].
    ///
    /// # Errors
    /// As [`Options::open`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, TableError> {
        Options::default().open(path)
    }

    /// Reads a stream to its end, with the default [`Options`].
    ///
    /// # Errors
    /// As [`Options::read`].
    pub fn from_reader(reader: impl Read) -> Result<Self, TableError> {
        Options::default().read(reader)
    }

    /// Takes the contents of a file, with the default [`Options`].
    ///
    /// # Errors
    /// As [`Options::parse`].
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, TableError> {
        Options::default().parse(bytes)
    }

    /// The names of the columns. The third is called `column 3` if it has none.
    pub fn names(&self) -> &[String] {
        &self.layout.names
    }

    /// The index of the column with this name, or else this number counted from 1.
    ///
    /// Failing an exact match, letter case does not matter, and then neither does a unit in
    /// brackets.
    ///
    /// # Errors
    /// If no column fits, or several do.
    pub fn column(&self, name: &str) -> Result<usize, TableError> {
        let wanted = cell::label(name);
        let spellings: [fn(&str) -> String; 3] = [str::to_owned, str::to_lowercase, words::bare];
        for spell in spellings {
            let key = spell(&wanted);
            let fits = |&index: &usize| !key.is_empty() && spell(&self.names()[index]) == key;
            match (0..self.names().len()).filter(fits).collect::<Vec<_>>()[..] {
                [] => {}
                [index] => return Ok(index),
                _ => return Err(TableError::SeveralColumns { name: wanted, columns: self.list() }),
            }
        }
        match wanted.parse::<usize>() {
            Ok(number) if (1..=self.names().len()).contains(&number) => Ok(number - 1),
            _ => Err(TableError::NoColumn { name: wanted, columns: self.list() }),
        }
    }

    /// The columns whose first few hundred cells are mostly numbers, but for an unnamed one that
    /// only counts the rows.
    pub fn numeric_columns(&self) -> Vec<usize> {
        let layout = &self.layout;
        let is_index = |column| layout.is_row_label(column) && layout.counts_rows(column);
        (0..layout.names.len())
            .filter(|&c| layout.kinds[c] == Kind::Number && !is_index(c))
            .collect()
    }

    /// The numbers in the columns with these indices.
    ///
    /// # Errors
    /// If there is no such column, a cell holds text or an infinity, a row has too many cells, or
    /// the decimal mark cannot be told.
    pub fn numbers(&self, columns: &[usize]) -> Result<Numbers, TableError> {
        if let Some(index) = columns.iter().find(|&&index| index >= self.names().len()) {
            let name = index.saturating_add(1).to_string();
            return Err(TableError::NoColumn { name, columns: self.list() });
        }
        let mut notes = Vec::new();
        let body = body::Body::read(self, columns, &mut notes)?;
        let mut read = |&column: &usize| {
            let values = values::read(&body, column, &mut notes)?;
            match values.iter().position(|value| value.is_infinite()) {
                Some(row) => Err(values::refusal(&body, column, row)),
                None => Ok(values),
            }
        };
        let columns = columns.iter().map(&mut read).collect::<Result<_, _>>()?;
        Ok(Numbers { lines: body.lines, columns, notes })
    }

    /// The table as one series, oldest row first, and how it was read.
    ///
    /// # Errors
    /// If the columns, the order of day and month or the decimal mark cannot be told, or no row
    /// is usable. With the line, if a low is above its high, a number or a date is not one, or a
    /// date is repeated.
    pub fn series(&self, selection: &Selection) -> Result<(Series, Summary), TableError> {
        assemble::one(self, selection)
    }

    /// One series for each value in the column `id`.
    ///
    /// # Errors
    /// As [`series`](Self::series), for faults of the whole table, and if a row has no id. A fault
    /// in one series' rows makes only that series [unusable](LongTable::unusable).
    pub fn panel(&self, id: &str, selection: &Selection) -> Result<LongTable, TableError> {
        assemble::many(self, self.column(id)?, selection)
    }

    fn list(&self) -> Vec<String> {
        self.names().to_vec()
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("names", &self.names()).finish_non_exhaustive()
    }
}
