//! Files of every format version keep opening, and damaged ones are refused.
//!
//! `tests/models/` holds a sample of each kind of model in each format version. They are never
//! written again.

mod damage;
mod format_1;
mod format_2;

use super::*;
use crate::{Forecaster, Interval, Model, Panel, Row, Series, Time};

/// Daily, with a weekly and a yearly season, holidays, logarithms and both kinds of covariate.
const SERIES_1: &[u8] = include_bytes!("../../../tests/models/series-1.dpnn");
/// A chaotic map with hidden units, and the paper's method.
const PANEL_1: &[u8] = include_bytes!("../../../tests/models/panel-1.dpnn");
/// 3 sin 2x.
const REGRESSION_1: &[u8] = include_bytes!("../../../tests/models/regression-1.dpnn");

fn range(low: impl Into<f64>, high: impl Into<f64>) -> Interval {
    Interval::new(low.into(), high.into()).unwrap()
}

/// Days count from the one after the last row of [`SERIES_1`].
fn date(day: i32) -> Time {
    Time::date(jiff::civil::date(2021, 8, 23) + jiff::Span::new().days(day)).unwrap()
}

/// Rows with the covariates of [`SERIES_1`], and known values for two more days.
fn days(days: std::ops::Range<i32>) -> Series {
    let ranges = days.clone().map(|day| range(15 + day.rem_euclid(7), 30 + day.rem_euclid(5)));
    let wind = days.clone().map(|day| f64::from(day % 3) / 4.0).collect();
    let price = (days.start..days.end + 2).map(|day| f64::from(day % 4) / 4.0).collect();
    let series = Series::new(days.map(date).collect(), ranges.collect()).unwrap();
    series.with_past("wind", wind).unwrap().with_known("price", price).unwrap()
}

fn sample_series() -> Model {
    Forecaster::default().fit(&days(0..40)).unwrap()
}

/// The last bits depend on the processor's vector width and on the system's `exp` and `ln`.
#[track_caller]
fn assert_near(found: [Interval; 2], wanted: [f64; 4]) {
    let bounds = found.map(|interval| [interval.lower(), interval.upper()]);
    let is_near = |(found, wanted): (&f64, f64)| (found / wanted - 1.0).abs() < 1e-11;
    assert!(bounds.as_flattened().iter().zip(wanted).all(is_near), "{bounds:?}");
}

fn step(model: &Model, step: usize) -> [Interval; 2] {
    let last = model.forecast_steps(step).unwrap().pop().unwrap();
    [last.expected, last.enclosure]
}
