//! Dates whose parts are in several columns.

use std::borrow::Cow;

use crate::{
    body::Body,
    cells::column::{Cells, Column},
    settings::{conventions::DateOrder, state::Part},
};

/// The parts of each row's date, written out as one.
pub(crate) fn join<'a>(body: &'a Body<'_>, parts: &[(usize, Part)]) -> Cow<'a, Column> {
    if let [(column, _)] = parts[..] {
        return Cow::Borrowed(body.column(column));
    }
    let columns: Vec<_> =
        parts.iter().map(|&(column, part)| (body.column(column).cells(), part)).collect();
    // Among times such as 93000, 100 is a minute past midnight; among ones such as 930, one o'clock.
    let clocks =
        columns.iter().filter(|(_, part)| *part == Part::Clock).flat_map(|(cells, _)| cells.iter());
    let clock_digits = clocks
        .filter(|text| !text.contains(':'))
        .map(|text| whole(text).len())
        .max()
        .unwrap_or(0)
        .min(6);
    let (mut joined, mut text) = (Cells::default(), String::new());
    for row in 0..body.lines.len() {
        text.clear();
        for (cells, part) in &columns {
            let cell = whole(cells.get(row));
            let (before, digits) = match part {
                Part::Start => ("", if columns[1].1 == Part::Clock { 0 } else { 2 }),
                Part::Month | Part::Day => ("-", 2),
                Part::DayOfYear => ("-", 3),
                Part::Quarter => (if cell.starts_with(['Q', 'q']) { " " } else { "Q" }, 0),
                Part::Week => (if cell.starts_with(['W', 'w']) { " " } else { "W" }, 0),
                Part::Clock => {
                    (" ", if cell.contains(':') { 0 } else { clock_digits.next_multiple_of(2) })
                }
                Part::Minute => (":", 2),
            };
            text.push_str(before);
            text.extend((cell.len()..digits).map(|_| '0'));
            text.push_str(if cell.is_empty() { "?" } else { cell });
        }
        joined.push(&text);
    }
    Cow::Owned(joined.into())
}

/// A whole number without the `.0` that it gains in a column with gaps.
fn whole(text: &str) -> &str {
    text.strip_suffix(".0").filter(|rest| !rest.contains(['.', ':'])).unwrap_or(text)
}

/// The order in which [`join`] writes year, month and day, if they come from several columns.
pub(crate) fn order(parts: &[(usize, Part)]) -> Option<DateOrder> {
    parts.iter().any(|part| part.1 == Part::Day).then_some(DateOrder::YearFirst)
}
