//! One pass over the rows of a table, which keeps the cells of the columns that are wanted.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, HashSet},
};

use csv::StringRecord;

use crate::{
    Decimal, Note, Table, TableError,
    cell::{self, Kind},
    layout::{self, Layout},
    records::Records,
    words,
};

pub(crate) struct Body<'a> {
    pub(crate) table: &'a Table,
    /// The line of each row.
    pub(crate) lines: Vec<usize>,
    columns: BTreeMap<usize, Cells>,
    /// The decimal mark that the table as a whole shows, once a column has had to ask.
    pub(crate) table_decimal: OnceCell<Option<Decimal>>,
}

/// The trimmed cells of one column, end to end.
#[derive(Clone, Default)]
pub(crate) struct Cells {
    text: String,
    ends: Vec<usize>,
}

enum Role {
    Row,
    /// A blank row, a comment or a repeated header.
    Nothing,
    /// A total or a heading, wherever it stands.
    Remark,
    /// A footer if no row follows, and otherwise a row whose fault is reported.
    Doubtful,
}

impl<'a> Body<'a> {
    pub(crate) fn read(
        table: &'a Table,
        columns: &[usize],
        notes: &mut Vec<Note>,
    ) -> Result<Self, TableError> {
        let layout = &table.layout;
        let mut records =
            Records::new(&table.text[layout.start.0..], layout.separator, layout.start.1);
        let mut lines = Vec::new();
        let mut columns: Vec<(usize, Cells)> =
            columns.iter().map(|&c| (c, Cells::default())).collect();
        let (mut rows, mut remarks, mut totals) = (0, Vec::new(), HashSet::new());
        while records.advance() {
            let (record, line) = (&records.record, records.line);
            if records.is_multiline && record.iter().any(|text| swallows_rows(layout, text)) {
                return Err(TableError::OpenQuote { line });
            }
            match role(layout, record, &mut totals) {
                Role::Nothing => continue,
                Role::Remark => {
                    remarks.push(line);
                    continue;
                }
                Role::Row => {
                    check_length(layout, record, line)?;
                    rows = lines.len() + 1;
                }
                Role::Doubtful => {}
            }
            lines.push(line);
            for (column, cells) in &mut columns {
                cells.push(record.get(*column).map_or("", cell::trim));
            }
        }
        remarks.extend(lines.drain(rows..));
        for (_, cells) in &mut columns {
            cells.ends.truncate(rows);
        }
        if let Some(&line) = remarks.iter().min() {
            notes.push(Note::Remarks { lines: remarks.len(), first: line });
        }
        Ok(Self {
            table,
            lines,
            columns: columns.into_iter().collect(),
            table_decimal: OnceCell::new(),
        })
    }

    /// The cells of a column that was asked for.
    pub(crate) fn cells(&self, column: usize) -> &Cells {
        &self.columns[&column]
    }
}

impl Cells {
    pub(crate) fn push(&mut self, text: &str) {
        self.text.push_str(text);
        self.ends.push(self.text.len());
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn get(&self, row: usize) -> &str {
        &self.text[row.checked_sub(1).map_or(0, |above| self.ends[above])..self.ends[row]]
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|row| self.get(row))
    }
}

/// What `record` is. `totals` keeps the labels of earlier rows that may have been totals.
fn role(layout: &Layout, record: &StringRecord, totals: &mut HashSet<String>) -> Role {
    let pattern = &layout.pattern;
    let cells = || record.iter().map(cell::trim);
    let get = |column: usize| record.get(column).map_or("", cell::trim);
    let Some(first) = cells().find(|text| !text.is_empty()) else { return Role::Nothing };
    if layout::is_comment(record) {
        return Role::Nothing;
    }
    // Nearly every row is known by the digits at its ends.
    let is_digit = |c: char| c.is_ascii_digit();
    let (leftmost, rightmost) = (pattern.values[0], pattern.values[pattern.values.len() - 1]);
    let is_plain = get(pattern.date.unwrap_or(leftmost)).starts_with(is_digit)
        && get(rightmost).ends_with(is_digit);
    if is_plain && (pattern.date.is_some() || first.starts_with(is_digit)) {
        return Role::Row;
    }

    let date = pattern.date.map(get);
    let kinds = || pattern.values.iter().map(|&column| Kind::of(get(column)));
    let is_heading = || {
        leftmost == 0
            && Kind::of(first) == Kind::Text
            && !cell::has_digit(first)
            && cells().skip(1).all(str::is_empty)
    };
    if date.is_some_and(|text| Kind::of(text) == Kind::Date) {
        Role::Row
    } else if layout.header_rows.iter().any(|row| row.iter().map(cell::trim).eq(cells())) {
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
    } else if layout.names.len() == 1 {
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
fn check_length(layout: &Layout, record: &StringRecord, line: usize) -> Result<(), TableError> {
    let (cells, columns) = (record.len(), layout.names.len());
    let spills = cells > columns
        && record.iter().skip(columns).any(|text| Kind::of(cell::trim(text)).is_value());
    // Between spaces an empty cell leaves no trace, so the ones after it move left.
    let is_short = layout.separator == b' ' && (2..columns).contains(&cells) && columns > 3;
    if spills || is_short { Err(TableError::RowLength { line, cells, columns }) } else { Ok(()) }
}

/// Whether a cell holds a line break and whole rows, as it does after a stray quote.
fn swallows_rows(layout: &Layout, text: &str) -> bool {
    let is_row = |line: &str| {
        cell::has_digit(line)
            && line.split(char::from(layout.separator)).count() >= layout.pattern.kinds.len()
    };
    text.contains(['\n', '\r']) && text.split(['\n', '\r']).any(is_row)
}
