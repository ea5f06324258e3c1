//! Walking a model through rows that it has not seen, and scoring its forecasts beside simple ones.

mod baseline;
mod results;
mod run;
mod scores;
mod trial;
mod walk;

pub use baseline::Baseline;
pub use results::{Backtest, Evaluation};
pub use scores::Scores;
pub use trial::Trial;
