//! Printing results as a table, CSV or JSON.

mod aligned;
mod cell;
mod exact;

use std::{
    fmt::Display,
    io::{self, BufWriter, ErrorKind, Write},
};

use clap::ValueEnum;

use crate::failure::Failure;
pub(crate) use cell::{Cell, bounds};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Table,
    Csv,
    Json,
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
            Format::Csv => exact::write_csv(&self.names, rows, out),
            Format::Json => exact::write_json(&self.names, rows, out),
        }
    }
}

impl From<dpnn::report::Report> for Report<'_> {
    fn from(columns: dpnn::report::Report) -> Self {
        let mut report = Self::new(columns.columns.iter().map(|column| &column.name));
        report.rows((0..columns.len()).map(move |row| {
            columns.columns.iter().map(|column| Cell::of(&column.values, row)).collect()
        }));
        report
    }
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
