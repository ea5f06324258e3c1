//! How one bound is spread, and how much it changes.

use super::super::layout::Slot;
use super::super::running::{Windows, follow, follow_each, gain, median, shift_in};
use super::smoother::Smoother;

/// The lags of the variogram. The long ones are multiples of the usual seasons.
pub(crate) const LAGS: [usize; 6] = [2, 4, 8, 24, 84, 252];
/// The values that each phase recalls.
const CYCLES: usize = 12;

#[derive(Clone, Debug)]
pub(crate) struct Spread {
    rows: usize,
    phases: Vec<([f64; CYCLES], PhaseSpread)>,
    pub(crate) windows: Windows,
    /// The median of the last 7 adjusted values.
    pub(crate) short_median: f64,
    /// A level that ignores a lone spike: a mean of the last running medians of three.
    pub(crate) robust_level: f64,
    /// The medians of the windows.
    pub(crate) medians: [f64; 3],
    /// The outermost of the last 10 and 30 values, and the windows' outer 4% quantiles.
    pub(crate) hulls: [f64; 4],
    /// The mean absolute change of the adjusted values, fastest mean first.
    pub(crate) volatility: [f64; 3],
    /// The mean absolute change over each of [`LAGS`].
    pub(crate) variogram: [f64; LAGS.len()],
    /// The correlation of a change with the last two before it, made robust by clipping.
    pub(crate) correlations: [f64; 2],
    /// The mean of all phases' scatter.
    scatter: f64,
    /// The share of rows that repeat the one before, and that are 0, each fast and slow.
    pub(crate) repeats: [f64; 2],
    pub(crate) zeros: [f64; 2],
}

/// The last values in one phase of the short season.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PhaseSpread {
    pub(crate) count: usize,
    pub(crate) median: f64,
    pub(crate) hull: f64,
    /// The mean distance from the level, in units of the volatility then.
    scatter: f64,
}

impl Spread {
    pub(super) fn new(cycle: usize) -> Self {
        Self {
            rows: 0,
            phases: vec![Default::default(); cycle],
            windows: Windows::default(),
            short_median: 0.0,
            robust_level: 0.0,
            medians: [0.0; 3],
            hulls: [0.0; 4],
            volatility: [0.0; 3],
            variogram: [0.0; LAGS.len()],
            correlations: [0.0; 2],
            scatter: 0.0,
            repeats: [0.0; 2],
            zeros: [0.0; 2],
        }
    }

    /// Takes a value that `smoother` has just taken. `outward` is −1 for the low and 1 for the high.
    pub(super) fn push(&mut self, value: f64, slot: &Slot, smoother: &Smoother, outward: f64) {
        self.rows += 1;
        self.windows.push(value);
        let (newest, adjusted) = (self.windows.newest(), &smoother.adjusted);
        let outermost = |hull: f64, &value: &f64| hull.max(outward * value);
        let ten = newest.iter().take(10).fold(f64::NEG_INFINITY, outermost);
        let thirty = newest.iter().take(30).fold(ten, outermost);
        let [_, hundred, all] = self.windows.quantiles(0.5 + outward * 0.46);
        self.hulls = [outward * ten, outward * thirty, hundred, all];
        self.medians = self.windows.quantiles(0.5);
        self.short_median = median::<7>(std::array::from_fn(|row| adjusted[row]), self.rows);

        let triple = |row: usize| median([adjusted[row], adjusted[row + 1], adjusted[row + 2]], 3);
        self.robust_level = 0.6 * triple(0) + 0.25 * triple(1) + 0.15 * triple(2);

        let change = |row: usize| adjusted[row] - adjusted[row + 1];
        follow_each(&mut self.volatility, change(0).abs(), [0.3, 0.06, 0.01], self.rows - 1);
        let unit = self.volatility[1] + f64::MIN_POSITIVE;
        let clipped = |row: usize| (change(row) / unit).clamp(-1.0, 1.0);
        for (correlation, lag) in self.correlations.iter_mut().zip(1..) {
            follow(correlation, clipped(0) * clipped(lag), gain(0.01, self.rows));
        }
        for (mean, lag) in self.variogram.iter_mut().zip(LAGS).filter(|(_, lag)| *lag < self.rows) {
            let change = adjusted.get(lag).map_or(value - newest[lag], |old| adjusted[0] - old);
            follow(mean, change.abs(), gain(0.004, self.rows - lag));
        }
        follow_each(
            &mut self.repeats,
            f64::from(newest.get(1) == Some(&value)),
            [0.15, 0.02],
            self.rows,
        );
        follow_each(&mut self.zeros, f64::from(value == 0.0), [0.15, 0.02], self.rows);

        let (values, phase) = &mut self.phases[slot.phase];
        shift_in(values, value);
        phase.count += 1;
        phase.median = median::<5>(std::array::from_fn(|cycle| values[cycle]), phase.count);
        phase.hull = outward * values.iter().take(phase.count).fold(f64::NEG_INFINITY, outermost);
        let scatter = ((adjusted[0] - smoother.levels[1]).abs() / unit).min(5.0);
        follow(&mut phase.scatter, scatter, gain(0.06, phase.count));
        follow(&mut self.scatter, scatter, gain(0.06 / self.phases.len() as f64, self.rows));
    }

    /// How many times the usual scatter the phase of `slot` has, drawn towards 1 while it has few values.
    pub(crate) fn relative_scatter(&self, slot: &Slot) -> f64 {
        let phase = self.phases[slot.phase].1;
        let trust = phase.count as f64 / (phase.count + 4) as f64;
        1.0 + trust * ((phase.scatter + 0.01) / (self.scatter + 0.01) - 1.0)
    }

    /// The last four values in the phase of `slot`. The newest value stands in for any that it lacks.
    pub(crate) fn in_phase(&self, slot: &Slot) -> [f64; 4] {
        let (values, phase) = &self.phases[slot.phase];
        std::array::from_fn(|cycle| {
            if cycle < phase.count { values[cycle] } else { self.windows.newest()[0] }
        })
    }

    /// The phase of `slot`, if it has had a value.
    pub(crate) fn phase(&self, slot: &Slot) -> Option<PhaseSpread> {
        Some(self.phases[slot.phase].1).filter(|phase| phase.count > 0)
    }
}
