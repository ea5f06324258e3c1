//! `dpnn train`: fit a regression, save it and report its errors.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use dpnn::inn_model::Activation;
use dpnn::inn_train_bp::Trainer;
use dpnn::regression::{
    Enclose, InputForm, Regression, RegressionError, TableVariables, Variables,
};

use super::{describe, fault, note_reading};
use crate::failure::Failure;
use crate::files::Outputs;
use crate::messages;
use crate::progress::Bar;
use crate::{common::Common, input};

const EXAMPLES: &str = "\
The columns NAME_low and NAME_high form one interval, NAME. Any other numeric column is a point.

Examples:
  dpnn train houses.csv --target price --save price.model --plot price.svg
  dpnn train tests.xlsx --target strength,strain --inputs age,water --enclose all --save m.model
  dpnn train curve.csv --target y --hidden 5 --enclose none --save curve.model";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Train {
    /// A CSV, TSV or xlsx file, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    table: PathBuf,
    /// What to predict: a column, or the NAME of an interval. Give several with commas
    #[arg(long, value_name = "NAME", required = true)]
    target: Vec<String>,
    /// What to predict it from [default: every other numeric column]
    #[arg(long, value_name = "NAMES")]
    inputs: Vec<String>,
    /// Where to keep the model
    #[arg(long, value_name = "MODEL", value_hint = ValueHint::FilePath)]
    save: PathBuf,
    /// Draw the fit
    #[arg(long, value_name = "OUT.svg", value_hint = ValueHint::FilePath)]
    plot: Option<PathBuf>,
    /// The share of new rows to enclose; `all` for every row of this table; or `none`
    #[arg(long, value_name = "none|all|LEVEL", default_value_t, allow_hyphen_values = true)]
    enclose: Enclose,
    /// Units in each hidden layer, as in 8 or 8,4; 0 for a linear model [default: chosen on held-out rows]
    #[arg(long, value_name = "N", value_delimiter = ',')]
    hidden: Option<Vec<usize>>,
    /// The hidden units' activation, by its usual name or MATLAB's
    #[arg(long, value_name = "NAME", default_value_t)]
    activation: Activation,
    /// levenberg-marquardt (lm), conjugate-gradient (cg), adam or backpropagation (bp)
    #[arg(long, value_name = "NAME", default_value_t)]
    trainer: Trainer,
    /// Carry interval inputs through the network as intervals, not as centres and radii
    #[arg(long)]
    interval_network: bool,
    /// Decides the held-out rows and the first weights
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Train {
    pub(crate) fn run(self, common: &Common) -> Result<(), Failure> {
        let settings = self.settings();
        settings.validate().map_err(Failure::usage)?;
        let mut outputs =
            Outputs::new(&self.table, Some(&self.save), &[self.plot.as_deref()], common)?;
        let (inputs, targets) = self.read(common)?;

        let bar = Bar::new("training", None);
        let model = settings.fit(&inputs, &targets).map_err(|error| fault(error, &self.table))?;
        drop(bar);
        outputs.add(&self.save, model.to_bytes()?);
        if let Some(path) = &self.plot {
            outputs.add(path, model.plot(&inputs, &targets)?);
        }
        outputs.write_with(|| describe(&model).print(common.format))
    }

    fn settings(&self) -> Regression {
        Regression {
            hidden: self
                .hidden
                .clone()
                .map(|hidden| if hidden == [0] { Vec::new() } else { hidden }),
            activation: self.activation,
            trainer: self.trainer,
            enclose: self.enclose,
            input_form: if self.interval_network {
                InputForm::Interval
            } else {
                InputForm::default()
            },
            seed: self.seed,
        }
    }

    /// The inputs and the targets.
    fn read(&self, common: &Common) -> Result<(Variables, Variables), Failure> {
        let path = &self.table;
        let table = input::table(path, common)?;
        let variables = TableVariables::new(&table);
        let fault = |error| fault(error, path);
        let targets = spellings(&variables, &self.target).map_err(fault)?;
        let mut inputs = spellings(&variables, &self.inputs).map_err(fault)?;
        let chosen = [&inputs[..], &targets].concat();
        if let Some(index) =
            (1..chosen.len()).find(|&index| chosen[..index].contains(&chosen[index]))
        {
            return Err(Failure::usage(format!("{:?} is chosen twice", chosen[index])));
        }
        if inputs.is_empty() {
            inputs =
                variables.numeric().into_iter().filter(|name| !targets.contains(name)).collect();
            let unused: Vec<_> =
                variables.other().into_iter().filter(|name| !targets.contains(name)).collect();
            if !unused.is_empty() {
                messages::note(format!(
                    "not used, as they hold no measurements: {}",
                    unused.join(", ")
                ));
            }
        }
        if inputs.is_empty() {
            return Err(Failure::input("there is no numeric column to predict from")
                .within(input::name(path)));
        }
        // The first weights follow the inputs' order, and the table's should not matter.
        inputs.sort_by_key(|name| name.to_lowercase());
        let reading = variables.read(&[&inputs[..], &targets].concat()).map_err(fault)?;
        note_reading(&reading, "skipped");
        Ok((reading.variables.select(&inputs)?, reading.variables.select(&targets)?))
    }
}

/// The table's names for the values of a flag. A comma separates names, unless it is part of one.
fn spellings(
    variables: &TableVariables<'_>,
    values: &[String],
) -> Result<Vec<String>, RegressionError> {
    let mut names = Vec::new();
    for value in values {
        let parts = if variables.spelling(value).is_ok() {
            vec![&**value]
        } else {
            value.split(',').collect()
        };
        for part in parts {
            names.push(variables.spelling(part)?.to_owned());
        }
    }
    Ok(names)
}
