//! What a model says of the rows ahead.

use interval_core::Interval;
use serde::{Deserialize, Serialize};

use super::note::Note;
use crate::Time;

/// The forecast of one row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forecast {
    /// The row's time: a listed date, or the next by the series' calendar.
    pub time: Time,
    /// Rows ahead, from 1.
    pub step: usize,
    /// The best guess at the range itself. With the default method, each bound's median.
    pub expected: Interval,
    /// The interval meant to hold the whole actual range. It always holds `expected`.
    pub enclosure: Interval,
}

/// The answer to a [`Query`](crate::Query). Each of its lists has one item for each step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Answer {
    /// One for each level, rising, and at least one. They differ only in their enclosures, each of
    /// which holds the one before.
    pub bands: Vec<Band>,
    /// The chance that the high passes the query's `above`.
    pub chances_above: Option<Vec<f64>>,
    /// The chance that the low falls under the query's `below`.
    pub chances_below: Option<Vec<f64>>,
    /// Whether step k stands for steps 1 to k together.
    pub whole: bool,
    /// Whether the series is one of single values: each low is its own high.
    pub single: bool,
    /// What the user should know.
    pub notes: Vec<Note>,
}

/// The forecasts at one level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Band {
    /// The share of ranges that the enclosures are meant to hold. The paper's methods have none.
    pub level: Option<f64>,
    /// One for each step.
    pub forecasts: Vec<Forecast>,
}
