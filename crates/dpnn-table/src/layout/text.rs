//! Where in a text the table lies, judged from its first few hundred records.

use csv::StringRecord;

use crate::{
    cells::cell::Kind,
    error::{TableError, within},
    layout::{
        header,
        line::{self, Line, Pattern},
        schema::Layout,
    },
};

/// As many as a spreadsheet has.
const MAX_COLUMNS: u64 = 1 << 14;

/// A text, and what is needed to read the rows of its table.
pub(crate) struct Text {
    pub(crate) text: String,
    pub(crate) separator: u8,
    /// The byte and the line at which the rows begin.
    pub(crate) start: (usize, usize),
    /// The rows of the header, by which it is known when it is repeated further down.
    pub(crate) header_rows: Vec<StringRecord>,
    pub(crate) pattern: Pattern,
    /// The unit that runs down each column, if one does.
    pub(crate) units: Vec<Option<String>>,
}

impl Text {
    pub(crate) fn find(text: String, separator: u8) -> Result<(Layout, Self), TableError> {
        let mut head = line::head(&text, separator, usize::MAX);
        let widest = head.iter().map(|line| line.kinds.len()).max().unwrap_or(0);
        within(widest as u64, MAX_COLUMNS, "columns")?;
        let units = line::apply_units(&mut head, widest);
        let (first, pattern) = match typical(&head) {
            Some((typical, pattern)) => (first_row(&head, typical, &pattern), pattern),
            None => words_only(&head).ok_or(TableError::Empty)?,
        };

        let is_row = |line: &&Line| line.values() > 0 || pattern.values.is_empty();
        let rows = head[first..].iter().filter(is_row);
        let kind = |column| line::usual_kind(rows.clone().map(|line| line.kind(column)));
        let mut kinds: Vec<Kind> = (0..widest).map(kind).collect();
        let header = header::find(&head[..first], &pattern, &kinds, separator);
        let (names, header_line, header_rows) = match header {
            Some(header) => (header.names, Some(header.line), header.rows),
            None => (vec![String::new(); usual_width(rows.clone())], None, Vec::new()),
        };
        kinds.resize(names.len(), Kind::Missing);
        let rows = rows.map(|line| line.record.clone()).collect();
        let layout = Layout { header_line, is_from_file: true, ..Layout::new(names, kinds, rows) };
        let start = (head[first].offset, head[first].number);
        Ok((layout, Self { text, separator, start, header_rows, pattern, units }))
    }
}

/// Where the rows begin, given a typical one.
fn first_row(head: &[Line], typical: usize, pattern: &Pattern) -> usize {
    let clean = head[..typical].iter().position(|line| pattern.fits(line)).unwrap_or(typical);
    // Rows with gaps or slips may come before the first clean one.
    head[..clean].iter().rposition(|line| !pattern.may_fit(line)).map_or(0, |above| above + 1)
}

/// The first row and the pattern of a table of words alone, under one line of names.
fn words_only(head: &[Line]) -> Option<(usize, Pattern)> {
    let header = head.iter().position(|line| !line::is_comment(&line.record))?;
    let width = head[header].record.len();
    let rows = &head[header + 1..];
    let pattern = Pattern { kinds: vec![Kind::Text; width], values: Vec::new(), date: None };
    (!rows.is_empty() && rows.iter().all(|row| row.record.len() == width))
        .then_some((header + 1, pattern))
}

/// A full row from where most of the values are. A date beside them makes them count for more.
fn typical(head: &[Line]) -> Option<(usize, Pattern)> {
    let weight = |line: &Line| match line.values() {
        values @ 2.. if line.kinds.contains(&Kind::Date) => 10 * values * values,
        values => values * values,
    };
    let total: usize = head.iter().map(weight).sum();
    let mut passed = 0;
    let middle = head.iter().position(|line| {
        passed += weight(line);
        2 * passed > total
    })?;
    // Of the rows there, one of the usual length: a longer one may be a slip.
    let near =
        || (middle.saturating_sub(3)..head.len()).take(9).filter(|&index| head[index].values() > 0);
    let alike =
        |index: usize| near().filter(|&other| head[other].kinds == head[index].kinds).count();
    let index = near().max_by_key(|&index| alike(index) * weight(&head[index]))?;
    let kinds = &head[index].kinds;
    let values = (0..kinds.len()).filter(|&column| kinds[column].is_value()).collect();
    Some((
        index,
        Pattern { kinds: kinds.clone(), values, date: kinds.iter().position(|&k| k == Kind::Date) },
    ))
}

fn usual_width<'a>(rows: impl Iterator<Item = &'a Line>) -> usize {
    let mut widths: Vec<usize> = rows.map(|line| line.record.len()).collect();
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied().unwrap_or(0)
}
