//! What can go wrong with a forecast.

use crate::Time;

/// Why a forecaster cannot be fitted, updated, run or tested.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its fields are")]
pub enum ForecastError {
    /// A setting breaks its rule.
    #[error("{name} must be {rule}, but is {value}")]
    Setting { name: &'static str, rule: &'static str, value: f64 },
    /// The series is too short for the method, the level and the horizon.
    #[error("the series has {rows} rows, but {purpose} needs at least {needed}")]
    TooFewRows { rows: usize, needed: usize, purpose: String },
    /// The model or the backtest would take too much memory.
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
    /// A known covariate ends before the last step ahead.
    #[error(
        "the known covariate {name:?} has values for {values} steps after {last}, but the forecast needs {steps}"
    )]
    UnknownFuture { name: String, values: usize, last: Time, steps: usize },
    /// The model's numbers have left the range of `f64`.
    #[error("the forecast for step {step} is not a number; fit the model again")]
    NotANumber { step: usize },
    /// A trainer failed.
    #[error(transparent)]
    Training(#[from] inn_train_bp::Error),
    /// A network could not be built or run.
    #[error(transparent)]
    Network(#[from] inn_model::Error),
}

impl ForecastError {
    pub(super) fn setting(
        kept: bool,
        name: &'static str,
        rule: &'static str,
        value: f64,
    ) -> Result<(), Self> {
        if kept { Ok(()) } else { Err(Self::Setting { name, rule, value }) }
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
