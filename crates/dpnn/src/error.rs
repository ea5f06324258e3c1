//! The crate's error.

/// Anything that can go wrong in this crate. Each module's own error converts into it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A series breaks one of its rules.
    #[error(transparent)]
    Series(#[from] crate::SeriesError),
    /// A forecaster cannot be fitted, updated, run or tested.
    #[error(transparent)]
    Forecast(#[from] crate::ForecastError),
    /// A two-stage fit or its forecast failed.
    #[error(transparent)]
    TwoStage(#[from] crate::two_stage::TwoStageError),
    /// A regression failed.
    #[error(transparent)]
    Regression(#[from] crate::regression::RegressionError),
    /// A model file cannot be read or written.
    #[error(transparent)]
    File(#[from] crate::file::FileError),
    /// A table cannot be read.
    #[cfg(feature = "csv")]
    #[error(transparent)]
    Table(#[from] crate::table::TableError),
    /// A plot cannot be drawn.
    #[cfg(feature = "plot")]
    #[error(transparent)]
    Plot(#[from] crate::plot::PlotError),
}

impl From<crate::Refusal> for Error {
    fn from(refusal: crate::Refusal) -> Self {
        Self::Forecast(refusal.into())
    }
}
