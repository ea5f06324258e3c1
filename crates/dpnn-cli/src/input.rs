//! The flags that say how to read a file, and reading it.

use std::{
    collections::HashSet,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use clap::{Args, ValueHint};
use dpnn::{
    ModelFile, file,
    table::{DateOrder, Dates, Options, Period, Ranges, Selection, Table},
};

use crate::{
    common::{Common, choice},
    data::Data,
    failure::Failure,
    messages,
    progress::Bar,
};

#[derive(Args)]
pub(crate) struct Input {
    /// A CSV, TSV or xlsx file, or - for standard input
    #[arg(value_hint = ValueHint::FilePath, help_heading = None)]
    pub(crate) file: PathBuf,
    #[command(flatten)]
    pub(crate) columns: Columns,
}

#[derive(Args)]
#[command(next_help_heading = "Columns (by name, or by number from 1)")]
pub(crate) struct Columns {
    /// The dates; or several columns, as in YEAR,MONTH,DAY or DATE,TIME
    #[arg(long, value_name = "COL")]
    date: Option<String>,
    /// How to read a date such as 01/02/03, where the others do not show it
    #[arg(long, value_name = "ORDER", value_parser = choice::<DateOrder>(&["dmy", "mdy", "ymd"]))]
    date_order: Option<DateOrder>,
    /// Number the rows from 1, whatever dates they have
    #[arg(long, conflicts_with_all = ["date", "date_order", "per"])]
    no_dates: bool,
    /// The lows
    #[arg(long, value_name = "COL")]
    low: Option<String>,
    /// The highs
    #[arg(long, value_name = "COL")]
    high: Option<String>,
    /// Single readings, whose least and greatest in each period make the ranges
    #[arg(long, value_name = "COL", requires = "per", conflicts_with_all = ["low", "high"])]
    value: Option<String>,
    /// The period for --value; an unfinished last one is left out
    #[arg(long, value_name = "PERIOD", requires = "value")]
    #[arg(value_parser = choice::<Period>(&["hour", "day", "week", "month", "year"]))]
    per: Option<Period>,
    /// What tells apart the series of a long table
    #[arg(long, value_name = "COL")]
    pub(crate) id: Option<String>,
    /// Covariates that are observed with each row
    #[arg(long, value_name = "COLS", value_delimiter = ',')]
    pub(crate) past: Vec<String>,
    /// Covariates that are also known ahead, in trailing rows that have no low and high
    #[arg(long, value_name = "COLS", value_delimiter = ',')]
    pub(crate) known: Vec<String>,
}

impl Input {
    /// Takes the series from `table`, and writes the reader's notes to standard error.
    pub(crate) fn read(&self, table: Table) -> Result<Data, Failure> {
        let (name, selection) = (name(&self.file), self.columns.selection());
        let bar = Bar::new("reading", None);
        let read = match &self.columns.id {
            None => table
                .series(&selection)
                .map(|(one, summary)| (vec![(String::new(), one)], Vec::new(), summary)),
            Some(id) => {
                table.panel(id, &selection).map(|long| (long.series, long.unusable, long.summary))
            }
        };
        drop(bar);
        let (series, unusable, summary) =
            read.map_err(|error| Failure::from(error).within(&name))?;
        summary.notes.iter().for_each(messages::note);
        let mut data = Data {
            name,
            has_ids: self.columns.id.is_some(),
            series,
            summary,
            failed: HashSet::new(),
        };
        for (id, error) in unusable {
            data.fail(id, error.into())?;
        }
        Ok(data)
    }
}

impl Columns {
    fn selection(&self) -> Selection {
        Selection {
            dates: match self.date.clone() {
                Some(column) => Dates::Column(column),
                None if self.no_dates => Dates::Numbered,
                None => Dates::Found,
            },
            date_order: self.date_order,
            ranges: match self.value.clone().zip(self.per) {
                Some((value, per)) => Ranges::Readings { value, per },
                None => Ranges::Bounds { low: self.low.clone(), high: self.high.clone() },
            },
            past: self.past.clone(),
            known: self.known.clone(),
            ..Selection::default()
        }
    }
}

/// What an input turns out to hold.
pub(crate) enum Contents {
    Table(Box<Table>),
    Model(Box<ModelFile>),
}

/// Reads the file at `path`, or standard input if that is `-`.
pub(crate) fn contents(path: &Path, common: &Common) -> Result<Contents, Failure> {
    let unreadable = |error| Failure::input(format!("cannot read {}: {error}", name(path)));
    let mut source: Box<dyn Read> = match is_stdin(path) {
        true => Box::new(io::stdin().lock()),
        false => Box::new(File::open(path).map_err(unreadable)?),
    };
    let mut start = Vec::new();
    source.by_ref().take(16).read_to_end(&mut start).map_err(unreadable)?;
    // A regular file is opened anew, as its size can then be checked before it is read.
    let stream = (is_stdin(path) || !path.is_file()).then(|| start.as_slice().chain(source));

    let options = Options { sheet: common.sheet.clone(), decimal: common.decimal };
    let _bar = Bar::new("reading", None);
    let contents = match (ModelFile::is_model(&start), stream) {
        (false, None) => {
            options.open(path).map(Box::new).map(Contents::Table).map_err(Failure::from)
        }
        (false, Some(stream)) => {
            options.read(stream).map(Box::new).map(Contents::Table).map_err(Failure::from)
        }
        (true, None) => return Ok(Contents::Model(Box::new(model(path)?))),
        (true, Some(stream)) => {
            let mut bytes = Vec::new();
            stream.take(file::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
            ModelFile::from_bytes(&bytes).map(Box::new).map(Contents::Model).map_err(Failure::from)
        }
    };
    contents.map_err(|failure| failure.within(name(path)))
}

/// Reads the table at `path`, or on standard input if that is `-`.
pub(crate) fn table(path: &Path, common: &Common) -> Result<Table, Failure> {
    match contents(path, common)? {
        Contents::Table(table) => Ok(*table),
        Contents::Model(_) => {
            Err(Failure::input("this is a model, but a table is needed here").within(name(path)))
        }
    }
}

pub(crate) fn model(path: &Path) -> Result<ModelFile, Failure> {
    ModelFile::load(path).map_err(|error| match error {
        file::FileError::Read { .. } => error.into(),
        _ => Failure::from(error).within(path.display()),
    })
}

pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What to call an input in a message.
pub(crate) fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".to_owned() } else { path.display().to_string() }
}
