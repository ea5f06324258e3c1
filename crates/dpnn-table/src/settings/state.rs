//! What one reading hands on to the next.
//!
//! Model files store these types, so their fields, their variants and the order of both are part
//! of that format.

use std::{collections::BTreeMap, ops::Range};

use dpnn_series::{Calendar, Time};
use serde::{Deserialize, Serialize};

use crate::settings::{
    conventions::{DateOrder, Decimal},
    selection::Selection,
    stored,
};

/// How a table was read, so that a file of further rows is read as it would be within the whole.
///
/// It holds the columns, the order of day and month, each column's decimal mark, unit and codes
/// for a missing value, and of each series the newest time, its offset from UTC and the readings
/// of its newest period. Reading returns one in its summary, and takes an earlier one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ReadState {
    pub(crate) sheet: Option<String>,
    /// `None` unless the table came from a text file.
    pub(crate) separator: Option<u8>,
    /// The names of all columns, for a file that has no header.
    pub(crate) names: Vec<String>,
    pub(crate) has_dates_across: bool,
    pub(crate) id: Option<String>,
    /// All that the caller has said so far.
    #[serde(with = "stored")]
    pub(crate) given: Selection,
    pub(crate) missing: Option<Vec<String>>,
    pub(crate) skips_bad_rows: bool,
    /// The columns that were used.
    pub(crate) dates: Vec<(String, Part)>,
    pub(crate) ranges: Vec<String>,
    pub(crate) last: Option<String>,
    pub(crate) date_style: DateStyle,
    pub(crate) numbers: BTreeMap<String, NumberStyle>,
    /// The slots at which an absent row means zero.
    #[serde(with = "stored")]
    pub(crate) slots: Option<Calendar>,
    pub(crate) series: BTreeMap<String, Tail>,
}

impl ReadState {
    /// The column that tells the series apart, if there is one.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// Forgets the new rows of the series `id`, as is right if they were refused. It is then as in
    /// `earlier`, or unknown without that.
    pub fn revert(&mut self, id: &str, earlier: Option<&Self>) {
        match earlier.and_then(|earlier| earlier.series.get(id)) {
            Some(tail) => self.series.insert(id.to_owned(), tail.clone()),
            None => self.series.remove(id),
        };
    }
}

/// What a column gives to a date.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Part {
    /// A whole date, or its year.
    Start,
    Month,
    Day,
    DayOfYear,
    Quarter,
    Week,
    /// An hour, or a whole time of day.
    Clock,
    Minute,
}

/// How the dates are written, as far as they have shown it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct DateStyle {
    pub(crate) order: Option<DateOrder>,
    pub(crate) numbers: Option<DateNumbers>,
    /// Whether they have times of day, so that a midnight is no plain date.
    pub(crate) has_clock: bool,
}

/// What plain numbers in the column of dates stand for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum DateNumbers {
    Unix,
    SpreadsheetDays,
    Years,
    /// 2020.09 and 2020.1 are September and October.
    YearAndMonth,
    Counts,
    /// Fractions, which give only the order of the rows.
    Ranks,
}

/// How the numbers of a column are written, as far as they have shown it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct NumberStyle {
    pub(crate) decimal: Option<Decimal>,
    pub(crate) unit: Option<String>,
    /// The numbers that mean a missing value.
    pub(crate) codes: Vec<f64>,
    /// Those that would, had they come more than once.
    pub(crate) suspects: Vec<f64>,
    /// The least and the greatest of the other values.
    pub(crate) span: Option<[f64; 2]>,
}

/// The end of one series.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tail {
    /// The time of the newest row that is not just a date ahead.
    #[serde(with = "stored")]
    pub(crate) newest: Option<Time>,
    pub(crate) clock: Clock,
    /// The readings of the newest period, or the newest row if absent ones mean zero.
    pub(crate) rows: Rows,
    /// The starts of the periods before that one, each with its number of readings.
    #[serde(with = "stored")]
    pub(crate) counts: Vec<(Time, usize)>,
    /// The calendar of the readings, and how many it was found from.
    #[serde(with = "stored")]
    pub(crate) calendar: Option<(Calendar, usize)>,
}

/// The state of a series' local clock. Offsets are minutes ahead of UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Clock {
    /// That of the newest row.
    pub(crate) offset: Option<i16>,
    /// The latest hour that came twice, counted from 1970, and the offset of its first pass.
    pub(crate) went_back: Option<(i64, i16)>,
}

/// Rows in order of time. The values of each are its low, its high, its last reading, and then its
/// past and known covariates.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rows {
    #[serde(with = "stored")]
    pub(crate) times: Vec<Time>,
    pub(crate) values: Vec<f64>,
}

impl Rows {
    /// Where the covariates begin among a row's values.
    pub(crate) const COVARIATES: usize = 3;

    pub(crate) fn push(&mut self, time: Time, values: impl IntoIterator<Item = f64>) {
        self.times.push(time);
        self.values.extend(values);
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = (Time, &[f64])> {
        self.range(0..self.times.len())
    }

    /// The rows with these indices.
    pub(crate) fn range(
        &self,
        rows: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = (Time, &[f64])> + ExactSizeIterator {
        let width = self.values.len() / self.times.len().max(1);
        rows.map(move |row| (self.times[row], &self.values[row * width..][..width]))
    }

    /// Whether these are sound rows of `width` values, which stored ones need not be.
    pub(crate) fn fit(&self, width: usize) -> bool {
        self.values.len() == width * self.times.len()
            && self.times.is_sorted()
            && self.values.iter().all(|value| value.is_finite())
            && self.iter().all(|(_, values)| values[0] <= values[1])
    }
}

impl<'a> FromIterator<(Time, &'a [f64])> for Rows {
    fn from_iter<I: IntoIterator<Item = (Time, &'a [f64])>>(rows: I) -> Self {
        let mut all = Self::default();
        rows.into_iter().for_each(|(time, values)| all.push(time, values.iter().copied()));
        all
    }
}
