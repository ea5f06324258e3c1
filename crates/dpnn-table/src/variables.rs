//! A table as plain columns, with its rows in the file's order.

use crate::{
    body::Body,
    cells::cell::{self, Kind},
    columns::pairs,
    error::TableError,
    note::{Log, Note},
    table::Table,
    values::column::{NumberReader, Purpose},
};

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

/// What the first few hundred cells of a column mostly hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Numbers.
    Numbers,
    /// `true` and `false`, or `yes` and `no`.
    Booleans,
    /// Any other text.
    Text,
    /// Dates, or times of day.
    Times,
    /// Nothing.
    Empty,
}

/// Two columns that are named as a low and its high.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    /// What the names share, as the low spells it: `humid` of `humid_min` and `humid_max`. It is
    /// empty for a plain `low` and `high`.
    pub name: String,
    /// The index of the low's column.
    pub low: usize,
    /// The index of the high's column.
    pub high: usize,
}

impl Table {
    /// What each column holds.
    pub fn contents(&self) -> Vec<Content> {
        let layout = &self.layout;
        let content = |(column, kind): (usize, &Kind)| match kind {
            Kind::Number => Content::Numbers,
            Kind::Text if layout.sample(column).all(|text| cell::boolean(text).is_some()) => {
                Content::Booleans
            }
            Kind::Text => Content::Text,
            Kind::Date | Kind::Clock => Content::Times,
            Kind::Missing => Content::Empty,
        };
        layout.kinds.iter().enumerate().map(content).collect()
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

    /// The columns of numbers whose names make a low and a high, by the rule that finds those of
    /// a series. No column is in two pairs.
    pub fn pairs(&self) -> Vec<Pair> {
        let layout = &self.layout;
        let may_hold_numbers =
            |&column: &usize| matches!(layout.kinds[column], Kind::Number | Kind::Missing);
        let free: Vec<usize> = (0..layout.names.len()).filter(may_hold_numbers).collect();
        let mut is_paired = vec![false; layout.names.len()];
        let pair = |[low, high]: [usize; 2]| {
            (!is_paired[low] && !is_paired[high]).then(|| {
                (is_paired[low], is_paired[high]) = (true, true);
                Pair { name: pairs::stem(&layout.names[low], &layout.names[high]), low, high }
            })
        };
        pairs::all(layout, &free).into_iter().filter_map(pair).collect()
    }

    /// The numbers in the columns with these indices. Yes and no count as 1 and 0.
    ///
    /// # Errors
    /// If there is no such column, a cell holds text or an infinity, a row has too many cells, or
    /// the decimal mark cannot be told. If bad rows are skipped, such a cell is missing instead.
    pub fn numbers(&self, columns: &[usize]) -> Result<Numbers, TableError> {
        let mut log = Log::new(self.skips_bad_rows);
        let body = Body::read(self, &self.layout, columns, &mut log)?;
        let reader = NumberReader::new(&body, None);
        let mut read = |&column: &usize| {
            let (mut values, _) = reader.read(column, Purpose::Variable, &mut log)?;
            for (row, value) in values.iter_mut().enumerate().filter(|(_, v)| v.is_infinite()) {
                log.reject(NumberReader::refusal(&body, column, row))?;
                *value = f64::NAN;
            }
            Ok(values)
        };
        let columns = columns.iter().map(&mut read).collect::<Result<_, TableError>>()?;
        Ok(Numbers { lines: body.lines.to_vec(), columns, notes: log.notes })
    }

    /// The text in the columns with these indices, for the same rows as [`numbers`](Self::numbers).
    ///
    /// Runs of white space become one space, accents are composed, and an empty cell is `None`.
    ///
    /// # Errors
    /// If there is no such column, or a row has too many cells.
    pub fn labels(&self, columns: &[usize]) -> Result<Vec<Vec<Option<String>>>, TableError> {
        let body = Body::read(self, &self.layout, columns, &mut Log::new(self.skips_bad_rows))?;
        let label = |text: &str| (!text.is_empty()).then(|| cell::label(text));
        Ok(columns.iter().map(|&c| body.column(c).cells().iter().map(label).collect()).collect())
    }
}
