//! What is decided from the whole window of rows, before any running sum starts.
//!
//! A new row seldom changes a layout. When it does, the sums are replayed, so an update always
//! gives the bits of a fit.

use std::f64::consts::TAU;

use interval_core::Interval;

use super::clean::outliers;
use super::running::quantile;
use crate::forecast::seasons::Seasons;
use crate::{Calendar, Series};

/// The fewest rows that a model keeps of a longer series, and how many it forgets at a time.
const KEPT: usize = 4096;
const FORGOTTEN_AT_ONCE: usize = 512;
/// The fewest rows that track records cover, and how many they forget at a time.
const TRACKED: usize = 1024;
const UNTRACKED_AT_ONCE: usize = 256;
/// The first rows, which set the origin of polynomials and the offset of logarithms.
const FIRST: usize = 8;
/// The quantiles of a known covariate at which its effect may bend.
const KNOTS: [f64; 4] = [0.2, 0.5, 0.75, 0.92];
/// With this many slots in a year, the year is the long season. With fewer it is a cycle.
const FINE_YEAR: std::ops::Range<f64> = 20.0..800.0;
pub(super) const DATES: usize = 365;
pub(super) const HARMONICS: usize = 3;

/// Of `rows` rows seen in all, how many of the oldest a model no longer keeps.
pub(crate) fn forgotten(rows: usize, season: Option<usize>) -> usize {
    let kept = KEPT.max(3 * season.unwrap_or(0));
    rows.saturating_sub(kept) / FORGOTTEN_AT_ONCE * FORGOTTEN_AT_ONCE
}

/// The slow decisions, which read the rows up to a checkpoint only.
#[derive(Clone, Debug, Default)]
pub(super) struct Survey {
    /// The checkpoint, and the rows before it that were set aside.
    basis: (usize, Vec<usize>),
    pub(super) seasons: Seasons,
    knots: Vec<Vec<f64>>,
}

/// All that the running sums take for given.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Layout {
    pub(super) calendar: Calendar,
    /// The rows that are set aside, rising.
    pub(super) set_aside: Vec<usize>,
    /// The first row whose forecasts count towards a track record.
    pub(super) first_tracked: usize,
    /// The power of two that values are divided by, so that their powers stay finite.
    pub(super) unit: f64,
    /// For each bound, its early mean.
    pub(super) origins: [f64; 2],
    /// If no value is negative: for each bound, what is added before taking logarithms.
    pub(super) offsets: Option<[f64; 2]>,
    /// The short season in slots, which has a seasonal index for each phase; 1 if there is none.
    pub(super) cycle: usize,
    pub(super) long: Option<LongPeriod>,
    /// For each known covariate, the values at which its effect may bend.
    pub(super) knots: Vec<Vec<f64>>,
    pub(super) past: usize,
    pub(super) has_last: bool,
}

/// A season that is too long for a seasonal index in each phase.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct LongPeriod {
    pub(super) slots: f64,
    /// The nearest whole number of short seasons, in slots: 364 for the year of daily rows.
    pub(super) aligned: usize,
    pub(super) is_year: bool,
}

/// A slot of the calendar, and where it lies in each season.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    pub(super) number: i64,
    pub(super) phase: usize,
    pub(super) long_phase: usize,
    /// The day of the year, or else the long phase again.
    pub(super) date: usize,
    pub(super) aligned_phase: usize,
    /// The sine and cosine of each harmonic of the long season.
    pub(super) waves: [f64; 2 * HARMONICS],
}

impl Layout {
    /// The layout of `window`. `survey` is brought up to date if a checkpoint has passed.
    pub(super) fn new(
        window: &Series,
        calendar: &Calendar,
        season: Option<usize>,
        survey: &mut Survey,
    ) -> Self {
        let set_aside = outliers(window.ranges());
        let checkpoint = checkpoint(window.len());
        let early = set_aside.iter().copied().filter(|&row| row < checkpoint);
        let basis = (checkpoint, early.collect());
        if survey.basis != basis {
            *survey = Survey::new(window, calendar, season, basis);
        }
        let ranges = kept(window.ranges(), &set_aside);
        let (least, most) = ranges.clone().fold((0.0, 0.0), |(least, most): (f64, f64), range| {
            (least.min(range.lower()), most.max(range.upper()))
        });
        let unit = unit(most.max(-least));
        let bounds: [fn(Interval) -> f64; 2] = [Interval::lower, Interval::upper];
        let early_mean = |bound: fn(Interval) -> f64, with_zeros: bool| {
            let values = ranges.clone().map(|range| bound(range) / unit);
            let values = values.filter(|&value| with_zeros || value != 0.0).take(FIRST);
            let (sum, count) = values.fold((0.0, 0.0), |(sum, n), value| (sum + value, n + 1.0));
            if count > 0.0 { sum / count } else { 1.0 }
        };
        let (cycle, long) = periods(&survey.seasons, calendar, season);
        let untracked = window.len().saturating_sub(TRACKED.max(3 * cycle));
        Self {
            calendar: calendar.clone(),
            first_tracked: untracked / UNTRACKED_AT_ONCE * UNTRACKED_AT_ONCE,
            unit,
            origins: bounds.map(|bound| early_mean(bound, true)),
            offsets: (least >= 0.0)
                .then(|| bounds.map(|bound| (0.05 * early_mean(bound, false)).max(1e-30))),
            cycle,
            long,
            knots: survey.knots.clone(),
            past: window.past().len(),
            has_last: window.last_readings().is_some(),
            set_aside: set_aside.clone(),
        }
    }

    pub(super) fn slot(&self, number: i64) -> Slot {
        let phase = |period: usize| number.rem_euclid(period as i64) as usize;
        let mut slot = Slot { number, phase: phase(self.cycle), ..Slot::default() };
        let Some(long) = self.long else { return slot };
        slot.aligned_phase = phase(long.aligned);
        slot.long_phase = long.phase(number);
        slot.date = slot.long_phase;
        if long.is_year {
            let date = self.calendar.time_at(number).ok().and_then(|time| time.to_date());
            let day = date.and_then(|date| date.day_of_year_no_leap());
            // 29 February counts as the 28th.
            slot.date = day.unwrap_or(59) as usize - 1;
        }
        let (sine, cosine) = (TAU * (number as f64 / long.slots).fract()).sin_cos();
        let mut wave = [0.0, 1.0];
        for pair in slot.waves.as_chunks_mut::<2>().0 {
            wave = [wave[0] * cosine + wave[1] * sine, wave[1] * cosine - wave[0] * sine];
            *pair = wave;
        }
        slot
    }
}

impl LongPeriod {
    pub(super) fn phases(self) -> usize {
        self.slots as usize
    }

    pub(super) fn phase(self, slot: i64) -> usize {
        let within = (slot as f64).rem_euclid(self.slots) * (self.phases() as f64 / self.slots);
        (within as usize).min(self.phases() - 1)
    }
}

impl Survey {
    fn new(
        window: &Series,
        calendar: &Calendar,
        season: Option<usize>,
        basis: (usize, Vec<usize>),
    ) -> Self {
        let (rows, set_aside) = (basis.0, &basis.1);
        let times: Vec<_> = kept(&window.times()[..rows], set_aside).collect();
        let ranges: Vec<_> = kept(&window.ranges()[..rows], set_aside).collect();
        let seasons = Seasons::find_in(&times, &ranges, calendar, season);
        let knots = window.known().iter().map(|known| knots(&known.values[..rows])).collect();
        Self { basis, seasons, knots }
    }
}

/// `values` without the rows that are set aside.
fn kept<T: Copy>(values: &[T], set_aside: &[usize]) -> impl Iterator<Item = T> + Clone {
    values.iter().enumerate().filter(|(row, _)| !set_aside.contains(row)).map(|(_, &value)| value)
}

/// `rows`, rounded down to three binary digits or to a multiple of 256, whichever is nearer.
fn checkpoint(rows: usize) -> usize {
    let dropped = rows.max(1).ilog2().saturating_sub(2).min(8);
    rows >> dropped << dropped
}

/// A power of 2¹⁶ near `magnitude`. Dividing by it is exact.
fn unit(magnitude: f64) -> f64 {
    let exponent = if magnitude > 0.0 { (magnitude.log2() / 16.0).floor() } else { 0.0 };
    2.0_f64.powi(16 * exponent.clamp(-63.0, 63.0) as i32)
}

/// The distinct quantiles that lie strictly inside `values`. A flag has none.
fn knots(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let (least, most) = (quantile(&sorted, 0.0), quantile(&sorted, 1.0));
    let mut knots = KNOTS.map(|share| sorted[(share * sorted.len() as f64) as usize]).to_vec();
    knots.retain(|&knot| least < knot && knot < most);
    knots.dedup();
    knots
}

/// The short and the long season. Those that are given or found come first, and the calendar's
/// own fill the places that are left, untested: the track records tell whether they matter.
fn periods(
    found: &Seasons,
    calendar: &Calendar,
    given: Option<usize>,
) -> (usize, Option<LongPeriod>) {
    if given == Some(1) {
        return (1, None);
    }
    let year = calendar.slots_per_year().filter(|slots| FINE_YEAR.contains(slots));
    let cycles = |cycles: Vec<usize>| cycles.into_iter().map(|cycle| cycle as f64);
    let offered = (given.map(|cycle| cycle as f64).into_iter())
        .chain(year.filter(|_| found.yearly))
        .chain(cycles(found.cycles.clone()))
        // A cycle that the kept rows cannot show twice would only take memory.
        .chain(cycles(calendar.cycles()).filter(|&slots| 2.0 * slots <= KEPT as f64))
        .chain(year)
        .map(|slots| year.filter(|year| (slots - year).abs() <= 0.03 * year).unwrap_or(slots));
    let mut chosen = Vec::new();
    for slots in offered {
        if chosen.len() < 2 && !chosen.contains(&slots) {
            chosen.push(slots);
        }
    }
    chosen.sort_unstable_by(f64::total_cmp);
    let (short, long) = match chosen[..] {
        [only] if Some(only) == year => (1.0, year),
        [only] => (only, None),
        [short, long] => (short.round(), Some(long)),
        _ => (1.0, None),
    };
    let long = long.map(|slots| LongPeriod {
        slots,
        aligned: ((slots / short).round() * short) as usize,
        is_year: Some(slots) == year,
    });
    (short as usize, long)
}
