//! What a fit settles before it trains anything: units, seasons and transforms.

use std::f64::consts::TAU;

use inn_model::Scale;
use interval_core::Interval;

use super::history::Trail;
use super::holidays::Holidays;
use super::running::{Pair, phase};
use crate::forecast::backtest::quantile;
use crate::forecast::{ForecastError, Forecaster, Seasons};
use crate::{Calendar, Covariate, Series, Time};

/// Harmonics of each season among the inputs.
const HARMONICS: usize = 3;
/// The logarithm's knee, as a share of the least value or, where that is 0, of the mean.
const KNEE_OF_LEAST: f64 = 0.25;
const KNEE_OF_MEAN: f64 = 0.05;
/// Scaled values are held within this, so that no product of them overflows.
const LARGEST: f64 = 1e30;
/// Scaled errors below this are rounding.
pub(crate) const SMALLEST: f64 = 1e-15;

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) horizon: usize,
    pub(crate) level: f64,
    /// A power of two near the largest value. Inside, all ranges are in this unit.
    pub(crate) unit: f64,
    pub(crate) seasons: Seasons,
    pub(crate) holidays: Option<Holidays>,
    /// The ranges as they are and, where they are not negative and vary enough, in logarithms.
    pub(crate) transforms: Vec<Transform>,
    /// The scales of the known covariates, and then of the past ones.
    pub(crate) covariates: Vec<Scale>,
    pub(crate) known: usize,
}

impl Layout {
    /// For the rows of `series` from `start` on.
    pub(crate) fn new(
        settings: &Forecaster,
        series: &Series,
        calendar: &Calendar,
        start: usize,
    ) -> Result<Self, ForecastError> {
        let ranges = &series.ranges()[start..];
        let largest = ranges.iter().map(|range| range.mag()).fold(0.0, f64::max);
        // Clearing the fraction leaves a power of two, so scaling is exact.
        let unit = if largest > 0.0 {
            f64::from_bits(largest.to_bits() >> 52 << 52).max(f64::MIN_POSITIVE)
        } else {
            1.0
        };
        let seasons = Seasons::find(series, calendar, settings.season);
        let year = calendar.slots_per_year().unwrap_or(0.0);
        let holidays = Holidays::find(year, &seasons, ranges.len());
        let scale = |covariate: &Covariate| {
            let values = &covariate.values[start..series.len()];
            let hull = values
                .iter()
                .filter_map(|&value| Interval::point(value).ok())
                .reduce(Interval::hull);
            Scale::covering(hull.unwrap_or(Interval::ZERO))
        };
        let covariates =
            series.known().iter().chain(series.past()).map(scale).collect::<Result<_, _>>()?;
        let transforms =
            [Transform::Identity].into_iter().chain(Transform::logarithm(ranges, unit)).collect();
        let (horizon, level, known) = (settings.horizon, settings.level, series.known().len());
        Ok(Self { horizon, level, unit, seasons, holidays, transforms, covariates, known })
    }

    pub(crate) fn scaled(&self, range: Interval) -> Pair {
        Pair::new(range.lower(), range.upper())
            .map(|bound| (bound / self.unit).clamp(-LARGEST, LARGEST))
    }

    /// Scales the known covariates, and then any past ones.
    pub(crate) fn scaled_covariates(&self, values: impl Iterator<Item = f64>) -> Vec<f64> {
        values
            .zip(&self.covariates)
            .map(|(value, scale)| scale.scale_nearest(value).clamp(-LARGEST, LARGEST))
            .collect()
    }

    /// The share of each bound's values that its side of the enclosure is to hold.
    pub(crate) fn side_share(&self) -> f64 {
        (1.0 + self.level) / 2.0
    }

    /// The longest cycle. Without any, each row repeats the last.
    pub(crate) fn longest_cycle(&self) -> usize {
        *self.seasons.cycles.last().unwrap_or(&1)
    }

    /// Each season, as its cycle or else the year, with its number of harmonics.
    pub(crate) fn waves(&self) -> impl Iterator<Item = (Option<usize>, usize)> {
        let cycles =
            self.seasons.cycles.iter().map(|&cycle| (Some(cycle), HARMONICS.min(cycle / 2)));
        cycles.chain(self.seasons.yearly.then_some((None, HARMONICS)))
    }

    /// The cosine and the sine of each harmonic of [`waves`](Self::waves).
    pub(crate) fn calendar_terms(&self, time: Time, slot: i64) -> Vec<[f64; 2]> {
        let mut terms = Vec::with_capacity(self.waves().map(|(_, harmonics)| harmonics).sum());
        for (cycle, harmonics) in self.waves() {
            let turn = cycle.map_or_else(
                || time.year_fraction().unwrap_or(0.0),
                |cycle| phase(slot, cycle) as f64 / cycle as f64,
            );
            let (sin, cos) = (TAU * turn).sin_cos();
            let mut term = [1.0, 0.0];
            for harmonic in 1..=harmonics {
                term = [term[0] * cos - term[1] * sin, term[1] * cos + term[0] * sin];
                // At half the cycle the sine is 0 in every phase, but for rounding.
                terms.push(if cycle == Some(2 * harmonic) { [term[0], 0.0] } else { term });
            }
        }
        terms
    }
}

/// The scale on which a view sees the ranges.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Transform {
    Identity,
    /// ln(1 + x/knee), continued along its tangent below 0, as a positive series may turn negative.
    Logarithm {
        knee: f64,
    },
}

impl Transform {
    fn logarithm(ranges: &[Interval], unit: f64) -> Option<Self> {
        let least = ranges.iter().map(|range| range.lower() / unit).fold(f64::MAX, f64::min);
        let varies = |bound: fn(Interval) -> f64| {
            let values: Vec<_> = ranges.iter().map(|&range| bound(range) / unit).collect();
            quantile(values.clone(), 0.95) > 1.3 * quantile(values, 0.05)
        };
        let mean = ranges.iter().map(|range| range.mid() / unit).sum::<f64>() / ranges.len() as f64;
        let knee = if least > 0.0 { KNEE_OF_LEAST * least } else { KNEE_OF_MEAN * mean };
        let suits = least >= 0.0 && (varies(Interval::lower) || varies(Interval::upper));
        suits.then_some(Self::Logarithm { knee: knee.max(SMALLEST) })
    }

    pub(crate) fn forward(self, values: Pair) -> Pair {
        match self {
            Self::Identity => values,
            Self::Logarithm { knee } => {
                (values / knee).map(|x| if x > 0.0 { (1.0 + x).ln() } else { x })
            }
        }
    }

    /// The inverse. An error in a logarithm becomes a factor, so values are held below a few
    /// times the peak of their `trail`.
    #[inline]
    pub(crate) fn back(self, values: Pair, trail: &Trail) -> Pair {
        match self {
            Self::Identity => values,
            Self::Logarithm { knee } => {
                values
                    .inf(&trail.peak.add_scalar(1.5))
                    .map(|z| if z > 0.0 { z.exp() - 1.0 } else { z })
                    * knee
            }
        }
    }
}
