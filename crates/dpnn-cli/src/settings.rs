//! The flags that shape a forecaster.

use std::fmt::Display;

use clap::Args;
use dpnn::{
    ForecastError, Forecaster, Method,
    inn_model::Activation,
    two_stage::{Recursive, Stage2},
};

use crate::{failure::Failure, input::Input};

const METHODS: [&str; 6] = ["auto", "bp", "bisection", "extension", "exact", "minimax"];

/// None has a default here: with `--model`, what is left out comes from the model.
#[derive(Args)]
#[command(next_help_heading = "Forecaster")]
pub(crate) struct Settings {
    /// How many rows ahead to forecast [default: 5]
    #[arg(long, value_name = "N")]
    horizon: Option<usize>,
    /// The share of future ranges to enclose [default: 0.9]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    level: Option<f64>,
    /// A season in rows, beside those that are found; 1 rules out all seasons
    #[arg(long, value_name = "N")]
    season: Option<usize>,
    /// A bound that no forecast goes below
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    floor: Option<f64>,
    /// A bound that no forecast goes above
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    cap: Option<f64>,
    /// The seed of the initial weights [default: 0]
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
    /// The forecaster that the flags describe.
    pub(crate) fn forecaster(&self, input: &Input) -> Result<Forecaster, Failure> {
        let forecaster = self.over(&Forecaster::default())?;
        let has_covariates = !(input.columns.past.is_empty() && input.columns.known.is_empty());
        if has_covariates && forecaster.method != Method::Auto {
            return Err(Failure::usage(ForecastError::NotInPaper { what: "covariates" }));
        }
        Ok(forecaster)
    }

    /// How many steps to take from a model that was `fitted` so, if no flag contradicts it.
    pub(crate) fn steps_of(&self, fitted: &Forecaster) -> Result<usize, Failure> {
        let asked = self.over(fitted)?;
        let differs = |(flag, asked): &(&str, String), (_, fitted): &(&str, String)| {
            *flag != "horizon" && asked != fitted
        };
        let too_far = |flag: &str| flag == "horizon" && asked.horizon > fitted.horizon;
        let mut pairs = flags(&asked).into_iter().zip(flags(fitted));
        match pairs.find(|(asked, fitted)| differs(asked, fitted) || too_far(asked.0)) {
            Some(((flag, asked), (_, fitted))) => Err(contradiction(flag, asked, fitted)),
            None => Ok(asked.horizon),
        }
    }

    /// `base`, with what the flags say instead.
    fn over(&self, base: &Forecaster) -> Result<Forecaster, Failure> {
        let paper = if let Method::Paper(paper) = base.method { Some(paper) } else { None };
        let stage2 = match self.method.as_deref() {
            Some(name) => name.parse::<Stage2>().ok(),
            None => paper.map(|paper| paper.stage2),
        };
        let method = match stage2 {
            Some(stage2) if self.level.is_some() => {
                return Err(Failure::usage(format!(
                    "--level does not go with the method {stage2}, whose enclosure has no level"
                )));
            }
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
            horizon: self.horizon.unwrap_or(base.horizon),
            level: self.level.unwrap_or(base.level),
            season: self.season.or(base.season),
            floor: self.floor.or(base.floor),
            cap: self.cap.or(base.cap),
            seed: self.seed.unwrap_or(base.seed),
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

pub(crate) fn contradiction(flag: &str, asked: impl Display, fitted: impl Display) -> Failure {
    Failure::usage(format!(
        "--{flag} {asked} contradicts the model, whose {flag} is {fitted}; leave the flag out, or fit again without --model"
    ))
}

/// What the enclosure of `forecaster` stands for.
pub(crate) fn promise(forecaster: &Forecaster) -> String {
    match forecaster.method {
        Method::Paper(_) => "this method's enclosure has no level".to_owned(),
        Method::Auto => format!(
            "the enclosure is meant to hold {}% of ranges",
            (1e6 * forecaster.level).round() / 1e4
        ),
    }
}
