//! The chosen columns as times and numbers.

use std::{borrow::Cow, ops::Range, sync::OnceLock};

use dpnn_series::Time;

use crate::{
    body::Body,
    cells::column::Column,
    columns::choose::Columns,
    dates::{
        column::{DateReader, Dated},
        join,
    },
    error::{TableError, excerpt},
    note::{Log, Note},
    settings::{
        period::Period,
        selection::{Last, Selection},
        state::{ReadState, Rows},
    },
    values::column::{NumberReader, Purpose},
};

/// Faults in single cells are not yet errors here, as each spoils only its own series.
pub(crate) struct Parsed<'a> {
    pub(crate) body: &'a Body<'a>,
    pub(crate) columns: Columns,
    pub(crate) per: Option<Period>,
    /// The dates as they are written and as they were read, unless the rows are numbered.
    pub(crate) dates: Option<(Cow<'a, Column>, Dated)>,
    /// The values of [`Columns::numbers`].
    numbers: Vec<Vec<f64>>,
    /// The last readings, if a column has them or should have.
    last: Option<Vec<f64>>,
    /// The rows above this one have no date.
    first_row: usize,
    sorted_times: OnceLock<Vec<Time>>,
}

impl<'a> Parsed<'a> {
    /// Also returns the state, in which the series are still as in `earlier`.
    pub(crate) fn new(
        body: &'a Body<'a>,
        columns: Columns,
        given: &Selection,
        earlier: Option<&'a ReadState>,
        log: &mut Log,
    ) -> Result<(Self, ReadState), TableError> {
        let mut state = begin_state(body, &columns, given, earlier);
        let per = state.given.per;
        let dates = read_dates(body, &columns, &state, log)?;
        let has_days = |dated: &Dated| !dated.times.iter().flatten().any(|time| time.is_number());
        if per.is_some() && !dates.as_ref().is_some_and(|(_, dated)| has_days(dated)) {
            return Err(TableError::NoDates { columns: body.layout.names.clone() });
        }
        let mut first_row = 0;
        if let Some((written, dated)) = &dates {
            state.date_style = dated.style;
            let is_undated =
                |row: usize| columns.dates.iter().all(|part| body.column(part.0).is_blank(row));
            first_row = (0..written.len()).position(|row| !is_undated(row)).unwrap_or(0);
        }
        if first_row > 0 {
            log.note(Note::Undated { rows: first_row, first: body.lines[0] });
        }

        let reader = NumberReader::new(body, earlier);
        let mut numbers = Vec::new();
        for (index, column) in columns.numbers().enumerate() {
            let purpose =
                if index < columns.ranges.len() { Purpose::Range } else { Purpose::Covariate };
            let (values, style) = reader.read(column, purpose, log)?;
            state.numbers.insert(body.name(column), style);
            numbers.push(values);
        }
        let sorted_times = OnceLock::new();
        let mut parsed =
            Self { body, columns, per, dates, numbers, last: None, first_row, sorted_times };
        parsed.check_order_of_bounds()?;
        parsed.read_last(&reader, earlier.is_some(), &mut state, log)?;
        Ok((parsed, state))
    }

    fn check_order_of_bounds(&self) -> Result<(), TableError> {
        let usable = self
            .rows()
            .map(|row| (row, self.bounds(row)))
            .filter(|(_, (low, high))| (low - high).is_finite());
        let mut crossed = usable.clone().filter(|(_, (low, high))| low > high);
        match (crossed.clone().count(), crossed.next()) {
            (count @ 2.., Some((row, (low, high)))) if 2 * count > usable.count() => {
                Err(TableError::MostlyCrossed { line: self.body.lines[row], low, high })
            }
            _ => Ok(()),
        }
    }

    fn read_last(
        &mut self,
        reader: &NumberReader<'_>,
        is_update: bool,
        state: &mut ReadState,
        log: &mut Log,
    ) -> Result<(), TableError> {
        let is_found = state.given.last == Last::Found;
        let Some(column) = self.columns.last else {
            if state.given.last == Last::None {
                state.last = None;
            } else if self.columns.ranges.len() == 1 && is_found {
                state.last = self.per.map(|_| state.ranges[0].clone());
            } else if state.last.is_some() {
                self.last = Some(vec![f64::NAN; self.body.lines.len()]);
            }
            return Ok(());
        };
        let (mut values, style) = reader.read(column, Purpose::Range, &mut log.branch())?;
        let name = self.body.name(column);
        if is_found {
            // A column that nobody asked for must not stop the reading.
            values
                .iter_mut()
                .filter(|value| value.is_infinite())
                .for_each(|value| *value = f64::NAN);
            let ranges = self.rows().map(|row| (self.bounds(row), values[row]));
            let ranges = ranges.filter(|((low, high), _)| low <= high);
            let inside = ranges.clone().filter(|((low, high), last)| (low..=high).contains(&last));
            if !is_update && 2 * inside.count() <= ranges.count() {
                log.note(Note::UnusedLast { column: name });
                return Ok(());
            }
        }
        state.numbers.insert(name.clone(), style);
        (state.last, self.last) = (Some(name), Some(values));
        Ok(())
    }

    pub(crate) fn rows(&self) -> Range<usize> {
        self.first_row..self.body.lines.len()
    }

    /// The number of values in each of a series' [`Rows`].
    pub(crate) fn width(&self) -> usize {
        Rows::COVARIATES + self.columns.past.len() + self.columns.known.len()
    }

    /// The values of `row` as [`Rows`] holds them. The middle stands in for a last reading.
    pub(crate) fn values(&self, row: usize) -> impl Iterator<Item = f64> {
        let (low, high) = self.bounds(row);
        let last = self.last.as_ref().map(|last| last[row]).filter(|last| !last.is_nan());
        let covariates =
            self.numbers[self.columns.ranges.len()..].iter().map(move |values| values[row]);
        [low, high, last.unwrap_or(low.midpoint(high))].into_iter().chain(covariates)
    }

    pub(crate) fn known(&self, row: usize) -> impl Iterator<Item = f64> {
        self.numbers[self.numbers.len() - self.columns.known.len()..]
            .iter()
            .map(move |values| values[row])
    }

    pub(crate) fn lacks_last(&self, row: usize) -> bool {
        self.last.as_ref().is_some_and(|last| last[row].is_nan())
    }

    /// Whether `row` has neither a low nor a high, nor a word or a code in their place.
    pub(crate) fn is_blank(&self, row: usize) -> bool {
        self.columns.ranges.iter().all(|&column| self.body.column(column).is_blank(row))
    }

    /// Whether `row` has all its numbers. It is an error if one is unusable.
    pub(crate) fn check(&self, row: usize) -> Result<bool, TableError> {
        let (low, high) = self.bounds(row);
        let all = || self.numbers.iter().chain(&self.last).map(|values| values[row]);
        if low <= high && all().all(f64::is_finite) {
            return Ok(true);
        }
        let mut cells = self.columns.numbers().chain(self.columns.last).zip(all());
        if let Some((column, _)) = cells.find(|(_, value)| value.is_infinite()) {
            return Err(NumberReader::refusal(self.body, column, row));
        }
        if low > high {
            return Err(TableError::LowAboveHigh { line: self.body.lines[row], low, high });
        }
        Ok(!self.numbers.iter().any(|values| values[row].is_nan()))
    }

    /// The times of all rows of the table, rising.
    pub(crate) fn sorted_times(&self) -> &[Time] {
        self.sorted_times.get_or_init(|| {
            let mut times: Vec<Time> = self
                .dates
                .iter()
                .flat_map(|(_, dated)| dated.times.iter().flatten().copied())
                .collect();
            times.sort_unstable();
            times
        })
    }

    pub(crate) fn not_a_date(&self, row: usize) -> TableError {
        let names: Vec<String> =
            self.columns.dates.iter().map(|part| self.body.name(part.0)).collect();
        let text =
            self.dates.as_ref().map_or_else(String::new, |(written, _)| excerpt(&written.get(row)));
        TableError::NotADate { line: self.body.lines[row], column: names.join(", "), text }
    }

    fn bounds(&self, row: usize) -> (f64, f64) {
        (self.numbers[0][row], self.numbers[self.columns.ranges.len() - 1][row])
    }
}

/// `earlier`, with what is known of this table before its cells are read.
fn begin_state(
    body: &Body<'_>,
    columns: &Columns,
    given: &Selection,
    earlier: Option<&ReadState>,
) -> ReadState {
    let mut state = earlier.cloned().unwrap_or_default();
    let names =
        |columns: &[usize]| columns.iter().map(|&column| body.name(column)).collect::<Vec<_>>();
    let mut all = given.or(&state.given);
    for (names, columns, given) in [
        (&mut all.past, &columns.past, &given.past),
        (&mut all.known, &columns.known, &given.known),
    ] {
        // Covariates keep the names that they had, however this file spells them.
        if !given.is_empty() {
            *names = columns.iter().map(|&column| body.name(column)).collect();
        }
    }
    if (all.per, &all.past, &all.known) != (state.given.per, &state.given.past, &state.given.known)
    {
        state.series.values_mut().for_each(|tail| (tail.rows, tail.counts) = Default::default());
    }
    ReadState {
        sheet: body.table.sheet.as_ref().map(|sheet| sheet.name.clone()).or(state.sheet),
        separator: body.table.file_separator(),
        names: body.layout.names.clone(),
        given: all,
        missing: body.table.missing.clone().or(state.missing),
        dates: columns.dates.iter().map(|&(column, part)| (body.name(column), part)).collect(),
        ranges: names(&columns.ranges),
        ..state
    }
}

fn read_dates<'a>(
    body: &'a Body<'a>,
    columns: &Columns,
    state: &ReadState,
    log: &mut Log,
) -> Result<Option<(Cow<'a, Column>, Dated)>, TableError> {
    let Some(&(first, _)) = columns.dates.first() else { return Ok(None) };
    let written = join::join(body, &columns.dates);
    let reader = DateReader {
        lines: &body.lines,
        name: body.layout.is_named[first].then_some(&body.layout.names[first]),
        order: join::order(&columns.dates).or(state.given.date_order),
        earlier: state.date_style,
        is_1904: body.table.sheet.as_ref().is_some_and(|sheet| sheet.is_1904),
    };
    let dated = reader.read(&written, log)?;
    Ok(Some((written, dated)))
}
