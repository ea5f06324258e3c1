//! The forecaster's promises, on series of our own making.

mod accuracy;
mod api;
mod backtests;
mod hard_series;
mod levels;
mod panels;
mod questions;
mod rate;
#[cfg(feature = "csv")]
mod tables;
mod updates;

use interval_core::Interval;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::two_stage::Recursive;
use crate::{Error, Forecaster, Method, Series, Time};

/// Seeded noise.
struct Noise(ChaCha8Rng);

impl Noise {
    fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    fn uniform(&mut self) -> f64 {
        self.0.random_range(-1.0..1.0)
    }

    /// Near enough to standard normal.
    fn normal(&mut self) -> f64 {
        (0..12).map(|_| self.uniform()).sum::<f64>() / 2.0
    }

    /// A range around `centre`, whose ends are both off by noise of this `size`.
    fn range(&mut self, centre: f64, size: f64) -> Interval {
        let centre = centre + size * self.normal();
        range(
            centre - size * (1.0 + 0.5 * self.uniform()),
            centre + size * (1.0 + 0.5 * self.uniform()),
        )
    }
}

fn range(low: f64, high: f64) -> Interval {
    Interval::new(low, high).unwrap()
}

fn numbered(rows: usize, range: impl FnMut(usize) -> Interval) -> Series {
    Series::numbered((0..rows).map(range).collect()).unwrap()
}

/// Days count from Monday, 1 January 2018.
fn date(day: usize) -> Time {
    Time::date(jiff::civil::date(2018, 1, 1) + jiff::Span::new().days(day as i64)).unwrap()
}

/// A row for each of `days`.
fn daily(days: impl Iterator<Item = usize>, mut range: impl FnMut(usize) -> Interval) -> Series {
    let (times, ranges) = days.map(|day| (date(day), range(day))).unzip();
    Series::new(times, ranges).unwrap()
}

/// A positive daily series with a weekly pattern, a drift and noise.
fn weekly(rows: usize) -> Series {
    let mut noise = Noise::new(1);
    daily(0..rows, |day| noise.range(50.0 + 0.05 * day as f64 - 20.0 * f64::from(day % 7 > 4), 2.0))
}

/// [`weekly`] with last readings, a past covariate, and a known one that goes on for 9 steps.
fn with_covariates(rows: usize) -> Series {
    let (series, mut noise) = (weekly(rows), Noise::new(2));
    let last = series.ranges().iter().map(|range| range.mid() + noise.uniform()).collect();
    let mut values = |count| (0..count).map(|_| noise.normal()).collect();
    let series = series.with_last(last).unwrap().with_past("wind", values(rows)).unwrap();
    series.with_known("price", values(rows + 9)).unwrap()
}

fn paper() -> Forecaster {
    Forecaster { method: Method::Paper(Recursive::default()), ..Default::default() }
}

#[track_caller]
fn check_error<T: std::fmt::Debug>(result: Result<T, Error>, message: &str) {
    assert_eq!(result.unwrap_err().to_string(), message);
}
