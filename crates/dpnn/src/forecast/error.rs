//! What can go wrong with a forecast.

use inn_model::SettingError;

use crate::Time;

/// Why a forecaster cannot be fitted, updated, run or tested.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its fields are")]
pub enum ForecastError {
    /// A setting breaks its rule.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// The series is too short for the method, or for the backtest.
    #[error("the series has {rows} rows, but {purpose} needs at least {needed}")]
    TooFewRows { rows: usize, needed: usize, purpose: String },
    /// The backtest would take too much memory.
    #[error(
        "{count} {what} over {horizon} steps are too many: their product may be at most {limit}"
    )]
    TooLarge { what: &'static str, count: usize, horizon: usize, limit: usize },
    /// One of the paper's methods was given something that only the default method reads.
    #[error("the paper's methods take no {what}; use the default method")]
    NotInPaper { what: &'static str },
    /// A row is not newer than the model.
    #[error("the row of {time} does not come after {last}, the last one that the model has seen")]
    NotNewer { time: Time, last: Time },
    /// Dates were given to a model of numbered rows, or the other way round.
    #[error("the model's rows end at {last}, but these have times like {time}")]
    OtherTimes { time: Time, last: Time },
    /// The covariates are not those of the fit.
    #[error("the model has the {kind} covariates {wanted:?}, but the series has {found:?}")]
    OtherCovariates { kind: &'static str, wanted: Vec<String>, found: Vec<String> },
    /// A row's range is not finite, or its covariates are not one finite number each.
    #[error(
        "the row of {time} needs a finite range, {past} finite past covariates and {known} finite known ones"
    )]
    BadRow { time: Time, past: usize, known: usize },
    /// The rows of an update are plainly not of this series.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// Values were given for a known covariate that the model does not have.
    #[error("the model has no known covariate {name:?}; it has {known:?}")]
    NoCovariate { name: String, known: Vec<String> },
    /// A date to forecast lies too far after the last row.
    #[error("{time} is more than {limit} steps after the last row, {last}")]
    DateTooFar { time: Time, last: Time, limit: usize },
    /// A model of format 1 was asked for more than it was fitted for.
    #[error(
        "this model was saved by release 0.1, and forecasts up to {horizon} steps at level {level} only; update it once with its whole history, or fit it again"
    )]
    Format1 { horizon: usize, level: f64 },
    /// A table has ids and the model is of one series, or the other way round.
    #[error("the model holds {}", if *.many { "many series, but no column of ids is named" } else { "one series, but a column of ids is named" })]
    OtherIds { many: bool },
    /// The calendar dates no forecast of a backtest like one of its rows.
    #[error("none of the rows to test on falls on a date that was forecast")]
    NoTrials,
    /// The caller stopped the work before it reached this series.
    #[error("cancelled")]
    Cancelled,
    /// A known covariate ends before the last step ahead.
    #[error(
        "the known covariate {name:?} has values for {values} steps after {last}, but the forecast needs {steps}"
    )]
    UnknownFuture { name: String, values: usize, last: Time, steps: usize },
    /// The model's numbers have left the range of `f64`.
    #[error("the forecast for step {step} is not a number; fit the model again")]
    NotANumber { step: usize },
    /// A network could not be built or run.
    #[error(transparent)]
    Network(#[from] inn_model::Error),
}

/// Why an update was refused. [`Guard::Off`](crate::Guard::Off) takes the rows all the same.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its fields are")]
pub enum Refusal {
    /// Most rows that the model already has come with other values.
    #[error(
        "{differing} of the {shared} rows that the model already has are different here, so this looks like another series or another unit"
    )]
    Disagrees { differing: usize, shared: usize },
    /// Undated rows were numbered from 1, and are not the model's first rows.
    #[error(
        "these rows are numbered from 1, but are not the model's first rows; rows without dates must be the whole history"
    )]
    Renumbered,
    /// The new rows are closer together than the model's, or further apart.
    #[error("the model's rows are {held}, but the new ones are {found}")]
    Spacing { held: String, found: String },
    /// A new row lies far outside the series.
    #[error("{time} is so far from the nearest row, {nearest}, that it looks like a wrong date")]
    FarOff { time: Time, nearest: Time },
}

impl ForecastError {
    pub(crate) fn setting(
        kept: bool,
        name: &'static str,
        rule: &'static str,
        value: f64,
    ) -> Result<(), Self> {
        Ok(SettingError::unless(kept, name, rule, value)?)
    }

    pub(super) fn size(
        what: &'static str,
        count: usize,
        horizon: usize,
        limit: usize,
    ) -> Result<(), Self> {
        if count.saturating_mul(horizon) <= limit {
            Ok(())
        } else {
            Err(Self::TooLarge { what, count, horizon, limit })
        }
    }
}
