//! How a table was read.

use std::fmt;

use crate::{Decimal, Period};
use dpnn_series::Time;

/// How a table was read: the columns by name, and what was left out or assumed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The sheet, if the file is a workbook.
    pub sheet: Option<String>,
    /// The separator of a text file. A space stands for any run of spaces and tabs.
    pub separator: char,
    /// The line of the column names, if there are any.
    pub header_line: Option<usize>,
    /// The columns that make up the date. There are none if the rows were numbered.
    pub dates: Vec<String>,
    /// The low's and the high's columns, or the one column of readings.
    pub ranges: Vec<String>,
    /// The rows of the file that were used.
    pub used: usize,
    /// The rows of the file that were skipped for a missing value.
    pub skipped: usize,
    /// What the user should know.
    pub notes: Vec<Note>,
}

/// Something that was left out of a table, or assumed about it. It displays as a sentence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each note's text says what its fields are")]
pub enum Note {
    /// Rows lack a value.
    Skipped { rows: usize, first: usize },
    /// Lines among or below the rows are totals, headings or footers.
    Remarks { lines: usize, first: usize },
    /// The rows were in no order of time.
    Sorted,
    /// There is no column of dates.
    Numbered,
    /// The times are fractions, so they only give the order of the rows.
    Ranked,
    /// The dates are a spreadsheet's counts of days.
    SpreadsheetDays,
    /// The times were moved to one offset from UTC.
    Offset { minutes: i16 },
    /// The names do not say which columns are the low and the high.
    ByPosition,
    /// No number shows the decimal mark for certain.
    DecimalMark { line: usize, text: String, decimal: Decimal },
    /// The readings stop before the last period ends.
    Unfinished { period: Period, start: Time },
    /// The known covariates go on after a step that has none.
    KnownGap { time: Time },
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Skipped { rows: 1, first } => {
                write!(f, "skipped 1 row with a missing value, on line {first}")
            }
            Self::Skipped { rows, first } => {
                write!(f, "skipped {rows} rows with a missing value, the first on line {first}")
            }
            Self::Remarks { lines: 1, first } => {
                write!(f, "left out line {first} as a total or a remark")
            }
            Self::Remarks { lines, first } => {
                write!(
                    f,
                    "left out {lines} lines as totals or remarks, the first being line {first}"
                )
            }
            Self::Sorted => f.write_str("the rows were out of order, and are sorted by date"),
            Self::Numbered => {
                f.write_str("found no dates, so the rows are numbered from 1, top to bottom")
            }
            Self::Ranked => f.write_str(
                "the times are not dates or whole numbers, so the rows are numbered in their order",
            ),
            Self::SpreadsheetDays => {
                f.write_str("read the dates as a spreadsheet's days since 1900")
            }
            Self::Offset { minutes } => {
                let (sign, size) = (if *minutes < 0 { '-' } else { '+' }, minutes.abs());
                write!(
                    f,
                    "the clocks change, so all times are given at UTC{sign}{:02}:{:02}",
                    size / 60,
                    size % 60
                )
            }
            Self::ByPosition => f.write_str(
                "took the low and the high by their position, as their names do not tell",
            ),
            Self::DecimalMark { line, text, decimal } => {
                let role = if text.contains(decimal.mark()) {
                    "the decimal mark"
                } else {
                    "a thousands separator"
                };
                write!(f, "line {line}: took the mark in {text:?} as {role}")
            }
            Self::Unfinished { period, start } => {
                write!(f, "left out the unfinished {period} that starts at {start}")
            }
            Self::KnownGap { time } => write!(
                f,
                "the known covariates have no value for {time}, so later ones are not used"
            ),
        }
    }
}
