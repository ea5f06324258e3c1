//! The cells of one column.

use std::{borrow::Cow, fmt};

use dpnn_series::Time;

use crate::cells::cell;

/// A thread gets at least this many cells to parse.
pub(crate) const PARALLEL_ROWS: usize = 1 << 14;

/// A column in memory, for [`Table::from_columns`](crate::Table::from_columns).
#[derive(Clone)]
pub struct Column(pub(crate) Data);

#[derive(Clone)]
pub(crate) enum Data {
    Text(Cells),
    Numbers(Vec<f64>),
    Times(Vec<Option<Time>>),
}

impl Column {
    /// Numbers, with NaN where one is missing. Give booleans as 1 and 0.
    pub fn numbers(values: Vec<f64>) -> Self {
        Self(Data::Numbers(values))
    }

    /// Text, which is read as the cells of a file are. It is empty where a value is missing.
    pub fn text(cells: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let mut all = Cells::default();
        cells.into_iter().for_each(|text| all.push(cell::trim(text.as_ref())));
        Self(Data::Text(all))
    }

    /// Times as the local clock shows them. If all are midnights, they are plain dates.
    pub fn times(times: Vec<Option<Time>>) -> Self {
        Self(Data::Times(times))
    }

    pub(crate) fn len(&self) -> usize {
        match &self.0 {
            Data::Text(cells) => cells.len(),
            Data::Numbers(values) => values.len(),
            Data::Times(times) => times.len(),
        }
    }

    /// A cell as a file would hold it.
    pub(crate) fn get(&self, row: usize) -> Cow<'_, str> {
        match &self.0 {
            Data::Text(cells) => cells.get(row).into(),
            Data::Numbers(values) if values[row].is_nan() => "".into(),
            Data::Numbers(values) => values[row].to_string().into(),
            Data::Times(times) => times[row].map_or("".into(), |time| {
                let text = time.to_string();
                text.strip_suffix("T00:00:00").map(str::to_owned).unwrap_or(text).into()
            }),
        }
    }

    /// All cells as a file would hold them.
    pub(crate) fn cells(&self) -> Cow<'_, Cells> {
        match &self.0 {
            Data::Text(cells) => Cow::Borrowed(cells),
            _ => Cow::Owned((0..self.len()).map(|row| self.get(row)).collect()),
        }
    }

    /// Whether a cell is empty, or holds one of the usual words for that.
    pub(crate) fn is_blank(&self, row: usize) -> bool {
        cell::is_missing(&self.get(row))
    }
}

impl fmt::Debug for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Column").field("rows", &self.len()).finish_non_exhaustive()
    }
}

/// The trimmed cells of a column of text, end to end.
#[derive(Clone, Default)]
pub(crate) struct Cells {
    text: String,
    ends: Vec<usize>,
}

impl Cells {
    pub(crate) fn push(&mut self, text: &str) {
        self.text.push_str(text);
        self.ends.push(self.text.len());
    }

    pub(crate) fn truncate(&mut self, rows: usize) {
        self.ends.truncate(rows);
        self.text.truncate(self.ends.last().copied().unwrap_or(0));
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn get(&self, row: usize) -> &str {
        &self.text[row.checked_sub(1).map_or(0, |above| self.ends[above])..self.ends[row]]
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|row| self.get(row))
    }

    /// A few dozen cells that are not missing, from all over the column.
    pub(crate) fn probe(&self) -> Vec<&str> {
        let spread = (0..self.len()).step_by(self.len() / 64 + 1).map(|row| self.get(row));
        spread.filter(|text| !cell::is_missing(text)).collect()
    }
}

impl<S: AsRef<str>> FromIterator<S> for Cells {
    fn from_iter<I: IntoIterator<Item = S>>(texts: I) -> Self {
        let mut cells = Self::default();
        texts.into_iter().for_each(|text| cells.push(text.as_ref()));
        cells
    }
}

impl From<Cells> for Column {
    fn from(cells: Cells) -> Self {
        Self(Data::Text(cells))
    }
}
