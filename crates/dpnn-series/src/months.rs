//! Calendars that count in months: monthly, quarterly, yearly.

use jiff::civil::{Date, Weekday};
use serde::{Deserialize, Serialize};

use crate::{
    Time,
    infer::{common_step, gaps, most_common},
    time::{DAY, Kind, midnight},
};

/// No two times are further apart than this.
const MAX_STEP: i64 = 12 * 10_000;

/// Slot `i` is in month `phase + i * step`, counted from January of the year 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Months {
    step: i64,
    phase: i64,
    day: Day,
    /// The time of day, in ticks.
    clock: i64,
}

/// The day of the month on which rows fall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Day {
    /// This day, or the last of a shorter month.
    Fixed(i8),
    FirstWorking,
    LastWorking,
}

impl Months {
    /// The monthly calendar that suits `times` best, and the share of them that fall on its day.
    pub(crate) fn infer(times: &[Time]) -> Option<(Self, f64)> {
        let dates: Vec<Date> = times.iter().map(|time| time.to_date()).collect::<Option<_>>()?;
        let usual = most_common(dates.iter().map(|date| i64::from(date.day())))? as i8;
        let hits = |day: &Day| dates.iter().filter(|date| day.within(**date) == date.day()).count();
        // A tie goes to the later candidate, so the plainest come last.
        let candidates = [Day::FirstWorking, Day::LastWorking, Day::Fixed(usual), Day::Fixed(31)];
        let day = candidates.into_iter().max_by_key(hits)?;
        let months: Vec<i64> = dates.iter().map(|&date| day.nearest_month(date)).collect();
        let step = common_step(&gaps(&months)).unwrap_or(1);
        let phase = most_common(months.iter().map(|month| month.rem_euclid(step)))?;
        let clock = most_common(times.iter().map(|time| time.ticks.rem_euclid(DAY)))?;
        Some((Self { step, phase, day, clock }, hits(&day) as f64 / dates.len() as f64))
    }

    pub(crate) fn step(self) -> i64 {
        self.step
    }

    pub(crate) fn position(self, time: Time) -> i64 {
        let month = time.to_date().map_or(0, |date| self.day.nearest_month(date));
        (month - self.phase + self.step / 2).div_euclid(self.step)
    }

    pub(crate) fn ticks(self, position: i64) -> Option<i64> {
        let month = self.phase + position * self.step;
        let year = i16::try_from(month.div_euclid(12)).ok()?;
        let first = Date::new(year, month.rem_euclid(12) as i8 + 1, 1).ok()?;
        Some(midnight(first) + i64::from(self.day.within(first) - 1) * DAY + self.clock)
    }

    pub(crate) fn is_valid(self, kind: Kind) -> bool {
        (1..=MAX_STEP).contains(&self.step)
            && (0..self.step).contains(&self.phase)
            && !matches!(self.day, Day::Fixed(..=0 | 32..))
            && (0..if kind == Kind::Date { 1 } else { DAY }).contains(&self.clock)
    }
}

impl Day {
    /// This day in the month of `date`.
    fn within(self, date: Date) -> i8 {
        match self {
            Self::Fixed(day) => day.min(date.days_in_month()),
            Self::FirstWorking => match date.first_of_month().weekday() {
                Weekday::Saturday => 3,
                Weekday::Sunday => 2,
                _ => 1,
            },
            Self::LastWorking => match date.last_of_month().weekday() {
                Weekday::Saturday => date.days_in_month() - 1,
                Weekday::Sunday => date.days_in_month() - 2,
                _ => date.days_in_month(),
            },
        }
    }

    /// The month in which this day is nearest to `date`.
    fn nearest_month(self, date: Date) -> i64 {
        let shift = (date.day() - self.within(date)) / 16;
        i64::from(date.year()) * 12 + i64::from(date.month() - 1 + shift)
    }
}
