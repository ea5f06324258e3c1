//! The forecaster's promises, on series of our own making.

mod accuracy;
mod api;
mod rate;

use interval_core::Interval;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Forecast, Series, Time};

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

/// A row for each of `days`, counted from Monday, 1 January 2018.
fn daily(days: impl Iterator<Item = usize>, mut range: impl FnMut(usize) -> Interval) -> Series {
    let time = |day: usize| {
        Time::date(jiff::civil::date(2018, 1, 1) + jiff::Span::new().days(day as i64)).unwrap()
    };
    let (times, ranges) = days.map(|day| (time(day), range(day))).unzip();
    Series::new(times, ranges).unwrap()
}

/// A positive daily series with a weekly pattern, a drift and noise.
fn weekly(rows: usize) -> Series {
    let mut noise = Noise::new(1);
    daily(0..rows, |day| noise.range(50.0 + 0.05 * day as f64 - 20.0 * f64::from(day % 7 > 4), 2.0))
}

fn assert_sound(forecast: &Forecast) {
    assert!(
        forecast.enclosure.is_bounded() && forecast.expected.subset(forecast.enclosure),
        "{forecast:?}"
    );
}
