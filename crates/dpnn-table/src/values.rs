//! A column of numbers: its decimal mark and its codes for a missing value.

use crate::{
    Decimal, Note, TableError,
    body::Body,
    cell::{self, Kind},
    error::excerpt,
    number,
};

/// These always mean that a value is missing.
const CODES: [f64; 2] = [-999.0, -9999.0];
/// These do if they are over [`FAR`] times the size of every other value in their column.
const FAR_CODES: [f64; 8] = [-99.9, -99.99, -999.9, -999.99, -9999.9, -99999.0, 999.9, 9999.9];
const FAR: f64 = 2.0;

/// The values of `column`: NaN where a cell is missing, and infinite where it is not usable.
pub(crate) fn read(
    body: &Body<'_>,
    column: usize,
    notes: &mut Vec<Note>,
) -> Result<Vec<f64>, TableError> {
    let decimal = match body.table.decimal {
        Some(decimal) => decimal,
        None => decimal(body, column, notes)?,
    };
    let value = |text| match number::parse(text, decimal) {
        Some(value) if CODES.contains(&value) => f64::NAN,
        Some(value) => value,
        None if cell::is_missing(text) => f64::NAN,
        None => f64::INFINITY,
    };
    let mut values: Vec<f64> = body.cells(column).iter().map(value).collect();
    if values.iter().any(|value| FAR_CODES.contains(value)) {
        let others = values.iter().filter(|value| value.is_finite() && !FAR_CODES.contains(value));
        let size = others.map(|value| value.abs()).reduce(f64::max).unwrap_or(f64::INFINITY);
        for value in values.iter_mut().filter(|v| FAR_CODES.contains(v) && v.abs() > FAR * size) {
            *value = f64::NAN;
        }
    }
    Ok(values)
}

/// As [`read`], but yes and no count as 1 and 0.
pub(crate) fn read_covariate(
    body: &Body<'_>,
    column: usize,
    notes: &mut Vec<Note>,
) -> Result<Vec<f64>, TableError> {
    const FLAGS: [(&str, f64); 4] = [("true", 1.0), ("false", 0.0), ("yes", 1.0), ("no", 0.0)];
    let mut values = read(body, column, notes)?;
    for (value, text) in
        values.iter_mut().zip(body.cells(column).iter()).filter(|(v, _)| v.is_infinite())
    {
        *value = FLAGS
            .iter()
            .find(|(word, _)| word.eq_ignore_ascii_case(text))
            .map_or(*value, |flag| flag.1);
    }
    Ok(values)
}

/// The error for a cell that is not usable.
pub(crate) fn refusal(body: &Body<'_>, column: usize, row: usize) -> TableError {
    TableError::NotANumber {
        line: body.lines[row],
        column: body.table.names()[column].clone(),
        text: excerpt(body.cells(column).get(row)),
    }
}

/// The decimal mark that the column shows, or else the table, or else its separator implies.
fn decimal(body: &Body<'_>, column: usize, notes: &mut Vec<Note>) -> Result<Decimal, TableError> {
    let (cells, layout) = (body.cells(column), &body.table.layout);
    if let Some(decimal) = cells.iter().find_map(shown_by) {
        return Ok(decimal);
    }
    let is_open =
        |text: &str| text.contains(['.', ',']) && number::parse(text, Decimal::Point).is_some();
    let Some(row) = cells.iter().position(is_open) else { return Ok(Decimal::Point) };
    let numeric = (0..layout.kinds.len()).filter(|&other| layout.kinds[other] == Kind::Number);
    let shown = || numeric.flat_map(|other| layout.sample(other)).find_map(shown_by);
    if let Some(decimal) = *body.table_decimal.get_or_init(shown) {
        return Ok(decimal);
    }

    // Every mark has exactly three digits after it.
    let (line, text) = (body.lines[row], excerpt(cells.get(row)));
    let [as_decimal, as_thousands] = if text.contains('.') {
        [Decimal::Point, Decimal::Comma]
    } else {
        [Decimal::Comma, Decimal::Point]
    };
    let is_hundreds = |text: &str| {
        !text.contains(['.', ','])
            && number::parse(text, as_decimal).is_some_and(|v| (100.0..1000.0).contains(&v.abs()))
    };
    let decimal = match (as_decimal, layout.separator) {
        (Decimal::Point, b',') => return Ok(Decimal::Point),
        // 987 and 1.002 are neighbours only if the mark separates thousands.
        _ if cells.iter().any(is_hundreds) => as_thousands,
        (Decimal::Point, b'\t' | b'|' | b' ') => return Ok(Decimal::Point),
        // Spreadsheets separate by semicolons just where the decimal mark is a comma.
        (Decimal::Comma, b';') => Decimal::Comma,
        (Decimal::Comma, b',') => Decimal::Point,
        _ => return Err(TableError::DecimalMark { line, text }),
    };
    if !notes.iter().any(|note| matches!(note, Note::DecimalMark { .. })) {
        notes.push(Note::DecimalMark { line, text, decimal });
    }
    Ok(decimal)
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
