//! Following the size of the expected range's errors.

use super::expected::Expected;
use super::history::{Entry, Errors};
use super::layout::Layout;
use super::running::{OUTWARD, Pair, Profile, follow, gain};

const GAINS: [f64; 3] = [gain(3.0), gain(20.0), gain(150.0)];
/// The first errors set the starting size, which then counts as half as many.
const FIRST_ERRORS: usize = 16;
/// An error one step ahead is about this share of one two steps ahead.
const SECOND_STEP: f64 = 0.8;
/// The gain of a phase's excess, the most that one row may add to it, and how many rows its
/// starting 0 counts as.
const PHASE_GAIN: f64 = 0.06;
const MOST_EXCESS: f64 = 9.0;
const PHASE_DOUBT: f64 = 2.0;

/// One view's gauge. What changes with each row is in that row's [`Errors`].
#[derive(Clone, Debug)]
pub(super) struct Gauge {
    pub(super) floor: Pair,
    /// By phase of the shortest cycle: the errors' size over the running size, less 1.
    pub(super) profile: Profile,
}

impl Gauge {
    pub(super) fn blank(layout: &Layout) -> Self {
        Self { floor: Pair::zeros(), profile: Profile::new(*layout.cycles.first().unwrap_or(&1)) }
    }

    /// The running size of errors, which is above 0.
    #[inline]
    pub(super) fn size(&self, errors: &Errors) -> Pair {
        (errors.sizes[1] + errors.sizes[2]) / 2.0 + self.floor
    }

    /// The state after the errors of a row at `slot`, one step ahead and, if it has come, two.
    fn observe(&mut self, before: &Errors, slot: i64, errors: &[Pair], seen: f64) -> Errors {
        let first = errors[0].abs();
        let size = errors.get(1).map_or(first, |second| (first + second.abs() * SECOND_STEP) / 2.0);
        let excess =
            size.component_div(&self.size(before)).map(|ratio| (ratio - 1.0).min(MOST_EXCESS));
        self.profile.follow(slot, excess, PHASE_GAIN, PHASE_DOUBT);
        self.state(errors[0], follow(before.sizes, GAINS, size, seen + (FIRST_ERRORS / 2) as f64))
    }

    fn state(&self, last: Pair, sizes: [Pair; 3]) -> Errors {
        Errors { last, sizes, log_size: (sizes[1] + self.floor).map(f64::ln) }
    }
}

/// The error of `expected` on `target` in one view, positive outward.
#[inline]
pub(super) fn outward_error(target: &Entry, expected: &Expected, view: usize) -> Pair {
    (target.trails[view].values[0] - expected.in_view[view]).component_mul(&OUTWARD)
}

/// Records in `entry` what is known ahead of its errors.
pub(super) fn foresee_errors(gauges: &[Gauge], entry: &mut Entry) {
    for (excess, gauge) in entry.phase_errors.iter_mut().zip(gauges) {
        *excess = gauge.profile.at(entry.slot);
    }
}

/// Records in `entry` the errors of `nearest`, its forecasts from one row before and perhaps two.
pub(super) fn observe_errors(
    gauges: &mut [Gauge],
    before: &Entry,
    entry: &mut Entry,
    nearest: &[Expected],
    seen: f64,
) {
    for (view, gauge) in gauges.iter_mut().enumerate() {
        let errors =
            [0, nearest.len() - 1].map(|index| outward_error(entry, &nearest[index], view));
        entry.errors[view] =
            gauge.observe(&before.errors[view], entry.slot, &errors[..nearest.len()], seen);
    }
}
