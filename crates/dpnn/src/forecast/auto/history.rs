//! The log of rows, each with what was known just before it and just after it.

use super::holidays::Almanac;
use super::layout::Layout;
use super::running::{Pair, Profile, Repeats, Window, follow, gain, phase};
use crate::forecast::seasons::MAX_CYCLES;
use crate::{Calendar, Time};

pub(crate) const LAGS: usize = 9;
pub(crate) const MAX_VIEWS: usize = 2;
/// How fast a phase of a cycle forgets.
const CYCLE_GAIN: f64 = 0.15;
/// The share of a recent slope that is expected to last, and for how many rows.
const TREND_SHARE: f64 = 0.7;
const TREND_ROWS: usize = 10;

/// One row. A row that is still to come has only what is known ahead.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    // Known ahead.
    pub(crate) slot: i64,
    pub(crate) calendar_terms: Vec<[f64; 2]>,
    /// The known covariates; once the row is there, the past ones too.
    pub(crate) covariates: Vec<f64>,
    /// For each view, each cycle's profile at this slot.
    pub(crate) profiles: [[Pair; MAX_CYCLES]; MAX_VIEWS],
    /// For each view, what its [`Almanac`] says of this row.
    pub(crate) holidays: [[Pair; 2]; MAX_VIEWS],
    /// The median of the last three ranges in this phase of the longest cycle.
    pub(crate) repeat: Pair,
    /// For each view, how large errors tend to be in this phase.
    pub(crate) phase_errors: [Pair; MAX_VIEWS],

    // Known once the row is there.
    pub(crate) range: Pair,
    pub(crate) medians: [Pair; 2],
    pub(crate) hulls: [Pair; 2],
    pub(crate) trails: [Trail; MAX_VIEWS],
    pub(crate) covariate_trails: Vec<CovariateTrail>,
    pub(crate) errors: [Errors; MAX_VIEWS],

    // What forecasts from this row use.
    pub(crate) expected_weights: Vec<Pair>,
    pub(crate) margin_weights: Vec<Pair>,
    pub(crate) widenings: Vec<f64>,
}

/// One view's recent past.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Trail {
    /// The last values, newest first.
    pub(crate) values: [Pair; LAGS],
    /// The cycles' share of the last value.
    pub(crate) seasonal: Pair,
    /// Moving averages of the values, from fast to slow.
    pub(crate) means: [Pair; 3],
    /// The same, of the values less their seasonal share.
    pub(crate) levels: [Pair; 3],
    /// The level that the cycles' profiles are measured from.
    pub(crate) base: Pair,
    /// The running size of the changes that the cycles do not explain.
    pub(crate) change: Pair,
    /// The least and the greatest value so far.
    pub(crate) trough: Pair,
    pub(crate) peak: Pair,
}

/// A covariate's last values, newest first, and two moving averages.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CovariateTrail {
    pub(crate) values: [f64; 7],
    pub(crate) means: [f64; 2],
}

/// One view's recent errors of the expected range.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Errors {
    /// The last one-step error, positive outward.
    pub(crate) last: Pair,
    /// Moving averages of the size of the errors one and two steps ahead, from fast to slow.
    pub(crate) sizes: [Pair; 3],
    /// The logarithm of the middle one.
    pub(crate) log_size: Pair,
}

/// A row to forecast, and the row to forecast it from.
#[derive(Clone, Copy)]
pub(crate) struct Span<'a> {
    pub(crate) origin: &'a Entry,
    /// The rows after the origin and before the target, if they have come.
    pub(crate) between: &'a [Entry],
    pub(crate) target: &'a Entry,
    /// Rows ahead, from 1.
    pub(crate) step: usize,
}

impl<'a> Span<'a> {
    /// The span to `target` from `step` rows before it, where `log` ends just before `target`.
    pub(crate) fn to(target: &'a Entry, log: &'a [Entry], step: usize) -> Self {
        let origin = log.len() - step;
        Self { origin: &log[origin], between: &log[origin + 1..], target, step }
    }

    /// The span to the row of `log` at `index`.
    pub(crate) fn within(log: &'a [Entry], index: usize, step: usize) -> Self {
        Self::to(&log[index], &log[..index], step)
    }

    /// The row whose profile of this period holds what the origin knew of the target's phase: the
    /// first with that phase, as each such row changes the profile.
    pub(crate) fn witness(&self, period: usize) -> &'a Entry {
        if self.target.slot.abs_diff(self.origin.slot) <= period as u64 {
            return self.target;
        }
        let wanted = phase(self.target.slot, period);
        self.between.iter().find(|row| phase(row.slot, period) == wanted).unwrap_or(self.target)
    }

    /// The cycles' share of the target in `view`, as the origin knew it.
    #[inline]
    pub(crate) fn seasonal(&self, layout: &Layout, view: usize) -> Pair {
        let cycles = layout.seasons.cycles.iter().enumerate();
        cycles.map(|(index, &cycle)| self.witness(cycle).profiles[view][index]).sum()
    }
}

/// The newest rows, and the summaries that are too large to copy into each.
#[derive(Clone, Debug)]
pub(crate) struct History {
    pub(crate) log: Vec<Entry>,
    /// The number of rows so far, of which the log may have dropped the oldest.
    pub(crate) seen: f64,
    pub(crate) window: Window,
    pub(crate) repeats: Repeats,
    /// By view, then cycle.
    pub(crate) profiles: Vec<Vec<Profile>>,
    /// For each view, if the series has holidays.
    pub(crate) almanacs: Vec<Almanac>,
}

impl History {
    pub(crate) fn new(layout: &Layout) -> Self {
        let profiles: Vec<_> = layout.seasons.cycles.iter().copied().map(Profile::new).collect();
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
    pub(crate) fn ahead(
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
    pub(crate) fn observe(&mut self, layout: &Layout, entry: &mut Entry, time: Time, range: Pair) {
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
    pub(crate) fn adjusted(&self) -> Pair {
        self.values[0] - self.seasonal
    }

    /// The level `step` rows on, if it keeps most of its recent slope for some rows.
    ///
    /// A moving average with gain g lags a straight line by 1/g − 1 rows, so two of them give the slope.
    pub(crate) fn trend(&self, step: usize) -> Pair {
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
