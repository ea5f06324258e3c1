//! Telling from a whole column whether its dates put the day, the month or the year first.

use jiff::{
    SignedDuration,
    civil::{Date, DateTime},
};

use crate::{
    cells::{
        column::{Cells, PARALLEL_ROWS},
        spelling::Spelling,
    },
    settings::conventions::DateOrder,
};
use rayon::prelude::*;

/// Years of two digits run up to this one, unless the column's own years reach across it.
const LATEST_YEAR: u32 = 2049;

/// A column of dates as read in one order.
pub(crate) struct Attempt {
    pub(crate) order: DateOrder,
    /// `None` where a cell is no date in this order.
    pub(crate) moments: Vec<Option<DateTime>>,
    /// The minutes by which each is ahead of UTC, where its cell says.
    pub(crate) offsets: Vec<Option<i16>>,
}

/// Whether every order gives the same dates.
pub(crate) fn is_plain(cells: &Cells) -> bool {
    let is_iso = |text: &str| {
        text.as_bytes().get(4) == Some(&b'-') && text.bytes().take(4).all(|b| b.is_ascii_digit())
    };
    cells
        .iter()
        .filter(|text| !is_iso(text))
        .filter_map(Spelling::scan)
        .all(|spelling| spelling.is_plain())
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

/// Whether what looks like offsets are the ends of spans, as in `13:00-14:00`: they keep step with
/// the time of day.
fn are_ends(moments: &[Option<DateTime>], offsets: &[Option<i16>]) -> bool {
    let stated = moments.iter().zip(offsets).filter_map(|(moment, offset)| moment.zip(*offset));
    let length = |(at, offset): (DateTime, i16)| {
        (60 * i16::from(at.hour()) + i16::from(at.minute()) + offset).rem_euclid(24 * 60)
    };
    let mut steps = stated.clone().zip(stated.skip(1)).peekable();
    steps.peek().is_some_and(|(a, b)| a.1 != b.1) && steps.all(|(a, b)| length(a) == length(b))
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
        let straddles = has_year(LATEST_YEAR) && has_year(LATEST_YEAR - 99) && !is_plain(cells);
        match straddles.then(|| (2000..LATEST_YEAR).rfind(|&year| !has_year(year))).flatten() {
            Some(latest) => Self::until(cells, order, latest),
            None => attempt,
        }
    }

    fn until(cells: &Cells, order: DateOrder, latest: u32) -> Self {
        let read = |row| match Spelling::scan(cells.get(row)) {
            Some(spelling) => (spelling.resolve(order, latest), spelling.offset),
            None => (None, None),
        };
        let rows = (0..cells.len()).into_par_iter().with_min_len(PARALLEL_ROWS);
        let (moments, mut offsets): (Vec<_>, Vec<_>) = rows.map(read).unzip();
        if are_ends(&moments, &offsets) {
            offsets.clear();
        }
        Self { order, moments, offsets }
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

    /// The first row whose day and month are the wrong way round, and what it should be.
    ///
    /// A spreadsheet that expects the other order swaps them in each date that allows it, and
    /// leaves the rest. Swapped back, such dates are in sequence and lie closer together.
    pub(crate) fn swapped(&self) -> Option<(usize, DateTime)> {
        let turns = self.turns();
        if turns == 0 || self.dates().all(|date| date.day() <= 12) {
            return None;
        }
        let swap = |moment: DateTime| {
            let date = (moment.day() <= 12)
                .then(|| Date::new(moment.year(), moment.day(), moment.month()));
            date.and_then(Result::ok).map_or(moment, |date| date.to_datetime(moment.time()))
        };
        let moments = self.moments.iter().map(|moment| moment.map(swap)).collect();
        let mended = Self { order: self.order, moments, offsets: Vec::new() };
        if 2 * mended.turns() >= turns || mended.span() > self.span() || !mended.is_even() {
            return None;
        }
        let row = self.moments.iter().zip(&mended.moments).position(|(was, is)| was != is)?;
        Some((row, mended.moments[row]?))
    }
}
