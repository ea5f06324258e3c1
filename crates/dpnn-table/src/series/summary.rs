//! The series of a table, and how it was read.

use dpnn_series::Series;

use crate::{
    error::TableError,
    note::Note,
    settings::{period::Period, state::ReadState},
};

/// The series of a table, in the order in which their ids first appear.
#[derive(Debug)]
pub struct LongTable {
    /// The series that could be read.
    pub series: Vec<(String, Series)>,
    /// The others, each with its reason.
    pub unusable: Vec<(String, TableError)>,
    /// How the table was read.
    pub summary: Summary,
}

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
    /// The low's and the high's columns, or the one column of single values or readings.
    pub ranges: Vec<String>,
    /// The column that gives the last readings. It is the one of `ranges` if they come from
    /// readings.
    pub last: Option<String>,
    /// The period by which rows were joined.
    pub per: Option<Period>,
    /// The column that tells the series apart.
    pub id: Option<String>,
    /// The rows of the file that were used.
    pub used: usize,
    /// The rows of the file that were skipped for a missing value.
    pub skipped: usize,
    /// What the user should know.
    pub notes: Vec<Note>,
    /// What [`Table::read`](crate::Table::read) needs to read further rows in the same way.
    pub state: ReadState,
}
