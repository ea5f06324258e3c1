//! The folds of one data set, and how a committee fares on them.

use inn_model::{Dataset, Folds, Network};
use rayon::prelude::*;

use super::groups::Groups;
use crate::regression::committee::{Committee, Ramp};
use crate::regression::error::RegressionError;
use crate::regression::ranges::Ranges;

/// Each member leaves out one group of rows in this many.
pub(crate) const FOLDS: usize = 5;

pub(super) struct Split {
    pub(super) folds: Vec<Fold>,
    /// The targets of all held-out groups, fold after fold.
    pub(super) targets: Ranges,
    /// Each held-out row, and the place of its group among those.
    pub(super) rows: Vec<(usize, usize)>,
}

/// One member's samples, shuffled.
pub(super) struct Fold {
    pub(super) kept: Dataset,
    pub(super) held_out: Dataset,
}

/// A committee, and its outputs and errors on the held-out groups.
pub(super) struct Candidate {
    pub(super) committee: Committee,
    pub(super) outputs: Ranges,
    pub(super) error: f64,
    pub(super) squared_error: f64,
    /// `error` on the first fold alone.
    pub(super) first_error: f64,
}

impl Split {
    /// Uses folds until `enough` groups are held out, so a large table needs only one.
    pub(super) fn new(data: &Dataset, enough: usize, seed: u64) -> Result<Self, RegressionError> {
        let groups = Groups::find(data, FOLDS);
        let parts = Folds::shuffled(groups.0.len(), FOLDS, seed)?;
        let used = (1..FOLDS).find(|&folds| parts.range(folds).start >= enough).unwrap_or(FOLDS);
        let folds = each(used, |fold| {
            let kept = groups.merge(data, &parts.kept(fold))?;
            Ok(Fold { kept, held_out: groups.merge(data, parts.held_out(fold))? })
        })?;
        let held_out = &parts.rows()[..parts.range(used).start];
        let rows = held_out
            .iter()
            .enumerate()
            .flat_map(|(place, &group)| groups.0[group].iter().map(move |&row| (row, place)));
        let targets = Ranges::of(groups.merge(data, held_out)?.targets());
        Ok(Self { folds, targets, rows: rows.collect() })
    }

    /// Judges a member for each of the first folds, by those folds alone.
    pub(super) fn judge(
        &self,
        members: Vec<Network>,
        ramps: &[Ramp],
    ) -> Result<Candidate, RegressionError> {
        let rows = self.folds[..members.len()].iter().map(|fold| fold.held_out.len()).sum();
        let (mut outputs, mut first) = (Ranges::zeros(rows, self.targets.centres.ncols()), 0);
        for (member, Fold { held_out, .. }) in members.iter().zip(&self.folds) {
            let alone = Committee { members: vec![member.clone()], ramps: ramps.to_vec() };
            outputs.set_rows(first..first + held_out.len(), &alone.predict(held_out.inputs())?);
            first += held_out.len();
        }
        let errors = outputs.bound_errors(&self.targets.select_rows(&Vec::from_iter(0..rows)));
        let (error, squared_error) = (errors.mean(), errors.norm_squared() / errors.len() as f64);
        let first_error = errors.rows(0, self.folds[0].held_out.len()).mean();
        Ok(Candidate {
            first_error,
            committee: Committee { members, ramps: ramps.to_vec() },
            outputs,
            error,
            squared_error,
        })
    }
}

/// Does `count` jobs in parallel. Of several errors the first comes back, on any number of threads.
pub(super) fn each<T: Send>(
    count: usize,
    work: impl Fn(usize) -> Result<T, RegressionError> + Sync,
) -> Result<Vec<T>, RegressionError> {
    (0..count).into_par_iter().map(&work).collect::<Vec<_>>().into_iter().collect()
}
