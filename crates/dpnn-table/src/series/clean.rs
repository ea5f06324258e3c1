//! The rows of one series: checked, in order of time, and parted from those that lack values.

use dpnn_series::Time;

use crate::{
    error::TableError,
    note::{Log, Note},
    series::{
        clock::{self, Entry},
        parsed::Parsed,
        stray,
    },
    settings::state::{Clock, Rows, Tail},
};

/// More stray dates than this are a part of the series.
const MOST_STRAYS: usize = 10;

pub(crate) struct Clean {
    /// The rows that have every value.
    pub(crate) rows: Rows,
    /// The times of those that lack one or are bad, rising.
    pub(crate) gaps: Vec<Time>,
    /// The dates ahead, with only their known covariates. A missing one is NaN.
    pub(crate) ahead: Vec<(Time, Vec<f64>)>,
    pub(crate) clock: Clock,
    /// The newest time that is not ahead, earlier files included.
    pub(crate) newest: Option<Time>,
}

/// Cleans the table's `rows` that make one series, which goes on from `tail`.
pub(crate) fn read(
    parsed: &Parsed<'_>,
    rows: &[usize],
    tail: &Tail,
    log: &mut Log,
) -> Result<Clean, TableError> {
    let line = |row: usize| parsed.body.lines[row];
    let (entries, clock) = date(parsed, rows, tail, log)?;
    let (mut full, mut partial, mut gaps) =
        (Vec::with_capacity(entries.len()), Vec::new(), Vec::new());
    for entry in entries {
        match parsed.check(entry.1) {
            Ok(true) => full.push(entry),
            Ok(false) => partial.push(entry),
            Err(error) => {
                log.reject(error)?;
                gaps.push(entry.0);
            }
        }
    }
    if full.is_empty() && tail.newest.is_none() {
        let columns =
            parsed.columns.numbers().map(|c| format!("{:?}", parsed.body.name(c))).collect();
        return Err(TableError::NoUsableRow { rows: rows.len(), columns });
    }
    sort(parsed, &mut full, log)?;

    let last = full.last().map(|entry| entry.0).max(tail.newest);
    let is_listed = |row: usize| {
        parsed.is_blank(row)
            || !parsed.columns.known.is_empty()
                && parsed.known(row).all(f64::is_finite)
                && parsed.values(row).take(2).any(f64::is_nan)
    };
    let unlisted = partial.iter().filter(|entry| !is_listed(entry.1)).map(|entry| entry.0).max();
    // Known values are of use even before a later row that only lacks a value.
    let edge = if parsed.columns.known.is_empty() { last.max(unlisted) } else { last };
    let (mut ahead, skipped): (Vec<Entry>, Vec<Entry>) =
        partial.into_iter().partition(|&(time, row)| Some(time) > edge && is_listed(row));
    for (time, row) in skipped {
        log.note(Note::Skipped { rows: 1, first: line(row) });
        gaps.push(time);
    }
    gaps.sort_unstable();
    ahead.sort_unstable();
    if parsed.per.is_none() {
        drop_repeats(parsed, &mut ahead, log)?;
    }

    let mut rows = Rows {
        times: Vec::with_capacity(full.len()),
        values: Vec::with_capacity(full.len() * parsed.width()),
    };
    for &(time, row) in &full {
        if parsed.lacks_last(row) {
            log.note(Note::NoLast { rows: 1, first: line(row) });
        }
        rows.push(time, parsed.values(row));
    }
    let ahead: Vec<_> =
        ahead.into_iter().map(|(time, row)| (time, parsed.known(row).collect())).collect();
    let before_ahead = gaps.iter().rfind(|&&gap| ahead.first().is_none_or(|first| gap < first.0));
    let newest = last.max(before_ahead.copied());
    Ok(Clean { rows, gaps, ahead, clock, newest })
}

/// The rows that have a time, in the file's order, and the state of their clock.
fn date(
    parsed: &Parsed<'_>,
    rows: &[usize],
    tail: &Tail,
    log: &mut Log,
) -> Result<(Vec<Entry>, Clock), TableError> {
    let Some((_, dated)) = &parsed.dates else {
        let numbered = (1..).zip(rows).map(|(number, &row)| Ok((Time::number(number)?, row)));
        return Ok((numbered.collect::<Result<_, TableError>>()?, tail.clock));
    };
    let mut entries = Vec::with_capacity(rows.len());
    for &row in rows {
        match dated.times[row] {
            Some(time) => entries.push((time, row)),
            None => match parsed.check(row) {
                Ok(false) => log.note(Note::Skipped { rows: 1, first: parsed.body.lines[row] }),
                Ok(true) => log.reject(parsed.not_a_date(row))?,
                Err(error) => log.reject(error)?,
            },
        }
    }
    if !dated.style.has_clock {
        return Ok((entries, tail.clock));
    }
    let (clock, is_moved) = clock::settle(&mut entries, &dated.offsets, tail);
    if let Some(minutes) = clock.offset.filter(|_| is_moved) {
        log.note(Note::Offset { minutes });
    }
    for (_, row) in entries.iter().filter(|entry| entry.0.is_repeated() && parsed.per.is_none()) {
        log.note(Note::ClockBack { rows: 1, first: parsed.body.lines[*row] });
    }
    Ok((entries, clock))
}

/// Puts `entries` in order of time, without stray dates, and unless they are to be joined by
/// period, without repeated ones.
fn sort(parsed: &Parsed<'_>, entries: &mut Vec<Entry>, log: &mut Log) -> Result<(), TableError> {
    if entries.first().map(|entry| entry.0) > entries.last().map(|entry| entry.0) {
        // Of readings at one time, the last is then the one that stands highest.
        entries.reverse();
    }
    entries.sort_by_key(|entry| entry.0);
    if parsed.per.is_none() {
        drop_repeats(parsed, entries, log)?;
    }
    for _ in 0..MOST_STRAYS {
        let Some((index, nearest)) = stray::find(entries, || parsed.sorted_times()) else { break };
        let (time, row) = entries.remove(index);
        log.reject(TableError::StrayDate { line: parsed.body.lines[row], time, nearest })?;
    }
    let runs = |order: fn(&usize, &usize) -> bool| {
        entries.windows(2).all(|pair| pair[0].0 == pair[1].0 || order(&pair[0].1, &pair[1].1))
    };
    if !runs(usize::lt) && !runs(usize::gt) {
        log.note(Note::Sorted);
    }
    Ok(())
}

/// Keeps the highest of the rows at each time. Another is bad unless it has the same values.
fn drop_repeats(
    parsed: &Parsed<'_>,
    sorted: &mut Vec<Entry>,
    log: &mut Log,
) -> Result<(), TableError> {
    let mut repeats = Vec::new();
    for rows in sorted.chunk_by_mut(|a, b| a.0 == b.0).filter(|rows| rows.len() > 1) {
        rows.sort_unstable();
        repeats.extend(rows[1..].iter().map(|&(time, row)| (row, rows[0].1, time)));
    }
    repeats.sort_unstable();
    for (row, original, time) in repeats {
        let [line, first] = [row, original].map(|row| parsed.body.lines[row]);
        let is_same = |(a, b): (f64, f64)| a == b || a.is_nan() && b.is_nan();
        if parsed.values(row).zip(parsed.values(original)).all(is_same) {
            log.note(Note::Duplicates { rows: 1, first: line });
        } else {
            log.reject(TableError::RepeatedDate { line, first, time })?;
        }
    }
    sorted.dedup_by_key(|entry| entry.0);
    Ok(())
}
