//! The flags that say how to read a file, and reading it.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use clap::{Args, ValueHint};
use dpnn::{
    ForecastError, ModelFile, Panel, file,
    table::{Absent, DateOrder, Dates, Last, LongTable, Options, Period, Ranges, Selection, Table},
};

use crate::{
    common::{Common, choice},
    data::Data,
    failure::Failure,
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
    /// Single values; with --per, the least and the greatest of each period make a range
    #[arg(long, value_name = "COL", conflicts_with_all = ["low", "high"])]
    value: Option<String>,
    /// Join the rows of each period into one range
    #[arg(long, value_name = "PERIOD")]
    #[arg(value_parser = choice::<Period>(&["hour", "day", "week", "month", "year"]))]
    per: Option<Period>,
    /// Each period's last reading, or none [default: a column called close or last]
    #[arg(long, value_name = "COL|none")]
    last: Option<String>,
    /// What an absent row means, up to the table's last date [default: nothing is known of it]
    #[arg(long, value_name = "MEANING", value_parser = choice::<Absent>(&["zero"]))]
    absent: Option<Absent>,
    /// What tells apart the series of a long table
    #[arg(long, value_name = "COL")]
    id: Option<String>,
    /// Covariates that are observed with each row
    #[arg(long, value_name = "COLS", value_delimiter = ',')]
    pub(crate) past: Vec<String>,
    /// Covariates that are also known ahead, in trailing rows that have no low and high
    #[arg(long, value_name = "COLS", value_delimiter = ',')]
    pub(crate) known: Vec<String>,
}

impl Input {
    /// Takes the series from `table`, and writes the reader's notes to standard error.
    pub(crate) fn read(&self, table: &Table) -> Result<Data, Failure> {
        self.data(|id, selection| Ok(table.read(id, selection, None)?))
    }

    /// As [`read`](Self::read), for a table that goes on from those that `models` have taken in.
    pub(crate) fn read_for(&self, models: &Panel, table: &Table) -> Result<Data, Failure> {
        self.data(|id, selection| models.read(table, id, selection))
    }

    fn data(
        &self,
        read: impl FnOnce(Option<&str>, &Selection) -> Result<LongTable, dpnn::Error>,
    ) -> Result<Data, Failure> {
        let (name, bar) = (name(&self.file), Bar::new("reading", None));
        let table = read(self.columns.id.as_deref(), &self.columns.selection());
        drop(bar);
        let table = table.map_err(|error| match error {
            dpnn::Error::Forecast(ForecastError::OtherIds { .. }) => {
                Failure::from(error).of_the_call()
            }
            _ => Failure::from(error).within(&name),
        })?;
        Data::new(name, table)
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
            ranges: match self.value.clone() {
                Some(value) => Ranges::single(value),
                None => Ranges::Bounds { low: self.low.clone(), high: self.high.clone() },
            },
            per: self.per,
            last: match self.last.as_deref() {
                None => Last::Found,
                Some("none") => Last::None,
                Some(column) => Last::Column(column.to_owned()),
            },
            absent: self.absent.unwrap_or_default(),
            past: self.past.clone(),
            known: self.known.clone(),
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
    let table = |table| Contents::Table(Box::new(common.with_rules(table)));
    let _bar = Bar::new("reading", None);
    let contents = match (ModelFile::is_model(&start), stream) {
        (false, None) => options.open(path).map(table).map_err(Failure::from),
        (false, Some(stream)) => options.read(stream).map(table).map_err(Failure::from),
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
