//! Making each series from its clean rows.

use std::collections::HashSet;

use dpnn_series::{Series, Time};
use interval_core::Interval;
use rayon::prelude::*;

use crate::{
    error::TableError,
    note::{Log, Note},
    series::{
        absent::Zeros,
        clean::{self, Clean},
        parsed::Parsed,
        periods,
    },
    settings::{
        period::Period,
        selection::Absent,
        state::{ReadState, Rows, Tail},
    },
};

#[derive(Default)]
pub(crate) struct Assembled {
    pub(crate) series: Vec<(String, Series)>,
    pub(crate) unusable: Vec<(String, TableError)>,
    /// The rows of the table that are in the series.
    pub(crate) used: usize,
}

/// Dates ahead, each with its known covariates.
type Ahead = Vec<(Time, Vec<f64>)>;

/// The series of `groups`, which are ids with their rows. Their ends go into `state`.
pub(crate) fn all(
    parsed: &Parsed<'_>,
    mut groups: Vec<(String, Vec<usize>)>,
    state: &mut ReadState,
    log: &mut Log,
) -> Result<Assembled, TableError> {
    let fills = state.given.absent == Absent::Zero;
    if fills {
        let present: HashSet<&String> = groups.iter().map(|(id, _)| id).collect();
        let absent = state.series.keys().filter(|id| !present.contains(id));
        groups.append(&mut absent.map(|id| (id.clone(), Vec::new())).collect());
    }
    let clean = |(id, rows): (String, Vec<usize>)| {
        let mut tail = state.series.get(&id).cloned().unwrap_or_default();
        let is_dated = |time: &Time| !time.is_number();
        if !tail.rows.fit(parsed.width())
            || parsed.per.is_some() && !tail.rows.times.iter().all(is_dated)
        {
            tail.rows = Rows::default();
        }
        let mut log = log.branch();
        let clean = clean::read(parsed, &rows, &tail, &mut log);
        (id, clean, tail, log)
    };
    let cleaned: Vec<_> = groups.into_par_iter().map(clean).collect();
    let usable =
        cleaned.iter().filter_map(|(_, clean, tail, _)| Some((clean.as_ref().ok()?, tail)));
    let zeros = if fills { Zeros::find(&usable.collect::<Vec<_>>(), state)? } else { None };

    let finish =
        |(id, clean, mut tail, mut log): (String, Result<Clean, TableError>, Tail, Log)| {
            let read = clean
                .and_then(|clean| one(parsed, clean, zeros.as_ref(), state, &mut tail, &mut log));
            (id, read, tail, log)
        };
    let mut assembled = Assembled::default();
    for (id, read, tail, notes) in cleaned.into_par_iter().map(finish).collect::<Vec<_>>() {
        // The first readings of a series count towards its first period, once that is over.
        if matches!(read, Ok(_) | Err(TableError::NoFullPeriod { .. })) {
            state.series.insert(id.clone(), tail);
        }
        match read {
            Ok((series, used)) => {
                assembled.series.push((id, series));
                assembled.used += used;
                log.absorb(notes);
            }
            Err(error) => assembled.unusable.push((id, error)),
        }
    }
    Ok(assembled)
}

/// One series, and how many rows of the table are in it. `tail` moves to its end.
fn one(
    parsed: &Parsed<'_>,
    clean: Clean,
    zeros: Option<&Zeros>,
    state: &ReadState,
    tail: &mut Tail,
    log: &mut Log,
) -> Result<(Series, usize), TableError> {
    let Clean { mut rows, mut gaps, mut ahead, clock, newest } = clean;
    let (earlier, mut used) = (tail.clone(), rows.times.len());
    // A date that is listed as ahead is not absent.
    let end = zeros.map(|zeros| zeros.end).max(newest);
    gaps.extend(ahead.iter().map(|entry| entry.0));
    gaps.sort_unstable();
    if let Some(zeros) = zeros.filter(|zeros| zeros.events.is_none()) {
        rows = zeros.fill(&rows, &gaps, &earlier, log)?;
    }
    (tail.clock, tail.newest) = (clock, end);

    match parsed.per.zip(end) {
        Some((period, end)) => {
            let events = zeros.filter(|zeros| zeros.events.is_some());
            let joined = periods::join(period, rows, end, events.is_some(), tail, log);
            if joined.rows.times.is_empty() && earlier.newest.is_none() {
                return Err(TableError::NoFullPeriod { period });
            }
            (rows, used) = (joined.rows, used.min(joined.used));
            if let Some(zeros) = events {
                rows = zeros.fill(&rows, &gaps, &earlier, log)?;
            }
            ahead = periods_ahead(period, &joined.unfinished, ahead, parsed.columns.known.len());
        }
        None if zeros.is_some() && rows.times.last() >= tail.rows.times.last() => {
            tail.rows = rows.iter().next_back().into_iter().collect();
        }
        None => {}
    }
    ahead.retain(|entry| Some(&entry.0) > rows.times.last());
    Ok((build(&rows, &ahead, state, log)?, used))
}

/// The periods that the dates ahead fall in, with the means of `known` covariates. Those of an
/// `unfinished` period's readings count too.
fn periods_ahead(period: Period, unfinished: &Rows, listed: Ahead, known: usize) -> Ahead {
    let begun = unfinished
        .iter()
        .filter(|_| known > 0)
        .map(|(time, values)| (time, values[values.len() - known..].to_vec()));
    let (times, values): (Vec<Time>, Vec<Vec<f64>>) = begun.chain(listed).unzip();
    let means = |rows: &[Vec<f64>]| {
        let mean = |column: usize| {
            let given = rows.iter().map(move |row| row[column]).filter(|value| !value.is_nan());
            let count = given.clone().count() as f64;
            given.map(|value| value / count).reduce(|a, b| a + b).unwrap_or(f64::NAN)
        };
        (0..known).map(mean).collect()
    };
    periods::split(period, &times)
        .into_iter()
        .map(|(start, rows)| (start, means(&values[rows])))
        .collect()
}

fn build(
    rows: &Rows,
    ahead: &Ahead,
    state: &ReadState,
    log: &mut Log,
) -> Result<Series, TableError> {
    let column = |index: usize| rows.iter().map(move |(_, values)| values[index]);
    // Clean rows are in order, and `Series::new` refuses an empty range.
    let range = |(low, high)| Interval::new(low, high).unwrap_or(Interval::EMPTY);
    let series = Series::new(rows.times.clone(), column(0).zip(column(1)).map(range).collect())?;
    let mut series = series.with_ahead(ahead.iter().map(|entry| entry.0).collect())?;
    if state.last.is_some() {
        series = series.with_last(column(2).collect())?;
    }
    let (past, known) = (&state.given.past, &state.given.known);
    for (index, name) in past.iter().enumerate() {
        series = series.with_past(name, column(Rows::COVARIATES + index).collect())?;
    }
    for (index, name) in known.iter().enumerate() {
        let (given, later) =
            ahead.split_at(ahead.iter().take_while(|entry| !entry.1[index].is_nan()).count());
        if later.iter().any(|entry| !entry.1[index].is_nan()) {
            log.note(Note::KnownGap { time: later[0].0 });
        }
        let values = column(Rows::COVARIATES + past.len() + index)
            .chain(given.iter().map(|entry| entry.1[index]));
        series = series.with_known(name, values.collect())?;
    }
    Ok(series)
}
