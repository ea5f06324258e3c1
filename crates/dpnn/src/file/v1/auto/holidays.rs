//! What was unusual at this time in earlier years, which three yearly harmonics cannot show.

use super::running::{Pair, Profile};
use crate::Time;

/// The days of a year without its leap day.
const DATES: usize = 365;
/// How fast a day of the year forgets, and how many years its starting 0 counts as.
const GAIN: f64 = 0.3;
const DOUBT: f64 = 1.0;

/// How many rows a week has, in a series that is long enough to show its holidays.
#[derive(Clone, Copy, Debug)]
pub(super) enum Holidays {
    Daily,
    Weekly,
}

impl Holidays {
    fn days_per_row(self) -> usize {
        match self {
            Self::Daily => 1,
            Self::Weekly => 7,
        }
    }

    /// The rows in 52 weeks.
    pub(super) fn rows(self) -> usize {
        364 / self.days_per_row()
    }
}

/// One view's memory of earlier years: by week and weekday, as for Thanksgiving, and by date, as
/// for Christmas.
#[derive(Clone, Debug)]
pub(super) struct Almanac {
    pub(super) profiles: [Profile; 2],
    /// A row stands for the dates that are this near to its own.
    radius: i64,
}

impl Almanac {
    pub(super) fn new(holidays: Holidays) -> Self {
        let radius = holidays.days_per_row() as i64 / 2;
        Self { profiles: [holidays.rows(), DATES].map(Profile::new), radius }
    }

    pub(super) fn at(&self, slot: i64, time: Time) -> [Pair; 2] {
        [self.profiles[0].at(slot), self.profiles[1].at(date(time))]
    }

    /// Takes in how far a row lay from its level and its cycles.
    pub(super) fn learn(&mut self, slot: i64, time: Time, unusual: Pair) {
        let ([by_week, by_date], date) = (&mut self.profiles, date(time));
        by_week.follow(slot, unusual, GAIN, DOUBT);
        for date in date - self.radius..=date + self.radius {
            by_date.follow(date, unusual, GAIN, DOUBT);
        }
    }
}

/// The day of the year, where 29 February counts as the 28th.
fn date(time: Time) -> i64 {
    time.to_date().map_or(0, |date| date.day_of_year_no_leap().unwrap_or(59).into())
}
