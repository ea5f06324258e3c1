//! CSV and JSON, which lose no digit.

use std::io::{self, Write};

use super::cell::Cell;

pub(super) fn write_csv(
    names: &[String],
    rows: impl Iterator<Item = Vec<Cell>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let field = |cell: Cell| if let Cell::Text(text) = cell { inert(text) } else { cell.exact() };
    let mut writer = csv::Writer::from_writer(out);
    let header = names.iter().cloned().map(Cell::Text).collect();
    for row in [header].into_iter().chain(rows) {
        // The conversion that csv provides would hide a closed pipe.
        writer.write_record(row.into_iter().map(field)).map_err(|error| {
            match error.into_kind() {
                csv::ErrorKind::Io(error) => error,
                other => io::Error::other(format!("{other:?}")),
            }
        })?;
    }
    writer.flush()
}

/// `text` behind an apostrophe if a spreadsheet would take it for a formula.
fn inert(text: String) -> String {
    let is_number = text.parse().is_ok_and(f64::is_finite);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number;
    if is_formula { format!("'{text}") } else { text }
}

pub(super) fn write_json(
    names: &[String],
    rows: impl Iterator<Item = Vec<Cell>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let string = |text: &str| serde_json::Value::from(text).to_string();
    let keys: Vec<String> = names.iter().map(|name| string(name)).collect();
    write!(out, "[")?;
    for (index, row) in rows.enumerate() {
        let members = keys.iter().zip(row).map(|(key, cell)| match (&cell, cell.exact()) {
            (Cell::Text(_), text) => format!("{key}: {}", string(&text)),
            (Cell::Time(time), text) if !time.is_number() => format!("{key}: {}", string(&text)),
            (_, text) => format!("{key}: {}", if text.is_empty() { "null" } else { &text }),
        });
        let separator = if index == 0 { "" } else { "," };
        write!(out, "{separator}\n  {{{}}}", members.collect::<Vec<_>>().join(", "))?;
    }
    writeln!(out, "\n]")
}
