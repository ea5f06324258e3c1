//! The ways to start a training, which all trainers share.

use std::fmt;
use std::ops::{ControlFlow, Range};
use std::str::FromStr;

use inn_model::{Architecture, Dataset, Network, Progress, SettingError};
use rayon::prelude::*;

use crate::epochs::Task;
use crate::{
    Adam, Backpropagation, ConjugateGradient, Error, LevenbergMarquardt, ParseTrainerError, Trained,
};

/// Training, for the settings of each method and for [`Trainer`].
///
/// Every method minimises the loss (2.1), on point or interval data, and gives the same bits on
/// any number of threads.
pub trait Train: Copy + Sync + Into<Trainer> {
    /// Trains a copy of `network` on `data`.
    ///
    /// # Errors
    /// If a setting is out of range, the network has interval weights or does not fit the data,
    /// the loss overflows, or the problem is too large for Levenberg-Marquardt. A spent budget is
    /// no error: the report gives it as the reason for stopping.
    fn train(&self, network: &Network, data: &Dataset) -> Result<Trained, Error> {
        self.train_with(network, data, None, |_| ControlFlow::Continue(()))
    }

    /// Trains until the loss on `validation` stops falling, and calls `callback` after each epoch.
    /// If that breaks, the training ends with the best network so far.
    ///
    /// # Errors
    /// As [`Train::train`], for either data set.
    fn train_with(
        &self,
        network: &Network,
        data: &Dataset,
        validation: Option<&Dataset>,
        mut callback: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Trained, Error> {
        (*self).into().run(Task { network, data, validation, callback: &mut callback })
    }

    /// Trains one network from the Nguyen-Widrow weights of each seed, in parallel, and returns
    /// the one with the least loss: on `validation` if given, or else on `data`. A tie goes to
    /// the lower seed.
    ///
    /// # Errors
    /// If `seeds` is empty or the architecture is invalid, and otherwise as [`Train::train`] for
    /// the first seed that fails.
    fn train_starts(
        &self,
        architecture: &Architecture,
        data: &Dataset,
        validation: Option<&Dataset>,
        seeds: Range<u64>,
    ) -> Result<Trained, Error> {
        best_start((*self).into(), architecture, data, validation, seeds)
    }
}

impl Train for Trainer {}
impl Train for LevenbergMarquardt {}
impl Train for ConjugateGradient {}
impl Train for Adam {}
impl Train for Backpropagation {}

fn best_start(
    trainer: Trainer,
    architecture: &Architecture,
    data: &Dataset,
    validation: Option<&Dataset>,
    seeds: Range<u64>,
) -> Result<Trained, Error> {
    let start = |seed| {
        let network = architecture.nguyen_widrow(data, seed)?;
        trainer.train_with(&network, data, validation, |_| ControlFlow::Continue(()))
    };
    let score = |trained: &Trained| trained.validation_loss.unwrap_or(trained.report.loss);
    let better = |first: Result<Trained, Error>, second: Result<Trained, Error>| {
        let (first, second) = (first?, second?);
        Ok(if score(&second) < score(&first) { second } else { first })
    };
    let best = seeds.into_par_iter().map(start).reduce_with(better);
    best.unwrap_or(Err(
        SettingError { name: "the number of seeds", rule: "above 0", value: 0.0 }.into()
    ))
}

/// Any of the four methods, for a choice made at run time. The default is Levenberg-Marquardt.
///
/// It parses, with default settings, from `levenberg-marquardt`, `conjugate-gradient`, `adam` and
/// `backpropagation`, from `lm`, `cg` and `bp`, and from MATLAB's `trainlm` and `traincgf`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Trainer {
    /// The first choice, up to a few thousand weights.
    LevenbergMarquardt(LevenbergMarquardt),
    /// Full-batch, and light on memory.
    ConjugateGradient(ConjugateGradient),
    /// For large networks on many samples.
    Adam(Adam),
    /// The textbook rule.
    Backpropagation(Backpropagation),
}

impl Trainer {
    fn run(self, task: Task<'_>) -> Result<Trained, Error> {
        match self {
            Self::LevenbergMarquardt(settings) => settings.run(task),
            Self::ConjugateGradient(settings) => settings.run(task),
            Self::Adam(settings) => settings.run(task),
            Self::Backpropagation(settings) => settings.run(task),
        }
    }
}

impl Default for Trainer {
    fn default() -> Self {
        LevenbergMarquardt::default().into()
    }
}

impl FromStr for Trainer {
    type Err = ParseTrainerError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.trim().to_ascii_lowercase().as_str() {
            "levenberg-marquardt" | "lm" | "trainlm" => Ok(LevenbergMarquardt::default().into()),
            "conjugate-gradient" | "cg" | "traincgf" => Ok(ConjugateGradient::default().into()),
            "adam" => Ok(Adam::default().into()),
            "backpropagation" | "bp" => Ok(Backpropagation::default().into()),
            _ => Err(ParseTrainerError { name: name.to_owned() }),
        }
    }
}

impl fmt::Display for Trainer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::LevenbergMarquardt(_) => "levenberg-marquardt",
            Self::ConjugateGradient(_) => "conjugate-gradient",
            Self::Adam(_) => "adam",
            Self::Backpropagation(_) => "backpropagation",
        })
    }
}

impl From<LevenbergMarquardt> for Trainer {
    fn from(settings: LevenbergMarquardt) -> Self {
        Self::LevenbergMarquardt(settings)
    }
}

impl From<ConjugateGradient> for Trainer {
    fn from(settings: ConjugateGradient) -> Self {
        Self::ConjugateGradient(settings)
    }
}

impl From<Adam> for Trainer {
    fn from(settings: Adam) -> Self {
        Self::Adam(settings)
    }
}

impl From<Backpropagation> for Trainer {
    fn from(settings: Backpropagation) -> Self {
        Self::Backpropagation(settings)
    }
}
