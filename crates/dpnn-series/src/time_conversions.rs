//! Making a [`Time`] from numbers, dates and text, within the supported span.

use std::{ops::RangeInclusive, str::FromStr};

use jiff::civil::{Date, DateTime};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{
    error::SeriesError,
    parts::Kind,
    time::{DAY, HOUR, MAX_TICKS, MINUTE, SECOND, Time, UNIX_EPOCH, midnight},
};

/// The years 0 to 9999, which ISO 8601 writes with four digits.
const DATED: RangeInclusive<i64> = -730_851 * DAY..=2_921_574 * DAY - 1;

/// Follows a repeated time in its stored text. It has the form of RFC 9557's experimental tags.
const REPEATED: &str = "[_fold=1]";

impl Time {
    /// A row number.
    ///
    /// # Errors
    /// If it lies beyond ±10¹⁵.
    pub fn number(number: i64) -> Result<Self, SeriesError> {
        Self::from_parts(Kind::Number, number)
    }

    /// A date.
    ///
    /// # Errors
    /// If its year is negative.
    pub fn date(date: Date) -> Result<Self, SeriesError> {
        Self::from_parts(Kind::Date, midnight(date))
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
        Self::from_parts(Kind::DateTime, midnight(moment.date()) + clock)
    }

    /// The date and time of day that lie `millis` milliseconds after the start of 1970.
    ///
    /// # Errors
    /// If that is outside the years 0 to 9999.
    pub fn from_unix_millis(millis: i64) -> Result<Self, SeriesError> {
        Self::from_parts(Kind::DateTime, millis.saturating_add(UNIX_EPOCH))
    }

    /// The time with these [parts](crate::parts).
    ///
    /// # Errors
    /// If it is outside the supported span, or is a date whose ticks are no midnight.
    pub fn from_parts(kind: Kind, ticks: i64) -> Result<Self, SeriesError> {
        let valid = match kind {
            Kind::Number => (-MAX_TICKS..=MAX_TICKS).contains(&ticks),
            Kind::Date => DATED.contains(&ticks) && ticks % DAY == 0,
            Kind::DateTime | Kind::Repeated => DATED.contains(&ticks),
        };
        if valid { Ok(Self { kind, ticks }) } else { Err(SeriesError::OutOfRange) }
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

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tag = if self.is_repeated() { REPEATED } else { "" };
        serializer.collect_str(&format_args!("{self}{tag}"))
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let time = match text.strip_suffix(REPEATED) {
            Some(first) => first.parse().map(Self::repeated),
            None => text.parse(),
        };
        time.map_err(de::Error::custom)
    }
}
