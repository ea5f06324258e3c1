//! One pass over the records of a text, which tells its rows from what stands among them.

use std::collections::HashSet;

use csv::StringRecord;

use crate::{
    cells::{
        cell::{self, Kind},
        column::Cells,
        words,
    },
    error::TableError,
    layout::{line, records::Records, text::Text},
    note::{Log, Note},
};

enum Role {
    Row,
    /// A blank row, a comment or a repeated header.
    Nothing,
    /// A total or a heading, wherever it stands.
    Remark,
    /// A footer if no row follows, and otherwise a row whose fault is reported.
    Doubtful,
}

/// The line of each row, and the cells of each column that was wanted.
type Rows = (Vec<usize>, Vec<(usize, Cells)>);

/// Reads the rows. With a `width`, one that does not fit that many columns is bad.
pub(crate) fn read(
    source: &Text,
    wanted: &[usize],
    width: Option<usize>,
    log: &mut Log,
) -> Result<Rows, TableError> {
    let mut records =
        Records::new(&source.text[source.start.0..], source.separator, source.start.1);
    let mut lines = Vec::new();
    let mut columns: Vec<_> = wanted.iter().map(|&column| (column, Cells::default())).collect();
    columns.sort_by_key(|column| column.0);
    columns.dedup_by_key(|column| column.0);
    let (mut rows, mut totals) = (0, HashSet::new());
    while records.advance() {
        let (record, line) = (&records.record, records.line);
        if records.is_multiline && record.iter().any(|text| swallows_rows(source, text)) {
            return Err(TableError::OpenQuote { line });
        }
        match role(source, record, &mut totals) {
            Role::Nothing => continue,
            Role::Remark => {
                log.note(Note::Remarks { lines: 1, first: line });
                continue;
            }
            Role::Row => {
                if let Some(Err(error)) =
                    width.map(|width| check_length(source, record, width, line))
                {
                    log.reject(error)?;
                    continue;
                }
                rows = lines.len() + 1;
            }
            Role::Doubtful => {}
        }
        lines.push(line);
        for (column, cells) in &mut columns {
            cells.push(record.get(*column).map_or("", cell::trim));
        }
    }
    lines.drain(rows..).for_each(|first| log.note(Note::Remarks { lines: 1, first }));
    columns.iter_mut().for_each(|(_, cells)| cells.truncate(rows));
    Ok((lines, columns))
}

/// What `record` is. `totals` keeps the labels of earlier rows that may have been totals.
fn role(source: &Text, record: &StringRecord, totals: &mut HashSet<String>) -> Role {
    let pattern = &source.pattern;
    let cells = || record.iter().map(cell::trim);
    let get = |column: usize| record.get(column).map_or("", cell::trim);
    let Some(first) = cells().find(|text| !text.is_empty()) else { return Role::Nothing };
    if line::is_comment(record) {
        return Role::Nothing;
    }
    let (Some(&leftmost), Some(&rightmost)) = (pattern.values.first(), pattern.values.last())
    else {
        return Role::Row;
    };
    // Nearly every row is known by the digits at its ends.
    let is_digit = |c: char| c.is_ascii_digit();
    let is_plain = get(pattern.date.unwrap_or(leftmost)).starts_with(is_digit)
        && get(rightmost).ends_with(is_digit);
    if is_plain && (pattern.date.is_some() || first.starts_with(is_digit)) {
        return Role::Row;
    }

    let date = pattern.date.map(get);
    let kinds = || {
        pattern
            .values
            .iter()
            .map(|&column| Kind::with_unit(get(column), source.units[column].as_deref()))
    };
    let is_heading = || {
        leftmost == 0
            && Kind::of(first) == Kind::Text
            && !cell::has_digit(first)
            && cells().skip(1).all(str::is_empty)
    };
    if date.is_some_and(|text| Kind::of(text) == Kind::Date) {
        Role::Row
    } else if source.header_rows.iter().any(|row| row.iter().map(cell::trim).eq(cells())) {
        Role::Nothing
    } else if words::names_total(first) {
        if date.is_some() || leftmost == 0 {
            Role::Remark
        } else if totals.insert(first.to_owned()) {
            Role::Doubtful
        } else {
            // With no date to tell by, a label that comes again is an id.
            Role::Row
        }
    } else if kinds().any(Kind::is_value) {
        if date.is_none_or(cell::has_digit) { Role::Row } else { Role::Doubtful }
    } else if pattern.kinds.len() == 1 {
        Role::Row
    } else if is_heading() {
        Role::Remark
    } else if date.is_none()
        && record.len() >= pattern.kinds.len()
        && kinds().all(|kind| kind == Kind::Missing)
    {
        Role::Row
    } else {
        Role::Doubtful
    }
}

/// Refuses a row whose values may have slipped into the wrong columns.
fn check_length(
    source: &Text,
    record: &StringRecord,
    columns: usize,
    line: usize,
) -> Result<(), TableError> {
    let cells = record.len();
    let spills = cells > columns
        && record.iter().skip(columns).any(|text| Kind::of(cell::trim(text)).is_value());
    // Between spaces an empty cell leaves no trace, so the ones after it move left.
    let is_short = source.separator == b' ' && (2..columns).contains(&cells) && columns > 3;
    if spills || is_short { Err(TableError::RowLength { line, cells, columns }) } else { Ok(()) }
}

/// Whether a cell holds a line break and whole rows, as it does after a stray quote.
fn swallows_rows(source: &Text, text: &str) -> bool {
    let is_row = |line: &str| {
        cell::has_digit(line)
            && line.split(char::from(source.separator)).count() >= source.pattern.kinds.len()
    };
    text.contains(['\n', '\r']) && text.split(['\n', '\r']).any(is_row)
}
