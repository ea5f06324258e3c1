//! Which columns make a series, and how.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::settings::{
    conventions::{DateOrder, ParseSettingError},
    period::Period,
};

/// Which columns make a series, each by its name or its number from 1. By default all are found
/// from the header.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selection {
    /// Where the dates are.
    pub dates: Dates,
    /// How to read a date such as 01/02/03. Default: as the whole column shows.
    pub date_order: Option<DateOrder>,
    /// Where the ranges are.
    pub ranges: Ranges,
    /// Covariates that are observed with each row.
    pub past: Vec<String>,
    /// Covariates that are also known ahead, in trailing rows that have no low and high.
    pub known: Vec<String>,
    /// Joins the rows of each period into one: their least low, greatest high and last reading,
    /// and the means of their covariates. A period is left out if it is unfinished, or has under
    /// half the usual rows.
    pub per: Option<Period>,
    /// Where each row's last reading is.
    pub last: Last,
    /// What it means that a date has no row.
    pub absent: Absent,
}

/// Where the dates of a series are.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dates {
    /// Wherever they are found. If there are none, the rows are numbered from 1.
    #[default]
    Found,
    /// In this column. Several, separated by commas, are a date and its time of day, or year,
    /// month, day, hour and minute.
    Column(String),
    /// Nowhere: the rows are numbered from 1.
    Numbered,
}

/// Where the ranges of a series are.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ranges {
    /// In two columns. One that is not given is found by its name. If neither is given and the
    /// table has only one column of numbers, it is a series of single values.
    Bounds {
        /// The column of the lows.
        low: Option<String>,
        /// The column of the highs.
        high: Option<String>,
    },
    /// They are the least and the greatest reading of each period.
    Readings {
        /// The column of the readings.
        value: String,
        /// The period. An unfinished last one is left out; covariates are averaged over each.
        per: Period,
    },
}

impl Default for Ranges {
    fn default() -> Self {
        Self::Bounds { low: None, high: None }
    }
}

impl Ranges {
    /// Single values in one column: each low is its own high.
    pub fn single(column: impl Into<String>) -> Self {
        let column = Some(column.into());
        Self::Bounds { low: column.clone(), high: column }
    }
}

/// Where the last reading of each period is, such as a day's closing price.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Last {
    /// In a column called `close` or `last`, if there is one. Single readings that are joined by
    /// period supply their own.
    #[default]
    Found,
    /// In this column.
    Column(String),
    /// Nowhere.
    None,
}

/// What it means that a date has no row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Absent {
    /// Nothing is known of it.
    #[default]
    Unknown,
    /// Its value is 0. That holds in each series from its first row to the table's last date.
    Zero,
}

impl FromStr for Absent {
    type Err = ParseSettingError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match &*text.to_lowercase() {
            "unknown" => Ok(Self::Unknown),
            "zero" => Ok(Self::Zero),
            _ => Err(ParseSettingError("an absent row is `zero` or `unknown`")),
        }
    }
}

impl Selection {
    /// This selection, with what it leaves at its default taken from `earlier`.
    pub(crate) fn or(&self, earlier: &Self) -> Self {
        fn pick<T: Clone + Default + PartialEq>(given: &T, earlier: &T) -> T {
            if *given == T::default() { earlier } else { given }.clone()
        }
        let has_bounds = self.bounds() != [None, None];
        let [low, high] =
            if has_bounds { self } else { earlier }.bounds().map(|name| name.map(str::to_owned));
        Self {
            dates: pick(&self.dates, &earlier.dates),
            date_order: self.date_order.or(earlier.date_order),
            ranges: Ranges::Bounds { low, high },
            past: pick(&self.past, &earlier.past),
            known: pick(&self.known, &earlier.known),
            per: self.period().or(earlier.period()),
            last: pick(&self.last, &earlier.last),
            absent: pick(&self.absent, &earlier.absent),
        }
    }

    pub(crate) fn period(&self) -> Option<Period> {
        match self.ranges {
            Ranges::Readings { per, .. } => self.per.or(Some(per)),
            Ranges::Bounds { .. } => self.per,
        }
    }

    /// The columns that are given for the low and the high.
    pub(crate) fn bounds(&self) -> [Option<&str>; 2] {
        match &self.ranges {
            Ranges::Bounds { low, high } => [low.as_deref(), high.as_deref()],
            Ranges::Readings { value, .. } => [Some(value); 2],
        }
    }
}
