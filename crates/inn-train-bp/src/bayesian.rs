//! Bayesian regularisation: a few epochs, a better weight decay, and so on until little changes.

use std::ops::ControlFlow;

use inn_model::{Dataset, Log, Network, Progress, Rule, StopReason};

use crate::{Error, LevenbergMarquardt, Stopping, Train, Trained, revise_decay};

/// Epochs between two revisions of the weight decay.
const ROUND: usize = 10;
/// The first decay is this share of the noise's variance over the weights'. Too much would flatten
/// the network before it has found a pattern, and no revision recovers from that.
const FIRST_DECAY: f64 = 0.3;
/// Training ends once a round lowers the cost by less than this share, times the square of the
/// round's number: patience wears thin on data without noise, which never stops improving.
const MIN_GAIN: f64 = 1e-3;

/// Levenberg-Marquardt that guards against overfitting with no data held out, as MATLAB's `trainbr`
/// does. After each ten epochs [`revise_decay`] estimates the weight decay anew.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BayesianRegularization {
    /// Its limit on epochs holds for all rounds together. A weight decay above 0 is never revised.
    pub trainer: LevenbergMarquardt,
    /// A first guess at the variance of the targets' noise. Default: 0.01, for targets within ±1.
    pub noise: f64,
}

impl Default for BayesianRegularization {
    fn default() -> Self {
        Self { trainer: LevenbergMarquardt::default(), noise: 0.01 }
    }
}

impl BayesianRegularization {
    /// Trains a copy of `network` on `data`.
    ///
    /// # Errors
    /// As [`Train::train`].
    pub fn train(&self, network: &Network, data: &Dataset) -> Result<Trained, Error> {
        self.train_with(network, data, |_| ControlFlow::Continue(()))
    }

    /// [`train`](Self::train), calling `callback` after each epoch. If that breaks, training ends.
    ///
    /// # Errors
    /// As [`Train::train`].
    pub fn train_with(
        &self,
        network: &Network,
        data: &Dataset,
        mut callback: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Trained, Error> {
        Rule::Positive.check("noise", self.noise)?;
        let (settings, mut network) = (self.trainer, network.clone());
        let automatic = settings.weight_decay == 0.0;
        let variance = squared_norm(&network) / network.parameter_count() as f64;
        let first_guess = FIRST_DECAY * self.noise / if variance > 0.0 { variance } else { 1.0 };
        let mut weight_decay = if automatic { first_guess } else { settings.weight_decay };
        let start = LevenbergMarquardt { stopping: Stopping::after(0), ..settings };
        let mut log = Log::new(start.train(&network, data)?.report.loss, &mut callback);
        let mut round = 0;
        loop {
            let left = settings.stopping.epochs - round * ROUND;
            let stopping = Stopping { epochs: left.min(ROUND), ..settings.stopping };
            let trainer = LevenbergMarquardt { stopping, weight_decay, ..settings };
            let trained = trainer.train_with(&network, data, None, |now| log.watch(now.loss))?;
            round += 1;
            let before = trained.report.history[0] + weight_decay * squared_norm(&network);
            let after = trained.report.loss + weight_decay * squared_norm(&trained.network);
            let stop = match trained.report.stop {
                stop @ (StopReason::Goal | StopReason::Cancelled) => Some(stop),
                stop if left <= ROUND => Some(stop),
                _ => (before - after <= MIN_GAIN * (round * round) as f64 * before)
                    .then_some(StopReason::Converged),
            };
            if let Some(stop) = stop {
                return Ok(Trained { report: log.finish(stop, trained.report.loss), ..trained });
            }
            network = trained.network;
            if automatic {
                weight_decay = revise_decay(&network, data, weight_decay)?;
            }
        }
    }
}

fn squared_norm(network: &Network) -> f64 {
    network.parameters().iter().map(|weight| weight * weight).sum()
}
