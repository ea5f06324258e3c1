//! Telling a series' own new rows and revisions from rows that are plainly another's.

use dpnn_series::parts::Kind;
use interval_core::Interval;
use serde::{Deserialize, Serialize};

use super::error::Refusal;
use crate::{Calendar, Time};

/// More revised rows than a week of days, with few that agree, are no longer a correction.
const MOST_CORRECTIONS: usize = 7;
/// The newest rows that tell a series' spacing, and the fewest that can.
const SPACING_ROWS: std::ops::RangeInclusive<usize> = 12..=512;
/// A gap is too long if it passes all of: this many usual gaps, twice the longest one, and the
/// time that a wrong year would add at the least, which no outage of a few months reaches.
const FAR_GAPS: i64 = 24;
const FAR_MILLISECONDS: i64 = 300 * 24 * 3600 * 1000;
/// One or two odd gaps may be chance or an outage, and this many are a spacing.
const ODD_GAPS: usize = 3;

/// Whether an update is checked before it is taken in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Guard {
    /// Rows that are plainly not of this series are [refused](Refusal).
    #[default]
    On,
    /// They are taken in all the same.
    Off,
}

/// Checks an update that has `shared` times in common with a model, whose ranges are `held`. At
/// some of those times it brings `differing` ranges.
pub(super) fn check_values(
    shared: usize,
    differing: &[Interval],
    held: &[Interval],
) -> Result<(), Refusal> {
    if 2 * differing.len() <= shared {
        return Ok(());
    }
    // A file of a few corrected rows disagrees on all of them, so more must speak against it.
    let hull = held.iter().copied().fold(Interval::EMPTY, Interval::hull);
    let is_foreign = differing.len() > MOST_CORRECTIONS
        || differing.len() > 1
            && (2 * differing.len() > held.len()
                || differing.iter().all(|range| range.disjoint(hull)));
    if is_foreign { Err(Refusal::Disagrees { differing: differing.len(), shared }) } else { Ok(()) }
}

/// The gaps between a series' rows.
pub(super) struct Spacing<'a> {
    times: &'a [Time],
    /// Those of the newest rows, sorted.
    gaps: Vec<i64>,
    /// Whether `times` only show the calendar, and the rows themselves may be irregular.
    is_ideal: bool,
}

impl<'a> Spacing<'a> {
    /// The spacing of rows at `times`, of which there is at least one.
    pub(super) fn of_rows(times: &'a [Time]) -> Self {
        let mut gaps: Vec<_> = gaps(&times[times.len().saturating_sub(*SPACING_ROWS.end())..]);
        gaps.sort_unstable();
        Self { times, gaps, is_ideal: false }
    }

    /// The spacing of a calendar that has slots at `times`.
    pub(super) fn of_slots(times: &'a [Time]) -> Self {
        Self { is_ideal: true, ..Self::of_rows(times) }
    }

    /// Checks the rising times that are `added` to rows that end at `last`.
    pub(super) fn check(&self, added: &[Time], last: Time) -> Result<(), Refusal> {
        let (older, newer) = added.split_at(added.partition_point(|&time| time < last));
        let forward = [&[last], newer].concat();
        if self.gaps.len() >= 2 {
            let first = self.times[0];
            let mut backward = older[..older.partition_point(|&time| time < first)].to_vec();
            backward.push(first);
            backward.reverse();
            self.check_distance(&forward)?;
            self.check_distance(&backward)?;
        }
        if self.gaps.len() + 1 < *SPACING_ROWS.start() {
            return Ok(());
        }
        let all = [older, &forward].concat();
        if self.is_finer(&gaps(&all)) || self.is_coarser(&gaps(&forward)) {
            let shown = if added.len() > 1 { added } else { &all };
            let [held, found] = [self.times, shown].map(|times| Calendar::infer(times).to_string());
            return Err(Refusal::Spacing { held, found });
        }
        Ok(())
    }

    /// Checks `times` that lead away from one of the series' own.
    fn check_distance(&self, times: &[Time]) -> Result<(), Refusal> {
        let span = distance(self.times[0], self.times[self.times.len() - 1]);
        let least = if times[0].is_number() { span } else { FAR_MILLISECONDS };
        let limit = least.max(FAR_GAPS * self.gap(0.5)).max(2 * self.gap(1.0));
        match times.windows(2).find(|pair| distance(pair[0], pair[1]) > limit) {
            Some(pair) => Err(Refusal::FarOff { time: pair[1], nearest: pair[0] }),
            None => Ok(()),
        }
    }

    /// Whether half the `gaps` are at most half as long as the series' short ones.
    fn is_finer(&self, gaps: &[i64]) -> bool {
        let odd = gaps.iter().filter(|&&gap| 2 * gap <= self.gap(0.05)).count();
        // Rows may be absent from an even series, but none comes between two others.
        let is_even = !self.is_ideal && 5 * self.gap(0.0) >= 4 * self.gap(0.5);
        odd >= if is_even { 1 } else { ODD_GAPS } && 2 * odd >= gaps.len()
    }

    /// Whether nearly all `gaps` are half as long again as the series' long ones.
    fn is_coarser(&self, gaps: &[i64]) -> bool {
        let odd = gaps.iter().filter(|&&gap| 2 * gap > 3 * self.gap(0.95)).count();
        odd >= ODD_GAPS && 4 * odd >= 3 * gaps.len()
    }

    /// The gap that this `share` of the others are not longer than.
    fn gap(&self, share: f64) -> i64 {
        self.gaps[(share * (self.gaps.len() - 1) as f64).round() as usize]
    }
}

/// The hour that the clocks repeat in autumn is no gap of the series' own.
fn gaps(times: &[Time]) -> Vec<i64> {
    let is_plain = |pair: &&[Time]| pair.iter().all(|time| time.to_parts().0 != Kind::Repeated);
    times.windows(2).filter(is_plain).map(|pair| distance(pair[0], pair[1])).collect()
}

/// In milliseconds, or in row numbers.
fn distance(one: Time, other: Time) -> i64 {
    (one.to_parts().1 - other.to_parts().1).abs()
}
