//! The module's error.

/// Why a two-stage fit or its forecast failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TwoStageError {
    /// A setting is outside its range.
    #[error(transparent)]
    Setting(#[from] inn_model::SettingError),
    /// No stage 2 has this name.
    #[error("no method is called {0:?}; choose bp, bisection, extension, exact or minimax")]
    UnknownMethod(String),
    /// The series is too short for its lags.
    #[error("{lags} lags need at least {needed} rows, but the series has {rows}")]
    TooFewRows {
        /// The series' length.
        rows: usize,
        /// The lags asked for.
        lags: usize,
        /// The least length for these lags.
        needed: usize,
    },
    /// The lag windows would take too much memory.
    #[error("{rows} rows times {lags} lags is above the limit of {limit}; use fewer of either")]
    TooLarge {
        /// The series' length.
        rows: usize,
        /// The lags asked for.
        lags: usize,
        /// The most that their product may be.
        limit: usize,
    },
    /// A range is empty or has an infinite bound.
    #[error("row {row}: a range must be finite, but is {range}")]
    Unbounded {
        /// The row, counted from 1.
        row: usize,
        /// The range.
        range: interval_core::Interval,
    },
    /// The weights cannot be expressed in the data's own units.
    #[error("the data's units are so extreme that a weight overflows; rescale the data")]
    Units,
    /// Feeding forecasts back in made them overflow.
    #[error("the forecast overflows at step {step}; use a shorter horizon or a bounded activation")]
    Diverged {
        /// The first step that is not finite, counted from 1.
        step: usize,
    },
    /// A network or a data set could not be built, or they do not fit each other.
    #[error(transparent)]
    Model(#[from] inn_model::Error),
    /// Stage 1 failed.
    #[error(transparent)]
    Stage1(#[from] inn_train_bp::Error),
    /// Stage 2 failed.
    #[error(transparent)]
    Stage2(#[from] inn_train_global::Error),
}
