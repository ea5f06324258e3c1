//! Calendars that count in months: twice a month, monthly, quarterly, yearly.

use jiff::civil::{Date, Weekday};

use crate::{
    parts::{Day, Kind},
    statistics::{common_step, gaps, gcd, most_common},
    time::{DAY, Time, midnight},
};

/// No two times are further apart than this.
const MAX_STEP: i64 = 12 * 10_000;

/// Slot `i` is in month `phase + i * step`, counted from January of the year 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Months {
    pub(crate) step: i64,
    pub(crate) phase: i64,
    pub(crate) day: Day,
    /// The time of day, in ticks.
    pub(crate) clock: i64,
}

/// Slot `2 * month + half` is on `days[half]` of that month, or on the last of a shorter one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HalfMonths {
    pub(crate) days: [i8; 2],
    pub(crate) clock: i64,
}

impl Months {
    /// The monthly calendar that suits `times` best, and the share of them that fall on its day.
    pub(crate) fn infer(times: &[Time]) -> Option<(Self, f64)> {
        let dates = dates(times)?;
        let usual = most_common(dates.iter().map(|date| i64::from(date.day())))? as i8;
        let hits = |day: &Day| dates.iter().filter(|date| day.within(**date) == date.day()).count();
        // A tie goes to the later candidate, so the plainest come last.
        let candidates = [Day::FirstWorking, Day::LastWorking, Day::Fixed(usual), Day::Fixed(31)];
        let day = candidates.into_iter().max_by_key(hits)?;
        let months: Vec<i64> = dates.iter().map(|&date| day.nearest_month(date)).collect();
        let step = common_step(&gaps(&months)).unwrap_or(1);
        let phase = most_common(months.iter().map(|month| month.rem_euclid(step)))?;
        let clock = usual_clock(times)?;
        Some((Self { step, phase, day, clock }, hits(&day) as f64 / dates.len() as f64))
    }

    /// The widest monthly calendar with a slot on each of `times`, if they keep to one day.
    pub(crate) fn covering(times: &[Time]) -> Option<Self> {
        let (found, _) = Self::infer(times).filter(|&(_, on_the_day)| on_the_day == 1.0)?;
        let months: Vec<i64> = dates(times)?.into_iter().map(month).collect();
        let step = gaps(&months).into_iter().reduce(gcd)?;
        Some(Self { step, phase: months[0].rem_euclid(step), ..found })
    }

    pub(crate) fn position(self, time: Time) -> i64 {
        let month = time.to_date().map_or(0, |date| self.day.nearest_month(date));
        (month - self.phase + self.step / 2).div_euclid(self.step)
    }

    pub(crate) fn ticks(self, position: i64) -> Option<i64> {
        let month = position.checked_mul(self.step)?.checked_add(self.phase)?;
        Some(self.day.midnight_in(month)? + self.clock)
    }

    pub(crate) fn is_valid(self, kind: Kind) -> bool {
        (1..=MAX_STEP).contains(&self.step)
            && (0..self.step).contains(&self.phase)
            && !matches!(self.day, Day::Fixed(..=0 | 32..))
            && is_clock(self.clock, kind)
    }
}

impl HalfMonths {
    /// The two days that suit `times` best, and the share of them that fall on one.
    pub(crate) fn infer(times: &[Time]) -> Option<(Self, f64)> {
        let dates = dates(times)?;
        let mut hits = [0; 32];
        for date in &dates {
            let last = if date.day() == date.days_in_month() { 31 } else { date.day() };
            hits[date.day() as usize..=last as usize].iter_mut().for_each(|count| *count += 1);
        }
        let count = |days: &[i8; 2]| hits[days[0] as usize] + hits[days[1] as usize];
        // The two halves of a month differ by a few days at most. A tie goes to the later day.
        let pairs = (1..=20).flat_map(|a| (a + 10..=(a + 20).min(31)).map(move |b| [a, b]));
        let days = pairs.max_by_key(count)?;
        let share = f64::from(count(&days)) / dates.len() as f64;
        Some((Self { days, clock: usual_clock(times)? }, share))
    }

    pub(crate) fn position(self, time: Time) -> i64 {
        let Some(date) = time.to_date() else { return 0 };
        let [first, second] = self.days.map(|day| Day::Fixed(day).within(date));
        let length = date.days_in_month();
        let slots = [second - length, first, second, first + length];
        let passed = slots.windows(2).filter(|pair| 2 * date.day() > pair[0] + pair[1]).count();
        2 * month(date) - 1 + passed as i64
    }

    pub(crate) fn ticks(self, position: i64) -> Option<i64> {
        let day = Day::Fixed(self.days[position.rem_euclid(2) as usize]);
        Some(day.midnight_in(position.div_euclid(2))? + self.clock)
    }

    pub(crate) fn is_valid(self, kind: Kind) -> bool {
        let [first, second] = self.days;
        (1..=20).contains(&first)
            && (first + 10..=(first + 20).min(31)).contains(&second)
            && is_clock(self.clock, kind)
    }
}

impl Day {
    /// The ticks at which this day begins in `month`.
    fn midnight_in(self, month: i64) -> Option<i64> {
        let year = i16::try_from(month.div_euclid(12)).ok()?;
        let first = Date::new(year, month.rem_euclid(12) as i8 + 1, 1).ok()?;
        Some(midnight(first) + i64::from(self.within(first) - 1) * DAY)
    }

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
        month(date) + i64::from((date.day() - self.within(date)) / 16)
    }
}

/// The month of `date`, counted from January of the year 0.
fn month(date: Date) -> i64 {
    i64::from(date.year()) * 12 + i64::from(date.month() - 1)
}

fn dates(times: &[Time]) -> Option<Vec<Date>> {
    times.iter().map(|time| time.to_date()).collect()
}

fn usual_clock(times: &[Time]) -> Option<i64> {
    most_common(times.iter().map(|time| time.ticks.rem_euclid(DAY)))
}

fn is_clock(clock: i64, kind: Kind) -> bool {
    (0..if kind == Kind::Date { 1 } else { DAY }).contains(&clock)
}
