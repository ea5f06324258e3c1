//! One forecast of a backtest.

use interval_core::Interval;
use serde::{Deserialize, Serialize};

use crate::forecast::answer::Forecast;

/// One forecast of a backtest, and what came.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// The number of rows that were known.
    pub origin: usize,
    /// What the model said then.
    pub forecast: Forecast,
    /// The range of the row of the forecast's date. For a whole period, the hull of the rows up to it.
    pub actual: Interval,
}
