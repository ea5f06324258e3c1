//! The flags that say how to read a file, and reading it.

use std::{
    error::Error,
    io,
    path::{Path, PathBuf},
    str::FromStr,
};

use clap::{
    Args, ValueHint,
    builder::{PossibleValuesParser, TypedValueParser},
};
use dpnn::{
    Calendar, Series,
    table::{DateOrder, Dates, Options, Period, Ranges, Selection, Summary, Table, TableError},
};

use crate::{
    Common,
    failure::Failure,
    progress::Bar,
    report::{self, Cell, Report},
};

#[derive(Args)]
pub(crate) struct Input {
    /// A CSV, TSV or xlsx file, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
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

/// The series in a file. Without `--id` there is one, and its id is empty.
pub(crate) struct Data {
    pub(crate) name: String,
    pub(crate) has_ids: bool,
    pub(crate) series: Vec<(String, Series)>,
    pub(crate) summary: Summary,
    /// The ids of the series that have failed so far.
    pub(crate) failed: Vec<String>,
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
        summary.notes.iter().for_each(report::note);
        let mut data =
            Data { name, has_ids: self.columns.id.is_some(), series, summary, failed: Vec::new() };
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
        }
    }
}

impl Data {
    /// Names a series that cannot be used. That ends the run only if it is the file's one series.
    pub(crate) fn fail(&mut self, id: String, failure: Failure) -> Result<(), Failure> {
        if !self.has_ids {
            return Err(failure.within(&self.name));
        }
        failure.within(format!("series {id:?}")).report();
        self.failed.push(id);
        Ok(())
    }

    /// The outcome of a run that has done all it could.
    pub(crate) fn outcome(&self) -> Result<(), Failure> {
        match self.failed.len() {
            0 => Ok(()),
            failed => {
                Err(Failure::input(format!("{failed} series in {} could not be used", self.name)))
            }
        }
    }

    /// A report with these columns, after `id` if there are ids.
    pub(crate) fn report<'a>(&self, names: &[&str]) -> Report<'a> {
        Report::new(self.has_ids.then_some("id").into_iter().chain(names.iter().copied()))
    }

    /// A row for such a report.
    pub(crate) fn row(&self, id: &str, cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        self.has_ids.then(|| Cell::Text(id.to_owned())).into_iter().chain(cells).collect()
    }

    /// What was read, in one line.
    pub(crate) fn line(&self) -> String {
        let rows = report::count(self.series.iter().map(|(_, series)| series.len()).sum(), "row");
        let columns = self.summary.ranges.join(" and ");
        match &self.series[..] {
            [(_, series)] if !self.has_ids => {
                format!("{}: {rows} of {columns}, {}", self.name, extent(series))
            }
            all => format!(
                "{}: {rows} of {columns} in {}",
                self.name,
                report::count(all.len(), "series")
            ),
        }
    }
}

/// The spacing of a series, and its first and last time.
fn extent(series: &Series) -> String {
    let ends = series.times().first().zip(series.times().last());
    let ends = ends.map_or_else(String::new, |(first, last)| format!(" from {first} to {last}"));
    format!("{}{ends}", Calendar::infer(series.times()))
}

/// Reads the file at `path`, or standard input if that is `-`.
pub(crate) fn table(path: &Path, common: &Common) -> Result<Table, Failure> {
    let options = options(common);
    let table = if is_stdin(path) { options.read(io::stdin().lock()) } else { options.open(path) };
    table.map_err(|error| match error {
        TableError::File { .. } => error.into(),
        _ => Failure::from(error).within(name(path)),
    })
}

fn options(common: &Common) -> Options {
    Options { sheet: common.sheet.clone(), decimal: common.decimal }
}

pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What to call an input in a message.
pub(crate) fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// Parses one of `names`, which help and completions then list, as the library spells it.
pub(crate) fn choice<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: Into<Box<dyn Error + Send + Sync>>> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}
