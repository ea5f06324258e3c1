//! A table whose columns are known and whose rows are still to be read.

use std::fmt;

use crate::{
    cells::column::Column,
    error::TableError,
    layout::{schema::Layout, text::Text},
    settings::conventions::Decimal,
};

/// The size of the largest file that is read: 2 GiB.
pub const MAX_BYTES: u64 = 1 << 31;
/// The most lines that a file may have.
pub const MAX_LINES: usize = 20_000_000;

/// The table in a file, or in columns in memory.
pub struct Table {
    pub(crate) layout: Layout,
    pub(crate) source: Source,
    /// A comma, unless the table comes from a text file.
    pub(crate) separator: u8,
    pub(crate) sheet: Option<Sheet>,
    pub(crate) decimal: Option<Decimal>,
    pub(crate) missing: Option<Vec<String>>,
    pub(crate) skips_bad_rows: bool,
}

pub(crate) enum Source {
    Text(Text),
    /// Columns of one length, and the line of each row.
    Columns(Vec<Column>, Vec<usize>),
}

/// What a workbook states about the sheet that holds the table.
#[derive(Clone)]
pub(crate) struct Sheet {
    pub(crate) name: String,
    /// Whether days count from 1904, not from 1900.
    pub(crate) is_1904: bool,
    /// The line and the column of each formula that has no computed value, in their order.
    pub(crate) uncalculated: Vec<(usize, usize)>,
    /// The whole file, unless the caller chose this sheet. An earlier reading may call for another.
    #[cfg(feature = "xlsx")]
    pub(crate) workbook: Option<std::sync::Arc<[u8]>>,
}

impl Table {
    pub(crate) fn new(layout: Layout, source: Source, separator: u8) -> Self {
        Self {
            layout,
            source,
            separator,
            sheet: None,
            decimal: None,
            missing: None,
            skips_bad_rows: false,
        }
    }

    /// Says which words and numbers mean a missing value, in place of those that would be found.
    ///
    /// Empty cells and the usual words, such as `NA` and `null`, always do. Any other word in a
    /// column of numbers is then an error.
    #[must_use]
    pub fn with_missing(self, missing: Vec<String>) -> Self {
        Self { missing: Some(missing), ..self }
    }

    /// Leaves out the rows that are [errors](TableError::is_bad_row), and counts them in a note.
    #[must_use]
    pub fn skipping_bad_rows(self) -> Self {
        Self { skips_bad_rows: true, ..self }
    }

    /// Whether rows that are errors are [left out](Self::skipping_bad_rows).
    pub fn skips_bad_rows(&self) -> bool {
        self.skips_bad_rows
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
        self.layout.column(name)
    }

    /// This table, with what the caller has said about `other`.
    pub(crate) fn with_settings_of(self, other: &Self) -> Self {
        let (decimal, skips_bad_rows) = (other.decimal, other.skips_bad_rows);
        Self { decimal, missing: other.missing.clone(), skips_bad_rows, ..self }
    }

    /// The separator, if the table comes from a text file.
    pub(crate) fn file_separator(&self) -> Option<u8> {
        (self.sheet.is_none() && self.layout.is_from_file).then_some(self.separator)
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("names", &self.names()).finish_non_exhaustive()
    }
}
