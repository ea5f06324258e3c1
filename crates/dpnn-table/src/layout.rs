//! Where in a text the table lies, judged from its first few hundred records.

use csv::StringRecord;

use crate::{
    TableError,
    cell::{self, Kind},
    header,
    records::Records,
    source,
};

/// How many records are looked at, comments aside, and within how many bytes.
const HEAD_RECORDS: usize = 300;
const HEAD_BYTES: usize = 1 << 22;

/// As many as a spreadsheet has.
const MAX_COLUMNS: u64 = 1 << 14;

pub(crate) struct Layout {
    pub(crate) separator: u8,
    pub(crate) names: Vec<String>,
    /// Whether each column's name comes from the file.
    pub(crate) is_named: Vec<bool>,
    /// The line of the names.
    pub(crate) header_line: Option<usize>,
    /// The rows of the header, by which it is known when it is repeated further down.
    pub(crate) header_rows: Vec<StringRecord>,
    /// The byte and the line at which the rows begin.
    pub(crate) start: (usize, usize),
    pub(crate) pattern: Pattern,
    /// What each column mostly holds.
    pub(crate) kinds: Vec<Kind>,
    rows: Vec<StringRecord>,
}

/// A record near the top of the file.
pub(crate) struct Line {
    pub(crate) record: StringRecord,
    pub(crate) number: usize,
    offset: usize,
    kinds: Vec<Kind>,
}

/// What a typical row looks like.
pub(crate) struct Pattern {
    pub(crate) kinds: Vec<Kind>,
    /// The columns that hold a number, a date or a time. There is at least one.
    pub(crate) values: Vec<usize>,
    pub(crate) date: Option<usize>,
}

impl Layout {
    pub(crate) fn find(text: &str, separator: u8) -> Result<Self, TableError> {
        let head = head(text, separator);
        let (typical, pattern) = typical(&head).ok_or(TableError::Empty)?;
        let clean = head[..typical].iter().position(|line| pattern.fits(line)).unwrap_or(typical);
        // Rows with gaps or slips may come before the first clean one.
        let above = head[..clean].iter().rposition(|line| !pattern.may_fit(line));
        let first = above.map_or(0, |index| index + 1);

        let rows = head[first..].iter().filter(|line| line.values() > 0);
        let width = rows.clone().map(|line| line.record.len()).max().unwrap_or(0);
        source::within(
            head.iter().map(|line| line.kinds.len()).max().unwrap_or(0) as u64,
            MAX_COLUMNS,
            "columns",
        )?;
        let kinds = usual_kinds(rows.clone(), width);
        let header = header::find(&head[..first], &pattern, &kinds, separator);
        let mut names = header.as_ref().map_or_else(Vec::new, |header| header.names.clone());
        if header.is_none() {
            names.resize(usual_width(rows.clone()), String::new());
        }
        let is_named = names.iter().map(|name| !name.is_empty()).collect();
        for (index, name) in names.iter_mut().enumerate().filter(|(_, name)| name.is_empty()) {
            *name = format!("column {}", index + 1);
        }
        Ok(Self {
            separator,
            kinds: (0..names.len())
                .map(|c| kinds.get(c).copied().unwrap_or(Kind::Missing))
                .collect(),
            names,
            is_named,
            header_line: header.as_ref().map(|header| header.line),
            header_rows: header.map_or_else(Vec::new, |header| header.rows),
            start: (head[first].offset, head[first].number),
            pattern,
            rows: rows.map(|line| line.record.clone()).collect(),
        })
    }

    /// The first few hundred cells of `column` that are not missing.
    pub(crate) fn sample(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        let cells = self.rows.iter().filter_map(move |row| row.get(column));
        cells.map(cell::trim).filter(|text| !cell::is_missing(text))
    }

    /// Whether `column` is the one with no name that R and pandas put first.
    pub(crate) fn is_row_label(&self, column: usize) -> bool {
        column == 0
            && self.header_line.is_some()
            && (!self.is_named[0] || self.names[0] == "Unnamed: 0")
    }

    /// Whether `column` holds whole numbers, no two of them alike, as an index does.
    pub(crate) fn counts_rows(&self, column: usize) -> bool {
        let numbers: Option<Vec<u64>> = self.sample(column).map(|text| text.parse().ok()).collect();
        numbers.is_some_and(|mut numbers| {
            numbers.sort_unstable();
            numbers.is_sorted_by(|a, b| a < b)
        })
    }
}

fn head(text: &str, separator: u8) -> Vec<Line> {
    let mut records = Records::new(text, separator, 1);
    let (mut lines, mut counted) = (Vec::new(), 0);
    while counted < HEAD_RECORDS && records.offset < HEAD_BYTES && records.advance() {
        let cells = records.record.iter().map(cell::trim);
        if cells.clone().all(str::is_empty) {
            continue;
        }
        let mut kinds: Vec<Kind> = cells.map(Kind::of).collect();
        if is_comment(&records.record) || lines.is_empty() && numbers_columns(&records.record) {
            kinds.fill(Kind::Text);
        } else {
            counted += 1;
        }
        let Records { offset, line, ref record, .. } = records;
        lines.push(Line { record: record.clone(), number: line, offset, kinds });
    }
    lines
}

/// Whether a record is the header that pandas gives to columns with no names: `,0,1`.
fn numbers_columns(record: &StringRecord) -> bool {
    record.get(0) == Some("")
        && record.iter().skip(1).zip(0..).all(|(text, n)| text.parse() == Ok(n))
}

/// Whether a record is a comment. One that begins `#12,` has an id instead.
pub(crate) fn is_comment(record: &StringRecord) -> bool {
    let first = record.get(0).map_or("", cell::trim);
    let is_id = first.strip_prefix('#').is_some_and(|rest| {
        rest.starts_with(char::is_alphanumeric)
            && Kind::of(rest) != Kind::Date
            && record.iter().skip(1).filter(|text| Kind::of(cell::trim(text)).is_value()).count()
                > 1
    });
    cell::is_comment(first) && !is_id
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

fn usual_kinds<'a>(rows: impl Iterator<Item = &'a Line>, width: usize) -> Vec<Kind> {
    const KINDS: [Kind; 4] = [Kind::Text, Kind::Clock, Kind::Date, Kind::Number];
    let mut counts = vec![[0; 5]; width];
    for line in rows {
        for (count, &kind) in counts.iter_mut().zip(&line.kinds) {
            count[kind as usize] += 1;
        }
    }
    let usual = |count: [usize; 5]| {
        let seen = KINDS.into_iter().filter(|&kind| count[kind as usize] > 0);
        seen.max_by_key(|&kind| count[kind as usize]).unwrap_or(Kind::Missing)
    };
    counts.into_iter().map(usual).collect()
}

fn usual_width<'a>(rows: impl Iterator<Item = &'a Line>) -> usize {
    let mut widths: Vec<usize> = rows.map(|line| line.record.len()).collect();
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied().unwrap_or(0)
}

impl Line {
    fn values(&self) -> usize {
        self.kinds.iter().filter(|kind| kind.is_value()).count()
    }

    fn kind(&self, column: usize) -> Kind {
        self.kinds.get(column).copied().unwrap_or(Kind::Missing)
    }
}

impl Pattern {
    /// How many of the value columns hold a value in `line`, and how many text.
    fn count(&self, line: &Line) -> (usize, usize) {
        let kinds = || self.values.iter().map(|&column| line.kind(column));
        (
            kinds().filter(|kind| kind.is_value()).count(),
            kinds().filter(|&kind| kind == Kind::Text).count(),
        )
    }

    /// Whether `line` is surely a row of the table.
    fn fits(&self, line: &Line) -> bool {
        let agrees =
            |&column: &usize| [self.kinds[column], Kind::Missing].contains(&line.kind(column));
        self.values.iter().all(agrees)
            && 2 * self.count(line).0 > self.values.len()
            && line.kinds.iter().skip(self.kinds.len()).all(|&kind| kind == Kind::Missing)
            && self.date.is_none_or(|column| line.kind(column) == Kind::Date)
    }

    /// Whether `line`, just above the rows, is more like one of them than like a header.
    fn may_fit(&self, line: &Line) -> bool {
        let (values, texts) = self.count(line);
        let date =
            self.date.map(|column| (line.kind(column), line.record.get(column).unwrap_or("")));
        match date {
            Some((Kind::Date, _)) => true,
            Some((_, text)) => {
                values > texts && (cell::has_digit(text) || cell::trim(text).is_empty())
            }
            // Dashes alone are a rule under the names, or their units.
            None if line.record.iter().all(|text| cell::trim(text).bytes().all(|c| c == b'-')) => {
                false
            }
            None if values == 0 => line.kinds.iter().all(|&kind| kind == Kind::Missing),
            None => values >= texts,
        }
    }
}
