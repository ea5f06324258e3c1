//! What can be wrong with a table.

use std::{io, path::PathBuf};

use dpnn_series::{SeriesError, Time};

use crate::settings::period::Period;

/// Why a table cannot be read. Lines are the file's, or the sheet's rows, counted from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its fields are")]
pub enum TableError {
    /// The file cannot be opened or read.
    #[error("cannot read {}: {source}", path.display())]
    File { path: PathBuf, source: io::Error },
    /// The stream cannot be read.
    #[error("cannot read the input: {0}")]
    Stream(#[source] io::Error),
    /// The input is past a limit.
    #[error("the input is past the limit of {limit} {unit}")]
    TooLarge { limit: u64, unit: &'static str },
    /// The input is neither text nor a workbook that can be read.
    #[error("the input is not a table: save it as CSV (in UTF-8) or as xlsx, uncompressed")]
    NotText,
    /// The input is in a format that is not read.
    #[error("the input is {name}: save its table as CSV or as xlsx, uncompressed")]
    Format { name: &'static str },
    /// A workbook holds a formula, but not its result.
    #[error(
        "line {line} has a formula with no computed value: open the workbook in a spreadsheet \
         program, recalculate it and save it"
    )]
    Uncalculated { line: usize },
    /// Columns in memory differ in length.
    #[error("the column {name:?} has {cells} cells, but the first has {rows}")]
    ColumnLength { name: String, cells: usize, rows: usize },
    /// A workbook is damaged.
    #[error("cannot read the input as an xlsx workbook: {0}")]
    Workbook(String),
    /// A sheet was asked for that is not there.
    #[error("there is no sheet {name:?}; the sheets are: {}", numbered(sheets))]
    NoSheet { name: String, sheets: Vec<String> },
    /// There is nothing but titles and names, if that.
    #[error(
        "the input has no rows with numbers: it is empty, holds only a header, or is not CSV, TSV or xlsx"
    )]
    Empty,
    /// Every row lacks a value.
    #[error("no row is usable: each of the {rows} lacks a value in {}", columns.join(" or "))]
    NoUsableRow { rows: usize, columns: Vec<String> },
    /// The readings do not fill one period.
    #[error("the readings do not fill one {period}")]
    NoFullPeriod { period: Period },
    /// A row does not fit under the header.
    #[error(
        "line {line} has {cells} cells, but the table has {columns} columns; \
         a value that holds the separator must be in quotes, and none may be left out"
    )]
    RowLength { line: usize, cells: usize, columns: usize },
    /// A stray quote has swallowed the rows after it.
    #[error("line {line}: a quote opens and is not closed before the next row")]
    OpenQuote { line: usize },
    /// A column was asked for that is not there.
    #[error("there is no column {name:?}; the columns are: {}", numbered(columns))]
    NoColumn { name: String, columns: Vec<String> },
    /// Several columns have the name that was asked for.
    #[error("several columns are called {name:?}, so give a number: {}", numbered(columns))]
    SeveralColumns { name: String, columns: Vec<String> },
    /// One column was chosen for two purposes.
    #[error("the column {name:?} is chosen twice")]
    ColumnTwice { name: String },
    /// No two columns are named as a low and a high.
    #[error("cannot tell which columns hold the low and the high among: {}", numbered(columns))]
    NoPair { columns: Vec<String> },
    /// More than two columns are named as lows and highs.
    #[error(
        "several pairs of columns could be the low and the high ({}); the columns are: {}",
        pairs.iter().map(|[low, high]| format!("{low:?} and {high:?}")).collect::<Vec<_>>().join("; "),
        numbered(columns)
    )]
    SeveralPairs { pairs: Vec<[String; 2]>, columns: Vec<String> },
    /// Readings are to be grouped by period, but have no dates.
    #[error("readings need dates to be grouped by, and none were found in: {}", numbered(columns))]
    NoDates { columns: Vec<String> },
    /// The dates make sense in more than one order of day, month and year.
    #[error("line {line}: {text:?} could be {} or {}, and no other date settles it", readings[0], readings[1])]
    DateOrder { line: usize, text: String, readings: [Time; 2] },
    /// Some dates have the day first and others the month.
    #[error(
        "line {line}: {text:?} reads as {read}, but the rows around it make it {meant}; \
         the dates mix day first and month first, as when a spreadsheet has converted some of them"
    )]
    MixedDateOrder { line: usize, text: String, read: Time, meant: Time },
    /// One date lies far from all others.
    #[error(
        "line {line}: the date {time} lies far from all others, of which the nearest is {nearest}; is it mistyped?"
    )]
    StrayDate { line: usize, time: Time, nearest: Time },
    /// The numbers make sense with either decimal mark.
    #[error(
        "line {line}: the mark in {text:?} could be a decimal mark or a thousands separator, \
         and no other number settles it"
    )]
    DecimalMark { line: usize, text: String },
    /// A cell is not a finite number.
    #[error("line {line}: {text:?} in the column {column:?} is not a finite number")]
    NotANumber { line: usize, column: String, text: String },
    /// A cell is not a date.
    #[error(
        "line {line}: {text:?} in the column {column:?} is not a whole date, or not in the order of the others"
    )]
    NotADate { line: usize, column: String, text: String },
    /// A row of a long table has no id.
    #[error("line {line}: the column {column:?} is empty, but each row needs an id")]
    NoId { line: usize, column: String },
    /// A low is above its high.
    #[error("line {line}: low {low:?} is above high {high:?}")]
    LowAboveHigh { line: usize, low: f64, high: f64 },
    /// Most lows are above their highs, so the columns are likely not the right ones.
    #[error("line {line}: low {low:?} is above high {high:?}, as in most rows")]
    MostlyCrossed { line: usize, low: f64, high: f64 },
    /// Two rows of one series have one date, and differ.
    #[error("line {line}: the date {time} is repeated from line {first}")]
    RepeatedDate { line: usize, first: usize, time: Time },
    /// The rows do not make a series.
    #[error(transparent)]
    Series(#[from] SeriesError),
}

impl TableError {
    /// Whether this is the fault of one row, which
    /// [`skipping_bad_rows`](crate::Table::skipping_bad_rows) would leave out.
    pub fn is_bad_row(&self) -> bool {
        self.bad_line().is_some()
    }

    pub(crate) fn bad_line(&self) -> Option<usize> {
        match *self {
            Self::RowLength { line, .. }
            | Self::NotANumber { line, .. }
            | Self::NotADate { line, .. }
            | Self::StrayDate { line, .. }
            | Self::NoId { line, .. }
            | Self::LowAboveHigh { line, .. }
            | Self::RepeatedDate { line, .. } => Some(line),
            _ => None,
        }
    }
}

pub(crate) fn within(size: u64, limit: u64, unit: &'static str) -> Result<(), TableError> {
    if size <= limit { Ok(()) } else { Err(TableError::TooLarge { limit, unit }) }
}

fn numbered(names: &[String]) -> String {
    const MOST: usize = 100;
    let entry = |(index, name): (usize, &String)| format!("{} {:?}", index + 1, excerpt(name));
    let mut entries: Vec<String> = names.iter().enumerate().take(MOST).map(entry).collect();
    if names.len() > MOST {
        entries.push(format!("and {} more", names.len() - MOST));
    }
    if entries.is_empty() { "none".to_owned() } else { entries.join(", ") }
}

/// As much of a cell as belongs in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
