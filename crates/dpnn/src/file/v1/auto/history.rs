//! The log of rows, each with what was known just before it and just after it.

use super::holidays::Almanac;
use super::layout::Layout;
use super::running::{Pair, Profile, Repeats, Window, follow, gain, phase};
use crate::{Calendar, Time};

pub(super) const LAGS: usize = 9;
pub(super) const MAX_CYCLES: usize = 2;
pub(super) const MAX_VIEWS: usize = 2;
/// How fast a phase of a cycle forgets.
const CYCLE_GAIN: f64 = 0.15;
/// The share of a recent slope that is expected to last, and for how many rows.
const TREND_SHARE: f64 = 0.7;
const TREND_ROWS: usize = 10;

/// One row. A row that is still to come has only what is known ahead.
#[derive(Clone, Debug, Default)]
pub(super) struct Entry {
    // Known ahead.
    pub(super) slot: i64,
    pub(super) calendar_terms: Vec<[f64; 2]>,
    /// The known covariates; once the row is there, the past ones too.
    pub(super) covariates: Vec<f64>,
    /// For each view, each cycle's profile at this slot.
    pub(super) profiles: [[Pair; MAX_CYCLES]; MAX_VIEWS],
    /// For each view, what its [`Almanac`] says of this row.
    pub(super) holidays: [[Pair; 2]; MAX_VIEWS],
    /// The median of the last three ranges in this phase of the longest cycle.
    pub(super) repeat: Pair,
    /// For each view, how large errors tend to be in this phase.
    pub(super) phase_errors: [Pair; MAX_VIEWS],

    // Known once the row is there.
    pub(super) range: Pair,
    pub(super) medians: [Pair; 2],
    pub(super) hulls: [Pair; 2],
    pub(super) trails: [Trail; MAX_VIEWS],
    pub(super) covariate_trails: Vec<CovariateTrail>,
    pub(super) errors: [Errors; MAX_VIEWS],

    // What forecasts from this row use.
    pub(super) expected_weights: Vec<Pair>,
    pub(super) margin_weights: Vec<Pair>,
    pub(super) widenings: Vec<f64>,
}

/// One view's recent past.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Trail {
    /// The last values, newest first.
    pub(super) values: [Pair; LAGS],
    /// The cycles' share of the last value.
    pub(super) seasonal: Pair,
    /// Moving averages of the values, from fast to slow.
    pub(super) means: [Pair; 3],
    /// The same, of the values less their seasonal share.
    pub(super) levels: [Pair; 3],
    /// The level that the cycles' profiles are measured from.
    pub(super) base: Pair,
    /// The running size of the changes that the cycles do not explain.
    pub(super) change: Pair,
    /// The least and the greatest value so far.
    pub(super) trough: Pair,
    pub(super) peak: Pair,
}

/// A covariate's last values, newest first, and two moving averages.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CovariateTrail {
    pub(super) values: [f64; 7],
    pub(super) means: [f64; 2],
}

/// One view's recent errors of the expected range.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Errors {
    /// The last one-step error, positive outward.
    pub(super) last: Pair,
    /// Moving averages of the size of the errors one and two steps ahead, from fast to slow.
    pub(super) sizes: [Pair; 3],
    /// The logarithm of the middle one.
    pub(super) log_size: Pair,
}

/// A row to forecast, and the row to forecast it from.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    pub(super) origin: &'a Entry,
    /// The rows after the origin and before the target, if they have come.
    pub(super) between: &'a [Entry],
    pub(super) target: &'a Entry,
    /// Rows ahead, from 1.
    pub(super) step: usize,
}

impl<'a> Span<'a> {
    /// The span to `target` from `step` rows before it, where `log` ends just before `target`.
    pub(super) fn to(target: &'a Entry, log: &'a [Entry], step: usize) -> Self {
        let origin = log.len() - step;
        Self { origin: &log[origin], between: &log[origin + 1..], target, step }
    }

    /// The row whose profile of this period holds what the origin knew of the target's phase: the
    /// first with that phase, as each such row changes the profile.
    pub(super) fn witness(&self, period: usize) -> &'a Entry {
        if self.target.slot.abs_diff(self.origin.slot) <= period as u64 {
            return self.target;
        }
        let wanted = phase(self.target.slot, period);
        self.between.iter().find(|row| phase(row.slot, period) == wanted).unwrap_or(self.target)
    }

    /// The cycles' share of the target in `view`, as the origin knew it.
    #[inline]
    pub(super) fn seasonal(&self, layout: &Layout, view: usize) -> Pair {
        let cycles = layout.cycles.iter().enumerate();
        cycles.map(|(index, &cycle)| self.witness(cycle).profiles[view][index]).sum()
    }
}

/// The newest rows, and the summaries that are too large to copy into each.
#[derive(Clone, Debug)]
pub(super) struct History {
    pub(super) log: Vec<Entry>,
    /// The number of rows so far, of which the log may have dropped the oldest.
    pub(super) seen: f64,
    pub(super) window: Window,
    pub(super) repeats: Repeats,
    /// By view, then cycle.
    pub(super) profiles: Vec<Vec<Profile>>,
    /// For each view, if the series has holidays.
    pub(super) almanacs: Vec<Almanac>,
}

impl History {
    pub(super) fn new(layout: &Layout) -> Self {
        let profiles: Vec<_> = layout.cycles.iter().copied().map(Profile::new).collect();
        let views = layout.transforms.len();
        Self {
            log: Vec::new(),
            seen: 0.0,
            window: Window::default(),
            repeats: Repeats::new(layout.longest_cycle()),
            profiles: vec![profiles; views],
            almanacs: layout.holidays.map_or(Vec::new(), |kind| vec![Almanac::new(kind); views]),
        }
    }

    /// An entry with what is known ahead of a row at `time`.
    pub(super) fn ahead(
        &self,
        layout: &Layout,
        calendar: &Calendar,
        time: Time,
        covariates: impl Iterator<Item = f64>,
    ) -> Entry {
        let slot = calendar.position(time);
        let (calendar_terms, covariates) =
            (layout.calendar_terms(time, slot), layout.scaled_covariates(covariates));
        let repeat = self.repeats.median(slot);
        let mut entry = Entry { slot, calendar_terms, covariates, repeat, ..Entry::default() };
        for (values, profiles) in entry.profiles.iter_mut().zip(&self.profiles) {
            values.iter_mut().zip(profiles).for_each(|(value, profile)| *value = profile.at(slot));
        }
        for (values, almanac) in entry.holidays.iter_mut().zip(&self.almanacs) {
            *values = almanac.at(slot, time);
        }
        entry
    }

    /// Completes `entry`, which has all its covariates, with its range and the trails that end in it.
    pub(super) fn observe(&mut self, layout: &Layout, entry: &mut Entry, time: Time, range: Pair) {
        let last = self.log.last();
        if last.is_none() {
            self.window.0.fill(range);
            self.repeats.0.fill([range; _]);
        }
        self.window.push(range);
        self.repeats.push(entry.slot, range);
        entry.range = range;
        let [short, long] = last.map_or([range; 2], |last| last.medians);
        entry.medians = [self.window.median(7, short), self.window.median(21, long)];
        entry.hulls = [self.window.hull(10), self.window.hull(30)];
        for (view, (transform, profiles)) in
            layout.transforms.iter().zip(&mut self.profiles).enumerate()
        {
            let value = transform.forward(range);
            let trail = last.map_or_else(|| Trail::flat(value), |last| last.trails[view]);
            entry.trails[view] = trail.next(value, entry.slot, profiles, self.seen);
        }
        for (almanac, trail) in self.almanacs.iter_mut().zip(&entry.trails) {
            almanac.learn(entry.slot, time, trail.adjusted() - trail.levels[1]);
        }
        let trail = |(index, &value): (usize, &f64)| {
            let flat = || CovariateTrail { values: [value; _], means: [value; _] };
            last.map_or_else(flat, |last| last.covariate_trails[index]).next(value, self.seen)
        };
        entry.covariate_trails = entry.covariates.iter().enumerate().map(trail).collect();
        self.seen += 1.0;
    }
}

impl Trail {
    const GAINS: [f64; 3] = [gain(2.0), gain(8.0), gain(40.0)];

    fn flat(value: Pair) -> Self {
        let (means, zero) = ([value; 3], Pair::zeros());
        Self {
            values: [value; _],
            seasonal: zero,
            means,
            levels: means,
            base: value,
            change: zero,
            trough: value,
            peak: value,
        }
    }

    /// The last value less its seasonal share.
    pub(super) fn adjusted(&self) -> Pair {
        self.values[0] - self.seasonal
    }

    /// The level `step` rows on, if it keeps most of its recent slope for some rows.
    ///
    /// A moving average with gain g lags a straight line by 1/g − 1 rows, so two of them give the slope.
    pub(super) fn trend(&self, step: usize) -> Pair {
        let [fast, middle, _] = Self::GAINS.map(|gain| 1.0 / gain - 1.0);
        let slope = (self.levels[0] - self.levels[1]) / (middle - fast);
        self.levels[0] + slope * (TREND_SHARE * (fast + step.min(TREND_ROWS) as f64))
    }

    /// The trail after one more value. The cycles learn as in additive Holt-Winters smoothing.
    fn next(mut self, value: Pair, slot: i64, cycles: &mut [Profile], seen: f64) -> Self {
        let before = self.adjusted();
        self.values.copy_within(..LAGS - 1, 1);
        self.values[0] = value;
        self.seasonal = cycles.iter().map(|profile| profile.at(slot)).sum();
        let adjusted = self.adjusted();
        self.means = follow(self.means, Self::GAINS, value, seen);
        self.levels = follow(self.levels, Self::GAINS, adjusted, seen);
        [self.change] =
            follow([self.change], [gain(20.0)], (adjusted - before).abs(), (seen - 1.0).max(0.0));
        (self.trough, self.peak) = (self.trough.inf(&value), self.peak.sup(&value));
        if let Some(shortest) = cycles.first().map(Profile::period) {
            [self.base] = follow([self.base], [(1.5 / shortest as f64).min(0.2)], adjusted, seen);
            let mut surprise = adjusted - self.base;
            for (index, profile) in cycles.iter_mut().enumerate() {
                surprise = profile.learn(slot, surprise, CYCLE_GAIN, 0.5 + index as f64);
            }
        }
        self
    }
}

impl CovariateTrail {
    fn next(mut self, value: f64, seen: f64) -> Self {
        self.values.rotate_right(1);
        self.values[0] = value;
        for (mean, gain) in self.means.iter_mut().zip(&Trail::GAINS[1..]) {
            *mean += (value - *mean) * gain.max(1.0 / (seen + 1.0));
        }
        self
    }
}
