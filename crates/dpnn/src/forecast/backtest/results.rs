//! What a backtest finds.

use serde::{Deserialize, Serialize};

use super::baseline::Baseline;
use super::scores::Scores;
use super::trial::Trial;
use crate::forecast::note::Note;

/// The forecasts of a backtest at one level and their scores, beside those of simple forecasts.
///
/// The naive forecast is [`Baseline::LastValue`]. A baseline's enclosure is its expected range,
/// widened by the quantiles of its last 365 errors at that step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Backtest {
    /// Every forecast whose date has a row, by origin and then by step.
    pub trials: Vec<Trial>,
    /// The number of origins that forecasts were made from.
    pub origins: usize,
    /// The level of the enclosures, which also sets the price of a miss.
    pub level: f64,
    /// The scores of each step ahead.
    pub steps: Vec<Scores>,
    /// The scores over all steps.
    pub overall: Scores,
    /// The naive forecast's scores of each step ahead.
    pub naive_steps: Vec<Scores>,
    /// The naive forecast's scores over all steps.
    pub naive: Scores,
    /// The baseline whose expected ranges had the least error on these trials.
    pub baseline: Baseline,
    /// Its scores of each step ahead.
    pub baseline_steps: Vec<Scores>,
    /// Its scores over all steps.
    pub baseline_overall: Scores,
}

/// The backtest of a [`Query`](crate::Query).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// One for each level, rising, and at least one. Their trials differ only in their enclosures.
    pub backtests: Vec<Backtest>,
    /// For each trial, the chance that was given to the high passing the query's `above`.
    pub chances_above: Option<Vec<f64>>,
    /// For each trial, the chance that was given to the low falling under the query's `below`.
    pub chances_below: Option<Vec<f64>>,
    /// Whether step k stands for steps 1 to k together.
    pub whole: bool,
    /// Whether the series is one of single values: each low is its own high.
    pub single: bool,
    /// What the user should know of the last forecast.
    pub notes: Vec<Note>,
}
