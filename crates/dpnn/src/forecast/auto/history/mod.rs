//! The running summaries of a series that do not depend on the step ahead. The experts read them.
//!
//! All values are in the layout's unit. The effect of a holiday is taken out of a value first, and
//! only the long season sees it whole.

mod autoregression;
mod covariates;
mod holidays;
mod long_season;
mod smoother;
mod spread;

use super::layout::{Layout, Slot};
use super::running::{follow_each, median, shift_in};
use crate::Series;
use autoregression::{Autoregression, Form};
use covariates::DynamicRegression;
pub(super) use covariates::{Effect, terms};
use long_season::LongSeason;
pub(super) use smoother::Smoother;
pub(super) use spread::LAGS;
use spread::Spread;

/// The lags of each past covariate that are kept.
pub(super) const PAST_LAGS: usize = 3;
/// A scale is never less than this share of the level, which is about a rounding error.
const RESOLUTION: f64 = 4.0 * f64::EPSILON;
/// The equal rows that make a series constant.
const CONSTANT: usize = 12;

/// A row on its slot.
#[derive(Debug)]
pub(super) struct Observation {
    pub(super) slot: Slot,
    pub(super) bounds: [f64; 2],
    /// The last reading, or else the middle of the range.
    reading: f64,
    /// The known covariates, as [`terms`].
    pub(super) terms: Vec<f64>,
    past: Vec<f64>,
}

#[derive(Clone, Debug)]
pub(super) struct History {
    pub(super) rows: usize,
    /// The slot of the newest row.
    pub(super) now: Slot,
    pub(super) bounds: [Bound; 2],
    /// The newest range's width, and means of it, fastest first.
    pub(super) widths: [f64; 4],
    /// The median width of the last ranges, less their seasonal indices.
    pub(super) usual_width: f64,
    /// The last reading, less the seasonal index of the range's middle.
    pub(super) reading: f64,
    /// How far the last reading lay above the middle of its range, and the mean of that.
    pub(super) leads: [f64; 2],
    /// For each past covariate its mean, and its last values, newest first.
    pub(super) past: Vec<(f64, [f64; PAST_LAGS])>,
}

/// The summaries of the low or of the high.
#[derive(Clone, Debug)]
pub(super) struct Bound {
    /// −1 for the low, and 1 for the high.
    pub(super) outward: f64,
    pub(super) last: f64,
    /// What the long season and the autoregressions measure values from.
    pub(super) origin: f64,
    pub(super) plain: Smoother,
    pub(super) logarithms: Option<Logarithms>,
    pub(super) spread: Spread,
    pub(super) long: Option<LongSeason>,
    pub(super) linear: Autoregression,
    pub(super) polynomial: Autoregression,
    /// With a fast level, and with a slow one.
    pub(super) regressions: [DynamicRegression; 2],
    /// The mean distance from one row's last reading to this bound of the next, fast and slow.
    pub(super) gaps: [f64; 2],
}

/// The logarithms of a bound that is never negative.
#[derive(Clone, Debug)]
pub(super) struct Logarithms {
    pub(super) offset: f64,
    pub(super) smoother: Smoother,
    /// Their mean absolute change.
    pub(super) volatility: [f64; 1],
}

impl Observation {
    pub(super) fn new(layout: &Layout, window: &Series, row: usize) -> Self {
        let range = window.ranges()[row];
        let bounds = [range.lower(), range.upper()].map(|bound| bound / layout.unit);
        let last = window.last_readings().map(|last| last[row] / layout.unit);
        // A close may lie a little outside its range, but one that lies far outside is no guide.
        let width = bounds[1] - bounds[0];
        let last = last.filter(|last| (bounds[0] - width..=bounds[1] + width).contains(last));
        Self {
            slot: layout.slot(layout.calendar.position(window.times()[row])),
            bounds,
            reading: last.unwrap_or(bounds[0].midpoint(bounds[1])),
            terms: terms(layout, window.known().iter().map(|known| known.values[row])),
            past: window.past().iter().map(|past| covariates::bounded(past.values[row])).collect(),
        }
    }
}

impl History {
    pub(super) fn new(layout: &Layout, horizon: usize) -> Self {
        Self {
            rows: 0,
            now: Slot::default(),
            bounds: [0, 1].map(|side| Bound::new(layout, side, horizon)),
            widths: [0.0; 4],
            usual_width: 0.0,
            reading: 0.0,
            leads: [0.0; 2],
            past: vec![Default::default(); layout.past],
        }
    }

    pub(super) fn push(&mut self, row: &Observation) {
        self.rows += 1;
        let follows = self.rows > 1 && row.slot.number == self.now.number + 1;
        let before = if self.rows > 1 { self.reading } else { row.reading };
        self.now = row.slot;
        for (bound, value) in self.bounds.iter_mut().zip(row.bounds) {
            bound.push(value, row, self.rows, follows);
            follow_each(&mut bound.gaps, bound.plain.adjusted[0] - before, [0.05, 0.01], self.rows);
        }
        let [low, high] = row.bounds;
        follow_each(&mut self.widths, high - low, [1.0, 0.25, 0.06, 0.01], self.rows);
        let lead = row.reading - low.midpoint(high);
        follow_each(&mut self.leads, lead, [1.0, 0.01], self.rows);
        let [lows, highs] = self.bounds.each_ref().map(|bound| &bound.plain.adjusted);
        self.usual_width =
            median::<7>(std::array::from_fn(|row| highs[row] - lows[row]), self.rows);
        self.reading = lows[0].midpoint(highs[0]) + lead;
        for ((mean, lags), &value) in self.past.iter_mut().zip(&row.past) {
            follow_each(std::array::from_mut(mean), value, [0.01], self.rows);
            shift_in(lags, value - *mean);
        }
    }

    /// Runs the autoregressions ahead. The experts need that after each [`push`](Self::push).
    pub(super) fn iterate(&mut self) {
        for bound in &mut self.bounds {
            let extremes = bound.plain.extremes.map(|extreme| extreme - bound.origin);
            bound.linear.iterate(extremes);
            bound.polynomial.iterate(extremes);
        }
    }

    /// Whether enough rows have all been the same to expect no other.
    pub(super) fn is_constant(&self) -> bool {
        self.rows >= CONSTANT && self.is_unchanged() || self.is_zero()
    }

    pub(super) fn is_unchanged(&self) -> bool {
        self.bounds.iter().all(|bound| bound.plain.extremes[0] == bound.plain.extremes[1])
    }

    /// Whether every row has been 0. Nothing then gives an error a unit.
    fn is_zero(&self) -> bool {
        self.bounds.iter().all(|bound| bound.plain.extremes == [0.0; 2])
    }

    /// The least scale that errors are given. A few equal rows do not prove a series constant, so
    /// until it changes that is a share of the level, which halves with each row.
    pub(super) fn least_scale(&self) -> f64 {
        let [low, high] = &self.bounds;
        let level = low.last.abs().max(high.last.abs()).max(high.plain.means[0].abs());
        let is_doubtful = self.rows < CONSTANT && self.is_unchanged();
        let doubt = if is_doubtful { 0.5_f64.powi(self.rows as i32 + 1) } else { 0.0 };
        level * (RESOLUTION + doubt) + 1e-40
    }
}

impl Bound {
    fn new(layout: &Layout, side: usize, horizon: usize) -> Self {
        Self {
            outward: [-1.0, 1.0][side],
            last: 0.0,
            origin: layout.origins[side],
            plain: Smoother::new(layout.cycle),
            logarithms: layout.offsets.map(|offsets| Logarithms {
                offset: offsets[side],
                smoother: Smoother::new(layout.cycle),
                volatility: [0.0],
            }),
            spread: Spread::new(layout.cycle),
            long: layout.long.map(LongSeason::new),
            linear: Autoregression::new(Form::Linear, horizon),
            polynomial: Autoregression::new(Form::Polynomial, horizon),
            regressions: [[0.3, 0.25], [0.03, 0.12]]
                .map(|gains| DynamicRegression::new(layout, gains)),
            gaps: [0.0; 2],
        }
    }

    /// The effect of a holiday that is foreseen for `slot`.
    pub(super) fn holiday(&self, slot: &Slot) -> f64 {
        self.long.as_ref().map_or(0.0, |long| long.holiday(slot))
    }

    fn push(&mut self, value: f64, row: &Observation, rows: usize, follows: bool) {
        let slot = &row.slot;
        self.last = value;
        let holiday = self.holiday(slot);
        let (whole, value) = (value, value - holiday);
        self.plain.push(value, slot);
        if let Some(logarithms) = &mut self.logarithms {
            logarithms.smoother.push(logarithms.of(value), slot);
            let [newest, before, ..] = logarithms.smoother.adjusted;
            follow_each(&mut logarithms.volatility, (newest - before).abs(), [0.05], rows - 1);
        }
        self.spread.push(value, slot, &self.plain, self.outward);
        if let Some(long) = &mut self.long {
            long.push(
                [self.plain.adjusted[0] + holiday, self.plain.levels[0]]
                    .map(|value| value - self.origin),
                self.outward * whole,
                slot,
            );
        }
        self.linear.push(value - self.origin, follows);
        self.polynomial.push(value - self.origin, follows);
        for regression in &mut self.regressions {
            regression.push(value, &row.terms, slot.phase);
        }
    }
}

impl Logarithms {
    pub(super) fn of(&self, value: f64) -> f64 {
        (value.max(0.0) + self.offset).ln()
    }

    /// The value of `logarithm`, which may pass the extremes so far by about their ratio.
    pub(super) fn undo(&self, logarithm: f64) -> f64 {
        let [least, most] = self.smoother.extremes;
        logarithm.min(most + (1.5 * (most - least)).min(20.0)).exp() - self.offset
    }
}
