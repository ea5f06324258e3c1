//! `dpnn predict`: apply a regression to each row of a table.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use dpnn::ModelFile;
use dpnn::regression::RegressionError;
use dpnn::report::{Column, Values};

use super::fault;
use crate::failure::Failure;
use crate::messages;
use crate::report::{Format, Report};
use crate::{common::Common, input};

const EXAMPLES: &str = "\
Columns are matched by name, and others are ignored. Each row of the table gives one row of
output, in the same order; it is empty if a number is missing. The column extrapolated is 1 where
an input lies outside those of training, or has a new label.

Examples:
  dpnn predict price.model new_houses.csv
  dpnn predict price.model new_houses.csv --keep address --level 0.8,0.95 --format csv > prices.csv";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Predict {
    /// A model from `dpnn train`
    #[arg(value_hint = ValueHint::FilePath)]
    model: PathBuf,
    /// A CSV, TSV or xlsx file, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    table: PathBuf,
    /// Columns to copy to the output, such as an id
    #[arg(long, value_name = "NAMES")]
    keep: Vec<String>,
    /// The share of rows to enclose, or several, as in 0.8,0.95 [default: the model's]
    #[arg(long, value_name = "P", value_delimiter = ',', allow_negative_numbers = true)]
    level: Vec<f64>,
}

impl Predict {
    pub(crate) fn run(self, common: &Common) -> Result<(), Failure> {
        let ModelFile::Regression(model) = input::model(&self.model)? else {
            let message =
                "it holds a forecaster, not a regression; use it with dpnn forecast --model";
            return Err(Failure::input(message).within(self.model.display()));
        };
        let model = model.with_levels(&self.level).map_err(|error| match error {
            RegressionError::Level(_) => Failure::usage(error),
            other => Failure::from(other).within(self.model.display()),
        })?;
        let table = input::table(&self.table, common)?;
        let (mut columns, notes) =
            model.predict_table(&table, &self.keep).map_err(|error| fault(error, &self.table))?;
        notes.iter().for_each(messages::note);

        // A table for people would give the marks decimals.
        if common.format == Format::Table
            && let Some(Column { values, .. }) = columns.columns.last_mut()
            && let Values::Figure(marks) = values
        {
            let word = |&mark: &f64| {
                if mark == 1.0 {
                    "yes"
                } else if mark == 0.0 {
                    "no"
                } else {
                    ""
                }
                .to_owned()
            };
            *values = Values::Text(marks.iter().map(word).collect());
        }
        let rows = messages::count(columns.len(), "row");
        let mut report = Report::from(columns);
        report.heading(format!("{}: {rows}", input::name(&self.table)));
        report.heading(&model);
        report.print(common.format)
    }
}
