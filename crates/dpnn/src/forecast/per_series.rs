//! Doing one job for each of many series.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::error::ForecastError;
use crate::Error;

/// The outcomes of one job for many series, by id and in the series' order. A series that fails
/// does not stop the others.
#[derive(Debug)]
pub struct PerSeries<T> {
    /// The results.
    pub done: Vec<(String, T)>,
    /// The series that have none, each with its reason.
    pub failed: Vec<(String, Error)>,
}

impl<T: Send> PerSeries<T> {
    /// Runs `job` on rayon's threads, and `on_done` after each series until that breaks.
    pub(super) fn run<S: Sync>(
        series: &[(String, S)],
        job: impl Fn(&S) -> Result<T, Error> + Sync,
        on_done: impl Fn() -> ControlFlow<()> + Sync,
    ) -> Self {
        let cancelled = AtomicBool::new(false);
        let one = |(id, series): &(String, S)| {
            if cancelled.load(Ordering::Relaxed) {
                return (id.clone(), Err(ForecastError::Cancelled.into()));
            }
            let outcome = job(series);
            cancelled.fetch_or(on_done().is_break(), Ordering::Relaxed);
            (id.clone(), outcome)
        };
        // Series differ in length, so each is a task of its own.
        series.par_iter().with_max_len(1).map(one).collect::<Vec<_>>().into_iter().collect()
    }
}

impl<T> FromIterator<(String, Result<T, Error>)> for PerSeries<T> {
    fn from_iter<I: IntoIterator<Item = (String, Result<T, Error>)>>(outcomes: I) -> Self {
        let mut all = Self { done: Vec::new(), failed: Vec::new() };
        for (id, outcome) in outcomes {
            match outcome {
                Ok(result) => all.done.push((id, result)),
                Err(error) => all.failed.push((id, error)),
            }
        }
        all
    }
}
