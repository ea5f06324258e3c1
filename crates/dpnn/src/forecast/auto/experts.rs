//! The experts: cheap causal forecasts of one bound, to each of which a holiday's effect is added.
//!
//! To add one, write its function, name it in [`EXPERTS`], and run `cargo xtask pretrain`.

use std::ops::{Deref, DerefMut};

use super::history::{Bound, History, Smoother};
use super::layout::Slot;

/// The row to forecast.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub(super) slot: Slot,
    /// Slots ahead, from 1.
    pub(super) step: usize,
}

/// All that an expert may read.
pub(super) struct Context<'a> {
    pub(super) history: &'a History,
    pub(super) bound: &'a Bound,
    pub(super) other: &'a Bound,
    pub(super) target: &'a Target,
    /// The target's seasonal index.
    pub(super) index: f64,
    pub(super) holiday: f64,
    /// The steps that a trend is followed for: no more than about twice the rows that showed it.
    reach: f64,
    /// The level of phases like the target's.
    pub(super) like_level: f64,
    /// How far the target's time of the long season lay above this one's level: last time, and mostly.
    pub(super) changes: [f64; 2],
    /// The forecasts of this step's ridge regressions, on the values and on their logarithms.
    pub(super) ridges: [f64; 2],
}

pub(super) struct Expert {
    pub(super) name: &'static str,
    pub(super) forecast: fn(&Context<'_>) -> f64,
    /// Its weight in the base forecast before it has a track record.
    pub(super) prior: f64,
}

const fn expert(name: &'static str, prior: f64, forecast: fn(&Context<'_>) -> f64) -> Expert {
    Expert { name, forecast, prior }
}

pub(super) const EXPERTS: &[Expert] = &[
    expert("last value", 1.1, |c| c.bound.plain.adjusted[0] + c.index),
    expert("like phases", 0.8, |c| c.like_level + c.index),
    expert("mean", 0.1, |c| c.bound.plain.means[0] + c.index),
    expert("short median", 0.3, |c| c.bound.spread.short_median + c.index),
    expert("median", 0.1, |c| c.bound.spread.medians[0]),
    expert("long median", 0.1, |c| c.bound.spread.medians[2] + c.index),
    expert("seasonal naive", 0.5, |c| c.bound.plain.last_in_phase(&c.target.slot).0),
    expert("seasonal naive with drift", 0.3, seasonal_drift),
    expert("seasonal median", 0.3, seasonal_median),
    expert("damped trend", 0.5, damped_trend),
    expert("drift", 0.8, drift),
    expert("multiplicative level", 0.8, |c| {
        in_logarithms(c, |c, smoother| smoother.levels[0] + smoother.index(c.target.slot.phase))
    }),
    expert("growth", 0.1, |c| in_logarithms(c, trend)),
    expert("last reading", 1.0, |c| c.history.reading + c.bound.gaps[0] + c.index),
    expert("last reading and width", 0.5, reading_and_width),
    expert("earlier years and fast anomaly", 0.3, |c| earlier_years(c, 0)),
    expert("earlier years and anomaly", 0.2, |c| earlier_years(c, 1)),
    expert("earlier years", 0.1, |c| earlier_years(c, 2)),
    expert("last year's change", 0.1, |c| c.bound.plain.levels[0] + c.index + c.changes[0]),
    expert("usual change", 0.2, |c| c.bound.plain.levels[0] + c.index + c.changes[1]),
    expert("harmonics", 0.1, harmonics),
    expert("autoregression", 0.3, |c| c.bound.origin + c.bound.linear.forecast(c.target.step)),
    expert("polynomial", 0.1, |c| c.bound.origin + c.bound.polynomial.forecast(c.target.step)),
    expert("fast regression", 0.5, |c| c.bound.regressions[0].forecast(c.target.slot.phase)),
    expert("slow regression", 0.2, |c| c.bound.regressions[1].forecast(c.target.slot.phase)),
    expert("ridge", 0.8, |c| c.ridges[0]),
    expert("multiplicative ridge", 0.8, |c| c.ridges[1]),
];

pub(super) const COUNT: usize = EXPERTS.len();

/// A number for each expert.
#[derive(Clone, Copy, Debug)]
pub(super) struct PerExpert([f64; COUNT]);

impl Default for PerExpert {
    fn default() -> Self {
        Self([0.0; COUNT])
    }
}

impl Deref for PerExpert {
    type Target = [f64; COUNT];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for PerExpert {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// The place of the expert called `name`. A constant that names none does not compile.
pub(super) const fn place(name: &str) -> usize {
    let mut place = 0;
    while !EXPERTS[place].name.eq_ignore_ascii_case(name) {
        place += 1;
    }
    place
}

impl<'a> Context<'a> {
    pub(super) fn new(history: &'a History, side: usize, target: &'a Target) -> Self {
        let (bound, other) = (&history.bounds[side], &history.bounds[1 - side]);
        let step = target.step as f64;
        let reach = step / (1.0 + (step / (2 * history.rows) as f64).powi(4)).sqrt().sqrt();
        let index = bound.plain.index(target.slot.phase);
        let like_level = bound.plain.level_of_like_phases(target.slot.phase);
        let holiday = bound.holiday(&target.slot);
        let changes = bound.long.as_ref().and_then(|long| long.changes(target.step));
        let changes = changes.map_or([0.0; 2], |changes| changes.map(|change| change - holiday));
        Self {
            history,
            bound,
            other,
            target,
            index,
            holiday,
            reach,
            like_level,
            changes,
            ridges: [0.0; 2],
        }
    }
}

fn seasonal_drift(c: &Context<'_>) -> f64 {
    let (value, age) = c.bound.plain.last_in_phase(&c.target.slot);
    value + c.bound.plain.drift[0] * age * c.reach / c.target.step as f64
}

pub(super) fn seasonal_median(c: &Context<'_>) -> f64 {
    c.bound.spread.phase(&c.target.slot).map_or(c.bound.spread.medians[0], |phase| phase.median)
}

fn damped_trend(c: &Context<'_>) -> f64 {
    let line = c.bound.plain.lines[1];
    // The slope counts for 6 steps at most.
    line.level + line.slope * c.reach / (1.0 + c.reach / 6.0) + c.index
}

/// A fast level, which lags a trend by half a step, and the long-run change per step.
fn drift(c: &Context<'_>) -> f64 {
    let smoother = &c.bound.plain;
    let level = smoother.adjusted[0].midpoint(smoother.levels[0]);
    level + smoother.drift[1] * (c.reach + 0.5) + c.index
}

fn trend(c: &Context<'_>, smoother: &Smoother) -> f64 {
    let line = smoother.lines[3];
    line.level + line.slope * c.reach + smoother.index(c.target.slot.phase)
}

/// `forecast` on the logarithms, or on the values where some are negative.
fn in_logarithms(c: &Context<'_>, forecast: impl Fn(&Context<'_>, &Smoother) -> f64) -> f64 {
    match &c.bound.logarithms {
        Some(logarithms) => logarithms.undo(forecast(c, &logarithms.smoother)),
        None => forecast(c, &c.bound.plain),
    }
}

/// The last reading plus its usual gap to the bound, which grows with the width of the ranges.
fn reading_and_width(c: &Context<'_>) -> f64 {
    let [_, fast, medium, slow] = c.history.widths;
    let ratio = if slow > 0.0 { fast.midpoint(medium) / slow } else { 0.0 };
    let middle = c.bound.gaps[1].midpoint(c.other.gaps[1]);
    c.history.reading + middle + (c.bound.gaps[1] - middle) * ratio + c.index
}

/// This time of earlier years, plus the recent anomaly with the given `memory`.
fn earlier_years(c: &Context<'_>, memory: usize) -> f64 {
    let (plain, slot) = (&c.bound.plain, &c.target.slot);
    let seasonal = c.bound.long.as_ref().and_then(|long| {
        long.climate(&c.history.now)?;
        let average = c.bound.origin + long.climate(slot)?.average;
        Some(average + long.detail(slot) - c.holiday + long.anomalies[memory])
    });
    seasonal.unwrap_or([plain.lines[0].level, plain.levels[2], plain.means[1]][memory]) + c.index
}

/// The long season's harmonics, or else the median of the last 100 rows.
fn harmonics(c: &Context<'_>) -> f64 {
    let harmonic = c.bound.long.as_ref().map(|long| c.bound.origin + long.harmonic(&c.target.slot));
    harmonic.unwrap_or(c.bound.spread.medians[1]) + c.index
}
