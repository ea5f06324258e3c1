//! The records near the top of a text, and what a typical one looks like.

use std::collections::HashSet;

use csv::StringRecord;

use crate::{
    cells::cell::{self, Kind},
    layout::records::Records,
};

/// How many records are looked at, comments aside, and within how many bytes.
pub(crate) const HEAD_RECORDS: usize = 300;
const HEAD_BYTES: usize = 1 << 22;

/// A record near the top of the file.
pub(crate) struct Line {
    pub(crate) record: StringRecord,
    pub(crate) number: usize,
    pub(crate) offset: usize,
    pub(crate) kinds: Vec<Kind>,
}

/// What a typical row looks like.
pub(crate) struct Pattern {
    pub(crate) kinds: Vec<Kind>,
    /// The columns that hold a number, a date or a time. A table of words has none.
    pub(crate) values: Vec<usize>,
    pub(crate) date: Option<usize>,
}

/// The first records that are not blank, up to the one that follows the line `last`.
pub(crate) fn head(text: &str, separator: u8, last: usize) -> Vec<Line> {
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
        if line > last {
            break;
        }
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

/// Finds the unit of each of `width` columns, and counts the cells that have it as numbers.
pub(crate) fn apply_units(head: &mut [Line], width: usize) -> Vec<Option<String>> {
    // The end of the head lies below any preamble.
    let sample = &head[(head.len() / 2).max(head.len().saturating_sub(20))..];
    let unit = |column: usize| {
        let cells = sample.iter().filter_map(move |line| line.record.get(column)).map(cell::trim);
        let has_text = sample.iter().any(|line| line.kind(column) == Kind::Text);
        has_text.then(|| cell::shared_unit(cells)).flatten().map(str::to_owned)
    };
    let units: Vec<_> = (0..width).map(unit).collect();
    for line in head.iter_mut().filter(|line| !is_comment(&line.record)) {
        for ((kind, text), unit) in line.kinds.iter_mut().zip(&line.record).zip(&units) {
            if unit.is_some() {
                *kind = Kind::with_unit(cell::trim(text), unit.as_deref());
            }
        }
    }
    units
}

/// The commonest of `kinds`, missing cells aside.
pub(crate) fn usual_kind(kinds: impl Iterator<Item = Kind>) -> Kind {
    let mut counts = [0; 5];
    kinds.for_each(|kind| counts[kind as usize] += 1);
    let seen = [Kind::Text, Kind::Clock, Kind::Date, Kind::Number].into_iter();
    let seen = seen.filter(|&kind| counts[kind as usize] > 0);
    seen.max_by_key(|&kind| counts[kind as usize]).unwrap_or(Kind::Missing)
}

impl Line {
    pub(crate) fn values(&self) -> usize {
        self.kinds.iter().filter(|kind| kind.is_value()).count()
    }

    pub(crate) fn kind(&self, column: usize) -> Kind {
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
    pub(crate) fn fits(&self, line: &Line) -> bool {
        let agrees =
            |&column: &usize| [self.kinds[column], Kind::Missing].contains(&line.kind(column));
        self.values.iter().all(agrees)
            && 2 * self.count(line).0 > self.values.len()
            && line.kinds.iter().skip(self.kinds.len()).all(|&kind| kind == Kind::Missing)
            && self.date.is_none_or(|column| line.kind(column) == Kind::Date)
    }

    /// Whether `line`, just above the rows, is more like one of them than like a header.
    pub(crate) fn may_fit(&self, line: &Line) -> bool {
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
            // Names differ from each other, but a word for a missing value comes again.
            None => {
                let words = self.values.iter().filter(|&&column| line.kind(column) == Kind::Text);
                values
                    >= words.map(|&column| line.record[column].trim()).collect::<HashSet<_>>().len()
            }
        }
    }
}
