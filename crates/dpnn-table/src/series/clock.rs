//! Times on a local clock, which goes back by an hour each autumn.
//!
//! Times stay as the clock showed them, since habits follow it. The rows of the hour that comes
//! twice are told apart by their offsets from UTC, or else by their order.

use std::{
    cmp::Ordering,
    collections::{BTreeMap, HashMap},
};

use dpnn_series::Time;
use jiff::civil::Weekday;

use crate::settings::state::{Clock, Tail};

const HOUR: i64 = 3_600_000;

/// A row's time and its index.
pub(crate) type Entry = (Time, usize);

/// Marks the `entries` of a series that are in the second pass of an hour, and moves those from
/// another zone to that of the series. Returns the clock, and whether any was moved.
///
/// `entries` are in the file's order, and `offsets` has that of each row or is empty.
pub(crate) fn settle(entries: &mut [Entry], offsets: &[Option<i16>], tail: &Tail) -> (Clock, bool) {
    let stated = |entry: &Entry| offsets.get(entry.1).copied().flatten();
    let newest = entries.iter().filter(|entry| stated(entry).is_some()).max_by_key(|entry| entry.0);
    // A series that began with no offsets has no zone to move to.
    let zone = if tail.newest.is_some() { tail.clock.offset } else { newest.and_then(stated) };
    let Some(zone) = zone.filter(|_| newest.is_some()) else {
        by_order(entries, tail.newest);
        return (tail.clock, false);
    };
    let is_local = |offset: &i16| offset.abs_diff(zone) <= 60;
    let local =
        |entry: &Entry| stated(entry).map(|offset| Some(offset).filter(is_local).unwrap_or(zone));
    let mut is_moved = false;
    for entry in entries.iter_mut() {
        if let Some(offset) = stated(entry).filter(|offset| !is_local(offset)) {
            let shift = (i64::from(zone) - i64::from(offset)) * 60_000;
            let moved =
                entry.0.to_unix_millis().and_then(|at| Time::from_unix_millis(at + shift).ok());
            (entry.0, is_moved) = (moved.unwrap_or(entry.0), true);
        }
    }

    let mut clock = tail.clock;
    if clock.went_back.is_some() || entries.iter().filter_map(local).any(|offset| offset != zone) {
        // The first pass of an hour is the one that is further ahead of UTC.
        let mut first_pass = HashMap::new();
        let before = tail.newest.map(hour).zip(clock.offset).into_iter().chain(clock.went_back);
        for (hour, offset) in
            entries.iter().filter_map(|entry| Some((hour(entry.0), local(entry)?))).chain(before)
        {
            first_pass.entry(hour).and_modify(|most| *most = offset.max(*most)).or_insert(offset);
        }
        for entry in entries.iter_mut() {
            let Some(offset) = local(entry) else { continue };
            let first = (hour(entry.0), first_pass[&hour(entry.0)]);
            if offset < first.1 {
                entry.0 = entry.0.repeated();
                clock.went_back = clock.went_back.max(Some(first));
            }
        }
    }
    let newest =
        entries.iter().filter(|entry| Some(entry.0) >= tail.newest).max_by_key(|entry| entry.0);
    clock.offset = newest.and_then(local).or(Some(zone));
    (clock, is_moved)
}

/// With no offsets, a time that comes twice in a night when clocks go back is in the second pass,
/// provided that the hours around it come once. `earlier` is the newest time of earlier files.
fn by_order(entries: &mut [Entry], earlier: Option<Time>) {
    if entries.first().map(|entry| entry.0) > earlier && entries.is_sorted_by(|a, b| a.0 < b.0) {
        return;
    }
    let steps = |order| {
        entries.windows(2).filter(|pair| hour(pair[0].0).cmp(&hour(pair[1].0)) == order).count()
    };
    let is_newest_first = steps(Ordering::Greater) > steps(Ordering::Less);
    let oldest = entries.iter().map(|entry| hour(entry.0)).min();
    let mut hours = BTreeMap::<i64, BTreeMap<Time, Vec<usize>>>::new();
    for (index, entry) in entries.iter().enumerate() {
        if (-1..=1).any(|away| may_go_back(hour(entry.0) + away)) {
            hours.entry(hour(entry.0)).or_default().entry(entry.0).or_default().push(index);
        }
    }
    let repeats =
        |hour: i64| hours.get(&hour).map(|times| times.values().any(|rows| rows.len() > 1));
    for (&at, times) in hours.iter().filter(|(at, _)| may_go_back(**at)) {
        // Earlier files may have stopped within this hour.
        let stop = earlier.filter(|&time| hour(time) == at && oldest == Some(at));
        let follows_earlier = earlier.is_some_and(|time| (at - 1..=at).contains(&hour(time)));
        let around = [repeats(at - 1), repeats(at + 1)];
        if around.contains(&Some(true)) || around == [None, None] && !follows_earlier {
            continue;
        }
        for (time, rows) in times {
            let second = match rows[..] {
                [above, below] => {
                    if is_newest_first {
                        above
                    } else {
                        below
                    }
                }
                [only] if Some(*time) <= stop => only,
                _ => continue,
            };
            entries[second].0 = time.repeated();
        }
    }
}

/// The hours since 1970.
fn hour(time: Time) -> i64 {
    time.to_unix_millis().unwrap_or(0).div_euclid(HOUR)
}

/// Whether clocks go back, or used to, in `hour` somewhere: from 23:00 to 03:59 in the night to
/// certain Sundays of the northern or the southern autumn.
fn may_go_back(hour: i64) -> bool {
    let sunday = || {
        Time::from_unix_millis((hour + 1) * HOUR)
            .ok()?
            .to_date()
            .filter(|date| date.weekday() == Weekday::Sunday)
    };
    (hour + 1).rem_euclid(24) <= 4
        && sunday().is_some_and(|date| {
            matches!(
                (date.month(), date.day()),
                (9, 24..) | (10, 23..) | (11, ..=7) | (2, 15..) | (3, 22..) | (4, ..=8)
            )
        })
}
