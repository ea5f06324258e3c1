//! One value of a report.

use dpnn::{Interval, Time, report::Values};

#[derive(Clone)]
pub(crate) enum Cell {
    /// A value in the data's units. A table rounds the ones of a row alike, so that they compare.
    Number(f64),
    /// A value that a table rounds by itself, such as a score.
    Figure(f64),
    /// A table shows it as a percentage.
    Share(f64),
    Count(usize),
    Time(Time),
    Text(String),
    Missing,
}

impl Cell {
    pub(super) fn of(column: &Values, row: usize) -> Self {
        match column {
            Values::Text(texts) => Self::Text(texts[row].clone()),
            Values::Time(times) => Self::Time(times[row]),
            Values::Count(counts) => Self::Count(counts[row]),
            Values::Value(values) => Self::Number(values[row]),
            Values::Share(shares) => Self::Share(shares[row]),
            Values::Figure(figures) => Self::Figure(figures[row]),
        }
    }

    /// The cell with all its digits. It is empty if there is no value.
    pub(super) fn exact(&self) -> String {
        match *self {
            Self::Number(value) | Self::Figure(value) | Self::Share(value) => match value.abs() {
                0.0 | 1e-6..1e16 => value.to_string(),
                size if size.is_finite() => format!("{value:e}"),
                _ => String::new(),
            },
            Self::Count(count) => count.to_string(),
            Self::Time(time) => time.to_string(),
            Self::Text(ref text) => text.clone(),
            Self::Missing => String::new(),
        }
    }
}

/// The cells of a range's low and high.
pub(crate) fn bounds(range: Interval) -> [Cell; 2] {
    [Cell::Number(range.lower()), Cell::Number(range.upper())]
}
