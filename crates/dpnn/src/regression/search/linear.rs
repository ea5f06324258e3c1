//! A linear model on every feature of a wide table.

use inn_model::Dataset;
use inn_train_bp::{Prior, Ridge};

use super::split::{Candidate, Split, each};
use super::watch::Watch;
use crate::regression::error::RegressionError;

/// Ridge regression on each fold: by least squares, or reweighted if heavy tails make that better.
pub(super) fn ridge(split: &Split, watch: &Watch<'_>) -> Result<Candidate, RegressionError> {
    let train = |reweightings: usize| {
        let members = each(split.folds.len(), |fold| {
            let kept = &split.folds[fold].kept;
            let ridge = Ridge { reweightings, priors: priors(kept), ..Ridge::default() };
            Ok(ridge.train_with(kept, |progress| watch.epoch(progress))?.network)
        })?;
        split.judge(members, &[])
    };
    let (plain, robust) = (train(0)?, train(Ridge::default().reweightings)?);
    Ok(if robust.error < plain.error { robust } else { plain })
}

/// Ridge gives each feature a variance of 1, which would make much of a label with three rows. So
/// a feature whose range is over four standard deviations is penalised by its range.
fn priors(data: &Dataset) -> Vec<Prior> {
    let features = data.inputs().lower().column_iter();
    let penalty =
        features.map(|values| ((values.max() - values.min()) / 4.0).powi(2) / values.variance());
    let penalties: Vec<_> = penalty.map(|penalty| penalty.max(1.0)).collect();
    (0..data.targets().ncols())
        .map(|target| Prior { target, penalties: penalties.clone() })
        .collect()
}
