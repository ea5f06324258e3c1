//! When a row was observed.

use std::{cmp::Ordering, fmt, hash};

use jiff::{
    SignedDuration,
    civil::{self, Date, DateTime},
};

use crate::parts::Kind;

pub(crate) const SECOND: i64 = 1000;
pub(crate) const MINUTE: i64 = 60 * SECOND;
pub(crate) const HOUR: i64 = 60 * MINUTE;
pub(crate) const DAY: i64 = 24 * HOUR;
pub(crate) const WEEK: i64 = 7 * DAY;

/// No time has more ticks than this, so sums of a few of them cannot overflow.
pub(crate) const MAX_TICKS: i64 = 1_000_000_000_000_000;

/// Tick 0. It is a Monday, so weeks start at multiples of [`WEEK`].
const EPOCH: Date = civil::date(2001, 1, 1);
/// The ticks at the start of 1970.
pub(crate) const UNIX_EPOCH: i64 = -11_323 * DAY;

/// A row number, a date, or a date with a time of day (to the millisecond, with no zone).
///
/// A date equals its own midnight, and numbers sort before dates. Times are as the local clock
/// shows them; [`repeated`](Self::repeated) tells apart the two passes of the hour in which it goes
/// back. With serde a time is its ISO 8601 text.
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
#[derive(Clone, Copy)]
pub struct Time {
    pub(crate) kind: Kind,
    /// The number itself, or milliseconds since [`EPOCH`].
    pub(crate) ticks: i64,
}

impl Time {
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

    /// The milliseconds since 1970 began on the same clock, unless this is a row number.
    pub fn to_unix_millis(self) -> Option<i64> {
        (!self.is_number()).then_some(self.ticks - UNIX_EPOCH)
    }

    /// This time of day as the clock shows it for the second time, having gone back by an hour.
    ///
    /// It prints alike, and sorts after the whole first pass of its hour. A row number stays as it
    /// is.
    ///
    /// ```
    /// use dpnn_series::Time;
    ///
    /// let again = "2024-10-27T02:15".parse::<Time>()?.repeated();
    /// assert!("2024-10-27T02:45".parse::<Time>()? < again);
    /// assert!(again < "2024-10-27T03:00".parse()?);
    /// # Ok::<(), dpnn_series::SeriesError>(())
    /// ```
    #[must_use]
    pub fn repeated(self) -> Self {
        if self.is_number() { self } else { Self { kind: Kind::Repeated, ..self } }
    }

    /// Whether this is in the second pass of an hour: see [`repeated`](Self::repeated).
    pub fn is_repeated(self) -> bool {
        self.kind == Kind::Repeated
    }

    /// Its kind and its ticks, from which [`from_parts`](Self::from_parts) rebuilds it.
    pub fn to_parts(self) -> (Kind, i64) {
        (self.kind, self.ticks)
    }

    /// The last tick of its hour.
    pub(crate) fn end_of_hour(self) -> i64 {
        self.ticks - self.ticks.rem_euclid(HOUR) + HOUR - 1
    }

    fn key(self) -> (bool, i64, Option<i64>) {
        match self.kind {
            Kind::Repeated => (true, self.end_of_hour(), Some(self.ticks)),
            kind => (kind != Kind::Number, self.ticks, None),
        }
    }
}

/// The ticks at which `date` begins.
pub(crate) fn midnight(date: Date) -> i64 {
    date.duration_since(EPOCH).as_secs() * SECOND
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
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Time {}

impl PartialOrd for Time {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Time {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.kind == other.kind {
            self.ticks.cmp(&other.ticks)
        } else {
            self.key().cmp(&other.key())
        }
    }
}

impl hash::Hash for Time {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}
