//! Which mark in a column's numbers is the decimal one.

use crate::{
    cells::{cell::Kind, column::Cells, number},
    error::{TableError, excerpt},
    layout::schema::Layout,
    note::{Log, Note},
    settings::conventions::Decimal,
};

/// What there is to go by, besides the cells of a column.
pub(crate) struct Evidence<'a> {
    pub(crate) lines: &'a [usize],
    pub(crate) separator: u8,
    /// The mark that earlier files or the other columns show.
    pub(crate) elsewhere: &'a dyn Fn() -> Option<Decimal>,
    /// Whether earlier files had values in the hundreds, and no mark.
    pub(crate) had_hundreds: bool,
}

/// The decimal mark that the column shows, or else the evidence, or `None` if it has no marks.
pub(crate) fn find(
    cells: &Cells,
    evidence: &Evidence<'_>,
    log: &mut Log,
) -> Result<Option<Decimal>, TableError> {
    if let Some(decimal) = cells.iter().find_map(shown_by) {
        return Ok(Some(decimal));
    }
    let is_open =
        |text: &str| text.contains(['.', ',']) && number::parse(text, Decimal::Point).is_some();
    let Some(row) = cells.iter().position(is_open) else { return Ok(None) };
    if let Some(decimal) = (evidence.elsewhere)() {
        return Ok(Some(decimal));
    }

    // Every mark has exactly three digits after it.
    let (line, text) = (evidence.lines[row], excerpt(cells.get(row)));
    let [as_decimal, as_thousands] = if text.contains('.') {
        [Decimal::Point, Decimal::Comma]
    } else {
        [Decimal::Comma, Decimal::Point]
    };
    let is_hundreds = |text: &str| {
        !text.contains(['.', ',']) && number::parse(text, as_decimal).is_some_and(in_hundreds)
    };
    let decimal = match (as_decimal, evidence.separator) {
        (Decimal::Point, b',') => return Ok(Some(Decimal::Point)),
        // 987 and 1.002 are neighbours only if the mark separates thousands.
        _ if evidence.had_hundreds || cells.iter().any(is_hundreds) => as_thousands,
        (Decimal::Point, b'\t' | b'|' | b' ') => return Ok(Some(Decimal::Point)),
        // Spreadsheets separate by semicolons just where the decimal mark is a comma.
        (Decimal::Comma, b';') => Decimal::Comma,
        (Decimal::Comma, b',') => Decimal::Point,
        _ => return Err(TableError::DecimalMark { line, text }),
    };
    log.note(Note::DecimalMark { line, text, decimal });
    Ok(Some(decimal))
}

pub(crate) fn in_hundreds(value: f64) -> bool {
    (100.0..1000.0).contains(&value.abs())
}

/// The decimal mark that the first rows of any column of numbers show.
pub(crate) fn shown_in(layout: &Layout) -> Option<Decimal> {
    let numeric = (0..layout.kinds.len()).filter(|&column| layout.kinds[column] == Kind::Number);
    numeric.flat_map(|column| layout.sample(column)).find_map(shown_by)
}

/// The only decimal mark with which `text` is a number.
fn shown_by(text: &str) -> Option<Decimal> {
    if !text.contains(['.', ',']) {
        return None;
    }
    match Decimal::BOTH.map(|decimal| number::parse(text, decimal)) {
        [Some(_), None] => Some(Decimal::Point),
        [None, Some(_)] => Some(Decimal::Comma),
        _ => None,
    }
}
