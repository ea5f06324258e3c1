//! The flags that shape a forecaster.

use std::fmt::Display;

use clap::Args;
use dpnn::{
    ForecastError, Forecaster, Method, Model, Query,
    inn_model::Activation,
    two_stage::{Recursive, Stage2},
};

use crate::{failure::Failure, input::Input};

const METHODS: [&str; 6] = ["auto", "bp", "bisection", "extension", "exact", "minimax"];

/// None has a default here: with `--model`, what is left out comes from the model.
#[derive(Args)]
#[command(next_help_heading = "Forecaster")]
pub(crate) struct Settings {
    /// A season in rows, beside those that are found; 1 rules out all seasons
    #[arg(long, value_name = "N")]
    season: Option<usize>,
    /// A bound that no forecast goes below
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    floor: Option<f64>,
    /// A bound that no forecast goes above
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    cap: Option<f64>,
    /// The seed of the initial weights, where a method has any [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The calibrated forecaster, or one of the paper's five, which have no level [default: auto]
    #[arg(long, value_parser = METHODS)]
    method: Option<String>,
    #[command(flatten)]
    paper: Paper,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "The paper's methods")]
struct Paper {
    /// How many earlier ranges the network reads [default: 9]
    #[arg(long, value_name = "N")]
    lags: Option<usize>,
    /// The number of hidden units [default: 3]
    #[arg(long, value_name = "N")]
    hidden: Option<usize>,
    /// Their activation, by its usual name or MATLAB's [default: logistic]
    #[arg(long, value_name = "NAME")]
    activation: Option<Activation>,
    /// The tolerance of the inclusion loss, in the data's units [default: 0.001]
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    tolerance: Option<f64>,
    /// The step by which extension widens a weight, in the data's units [default: 0.001]
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    increment: Option<f64>,
}

impl Settings {
    /// The forecaster that the flags describe, whose defaults are the horizon and level of `query`.
    pub(crate) fn forecaster(&self, query: &Query, input: &Input) -> Result<Forecaster, Failure> {
        let forecaster = self.over(&Forecaster::default())?;
        let has_covariates = !(input.columns.past.is_empty() && input.columns.known.is_empty());
        if has_covariates && forecaster.method != Method::Auto {
            return Err(Failure::usage(ForecastError::NotInPaper { what: "covariates" }));
        }
        query.as_default_of(forecaster).map_err(Failure::usage)
    }

    /// Checks that no flag contradicts `model`.
    pub(crate) fn agree_with(
        &self,
        model: &Model,
        query: &Query,
        input: &Input,
    ) -> Result<(), Failure> {
        let fitted = model.settings();
        let mut pairs = flags(&self.over(fitted)?).into_iter().zip(flags(fitted));
        if let Some(((flag, asked), (_, fitted))) = pairs.find(|(asked, fitted)| asked != fitted) {
            return Err(contradiction(flag, asked, fitted));
        }
        same_covariates("past", &input.columns.past, model.past_names())?;
        same_covariates("known", &input.columns.known, model.known_names())?;
        query.validate(fitted).map_err(Failure::usage)
    }

    /// `base`, with what the flags say instead.
    fn over(&self, base: &Forecaster) -> Result<Forecaster, Failure> {
        let paper = if let Method::Paper(paper) = base.method { Some(paper) } else { None };
        let stage2 = match self.method.as_deref() {
            Some(name) => name.parse::<Stage2>().ok(),
            None => paper.map(|paper| paper.stage2),
        };
        let method = match stage2 {
            Some(stage2) => {
                Method::Paper(self.paper.over(Recursive { stage2, ..paper.unwrap_or_default() }))
            }
            None if self.paper != Paper::default() => {
                return Err(Failure::usage(
                    "--lags, --hidden, --activation, --tolerance and --increment are for the paper's \
                     methods; choose one with --method, or leave them out",
                ));
            }
            None => Method::Auto,
        };
        let forecaster = Forecaster {
            method,
            season: self.season.or(base.season),
            floor: self.floor.or(base.floor),
            cap: self.cap.or(base.cap),
            seed: self.seed.unwrap_or(base.seed),
            ..*base
        };
        forecaster.validate().map_err(Failure::usage)?;
        Ok(forecaster)
    }
}

impl Paper {
    fn over(&self, base: Recursive) -> Recursive {
        Recursive {
            lags: self.lags.unwrap_or(base.lags),
            hidden: self.hidden.unwrap_or(base.hidden),
            activation: self.activation.unwrap_or(base.activation),
            tolerance: self.tolerance.unwrap_or(base.tolerance),
            increment: self.increment.unwrap_or(base.increment),
            ..base
        }
    }
}

/// Each flag that applies to `forecaster`, and its value. The method comes first.
pub(crate) fn flags(forecaster: &Forecaster) -> Vec<(&'static str, String)> {
    fn or_none(value: Option<impl Display>) -> String {
        value.map_or_else(|| "none".to_owned(), |value| value.to_string())
    }
    let mut flags = match forecaster.method {
        Method::Paper(paper) => vec![
            ("method", paper.stage2.to_string()),
            ("lags", paper.lags.to_string()),
            ("hidden", paper.hidden.to_string()),
            ("activation", paper.activation.to_string()),
            ("tolerance", paper.tolerance.to_string()),
            ("increment", paper.increment.to_string()),
        ],
        Method::Auto => {
            vec![("method", "auto".to_owned()), ("level", forecaster.level.to_string())]
        }
    };
    flags.extend([
        ("horizon", forecaster.horizon.to_string()),
        ("season", or_none(forecaster.season)),
        ("floor", or_none(forecaster.floor)),
        ("cap", or_none(forecaster.cap)),
        ("seed", forecaster.seed.to_string()),
    ]);
    flags
}

/// Checks that the covariates of a flag, if it is given, are the `fitted` ones.
fn same_covariates(flag: &str, given: &[String], fitted: &[String]) -> Result<(), Failure> {
    // A column's number can be checked only against the file, which the update then does.
    let agrees = |name: &String| {
        name.parse::<usize>().is_ok()
            || fitted.iter().any(|fitted| fitted.to_lowercase().starts_with(&name.to_lowercase()))
    };
    if given.is_empty() || given.len() == fitted.len() && given.iter().all(agrees) {
        return Ok(());
    }
    let fitted = if fitted.is_empty() { "none".to_owned() } else { fitted.join(",") };
    Err(contradiction(flag, given.join(","), fitted))
}

fn contradiction(flag: &str, asked: impl Display, fitted: impl Display) -> Failure {
    Failure::usage(format!(
        "--{flag} {asked} contradicts the model, whose {flag} is {fitted}; leave the flag out, or fit again without --model"
    ))
}
