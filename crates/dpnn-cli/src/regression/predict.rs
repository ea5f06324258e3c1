//! `dpnn predict`: apply a regression to each row of a table.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use dpnn::ModelFile;
use dpnn::regression::{Regressor, TableVariables};

use super::{fault, note_reading, target_names};
use crate::failure::Failure;
use crate::messages;
use crate::report::{self, Cell, Report};
use crate::{common::Common, input};

const EXAMPLES: &str = "\
Columns are matched by name, and others are ignored. Each row of the table gives one row of
output, in the same order; it is empty if an input is missing.

Examples:
  dpnn predict price.model new_houses.csv
  dpnn predict price.model new_houses.csv --format csv > prices.csv";

const COLUMNS: [&str; 4] = ["low", "high", "enclosure_low", "enclosure_high"];

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Predict {
    /// A model from `dpnn train`
    #[arg(value_hint = ValueHint::FilePath)]
    model: PathBuf,
    /// A CSV, TSV or xlsx file, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    table: PathBuf,
}

impl Predict {
    pub(crate) fn run(self, common: &Common) -> Result<(), Failure> {
        let ModelFile::Regression(model) = input::model(&self.model)? else {
            let message =
                "it holds a forecaster, not a regression; use it with dpnn forecast --model";
            return Err(Failure::input(message).within(self.model.display()));
        };
        let table = input::table(&self.table, common)?;
        let variables = TableVariables::new(&table);
        let names = if model.input_names().is_empty() {
            variables.numeric()
        } else {
            model.input_names().to_vec()
        };
        let reading = variables.read(&names).map_err(|error| fault(error, &self.table))?;
        note_reading(&reading, "no prediction for");
        let predictions = model
            .predict(&reading.variables)
            .map_err(|error| fault(reading.locate(error), &self.table))?;

        let columns = columns(&model);
        let mut report = Report::new(&columns);
        report.heading(format!(
            "{}: {}",
            input::name(&self.table),
            messages::count(reading.rows.len(), "row")
        ));
        report.heading(&model);
        let mut next = 0..;
        report.rows(reading.rows.iter().map(|&(_, complete)| {
            match complete.then(|| next.next()).flatten() {
                Some(row) => predictions
                    .row(row)
                    .flat_map(|one| [one.expected, one.enclosure])
                    .flat_map(report::bounds)
                    .collect(),
                None => columns.iter().map(|_| Cell::Missing).collect(),
            }
        }));
        report.print(common.format)
    }
}

fn columns(model: &Regressor) -> Vec<String> {
    match &target_names(model)[..] {
        [_] => COLUMNS.map(str::to_owned).to_vec(),
        names => {
            names.iter().flat_map(|name| COLUMNS.map(|column| format!("{name}_{column}"))).collect()
        }
    }
}
