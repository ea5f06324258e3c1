//! Evenly spaced slots.

use crate::{
    parts::Kind,
    time::{DAY, HOUR, MAX_TICKS, Time},
};

/// Cell `i` is at `phase + i * step` ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Steps {
    pub(crate) step: i64,
    pub(crate) phase: i64,
}

impl Steps {
    /// The nearest cell. The second pass of an hour takes the last cell of the first pass.
    pub(crate) fn cell(self, time: Time) -> i64 {
        let ticks = match time.is_repeated() && self.step < HOUR {
            true => time.end_of_hour(),
            false => time.ticks + self.step / 2,
        };
        (ticks - self.phase).div_euclid(self.step)
    }

    pub(crate) fn ticks(self, cell: i64) -> Option<i64> {
        cell.checked_mul(self.step)?.checked_add(self.phase)
    }

    pub(crate) fn is_valid(self, kind: Kind) -> bool {
        (1..=2 * MAX_TICKS).contains(&self.step)
            && (0..self.step).contains(&self.phase)
            && (kind != Kind::Date || (self.step % DAY == 0 && self.phase % DAY == 0))
    }
}
