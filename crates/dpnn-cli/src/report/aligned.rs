//! The table for people: aligned columns, and only the digits that matter.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::cell::Cell;
use crate::messages::printable;

/// Values that differ by less than this share of their size differ only by rounding.
const ROUNDING: f64 = 4.0 * f64::EPSILON;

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

/// The power of ten of the last digit to show: the third digit of the usual spread within a row,
/// or up to three more if it takes those to tell the row's values apart.
fn last_digit(rows: &[Vec<Cell>]) -> i32 {
    let of_row = |row: &Vec<Cell>| {
        let number = |cell: &Cell| if let Cell::Number(value) = *cell { Some(value) } else { None };
        let mut values: Vec<f64> = row.iter().filter_map(number).collect();
        values.sort_unstable_by(f64::total_cmp);
        let (least, most) = (values.first()?, values.last()?);
        let size = Some(least.abs().max(most.abs())).filter(|size| size.is_normal())?;
        let gaps = values.windows(2).map(|pair| pair[1] - pair[0]);
        Some(match gaps.filter(|&gap| gap > ROUNDING * size).reduce(f64::min) {
            Some(gap) => {
                let third = exponent((most - least).min(f64::MAX)) - 2;
                exponent(gap).clamp(third - 3, third)
            }
            // Where the values are equal, their own size decides.
            None => exponent(size) - 4,
        })
    };
    let mut digits: Vec<i32> = rows.iter().filter_map(of_row).collect();
    digits.sort_unstable();
    digits.get(digits.len() / 2).copied().unwrap_or(0)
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

/// `value` down to the digit that is worth ten to the power `last`. It has an exponent only where
/// it would take more than 16 digits to write out.
fn digits(value: f64, last: i32) -> String {
    if last < -15 && value == 0.0 {
        return "0".to_owned();
    }
    if last < -15 || value.abs() >= 1e16 {
        return format!("{value:.*e}", (exponent(value) - last).clamp(0, 16) as usize);
    }
    let text = format!("{value:.*}", (-last).max(0) as usize);
    let is_zero = text.bytes().all(|byte| b"-0.".contains(&byte));
    if is_zero { text.replace('-', "") } else { text }
}

fn exponent(value: f64) -> i32 {
    if value == 0.0 { 0 } else { value.abs().log10().floor() as i32 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_tell_the_bounds_apart() {
        let check = |values: &[f64], wanted: &str| {
            let row: Vec<_> = values.iter().copied().map(Cell::Number).collect();
            let last = last_digit(std::slice::from_ref(&row));
            let shown: Vec<_> = row.iter().map(|cell| rounded(cell, last)).collect();
            assert_eq!(shown.join(" "), wanted);
        };
        check(&[3.14259, 9.87654], "3.14 9.88");
        check(&[1e12 + 0.5, 1e12 + 12.0], "1000000000000.5 1000000000012.0");
        check(&[1.1601, 1.1603, 0.5, 2.0], "1.1601 1.1603 0.5000 2.0000");
        check(&[0.3, 0.1 + 0.2], "0.30000 0.30000");
        check(&[0.0, -0.0], "0 0");
        check(&[2e-200, 5e-200], "2.00e-200 5.00e-200");
        check(&[f64::MIN, f64::MAX], "-1.80e308 1.80e308");
    }
}
