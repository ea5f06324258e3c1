//! The table for people: aligned columns, and only the digits that matter.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::{Cell, printable};

pub(super) fn write(
    heading: &[String],
    names: &[String],
    rows: &[Vec<Cell>],
    out: &mut dyn Write,
) -> io::Result<()> {
    for line in heading {
        writeln!(out, "{}", printable(line))?;
    }
    if heading.last().is_some_and(|line| !line.is_empty()) {
        writeln!(out)?;
    }
    let mut lines = vec![names.iter().map(|name| printable(name)).collect::<Vec<_>>()];
    // Each series has its own units, and so its own digits.
    let has_ids = rows.iter().all(|row| id(row).is_some());
    for series in rows.chunk_by(|a, b| !has_ids || id(a) == id(b)) {
        let last = last_digit(series);
        lines.extend(series.iter().map(|row| row.iter().map(|cell| rounded(cell, last)).collect()));
    }
    let width = |column: usize| {
        lines.iter().filter_map(|line| line.get(column)).map(|text| text.width()).max()
    };
    let is_text = |column: usize| {
        matches!(rows.first().and_then(|row| row.get(column)), Some(Cell::Text(_) | Cell::Time(_)))
    };
    let columns: Vec<(usize, bool)> =
        (0..names.len()).map(|c| (width(c).unwrap_or(0), is_text(c))).collect();
    for line in &lines {
        let cells = line.iter().zip(&columns).map(|(text, &(width, is_text))| {
            let padding = " ".repeat(width - text.width());
            if is_text { format!("{text}{padding}") } else { format!("{padding}{text}") }
        });
        writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}

fn id(row: &[Cell]) -> Option<&str> {
    if let Some(Cell::Text(id)) = row.first() { Some(id) } else { None }
}

/// The power of ten of the last digit to show: the third of the usual spread within a row.
fn last_digit(rows: &[Vec<Cell>]) -> i32 {
    let spread = |row: &Vec<Cell>| {
        let values = row.iter().filter_map(|cell| {
            if let Cell::Number(value) = cell { Some((*value, *value)) } else { None }
        });
        let (least, most) = values.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let size = least.abs().max(most.abs());
        // Where the values are all but equal, their own size decides.
        Some(if most - least > 1e-9 * size { most - least } else { size / 100.0 })
    };
    let mut spreads: Vec<f64> =
        rows.iter().filter_map(spread).filter(|spread| spread.is_normal()).collect();
    spreads.sort_unstable_by(f64::total_cmp);
    spreads.get(spreads.len() / 2).map_or(0, |&spread| exponent(spread) - 2)
}

fn rounded(cell: &Cell, last: i32) -> String {
    match *cell {
        Cell::Number(value) if value.is_finite() => digits(value, last),
        Cell::Figure(value) if value.is_finite() => digits(value, exponent(value) - 3),
        Cell::Share(share) if share.is_finite() => format!("{:.1}%", 100.0 * share),
        Cell::Number(_) | Cell::Figure(_) | Cell::Share(_) | Cell::Missing => "-".to_owned(),
        _ => printable(&cell.exact()),
    }
}

/// `value` down to the digit that is worth ten to the power `last`.
fn digits(value: f64, last: i32) -> String {
    if last < -8 && value == 0.0 {
        return "0".to_owned();
    }
    if last < -8 || value.abs() >= 1e12 {
        return format!("{value:.*e}", (exponent(value) - last).clamp(0, 16) as usize);
    }
    let text = format!("{value:.*}", (-last).max(0) as usize);
    let is_zero = text.bytes().all(|byte| b"-0.".contains(&byte));
    if is_zero { text.replace('-', "") } else { text }
}

fn exponent(value: f64) -> i32 {
    if value == 0.0 { 0 } else { value.abs().log10().floor() as i32 }
}
