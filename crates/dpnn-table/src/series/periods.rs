//! Joining the rows of each period into one.

use std::{collections::BTreeMap, ops::Range};

use dpnn_series::{Calendar, Time};

use crate::{
    note::{Log, Note},
    settings::{
        period::Period,
        state::{Rows, Tail},
    },
};

/// The usual number of readings is the median over this many periods.
const WINDOW: usize = 31;
/// More readings than this tell no more of their calendar.
const ENOUGH: usize = 512;

/// Readings that were joined by period.
pub(crate) struct Joined {
    /// A row for each period that is kept.
    pub(crate) rows: Rows,
    /// The readings of a last period that is not over.
    pub(crate) unfinished: Rows,
    /// The number of readings in `rows`.
    pub(crate) used: usize,
}

/// Joins `readings` and those that `tail` holds, and updates that. All readings up to `end` are in.
///
/// Unless they are `events`, which come when they will, a period with few of them is left out.
pub(crate) fn join(
    period: Period,
    readings: Rows,
    end: Time,
    events: bool,
    tail: &mut Tail,
    log: &mut Log,
) -> Joined {
    let open = tail.rows.times.first().and_then(|&time| period.start(time));
    let readings = union(&tail.rows, readings);
    let periods = split(period, &readings.times);
    let Some((newest, newest_rows)) = periods.last().cloned() else {
        return Joined { rows: readings, unfinished: Rows::default(), used: 0 };
    };
    let next = if events { end } else { due(&readings.times, end, tail) };
    let is_finished = period.start(next) != Some(newest);

    let mut counts: BTreeMap<Time, usize> = tail.counts.iter().copied().collect();
    let earlier = counts.clone();
    for (start, rows) in &periods {
        counts
            .entry(*start)
            .and_modify(|count| *count = rows.len().max(*count))
            .or_insert(rows.len());
    }
    let (starts, sizes): (Vec<Time>, Vec<usize>) = counts.into_iter().unzip();
    let most = sizes.iter().copied().max().unwrap_or(0);

    let mut joined = Joined { rows: Rows::default(), unfinished: Rows::default(), used: 0 };
    for (index, (start, rows)) in periods.into_iter().enumerate() {
        let usual = || usual(&sizes, starts.partition_point(|&other| other < start));
        // Where no count was kept, only the period in which the file begins can be cut short.
        let had =
            || earlier.get(&start).copied().unwrap_or_else(|| if index == 0 { usual() } else { 0 });
        if start == newest && !is_finished {
            log.note(Note::Unfinished { period, start });
            joined.unfinished = readings.range(rows).collect();
        } else if Some(start) < open && rows.len() < had() {
            log.note(Note::Overlap { period, periods: 1, start });
        } else if !events && 2 * rows.len() < most && 2 * rows.len() < usual() {
            log.note(Note::Incomplete { period, periods: 1, start });
        } else {
            joined.used += rows.len();
            push_hull(&mut joined.rows, start, readings.range(rows).map(|(_, values)| values));
        }
    }
    let before = starts.into_iter().zip(sizes).filter(|(start, _)| *start < newest);
    tail.counts = before.collect();
    tail.counts.drain(..tail.counts.len().saturating_sub(WINDOW));
    tail.rows = readings.range(newest_rows).collect();
    joined
}

/// The start of each period that rising `times` fall in, and the indices of its times.
pub(crate) fn split(period: Period, times: &[Time]) -> Vec<(Time, Range<usize>)> {
    let (mut periods, mut first) = (Vec::new(), 0);
    while let Some(&time) = times.get(first) {
        let (start, rest) = (period.start(time), &times[first..]);
        let is_within = |time: &Time| period.start(*time) == start;
        // Finding a period's start is slow, so its end is searched for by doubling.
        let mut reach = 1;
        while rest.get(reach).is_some_and(is_within) {
            reach *= 2;
        }
        let count = reach / 2 + rest[reach / 2..reach.min(rest.len())].partition_point(is_within);
        periods.extend(start.map(|start| (start, first..first + count)));
        first += count;
    }
    periods
}

/// The readings of both, in order. A newer one replaces an older one at its time, unless readings
/// share their times anyway.
fn union(older: &Rows, newer: Rows) -> Rows {
    if older.times.is_empty() {
        return newer;
    }
    let same = |times: &[Time], time: Time| {
        times.partition_point(|&t| t <= time) - times.partition_point(|&t| t < time)
    };
    let is_replaced = |time: Time| {
        let (was, is) = (same(&older.times, time), same(&newer.times, time));
        // A file that reaches further back holds all readings at this time.
        is > 0 && (was == 1 && is == 1 || newer.times[0] < time)
    };
    let mut all: Vec<_> =
        older.iter().filter(|(time, _)| !is_replaced(*time)).chain(newer.iter()).collect();
    all.sort_by_key(|reading| reading.0);
    all.into_iter().collect()
}

/// When the reading after `end` is due, by the calendar of `times` or of earlier files if they had
/// more to go by.
fn due(times: &[Time], end: Time, tail: &mut Tail) -> Time {
    let mut distinct = times.to_vec();
    distinct.dedup();
    let basis = distinct.len().min(ENOUGH);
    let earlier = tail
        .calendar
        .take()
        .filter(|(_, readings)| *readings > basis || basis < ENOUGH && *readings == basis);
    let (calendar, _) =
        tail.calendar.insert(earlier.unwrap_or_else(|| (Calendar::infer(&distinct), basis)));
    calendar.next(end).unwrap_or(end)
}

/// The usual number of readings at the period `index`: that of the periods before it, or of those
/// after it if they have settled on fewer.
fn usual(sizes: &[usize], index: usize) -> usize {
    let median = |window: &[usize]| *window.to_vec().select_nth_unstable(window.len() / 2).1;
    let before = median(&sizes[index.saturating_sub(WINDOW)..index.max(WINDOW).min(sizes.len())]);
    sizes.get(index..index + WINDOW).map_or(before, |after| before.min(median(after)))
}

/// Adds the row with the least low, the greatest high, the last reading and the mean covariates.
fn push_hull<'a>(rows: &mut Rows, start: Time, readings: impl ExactSizeIterator<Item = &'a [f64]>) {
    let count = readings.len() as f64;
    let mut hull = vec![f64::MAX, f64::MIN, 0.0];
    for values in readings {
        hull.resize(values.len(), 0.0);
        (hull[0], hull[1], hull[2]) = (hull[0].min(values[0]), hull[1].max(values[1]), values[2]);
        for (mean, value) in hull.iter_mut().zip(values).skip(Rows::COVARIATES) {
            *mean += value / count;
        }
    }
    rows.push(start, hull);
}
