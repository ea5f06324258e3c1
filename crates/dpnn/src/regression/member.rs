//! Training one network without overfitting, and without a look at the held-out rows.

use std::ops::ControlFlow;

use inn_model::{Dataset, Network, Progress, StopReason};
use inn_train_bp::{LevenbergMarquardt, Stopping, Train, Trained, Trainer, revise_decay};

use super::RegressionError;

/// Epochs between two revisions of the weight decay.
const ROUND: usize = 10;
/// The first decay is this share of the noise's variance over the weights'. Too much would flatten
/// the network before it has found a pattern, and no revision recovers from that.
const FIRST_DECAY: f64 = 0.3;
/// Training ends once a round lowers the cost by less than this share, times the square of the
/// round's number: patience wears thin on data without noise, which never stops improving.
const MIN_GAIN: f64 = 1e-3;
/// A mean squared error that counts as none, in targets that span ±1.
pub(super) const EXACT_FIT: f64 = 1e-11;
/// Trainers that stop on validation rows keep one row in this many aside.
const VALIDATION_SHARE: usize = 6;

/// A callback that several threads share.
pub(super) type Watch<'a> = &'a (dyn Fn(Progress) -> ControlFlow<()> + Sync);

/// Trains `start` on shuffled `data`, whose noise is thought to have the variance `noise`.
pub(super) fn train(
    trainer: Trainer,
    start: Network,
    data: &Dataset,
    noise: f64,
    watch: Watch<'_>,
) -> Result<Trained, RegressionError> {
    match trainer {
        Trainer::LevenbergMarquardt(settings) => in_rounds(settings, start, data, noise, watch),
        _ => {
            let rows: Vec<_> = (0..data.len()).collect();
            let (aside, kept) = rows.split_at(data.len().div_ceil(VALIDATION_SHARE));
            Ok(trainer.train_with(
                &start,
                &data.select(kept)?,
                Some(&data.select(aside)?),
                watch,
            )?)
        }
    }
}

/// Bayesian regularisation: a few epochs, a better weight decay, and so on until little changes.
fn in_rounds(
    settings: LevenbergMarquardt,
    mut network: Network,
    data: &Dataset,
    noise: f64,
    watch: Watch<'_>,
) -> Result<Trained, RegressionError> {
    let automatic = settings.weight_decay == 0.0;
    let variance = squared_norm(&network) / network.parameter_count() as f64;
    let first_guess =
        FIRST_DECAY * noise.max(EXACT_FIT) / if variance > 0.0 { variance } else { 1.0 };
    let mut weight_decay = if automatic { first_guess } else { settings.weight_decay };
    let mut round = 0;
    loop {
        let left = settings.stopping.epochs - round * ROUND;
        let stopping = Stopping { epochs: left.min(ROUND), ..settings.stopping };
        let trainer = LevenbergMarquardt { stopping, weight_decay, ..settings };
        let trained = trainer.train_with(&network, data, None, watch)?;
        round += 1;
        let before = trained.report.history[0] + weight_decay * squared_norm(&network);
        let after = trained.report.loss + weight_decay * squared_norm(&trained.network);
        let stalled = before - after <= MIN_GAIN * (round * round) as f64 * before;
        if stalled
            || left <= ROUND
            || matches!(trained.report.stop, StopReason::Goal | StopReason::Cancelled)
        {
            return Ok(trained);
        }
        network = trained.network;
        if automatic {
            weight_decay = revise_decay(&network, data, weight_decay)?;
        }
    }
}

fn squared_norm(network: &Network) -> f64 {
    network.parameters().iter().map(|weight| weight * weight).sum()
}
