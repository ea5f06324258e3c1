//! Telling from a whole column whether its dates put the day, the month or the year first.

use std::str::FromStr;

use jiff::{
    SignedDuration,
    civil::{self, Date, DateTime},
};

use crate::{Note, body::Cells, spelling::Spelling};

/// Years of two digits run up to this one, unless the column's own years reach across it.
const LATEST_YEAR: u32 = 2049;

/// The order of a date's numbers, where its spelling leaves that open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    /// 01/02/03 is the first of February 2003.
    DayFirst,
    /// 01/02/03 is the second of January 2003.
    MonthFirst,
    /// 01/02/03 is the third of February 2001.
    YearFirst,
}

impl DateOrder {
    pub(crate) const ALL: [Self; 3] = [Self::DayFirst, Self::MonthFirst, Self::YearFirst];
}

impl FromStr for DateOrder {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match &*text.to_lowercase() {
            "dmy" | "day-first" => Ok(Self::DayFirst),
            "mdy" | "month-first" => Ok(Self::MonthFirst),
            "ymd" | "year-first" => Ok(Self::YearFirst),
            _ => Err("the order of a date is `dmy`, `mdy` or `ymd`"),
        }
    }
}

/// A column of dates as read in one order.
pub(crate) struct Attempt {
    order: DateOrder,
    /// `None` where a cell is no date in this order.
    pub(crate) moments: Vec<Option<DateTime>>,
    /// Each row at which the offset from UTC changes, and the new offset in minutes.
    offsets: Vec<(usize, i16)>,
    /// Whether every other order gives the same.
    pub(crate) is_plain: bool,
}

/// The attempts that the column cannot decide between. At least one is left.
pub(crate) fn narrow(mut attempts: Vec<Attempt>, cells: &Cells) -> Vec<Attempt> {
    keep_least(&mut attempts, |attempt| {
        attempt.moments.iter().filter(|moment| moment.is_none()).count()
    });
    attempts.dedup_by(|a, b| a.moments == b.moments);
    // Nobody puts the month first with points.
    let has_points =
        |text: &str| text.split(' ').take(1).any(|date| date.matches('.').count() >= 2);
    let has_points = cells.iter().take(10).all(has_points);
    keep_least(&mut attempts, |attempt| has_points && attempt.order == DateOrder::MonthFirst);
    // Read in the wrong order, evenly spaced dates come in clumps, and out of sequence.
    keep_least(
        &mut attempts,
        |attempt| if attempt.is_even() { attempt.turns() } else { usize::MAX },
    );
    // A leading year of two digits is rare: it stays in doubt only if it draws the dates closer.
    if let [others @ .., last] = &attempts[..]
        && last.order == DateOrder::YearFirst
        && others.iter().any(|other| other.span() <= last.span())
    {
        attempts.pop();
    }
    attempts
}

fn keep_least<K: Ord>(attempts: &mut Vec<Attempt>, key: impl Fn(&Attempt) -> K) {
    if attempts.len() > 1 {
        let least = attempts.iter().map(&key).min();
        attempts.retain(|attempt| Some(key(attempt)) == least);
    }
}

impl Attempt {
    pub(crate) fn new(cells: &Cells, order: DateOrder) -> Self {
        let attempt = Self::until(cells, order, LATEST_YEAR);
        let has_year = |year: u32| attempt.dates().any(|date| date.year() as u32 == year);
        // If 49 and 50 are neighbours, the century turns at a year that is absent.
        let straddles = !attempt.is_plain && has_year(LATEST_YEAR) && has_year(LATEST_YEAR - 99);
        match straddles.then(|| (2000..LATEST_YEAR).rfind(|&year| !has_year(year))).flatten() {
            Some(latest) => Self::until(cells, order, latest),
            None => attempt,
        }
    }

    fn until(cells: &Cells, order: DateOrder, latest: u32) -> Self {
        let (mut offsets, mut is_plain) = (Vec::<(usize, i16)>::new(), true);
        let read = |(row, text)| {
            let spelling = Spelling::scan(text)?;
            is_plain &= spelling.is_plain();
            let changed =
                spelling.offset.filter(|&new| offsets.last().is_none_or(|last| last.1 != new));
            offsets.extend(changed.map(|offset| (row, offset)));
            spelling.resolve(order, latest)
        };
        let moments = cells.iter().enumerate().map(read).collect();
        Self { order, moments, offsets, is_plain }
    }

    fn dates(&self) -> impl Iterator<Item = Date> {
        self.moments.iter().flatten().map(|moment| moment.date())
    }

    /// Whether no gap between days is far above the usual one. Easter closes markets for five.
    fn is_even(&self) -> bool {
        let mut days: Vec<Date> = self.dates().collect();
        days.sort_unstable();
        days.dedup();
        let mut gaps: Vec<_> =
            days.windows(2).map(|pair| pair[1].duration_since(pair[0])).collect();
        gaps.sort_unstable();
        gaps.last().is_none_or(|&widest| widest <= gaps[(gaps.len() - 1) / 2] * 6)
    }

    /// How many rows go against the direction of most.
    fn turns(&self) -> usize {
        let steps = || self.dates().zip(self.dates().skip(1));
        steps().filter(|(a, b)| a < b).count().min(steps().filter(|(a, b)| a > b).count())
    }

    fn span(&self) -> Option<SignedDuration> {
        Some(self.dates().max()?.duration_since(self.dates().min()?))
    }

    /// If the clocks going back repeat a time or reverse two, moves all to the newest offset.
    pub(crate) fn undo_clock_changes(&mut self, notes: &mut Vec<Note>) {
        let clashes = |pair: &[(usize, i16)]| {
            let (row, change) = (pair[1].0, i64::from(pair[1].1 - pair[0].1) * 60);
            self.moments[row].zip(self.moments[row - 1]).is_some_and(|(moment, before)| {
                let shown = moment.duration_since(before).as_secs();
                shown.signum() != (shown - change).signum()
                    && moment.time() != civil::Time::midnight()
            })
        };
        if !self.offsets.windows(2).any(clashes) {
            return;
        }
        let newest = (0..self.moments.len()).max_by_key(|&row| self.moments[row]).unwrap_or(0);
        let offsets = &self.offsets;
        let offset = |row: usize| {
            offsets[offsets.partition_point(|change| change.0 <= row).saturating_sub(1)].1
        };
        for (row, moment) in self.moments.iter_mut().enumerate() {
            let shift = SignedDuration::from_mins((offset(newest) - offset(row)).into());
            *moment = moment.and_then(|moment| moment.checked_add(shift).ok());
        }
        notes.push(Note::Offset { minutes: offset(newest) });
    }
}
