//! Repeated trainings of one kind, and what is measured on them.

use std::time::Instant;

use anyhow::Context;
use inn_model::{Activation, Architecture, Dataset, Network};
use inn_train_bp::{Train, Trainer};

use super::paper::{HIDDEN_UNITS, POINTS};
use crate::reproduce::{median, trials};

/// With the kinked activations one trial in ten succeeds, so the paper's ten are a lottery.
pub(super) const TRIALS: u64 = 100;

/// One training.
pub(super) struct Trial {
    pub(super) network: Network,
    /// The mean squared error before training and after each epoch. It never rises.
    pub(super) errors: Vec<f64>,
    pub(super) seconds: f64,
}

impl Trial {
    pub(super) fn run(trainer: Trainer, start: &Network, data: &Dataset) -> anyhow::Result<Self> {
        let clock = Instant::now();
        let trained = trainer.train(start, data)?;
        let seconds = clock.elapsed().as_secs_f64();
        let errors = trained.report.history.iter().map(|loss| loss / POINTS as f64).collect();
        Ok(Self { network: trained.network, errors, seconds })
    }

    pub(super) fn epochs(&self) -> usize {
        self.errors.len() - 1
    }

    pub(super) fn error(&self) -> f64 {
        self.errors[self.epochs()]
    }

    /// The error after `epoch`, or the last one if the training ended sooner.
    pub(super) fn error_after(&self, epoch: usize) -> f64 {
        self.errors[epoch.min(self.epochs())]
    }

    /// Infinite if the error never fell to `goal`.
    pub(super) fn epochs_to(&self, goal: f64) -> f64 {
        self.errors
            .iter()
            .position(|&error| error <= goal)
            .map_or(f64::INFINITY, |epoch| epoch as f64)
    }
}

/// The trials of one row of a table, by seed.
pub(super) struct Series {
    pub(super) name: &'static str,
    pub(super) trials: Vec<Trial>,
}

impl Series {
    pub(super) fn run(
        experiment: &str,
        name: &'static str,
        activation: Activation,
        trainer: Trainer,
        data: &Dataset,
    ) -> anyhow::Result<Self> {
        let trial = |seed| Trial::run(trainer, &start(activation, data, seed)?, data);
        Ok(Self { name, trials: trials(&format!("{experiment} {name}"), TRIALS, trial)? })
    }

    /// The trial with the least error among the first `count`.
    pub(super) fn best_of(&self, count: usize) -> anyhow::Result<&Trial> {
        let best = self.trials.iter().take(count).min_by(|a, b| a.error().total_cmp(&b.error()));
        best.context("there are no trials")
    }

    pub(super) fn best(&self) -> anyhow::Result<&Trial> {
        self.best_of(self.trials.len())
    }

    pub(super) fn median(&self, measure: impl Fn(&Trial) -> f64) -> f64 {
        median(self.trials.iter().map(measure))
    }

    pub(super) fn reaching(&self, goal: f64) -> usize {
        self.trials.iter().filter(|trial| trial.error() <= goal).count()
    }
}

/// A 1-5-1 network with Nguyen-Widrow weights.
pub(super) fn start(activation: Activation, data: &Dataset, seed: u64) -> anyhow::Result<Network> {
    let shape = Architecture { hidden: vec![HIDDEN_UNITS], activation, direct_links: false };
    Ok(shape.nguyen_widrow(data, seed)?)
}
