//! The plain parts of a [`Time`](crate::Time) and a [`Calendar`](crate::Calendar), for those who
//! store them in a format of their own.
//!
//! A tick is a row number itself, or else a millisecond since the start of Monday 1 January 2001.
//!
//! ```
//! use dpnn_series::{Calendar, Time, parts::{Grid, Kind}};
//!
//! assert_eq!("2001-01-02".parse::<Time>()?.to_parts(), (Kind::Date, 86_400_000));
//! let tens = Calendar::from_parts(Kind::Number, Grid::Even { step: 10, phase: 5 })?;
//! assert_eq!(tens.next(Time::number(15)?)?, Time::number(25)?);
//! assert!(Calendar::from_parts(Kind::Number, Grid::Even { step: 0, phase: 0 }).is_err());
//! # Ok::<(), dpnn_series::SeriesError>(())
//! ```

use serde::{Deserialize, Serialize};

/// What a time is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Kind {
    /// A row number.
    Number,
    /// A date.
    Date,
    /// A date with a time of day.
    DateTime,
    /// A date with a time of day that the clock shows for the second time, having gone back.
    Repeated,
}

/// Where the slots of a calendar lie.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each variant says what its fields are")]
pub enum Grid {
    /// Slot `i` is at `phase + i * step` ticks.
    Even { step: i64, phase: i64 },
    /// Those even steps that are `open`, which has an entry for each step of a week from Monday.
    Weekly { step: i64, phase: i64, open: Vec<bool> },
    /// Slot `i` is in month `phase + i * step`, counted from January of the year 0, and `clock`
    /// ticks into its `day`.
    Months { step: i64, phase: i64, day: Day, clock: i64 },
    /// The slots are `clock` ticks into two `days` of each month. 31 stands for the last day.
    TwiceAMonth { days: [i8; 2], clock: i64 },
}

/// The day of the month on which rows fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Day {
    /// This day, or the last of a shorter month.
    Fixed(i8),
    /// The first from Monday to Friday.
    FirstWorking,
    /// The last from Monday to Friday.
    LastWorking,
}
