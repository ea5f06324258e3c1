//! When a row was observed.

use std::{cmp::Ordering, fmt, hash, ops::RangeInclusive, str::FromStr};

use jiff::{
    SignedDuration,
    civil::{self, Date, DateTime},
};
use serde::{Deserialize, Serialize};

use crate::SeriesError;

pub(crate) const SECOND: i64 = 1000;
pub(crate) const MINUTE: i64 = 60 * SECOND;
pub(crate) const HOUR: i64 = 60 * MINUTE;
pub(crate) const DAY: i64 = 24 * HOUR;
pub(crate) const WEEK: i64 = 7 * DAY;

/// No time has more ticks than this, so sums of a few of them cannot overflow.
pub(crate) const MAX_TICKS: i64 = 1_000_000_000_000_000;

/// Tick 0. It is a Monday, so weeks start at multiples of [`WEEK`].
const EPOCH: Date = civil::date(2001, 1, 1);
/// The years 0 to 9999, which ISO 8601 writes with four digits.
const DATED: RangeInclusive<i64> = -730_851 * DAY..=2_921_574 * DAY - 1;

/// A row number, a date, or a date with a time of day (to the millisecond, with no zone).
///
/// A date equals its own midnight, and numbers sort before dates.
///
/// ```
/// use dpnn_series::Time;
///
/// let noon: Time = "2024-03-01 12:00".parse()?;
/// assert_eq!(noon.to_string(), "2024-03-01T12:00:00");
/// assert!("2024-03-01".parse::<Time>()? < noon);
/// assert!("2024-02-30".parse::<Time>().is_err());
/// # Ok::<(), dpnn_series::SeriesError>(())
/// ```
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "(Kind, i64)", try_from = "(Kind, i64)")]
pub struct Time {
    pub(crate) kind: Kind,
    /// The number itself, or milliseconds since [`EPOCH`].
    pub(crate) ticks: i64,
}

/// How a time is written. The order of the variants is part of the model format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Kind {
    Number,
    Date,
    DateTime,
}

impl Time {
    /// A row number.
    ///
    /// # Errors
    /// If it lies beyond ±10¹⁵.
    pub fn number(number: i64) -> Result<Self, SeriesError> {
        Self::try_from((Kind::Number, number))
    }

    /// A date.
    ///
    /// # Errors
    /// If its year is negative.
    pub fn date(date: Date) -> Result<Self, SeriesError> {
        Self::try_from((Kind::Date, midnight(date)))
    }

    /// A date with a time of day. Parts of a millisecond are dropped.
    ///
    /// # Errors
    /// If its year is negative.
    pub fn date_time(moment: DateTime) -> Result<Self, SeriesError> {
        let clock = i64::from(moment.hour()) * HOUR
            + i64::from(moment.minute()) * MINUTE
            + i64::from(moment.second()) * SECOND
            + i64::from(moment.millisecond());
        Self::try_from((Kind::DateTime, midnight(moment.date()) + clock))
    }

    /// Whether this is a row number and not a date.
    pub fn is_number(self) -> bool {
        self.kind == Kind::Number
    }

    /// The row number, unless this is a date.
    pub fn to_number(self) -> Option<i64> {
        self.is_number().then_some(self.ticks)
    }

    /// The date and time of day (midnight for a plain date), unless this is a row number.
    pub fn to_date_time(self) -> Option<DateTime> {
        let clock = SignedDuration::from_millis(self.ticks.rem_euclid(DAY));
        Some(self.to_date()?.to_datetime(civil::Time::midnight().wrapping_add(clock)))
    }

    /// The share of its year that has passed, in [0, 1), unless this is a row number.
    pub fn year_fraction(self) -> Option<f64> {
        let date = self.to_date()?;
        let passed = i64::from(date.day_of_year() - 1) * DAY + self.ticks.rem_euclid(DAY);
        Some(passed as f64 / (i64::from(date.days_in_year()) * DAY) as f64)
    }

    /// The date, unless this is a row number.
    pub fn to_date(self) -> Option<Date> {
        let days = SignedDuration::from_hours(self.ticks.div_euclid(DAY) * 24);
        if self.is_number() { None } else { EPOCH.checked_add(days).ok() }
    }

    fn key(self) -> (bool, i64) {
        (!self.is_number(), self.ticks)
    }
}

/// The ticks at which `date` begins.
pub(crate) fn midnight(date: Date) -> i64 {
    date.duration_since(EPOCH).as_secs() * SECOND
}

impl TryFrom<(Kind, i64)> for Time {
    type Error = SeriesError;

    fn try_from((kind, ticks): (Kind, i64)) -> Result<Self, SeriesError> {
        let valid = match kind {
            Kind::Number => (-MAX_TICKS..=MAX_TICKS).contains(&ticks),
            Kind::Date => DATED.contains(&ticks) && ticks % DAY == 0,
            Kind::DateTime => DATED.contains(&ticks),
        };
        if valid { Ok(Self { kind, ticks }) } else { Err(SeriesError::OutOfRange) }
    }
}

impl From<Time> for (Kind, i64) {
    fn from(time: Time) -> Self {
        (time.kind, time.ticks)
    }
}

impl FromStr for Time {
    type Err = SeriesError;

    /// Reads a whole number as a row number, and anything else as ISO 8601.
    fn from_str(text: &str) -> Result<Self, SeriesError> {
        if let Ok(number) = text.parse() {
            return Self::number(number);
        }
        let moment: DateTime =
            text.parse().map_err(|_| SeriesError::NotATime { text: text.to_owned() })?;
        if text.contains(['T', 't', ' ']) {
            Self::date_time(moment)
        } else {
            Self::date(moment.date())
        }
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_date_time() {
            None => self.ticks.fmt(f),
            Some(moment) if self.kind == Kind::Date => f.pad(&moment.date().to_string()),
            Some(moment) => f.pad(&moment.to_string()),
        }
    }
}

impl fmt::Debug for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl PartialEq for Time {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Time {}

impl PartialOrd for Time {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Time {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl hash::Hash for Time {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}
