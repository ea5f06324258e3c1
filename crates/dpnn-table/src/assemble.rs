//! From columns of dates and numbers to series.

use std::{borrow::Cow, collections::HashMap};

use interval_core::Interval;

use crate::{
    LongTable, Note, Period, Selection, Summary, Table, TableError,
    body::{Body, Cells},
    cell, date_columns,
    dates::DateColumn,
    error::excerpt,
    selection::Columns,
    values,
};
use dpnn_series::{Calendar, Series, Time};

pub(crate) fn one(table: &Table, selection: &Selection) -> Result<(Series, Summary), TableError> {
    let (columns, body, mut tally) = select(table, None, selection)?;
    let parsed = Parsed::new(&body, &columns, selection, &mut tally.notes)?;
    let series = parsed.series(0..body.lines.len(), &mut tally)?;
    Ok((series, tally.summary(table, &columns)))
}

pub(crate) fn many(
    table: &Table,
    id: usize,
    selection: &Selection,
) -> Result<LongTable, TableError> {
    let (columns, body, mut tally) = select(table, Some(id), selection)?;
    let parsed = Parsed::new(&body, &columns, selection, &mut tally.notes)?;
    let (mut series, mut unusable) = (Vec::new(), Vec::new());
    for (id, rows) in groups(&body, id)? {
        match parsed.series(rows.into_iter(), &mut tally) {
            Ok(read) => series.push((id, read)),
            Err(error) => unusable.push((id, error)),
        }
    }
    Ok(LongTable { series, unusable, summary: tally.summary(table, &columns) })
}

fn select<'a>(
    table: &'a Table,
    id: Option<usize>,
    selection: &Selection,
) -> Result<(Columns, Body<'a>, Tally), TableError> {
    let mut tally = Tally::default();
    let columns = selection.settle(table, id, &mut tally.notes)?;
    let wanted: Vec<usize> =
        columns.numbers().chain(columns.dates.iter().map(|part| part.0)).chain(id).collect();
    let body = Body::read(table, &wanted, &mut tally.notes)?;
    Ok((columns, body, tally))
}

/// Each id and its rows.
fn groups(body: &Body<'_>, column: usize) -> Result<Vec<(String, Vec<usize>)>, TableError> {
    let mut groups: Vec<(String, Vec<usize>)> = Vec::new();
    let (mut by_text, mut by_label) = (HashMap::new(), HashMap::new());
    for (row, text) in body.cells(column).iter().enumerate() {
        if text.is_empty() {
            return Err(TableError::NoId {
                line: body.lines[row],
                column: body.table.names()[column].clone(),
            });
        }
        let group = *by_text.entry(text).or_insert_with(|| {
            *by_label.entry(cell::label(text)).or_insert_with_key(|id| {
                groups.push((id.clone(), Vec::new()));
                groups.len() - 1
            })
        });
        groups[group].1.push(row);
    }
    Ok(groups)
}

/// What became of the rows, over all series.
#[derive(Default)]
struct Tally {
    used: usize,
    /// The lines of the skipped rows.
    skipped: Vec<usize>,
    notes: Vec<Note>,
}

impl Tally {
    /// Keeps the first note of each kind.
    fn note(&mut self, note: Note) {
        if !self
            .notes
            .iter()
            .any(|other| std::mem::discriminant(other) == std::mem::discriminant(&note))
        {
            self.notes.push(note);
        }
    }

    fn summary(mut self, table: &Table, columns: &Columns) -> Summary {
        if let Some(&first) = self.skipped.iter().min() {
            self.notes.push(Note::Skipped { rows: self.skipped.len(), first });
        }
        let name = |column: usize| table.names()[column].clone();
        Summary {
            sheet: table.sheet.clone(),
            separator: char::from(table.layout.separator),
            header_line: table.layout.header_line,
            dates: columns.dates.iter().map(|part| name(part.0)).collect(),
            ranges: columns.ranges.iter().copied().map(name).collect(),
            used: self.used,
            skipped: self.skipped.len(),
            notes: self.notes,
        }
    }
}

/// The chosen columns as times and numbers. Faults in single cells are not yet errors, as each
/// spoils only its own series.
struct Parsed<'a> {
    body: &'a Body<'a>,
    columns: &'a Columns,
    dates: Option<(Cow<'a, Cells>, Vec<Option<Time>>)>,
    /// The ranges' columns, the past covariates, and the known ones.
    numbers: Vec<Vec<f64>>,
}

/// A row's time and its index.
type Entry = (Time, usize);

impl<'a> Parsed<'a> {
    fn new(
        body: &'a Body<'a>,
        columns: &'a Columns,
        selection: &Selection,
        notes: &mut Vec<Note>,
    ) -> Result<Self, TableError> {
        let layout = &body.table.layout;
        let mut dates = None;
        if let Some(&(first, _)) = columns.dates.first() {
            let cells = date_columns::join(body, &columns.dates);
            let column = DateColumn {
                cells: &cells,
                lines: &body.lines,
                name: layout.is_named[first].then_some(&layout.names[first]),
                order: selection.date_order.or(date_columns::order(&columns.dates)),
                keeps_wall_clock: columns.per.is_some(),
            };
            let times = column.read(notes)?;
            dates = Some((cells, times));
        }
        let is_dated = dates
            .as_ref()
            .is_some_and(|(_, times)| !times.iter().flatten().any(|time| time.is_number()));
        if columns.per.is_some() && !is_dated {
            return Err(TableError::NoDates { columns: body.table.list() });
        }
        let read = |(index, column)| {
            if index < columns.ranges.len() {
                values::read(body, column, notes)
            } else {
                values::read_covariate(body, column, notes)
            }
        };
        let numbers = columns.numbers().enumerate().map(read).collect::<Result<_, _>>()?;
        Ok(Self { body, columns, dates, numbers })
    }

    fn series(
        &self,
        rows: impl ExactSizeIterator<Item = usize>,
        tally: &mut Tally,
    ) -> Result<Series, TableError> {
        let count = rows.len();
        let (mut full, mut gaps, mut skipped) = (Vec::with_capacity(count), Vec::new(), Vec::new());
        for (number, row) in (1..).zip(rows) {
            let is_full = self.check(row)?;
            let time = match &self.dates {
                None => Some(Time::number(number)?),
                Some((_, times)) => times[row],
            };
            match time {
                Some(time) if is_full => full.push((time, row)),
                Some(time) => gaps.push((time, row)),
                None if is_full => return Err(self.not_a_date(row)),
                None => skipped.push(row),
            }
        }
        if full.is_empty() {
            let columns = self
                .columns
                .numbers()
                .map(|c| format!("{:?}", self.body.table.names()[c]))
                .collect();
            return Err(TableError::NoUsableRow { rows: count, columns });
        }
        if !full.is_sorted_by_key(|entry| entry.0) {
            if !full.is_sorted_by(|a, b| a.0 >= b.0) {
                tally.note(Note::Sorted);
            }
            full.sort_unstable();
        }

        let mut ahead = match self.columns.per {
            None => self.check_repeats(&full).map(|()| Vec::new())?,
            Some(period) => self.group(&mut full, &mut gaps, period, tally)?,
        };
        let last = full[full.len() - 1].0;
        let is_ahead = |&(time, row): &Entry| {
            time > last
                && !self.known().is_empty()
                && self.known().iter().all(|values| !values[row].is_nan())
        };
        for entry in gaps {
            if is_ahead(&entry) { ahead.push(entry) } else { skipped.push(entry.1) }
        }
        ahead.sort_unstable();
        if self.columns.per.is_none() {
            self.check_repeats(&ahead)?;
        }
        let series = self.build(&full, &ahead, tally)?;
        tally.used += full.len();
        tally.skipped.extend(skipped.into_iter().map(|row| self.body.lines[row]));
        Ok(series)
    }

    /// Whether `row` has all its numbers. It is an error if one is unusable.
    fn check(&self, row: usize) -> Result<bool, TableError> {
        if self.numbers.iter().any(|values| values[row].is_infinite()) {
            let unusable = self
                .columns
                .numbers()
                .zip(&self.numbers)
                .find(|(_, values)| values[row].is_infinite());
            return unusable
                .map_or(Ok(false), |(column, _)| Err(values::refusal(self.body, column, row)));
        }
        let (low, high) = self.bounds(row);
        if low > high {
            return Err(TableError::LowAboveHigh { line: self.body.lines[row], low, high });
        }
        Ok(!self.numbers.iter().any(|values| values[row].is_nan()))
    }

    fn check_repeats(&self, sorted: &[Entry]) -> Result<(), TableError> {
        let repeats = sorted.windows(2).filter(|pair| pair[0].0 == pair[1].0);
        repeats.min_by_key(|pair| pair[1].1).map_or(Ok(()), |pair| {
            let [first, line] = [pair[0].1, pair[1].1].map(|row| self.body.lines[row]);
            Err(TableError::RepeatedDate { line, first, time: pair[0].0 })
        })
    }

    /// Moves each entry to the start of its period, and splits off an unfinished last one.
    fn group(
        &self,
        full: &mut Vec<Entry>,
        gaps: &mut [Entry],
        period: Period,
        tally: &mut Tally,
    ) -> Result<Vec<Entry>, TableError> {
        let mut readings: Vec<Time> = full.iter().map(|entry| entry.0).collect();
        readings.dedup();
        for (time, row) in full.iter_mut().chain(gaps) {
            *time = period.start(*time).ok_or_else(|| self.not_a_date(*row))?;
        }
        if period.is_finished(&readings) {
            return Ok(Vec::new());
        }
        let start = full[full.len() - 1].0;
        let unfinished = full.split_off(full.partition_point(|entry| entry.0 < start));
        tally.note(Note::Unfinished { period, start });
        if full.is_empty() { Err(TableError::NoFullPeriod { period }) } else { Ok(unfinished) }
    }

    /// The series with one row for each time in `full`, and its known covariates `ahead`.
    fn build(
        &self,
        full: &[Entry],
        ahead: &[Entry],
        tally: &mut Tally,
    ) -> Result<Series, TableError> {
        let rows = || by_time(full);
        let hull = |entries: &[Entry]| {
            let bounds = entries.iter().map(|entry| self.bounds(entry.1));
            let (low, high) =
                bounds.fold((f64::MAX, f64::MIN), |a, b| (a.0.min(b.0), a.1.max(b.1)));
            Interval::new(low, high).map_err(|_| TableError::LowAboveHigh {
                line: self.body.lines[entries[0].1],
                low,
                high,
            })
        };
        let times = rows().map(|entries| entries[0].0).collect();
        let mut series = Series::new(times, rows().map(hull).collect::<Result<_, _>>()?)?;

        let steps = if self.known().is_empty() {
            Vec::new()
        } else {
            steps_ahead(series.times(), ahead, tally)
        };
        let name = |column: &usize| self.body.table.names()[*column].clone();
        let past = &self.numbers[self.columns.ranges.len()..];
        for (column, values) in self.columns.past.iter().zip(past) {
            series = series
                .with_past(name(column), rows().map(|entries| mean(values, entries)).collect())?;
        }
        for (column, values) in self.columns.known.iter().zip(self.known()) {
            let means = rows().chain(steps.iter().copied()).map(|entries| mean(values, entries));
            series = series.with_known(name(column), means.collect())?;
        }
        Ok(series)
    }

    fn bounds(&self, row: usize) -> (f64, f64) {
        (self.numbers[0][row], self.numbers[self.columns.ranges.len() - 1][row])
    }

    fn known(&self) -> &[Vec<f64>] {
        &self.numbers[self.numbers.len() - self.columns.known.len()..]
    }

    fn not_a_date(&self, row: usize) -> TableError {
        let names: Vec<&str> =
            self.columns.dates.iter().map(|part| &*self.body.table.names()[part.0]).collect();
        let text = self.dates.as_ref().map_or("", |(cells, _)| cells.get(row));
        TableError::NotADate {
            line: self.body.lines[row],
            column: names.join(", "),
            text: excerpt(text),
        }
    }
}

fn by_time(entries: &[Entry]) -> impl Iterator<Item = &[Entry]> {
    entries.chunk_by(|a, b| a.0 == b.0)
}

fn mean(values: &[f64], entries: &[Entry]) -> f64 {
    entries.iter().map(|entry| values[entry.1] / entries.len() as f64).sum()
}

/// The entries for each step after `times`, as far as they follow the calendar without a gap.
fn steps_ahead<'a>(times: &[Time], ahead: &'a [Entry], tally: &mut Tally) -> Vec<&'a [Entry]> {
    /// Fewer rows than this, as in an update, need the rows ahead to show their calendar.
    const ENOUGH: usize = 30;
    let later = by_time(ahead).map(|entries| entries[0].0);
    let calendar = match times.len() {
        ENOUGH.. => Calendar::infer(times),
        _ => Calendar::infer(&times.iter().copied().chain(later).collect::<Vec<_>>()),
    };
    let (mut steps, mut last) = (Vec::new(), times[times.len() - 1]);
    for entries in by_time(ahead) {
        match calendar.position(entries[0].0) - calendar.position(last) {
            // A weekend among working days.
            ..=0 => {}
            1 => {
                steps.push(entries);
                last = entries[0].0;
            }
            _ => {
                tally.note(Note::KnownGap { time: calendar.next(last).unwrap_or(last) });
                break;
            }
        }
    }
    steps
}
