//! Training one network without overfitting, and without a look at the held-out rows.

use std::ops::ControlFlow;

use inn_model::{Dataset, Network, Progress};
use inn_train_bp::{BayesianRegularization, Train, Trained, Trainer};

use super::RegressionError;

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
        Trainer::LevenbergMarquardt(trainer) => {
            Ok(BayesianRegularization { trainer, noise: noise.max(EXACT_FIT) }
                .train_with(&start, data, watch)?)
        }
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
