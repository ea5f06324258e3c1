//! Printing results as a table, CSV or JSON, and remarks on standard error.

mod aligned;

use std::{
    fmt::Display,
    io::{self, BufWriter, ErrorKind, Write},
};

use clap::ValueEnum;
use dpnn::{Time, interval_core::Interval};

use crate::failure::Failure;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Table,
    Csv,
    Json,
}

#[derive(Clone)]
pub(crate) enum Cell {
    /// A value in the data's units. A table rounds the ones of a row alike, so that they compare.
    Number(f64),
    /// A value that a table rounds by itself, such as a score.
    Figure(f64),
    /// A table shows it as a percentage.
    Share(f64),
    Count(usize),
    Time(Time),
    Text(String),
    Missing,
}

/// Rows under the names of their columns.
pub(crate) struct Report<'a> {
    names: Vec<String>,
    heading: Vec<String>,
    /// Rows are made as they are printed, as there may be millions.
    parts: Vec<Box<dyn Iterator<Item = Vec<Cell>> + 'a>>,
}

impl<'a> Report<'a> {
    pub(crate) fn new(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            names: names.into_iter().map(Into::into).collect(),
            heading: Vec::new(),
            parts: Vec::new(),
        }
    }

    /// Adds a line above a table. CSV and JSON leave it out.
    pub(crate) fn heading(&mut self, line: impl Display) {
        self.heading.push(line.to_string());
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.rows([cells.into_iter().collect()]);
    }

    pub(crate) fn rows(&mut self, rows: impl IntoIterator<Item = Vec<Cell>, IntoIter: 'a>) {
        self.parts.push(Box::new(rows.into_iter()));
    }

    /// Writes the report to standard output.
    pub(crate) fn print(self, format: Format) -> Result<(), Failure> {
        print(|out| self.write(format, out))
    }

    pub(crate) fn into_csv(self) -> Vec<u8> {
        let mut bytes = Vec::new();
        // Writing to memory cannot fail.
        let _ = self.write(Format::Csv, &mut bytes);
        bytes
    }

    fn write(self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let rows = self.parts.into_iter().flatten();
        match format {
            Format::Table => {
                aligned::write(&self.heading, &self.names, &rows.collect::<Vec<_>>(), out)
            }
            Format::Csv => write_csv(&self.names, rows, out),
            Format::Json => write_json(&self.names, rows, out),
        }
    }
}

/// The cells of a range's low and high.
pub(crate) fn bounds(range: Interval) -> [Cell; 2] {
    [Cell::Number(range.lower()), Cell::Number(range.upper())]
}

/// Writes to standard output. A reader that has gone away is no failure.
pub(crate) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::input(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes a note to standard error.
pub(crate) fn note(text: impl Display) {
    remark("note", text);
}

pub(crate) fn remark(label: &str, text: impl Display) {
    // If standard error is closed there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{label}: {}", printable(&text.to_string()));
}

/// `text` with the characters that would steer a terminal written as escapes.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() { shown.extend(c.escape_debug()) } else { shown.push(c) }
    }
    shown
}

/// A count and its noun: "1 row", "1,461 rows".
pub(crate) fn count(number: usize, noun: &str) -> String {
    let mut digits = number.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    format!("{digits} {noun}{}", if number == 1 || noun.ends_with('s') { "" } else { "s" })
}

impl Cell {
    /// The cell with all its digits. It is empty if there is no value.
    fn exact(&self) -> String {
        match *self {
            Self::Number(value) | Self::Figure(value) | Self::Share(value) => match value.abs() {
                0.0 | 1e-6..1e16 => value.to_string(),
                size if size.is_finite() => format!("{value:e}"),
                _ => String::new(),
            },
            Self::Count(count) => count.to_string(),
            Self::Time(time) => time.to_string(),
            Self::Text(ref text) => text.clone(),
            Self::Missing => String::new(),
        }
    }
}

fn write_csv(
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

fn write_json(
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
