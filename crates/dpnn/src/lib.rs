#![doc = include_str!("../README.md")]

mod error;
pub mod file;
mod forecast;
mod hint;
#[cfg(feature = "plot")]
pub mod plot;
mod prediction;
pub mod regression;
pub mod report;
pub mod two_stage;

pub use dpnn_series::{Calendar, Covariate, Row, Series, SeriesError, Time};
#[cfg(feature = "csv")]
#[doc(inline)]
pub use dpnn_table as table;
pub use error::Error;
pub use file::ModelFile;
#[cfg(feature = "pretrain")]
pub use forecast::auto::pretrain;
pub use forecast::{
    Answer, Backtest, Band, Baseline, Evaluation, Forecast, ForecastError, Forecaster, Guard,
    MAX_HORIZON, Method, Model, Note, Panel, PerSeries, Query, Refusal, Scores, Seasons, Trial,
    Update, seasons,
};
pub use interval_core::Interval;
pub use prediction::Prediction;
pub use regression::{Regression, Regressor};
pub use {inn_model, inn_train_bp, inn_train_global, interval_core, jiff, nalgebra};
