//! The simple forecasts that a forecaster has to beat.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;

use interval_core::Interval;
use nalgebra::Vector2;
use serde::{Deserialize, Serialize};

use super::trial::Trial;
use crate::forecast::answer::Forecast;
use crate::{Calendar, Series};

/// The most errors that set a baseline's enclosure.
const ERRORS: usize = 365;
/// The time of year is a week to either side of the date, in at most this many earlier years.
const YEAR_RADIUS: f64 = 7.0 / 365.0;
const YEARS: usize = 10;

/// A simple forecast. Where it has no row to go by, it repeats the last range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Baseline {
    /// The last range.
    LastValue,
    /// The last range in the same phase of a season.
    LastSeason {
        /// The length of the season.
        rows: usize,
    },
    /// The mean range within a week of this date, over the last ten years.
    TimeOfYear,
}

impl Baseline {
    /// Its name in a column's header: `last_value`, `last_season` or `time_of_year`.
    pub fn name(self) -> &'static str {
        match self {
            Self::LastValue => "last_value",
            Self::LastSeason { .. } => "last_season",
            Self::TimeOfYear => "time_of_year",
        }
    }
}

/// What it forecasts, in words.
impl fmt::Display for Baseline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LastValue => f.write_str("the last value"),
            Self::LastSeason { rows } => write!(f, "the same phase of the last {rows} rows"),
            Self::TimeOfYear => f.write_str("the mean of this time of year in earlier years"),
        }
    }
}

/// A baseline, ready to forecast any row of one series from any earlier one.
pub(super) struct Rival<'a> {
    pub(super) baseline: Baseline,
    ranges: &'a [Interval],
    slots: &'a [i64],
    memory: Memory,
    /// Whether a forecast stands for all rows from its origin to its target.
    whole: bool,
}

enum Memory {
    Nothing,
    /// For each row, the one before it in its phase.
    Phases(Vec<Option<usize>>),
    /// The slots of a year, and for each count the sum of that many first rows over the number of all.
    Years(f64, Vec<Vector2<f64>>),
}

impl<'a> Rival<'a> {
    /// The baselines for `series`, the last value first. Its rows are at `slots` of the `calendar`.
    pub(super) fn all(
        series: &'a Series,
        (calendar, slots): (&Calendar, &'a [i64]),
        seasons: &[usize],
        whole: bool,
    ) -> Vec<Self> {
        let ranges = series.ranges();
        let rival = |baseline, memory| Self { baseline, ranges, slots, memory, whole };
        let mut rivals = vec![rival(Baseline::LastValue, Memory::Nothing)];
        for &rows in seasons {
            let mut newest = HashMap::new();
            let link =
                |(row, slot): (usize, &i64)| newest.insert(slot.rem_euclid(rows as i64), row);
            let phases = Memory::Phases(slots.iter().enumerate().map(link).collect());
            rivals.push(rival(Baseline::LastSeason { rows }, phases));
        }
        let span = (slots[slots.len() - 1] - slots[0]) as f64;
        if let Some(year) = calendar.slots_per_year().filter(|&year| 1.5 < year && year < span) {
            let mut sums = vec![Vector2::zeros()];
            for range in ranges {
                sums.push(sums[sums.len() - 1] + bounds(*range) / ranges.len() as f64);
            }
            rivals.push(rival(Baseline::TimeOfYear, Memory::Years(year, sums)));
        }
        rivals
    }

    /// Its expected ranges in place of the `trials`' forecasts, whose rows are at `targets`.
    pub(super) fn trials(&self, trials: &[Trial], targets: &[usize]) -> Vec<Trial> {
        let mut before = (0, Interval::EMPTY);
        let replace = |(trial, &target): (&Trial, &usize)| {
            let mut expected = self.expect(trial.origin, target);
            if self.whole && before.0 == trial.origin {
                expected = expected.hull(before.1);
            }
            before = (trial.origin, expected);
            Trial {
                forecast: Forecast { expected, enclosure: expected, ..trial.forecast },
                ..*trial
            }
        };
        trials.iter().zip(targets).map(replace).collect()
    }

    /// Its errors from each origin that can tell on one of `origins`.
    pub(super) fn errors(&self, origins: Range<usize>, horizon: usize) -> Errors {
        let first = origins.start.saturating_sub(ERRORS + horizon).max(1);
        let mut steps = vec![Vec::new(); horizon];
        for origin in first..origins.end {
            let mut hulls = [Interval::EMPTY; 2];
            for (errors, target) in steps.iter_mut().zip(origin..self.ranges.len()) {
                let own = [self.ranges[target], self.expect(origin, target)];
                hulls = [0, 1].map(|part| hulls[part].hull(own[part]));
                let [actual, expected] = if self.whole { hulls } else { own };
                errors.push(bounds(actual) - bounds(expected));
            }
        }
        Errors { first, steps }
    }

    /// The range of row `target`, from the first `origin` rows.
    fn expect(&self, origin: usize, target: usize) -> Interval {
        let found = match &self.memory {
            Memory::Nothing => None,
            Memory::Phases(links) => std::iter::successors(Some(target), |&row| links[row])
                .find(|&row| row < origin)
                .map(|row| self.ranges[row]),
            Memory::Years(year, sums) => self.time_of_year(*year, sums, origin, target),
        };
        found.unwrap_or(self.ranges[origin - 1])
    }

    fn time_of_year(
        &self,
        year: f64,
        sums: &[Vector2<f64>],
        origin: usize,
        target: usize,
    ) -> Option<Interval> {
        let (known, radius) = (&self.slots[..origin], (YEAR_RADIUS * year).max(0.5));
        let (mut sum, mut rows) = (Vector2::zeros(), 0);
        let centres = (1..=YEARS).map(|years| self.slots[target] as f64 - years as f64 * year);
        for centre in centres.take_while(|centre| centre + radius > known[0] as f64) {
            let [start, end] = [centre - radius, centre + radius]
                .map(|edge| known.partition_point(|&slot| (slot as f64) < edge));
            (sum, rows) = (sum + sums[end] - sums[start], rows + end - start);
        }
        let mean = sum * (self.ranges.len() as f64 / rows as f64);
        Interval::new(mean.min(), mean.max()).ok().filter(|_| rows > 0)
    }
}

/// A baseline's errors: for each step, those from each origin since `first`.
pub(super) struct Errors {
    first: usize,
    steps: Vec<Vec<Vector2<f64>>>,
}

impl Errors {
    /// Gives each of the baseline's `trials` the enclosure that its errors so far call for.
    pub(super) fn enclose(&self, trials: &mut [Trial], level: f64) {
        let tail = (1.0 - level) / 2.0;
        let mut windows = vec![Window::default(); self.steps.len()];
        for Trial { origin, forecast, .. } in trials {
            let Forecast { step, expected, .. } = *forecast;
            let window = &mut windows[step - 1];
            window.advance(&self.steps[step - 1], (*origin + 1).saturating_sub(step + self.first));
            let outer = Interval::new(
                expected.lower() + quantile(&window.sorted[0], tail),
                expected.upper() + quantile(&window.sorted[1], 1.0 - tail),
            );
            forecast.enclosure = outer.map_or(expected, |outer| outer.hull(expected));
        }
    }
}

/// Each bound's last errors at one step, up to the one before `end`.
#[derive(Clone, Default)]
struct Window {
    sorted: [Vec<f64>; 2],
    end: usize,
}

impl Window {
    fn advance(&mut self, errors: &[Vector2<f64>], end: usize) {
        for index in self.end..end {
            for (side, sorted) in self.sorted.iter_mut().enumerate() {
                let place = |sorted: &[f64], index: usize| {
                    sorted.partition_point(|error| error.total_cmp(&errors[index][side]).is_lt())
                };
                if let Some(oldest) = index.checked_sub(ERRORS) {
                    sorted.remove(place(sorted, oldest));
                }
                sorted.insert(place(sorted, index), errors[index][side]);
            }
        }
        self.end = end;
    }
}

/// The value with `share` of the others below it, between neighbours linearly; 0 of no values.
fn quantile(sorted: &[f64], share: f64) -> f64 {
    let Some(last) = sorted.len().checked_sub(1) else { return 0.0 };
    let rank = share * last as f64;
    let (below, above) = (sorted[rank as usize], sorted[last.min(rank as usize + 1)]);
    below + rank.fract() * (above - below)
}

fn bounds(range: Interval) -> Vector2<f64> {
    Vector2::new(range.lower(), range.upper())
}
