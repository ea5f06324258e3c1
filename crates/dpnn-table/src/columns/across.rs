//! Tables with dates across the columns, which are turned into tables with dates down the rows.
//!
//! The header holds whole dates or years, over a row for each series or for each of a series' low
//! and high. Or it holds the months or the quarters, over a row for each year, or the reverse.

use std::ops::Range;

use csv::StringRecord;

use crate::{
    cells::{
        cell::{self, Kind},
        column::{Cells, Column},
        words,
    },
    columns::pairs,
    error::TableError,
    layout::{line, records::Records},
    note::{Log, Note},
    settings::selection::Selection,
    source::frame,
    table::{Source, Table},
};

/// The names of the columns that take the dates and the values.
const NAMES: [&str; 2] = ["date", "value"];
/// A table with more rows than this does not have one for the low and one for the high.
const MOST_VARIABLES: usize = 50;

/// A header with dates across it.
pub(crate) struct Across {
    header: Vec<String>,
    /// Its line, unless the table is in memory.
    line: Option<usize>,
    run: Range<usize>,
    /// What each column of the run gives to a date: all of it, a year, or a month's number.
    stamps: Vec<String>,
    is_months: bool,
}

impl Across {
    /// The header of `table`, if dates run across it. If they are `expected` to, one is enough.
    pub(crate) fn find(table: &Table, selection: &Selection, expected: bool) -> Option<Self> {
        let layout = &table.layout;
        let across = match &table.source {
            Source::Columns(..) => Self::new(layout.names.clone(), None, expected),
            Source::Text(text) => {
                // Years and dates look like a row, so the header may have been taken for the first.
                let head = line::head(&text.text, text.separator, text.start.1);
                let is_header = |line: usize| {
                    layout
                        .header_line
                        .map_or(line <= text.start.1, |at| line >= at && line <= text.start.1)
                };
                head.windows(2).filter(|pair| is_header(pair[0].number)).find_map(|pair| {
                    let header = pair[0].record.iter().map(cell::label).collect();
                    let across = Self::new(header, Some(pair[0].number), expected)?;
                    let is_named =
                        across.run.clone().all(|c| layout.is_named.get(c) == Some(&true));
                    let is_row = pair[0].number == text.start.1 && is_named && !expected;
                    (!is_row && !pair[1].kinds.contains(&Kind::Date)).then_some(across)
                })
            }
        }?;
        // Ranges that are given or named as a pair have their dates down the rows, if any.
        let is_column = |name: &str| {
            layout.column(name).is_ok() || across.header.iter().any(|other| other == name)
        };
        let all: Vec<usize> = (0..layout.names.len()).collect();
        let has_ranges = selection.bounds().into_iter().flatten().any(is_column)
            || !pairs::all(layout, &all).is_empty();
        let is_dated =
            |&column: &usize| layout.kinds[column] == Kind::Date && !across.run.contains(&column);
        let has_years = |&column: &usize| layout.sample(column).any(|text| year(text).is_some());
        let is_whole = !across.is_months || all.iter().take(across.run.start).any(has_years);
        (is_whole && !has_ranges && !all.iter().any(is_dated)).then_some(across)
    }

    fn new(mut header: Vec<String>, line: Option<usize>, expected: bool) -> Option<Self> {
        if let Some((mut run, stamps)) = months(&header) {
            if run.start == 0 {
                // The column of the years has no name, and between spaces no trace.
                header.insert(0, String::new());
                run = 1..run.end + 1;
            }
            return Some(Self { header, line, run, stamps, is_months: true });
        }
        let stamp = |text: &String| match year(text) {
            Some(year) => Some(year.to_string()),
            None => (Kind::of(text) == Kind::Date).then(|| text.clone()),
        };
        let start = header.iter().position(|text| stamp(text).is_some())?;
        let stamps: Vec<String> = header[start..].iter().map_while(stamp).collect();
        let run = start..start + stamps.len();
        let years: Vec<u16> = stamps.iter().filter_map(|text| year(text)).collect();
        let is_sequence = years.is_sorted_by(|a, b| a < b) || years.is_sorted_by(|a, b| a > b);
        let mut others = header[..start].iter().chain(&header[run.end..]);
        // Three numbers alone may be a row with a time, a low and a high.
        let least = if expected { 1 } else { 3 + usize::from(start == 0 && !years.is_empty()) };
        (run.len() >= least && is_sequence && others.all(|text| !Kind::of(text).is_value()))
            .then_some(Self { header, line, run, stamps, is_months: false })
    }

    /// The table with dates down the rows, and its column of ids.
    pub(crate) fn unfold(
        &self,
        table: &Table,
        id: Option<&str>,
        selection: &Selection,
        log: &mut Log,
    ) -> Result<(Table, Option<String>), TableError> {
        log.note(Note::DatesAcross { line: self.line });
        let rows = self.rows(table)?;
        let labels: Vec<usize> = (0..self.header.len()).filter(|c| !self.run.contains(c)).collect();
        // The column that gives each row's year to the months across, or its month to the years.
        let complement = |text: &str| match self.is_months {
            true => year(text).map(u32::from),
            false => words::month(&text.to_lowercase()).filter(|_| year(&self.stamps[0]).is_some()),
        };
        let down = labels.iter().copied().find(|&column| {
            2 * rows.iter().filter(|(_, row)| complement(get(row, column)).is_some()).count()
                > rows.len()
        });
        if self.is_months && down.is_none() {
            return Err(TableError::NoDates { columns: self.header.clone() });
        }
        let as_label =
            |column: &usize| Some(*column) != down && (*column < self.run.start || !self.is_months);
        let labels: Vec<usize> = labels.iter().copied().filter(as_label).collect();
        if let (None, None, Some(&label), 2..=MOST_VARIABLES) =
            (id, down, labels.first(), rows.len())
            && let Some(variables) = self.transpose(&rows, label, selection)
        {
            return Ok((self.inherit(variables, table), None));
        }

        let names = |&column: &usize| match &*self.header[column] {
            "" => format!("column {}", column + 1),
            name if NAMES.contains(&&*name.to_lowercase()) => "series".to_owned(),
            name => name.to_owned(),
        };
        let header = frame::from_rows(
            (0..self.header.len()).map(|c| (names(&c), Column::text([""]))).collect(),
            vec![0],
        )?;
        let id = match id {
            Some(id) => Some(header.column(id)?),
            None => labels.first().copied().filter(|_| down.is_none() && rows.len() > 1),
        };
        let [mut ids, mut dates, mut values] = [(); 3].map(|()| Cells::default());
        let mut lines = Vec::new();
        for (line, row) in &rows {
            let part = down.map(|column| complement(get(row, column)));
            let is_total = rows.len() > 2
                && *line == rows[rows.len() - 1].0
                && words::names_total(get(row, 0));
            if part == Some(None) || is_total {
                log.note(Note::Remarks { lines: 1, first: *line });
                continue;
            }
            for (column, stamp) in self.run.clone().zip(&self.stamps) {
                if cell::is_missing(get(row, column)) {
                    continue;
                }
                match part.flatten() {
                    Some(year) if self.is_months => dates.push(&format!("{year}-{stamp}")),
                    Some(month) => dates.push(&format!("{stamp}-{month}")),
                    None => dates.push(stamp),
                }
                ids.push(id.map_or("", |id| get(row, id)));
                values.push(get(row, column));
                lines.push(*line);
            }
        }
        let id = id.as_ref().map(names);
        let value = selection.bounds()[0].unwrap_or(NAMES[1]);
        let columns = [(NAMES[0].to_owned(), dates.into()), (value.to_owned(), values.into())];
        let columns = columns.into_iter().chain(id.clone().map(|id| (id, ids.into()))).collect();
        Ok((self.inherit(frame::from_rows(columns, lines)?, table), id))
    }

    /// The table with a column for each of `rows`, if their labels name its ranges.
    fn transpose(
        &self,
        rows: &[(usize, StringRecord)],
        label: usize,
        selection: &Selection,
    ) -> Option<Table> {
        let column = |(_, row): &(usize, StringRecord)| {
            (
                get(row, label).to_owned(),
                Column::text(self.run.clone().map(|column| get(row, column))),
            )
        };
        let columns = [(NAMES[0].to_owned(), Column::text(&self.stamps))]
            .into_iter()
            .chain(rows.iter().map(column));
        let table = frame::from_rows(columns.collect(), vec![rows[0].0; self.run.len()]).ok()?;
        let has_ranges = match selection.bounds().into_iter().flatten().next() {
            Some(name) => table.column(name).is_ok(),
            None => !pairs::all(&table.layout, &(1..=rows.len()).collect::<Vec<_>>()).is_empty(),
        };
        has_ranges.then_some(table)
    }

    /// The rows under the header that have a number in the run, each with its line.
    fn rows(&self, table: &Table) -> Result<Vec<(usize, StringRecord)>, TableError> {
        let mut rows: Vec<(usize, StringRecord)> = Vec::new();
        match &table.source {
            Source::Columns(columns, lines) => {
                let record = |row| columns.iter().map(|column| column.get(row)).collect();
                rows.extend(lines.iter().copied().zip((0..).map(record)));
            }
            Source::Text(text) => {
                let mut records = Records::new(&text.text, text.separator, 1);
                while records.advance() {
                    let is_header = records.record.iter().map(cell::trim).eq(&self.header);
                    if Some(records.line) > self.line
                        && !is_header
                        && !line::is_comment(&records.record)
                    {
                        rows.push((records.line, records.record.clone()));
                    }
                }
            }
        }
        rows.retain(|(_, row)| {
            self.run.clone().take(row.len()).any(|column| cell::has_digit(get(row, column)))
        });
        for (line, row) in &rows {
            let (cells, columns) = (row.len(), self.header.len());
            let spills = (columns..cells).any(|column| cell::has_digit(get(row, column)));
            // Between spaces only the newest year may stop short.
            let is_short = table.separator == b' ' && cells < self.run.end && !self.is_months;
            if table.sheet.is_none() && (spills && table.separator != b' ' || is_short) {
                return Err(TableError::RowLength { line: *line, cells, columns });
            }
            if row.iter().any(|text| {
                text.contains('\n')
                    && text.matches(char::from(table.separator)).count() >= self.run.len()
            }) {
                return Err(TableError::OpenQuote { line: *line });
            }
        }
        Ok(rows)
    }

    /// `unfolded`, with what is known about the `table` that it comes from.
    fn inherit(&self, mut unfolded: Table, table: &Table) -> Table {
        (unfolded.layout.header_line, unfolded.layout.is_from_file) =
            (self.line, table.layout.is_from_file);
        let mut sheet = table.sheet.clone();
        for formulas in sheet.iter_mut().map(|sheet| &mut sheet.uncalculated) {
            formulas.retain(|(_, column)| self.run.contains(column));
            formulas.iter_mut().for_each(|(_, column)| *column = 0);
        }
        Table { separator: table.separator, sheet, ..unfolded.with_settings_of(table) }
    }
}

fn get(row: &StringRecord, column: usize) -> &str {
    row.get(column).map_or("", cell::trim)
}

/// The year in `1990`, `X1990`, `FY1990` or `1990 [YR1990]`.
fn year(text: &str) -> Option<u16> {
    let digits = ["X", "Y", "FY", "F", "YR"]
        .iter()
        .find_map(|prefix| text.strip_prefix(prefix).filter(|rest| rest.starts_with(['1', '2'])));
    let (digits, rest) = digits.unwrap_or(text).split_at_checked(4)?;
    let ends = matches!(rest, "" | ".0") || rest.trim_start().starts_with(['[', '(', '*']);
    digits.parse().ok().filter(|year| ends && (1500..=2200).contains(year))
}

/// Where the twelve months or the four quarters stand in `header`, and the months' numbers.
fn months(header: &[String]) -> Option<(Range<usize>, Vec<String>)> {
    let is_by_year = header.first().is_some_and(|name| words::has_word(name, words::YEAR));
    let month = |text: &String| {
        let text = text.trim_end_matches('.').to_lowercase();
        let quarter =
            ["q", "qtr"].iter().find_map(|q| text.strip_prefix(q)?.trim().parse::<u8>().ok());
        let numbered = || text.parse().ok().filter(|_| is_by_year);
        quarter
            .map(|quarter| (3 * u32::from(quarter)).saturating_sub(2))
            .or_else(|| words::month(&text))
            .or_else(numbered)
    };
    let start = header.iter().position(|text| month(text) == Some(1))?;
    let found: Vec<u32> = header[start..].iter().map_while(month).take(12).collect();
    let run = [1, 3]
        .into_iter()
        .map(|step| (1..=12).step_by(step).collect::<Vec<u32>>())
        .find(|run| found.starts_with(run))?;
    Some((start..start + run.len(), run.iter().map(|month| format!("{month:02}")).collect()))
}
