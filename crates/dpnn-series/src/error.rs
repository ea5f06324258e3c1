//! What can be wrong with a series or a time.

use interval_core::Interval;

use crate::time::Time;

/// Why a series, a time or a calendar cannot be built. Rows count from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its fields are")]
pub enum SeriesError {
    /// Times and ranges differ in number.
    #[error("there are {times} times for {ranges} ranges")]
    Lengths { times: usize, ranges: usize },
    /// A range is empty or unbounded.
    #[error("row {row}: the range {range} is not finite")]
    Unbounded { row: usize, range: Interval },
    /// A time is not later than the one before it.
    #[error("row {row}: {time} does not come after {previous}")]
    NotRising { row: usize, time: Time, previous: Time },
    /// Some times are row numbers and some are dates.
    #[error("row {row}: {time} follows {previous}, but times must be all numbers or all dates")]
    MixedTimes { row: usize, time: Time, previous: Time },
    /// The last readings differ in number from the rows.
    #[error("there are {values} last readings for {rows} rows")]
    LastLength { values: usize, rows: usize },
    /// A last reading is NaN or an infinity.
    #[error("row {row}: the last reading is {value}, but must be finite")]
    LastValue { row: usize, value: f64 },
    /// A covariate has the wrong number of values.
    #[error("covariate {name:?} has {values} values for {rows} rows")]
    CovariateLength { name: String, values: usize, rows: usize },
    /// A covariate holds NaN or an infinity.
    #[error("row {row}: covariate {name:?} is {value}, but must be finite")]
    CovariateValue { name: String, row: usize, value: f64 },
    /// Two covariates have one name.
    #[error("covariate {name:?} is given twice")]
    CovariateTwice { name: String },
    /// New rows lack something that the series has.
    #[error("the series has {what}, but the new rows do not")]
    Lacking { what: String },
    /// A row has another number of covariates than its series.
    #[error("the row has {values} {kind} covariates, but the series has {covariates}")]
    RowCovariates { kind: &'static str, values: usize, covariates: usize },
    /// Text is not a time.
    #[error("{text:?} is neither a whole number nor an ISO 8601 date such as 2024-03-01T09:30:00")]
    NotATime { text: String },
    /// A time is outside the supported span.
    #[error("dates must lie in the years 0 to 9999, and row numbers within ±10^15")]
    OutOfRange,
    /// A calendar of dates was given a row number, or the other way round.
    #[error("{time} does not belong to a calendar that is {calendar}")]
    OtherCalendar { time: Time, calendar: String },
    /// A stored calendar breaks one of its rules.
    #[error("the stored calendar is not valid")]
    StoredCalendar,
}
