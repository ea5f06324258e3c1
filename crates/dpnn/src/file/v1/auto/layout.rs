//! What the fit settled: units, seasons and transforms.

use std::f64::consts::TAU;

use inn_model::Scale;
use interval_core::Interval;

use super::holidays::Holidays;
use super::running::{Pair, phase};
use crate::Time;

/// Harmonics of each season among the inputs.
const HARMONICS: usize = 3;
/// Scaled values are held within this, so that no product of them overflows.
const LARGEST: f64 = 1e30;
/// Scaled errors below this are rounding.
pub(super) const SMALLEST: f64 = 1e-15;

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) horizon: usize,
    pub(super) level: f64,
    /// A power of two near the largest value. Inside, all ranges are in this unit.
    pub(super) unit: f64,
    /// Up to two lengths in rows, rising.
    pub(super) cycles: Vec<usize>,
    pub(super) yearly: bool,
    pub(super) holidays: Option<Holidays>,
    /// The ranges as they are and, where they are not negative and vary enough, in logarithms.
    pub(super) transforms: Vec<Transform>,
    /// The scales of the known covariates, and then of the past ones.
    pub(super) covariates: Vec<Scale>,
    pub(super) known: usize,
}

impl Layout {
    pub(super) fn scaled(&self, range: Interval) -> Pair {
        Pair::new(range.lower(), range.upper())
            .map(|bound| (bound / self.unit).clamp(-LARGEST, LARGEST))
    }

    /// Scales the known covariates, and then any past ones.
    pub(super) fn scaled_covariates(&self, values: impl Iterator<Item = f64>) -> Vec<f64> {
        values
            .zip(&self.covariates)
            .map(|(value, scale)| scale.scale_nearest(value).clamp(-LARGEST, LARGEST))
            .collect()
    }

    /// The share of each bound's values that its side of the enclosure is to hold.
    pub(super) fn side_share(&self) -> f64 {
        (1.0 + self.level) / 2.0
    }

    /// The longest cycle. Without any, each row repeats the last.
    pub(super) fn longest_cycle(&self) -> usize {
        *self.cycles.last().unwrap_or(&1)
    }

    /// Each season, as its cycle or else the year, with its number of harmonics.
    pub(super) fn waves(&self) -> impl Iterator<Item = (Option<usize>, usize)> {
        let cycles = self.cycles.iter().map(|&cycle| (Some(cycle), HARMONICS.min(cycle / 2)));
        cycles.chain(self.yearly.then_some((None, HARMONICS)))
    }

    /// The cosine and the sine of each harmonic of [`waves`](Self::waves).
    pub(super) fn calendar_terms(&self, time: Time, slot: i64) -> Vec<[f64; 2]> {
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
pub(super) enum Transform {
    Identity,
    /// ln(1 + x/knee), continued along its tangent below 0, as a positive series may turn negative.
    Logarithm {
        knee: f64,
    },
}

impl Transform {
    pub(super) fn forward(self, values: Pair) -> Pair {
        match self {
            Self::Identity => values,
            Self::Logarithm { knee } => {
                (values / knee).map(|x| if x > 0.0 { (1.0 + x).ln() } else { x })
            }
        }
    }

    /// The inverse. An error in a logarithm becomes a factor, so values are held below a few
    /// times the `peak` so far.
    #[inline]
    pub(super) fn back(self, values: Pair, peak: Pair) -> Pair {
        match self {
            Self::Identity => values,
            Self::Logarithm { knee } => {
                values.inf(&peak.add_scalar(1.5)).map(|z| if z > 0.0 { z.exp() - 1.0 } else { z })
                    * knee
            }
        }
    }
}
