//! Forecasting: settings, fitted models, panels of them, and backtests.

mod answer;
pub(crate) mod auto;
mod backtest;
mod current;
mod error;
mod frozen;
mod future;
mod guard;
mod history;
mod incoming;
mod model;
mod note;
mod outlook;
mod panel;
mod per_series;
mod query;
mod seasons;
mod settings;
#[cfg(feature = "csv")]
mod table;
#[cfg(test)]
mod tests;
mod update;

pub use answer::{Answer, Band, Forecast};
pub use backtest::{Backtest, Baseline, Evaluation, Scores, Trial};
pub(crate) use current::{Current, Engine};
pub use error::{ForecastError, Refusal};
pub(crate) use frozen::Frozen;
pub(crate) use future::Future;
pub use guard::Guard;
pub(crate) use history::History;
pub(crate) use incoming::Incoming;
pub use model::Model;
pub(crate) use model::State;
pub use note::Note;
pub(crate) use outlook::Target;
pub use panel::Panel;
pub use per_series::PerSeries;
pub use query::Query;
pub use seasons::{Seasons, seasons};
pub use settings::{Forecaster, MAX_HORIZON, Method};
pub use update::Update;
