//! `dpnn train`: fit a regression, save it and report its errors.

use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use dpnn::inn_model::Activation;
use dpnn::inn_train_bp::Trainer;
use dpnn::regression::{Enclose, InputForm, Regression, TableFit};

use super::{describe, fault};
use crate::failure::Failure;
use crate::files::Outputs;
use crate::messages;
use crate::progress::Bar;
use crate::{common::Common, input};

const EXAMPLES: &str = "\
The columns NAME_low and NAME_high form one interval, NAME, as do NAME_min and NAME_max.
Any other column of numbers or booleans is a point, and one of text is a category.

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
    /// What to predict it from [default: every other column but ids, dates and free text]
    #[arg(long, value_name = "NAMES")]
    inputs: Vec<String>,
    /// Where to keep the model
    #[arg(long, value_name = "MODEL", value_hint = ValueHint::FilePath)]
    save: PathBuf,
    /// Draw the fit
    #[arg(long, value_name = "OUT.svg", value_hint = ValueHint::FilePath)]
    plot: Option<PathBuf>,
    /// The share of new rows to enclose, or several, as in 0.8,0.95; `all` for every row of this table; or `none`
    #[arg(long, visible_alias = "level", value_name = "none|all|LEVEL", value_delimiter = ',', default_values_t = [Enclose::default()], allow_hyphen_values = true)]
    enclose: Vec<Enclose>,
    /// A bound that no prediction goes below
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    floor: Option<f64>,
    /// A bound that no prediction goes above
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    cap: Option<f64>,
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
        let levels = self.levels()?;
        let settings = self.settings(&levels);
        settings.validate().map_err(Failure::usage)?;
        let mut outputs =
            Outputs::new(&self.table, Some(&self.save), &[self.plot.as_deref()], common)?;
        let table = input::table(&self.table, common)?;

        let bar = Bar::new("training", None);
        let fitted =
            settings.fit_table(&table, &self.target, &self.inputs, |_| ControlFlow::Continue(()));
        drop(bar);
        let TableFit { model, inputs, targets, notes, .. } =
            fitted.map_err(|error| fault(error, &self.table))?;
        notes.iter().for_each(messages::note);
        let model = model.with_levels(&levels)?;
        outputs.add(&self.save, model.to_bytes()?);
        if let Some(path) = &self.plot {
            outputs.add(path, model.plot(&inputs, &targets)?);
        }
        outputs.write_with(|| describe(&model).print(common.format))
    }

    /// The fit holds out enough rows for the highest of the `levels`.
    fn settings(&self, levels: &[f64]) -> Regression {
        Regression {
            hidden: self
                .hidden
                .clone()
                .map(|hidden| if hidden == [0] { Vec::new() } else { hidden }),
            activation: self.activation,
            trainer: self.trainer,
            enclose: levels
                .iter()
                .copied()
                .reduce(f64::max)
                .map_or(self.enclose[0], Enclose::Level),
            input_form: if self.interval_network {
                InputForm::Interval
            } else {
                InputForm::default()
            },
            seed: self.seed,
            floor: self.floor,
            cap: self.cap,
        }
    }

    /// The levels asked for, if the enclosure is at levels.
    fn levels(&self) -> Result<Vec<f64>, Failure> {
        let level = |enclose: &Enclose| match *enclose {
            Enclose::Level(level) => Some(level),
            _ => None,
        };
        let levels: Vec<_> = self.enclose.iter().filter_map(level).collect();
        if self.enclose.len() > levels.len().max(1) {
            return Err(Failure::usage(
                "--enclose takes several levels, but all and none stand alone",
            ));
        }
        Ok(levels)
    }
}
