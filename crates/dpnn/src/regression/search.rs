//! Cross-validation: a committee, its width, and its outputs on rows that it did not train on.

use inn_model::{Activation, Architecture, Bends, Dataset};
use inn_train_bp::{LevenbergMarquardt, Stopping, Train, Trained, Trainer};
use nalgebra::DMatrix;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::RegressionError;
use super::committee::Committee;
use super::encoding::Ranges;
use super::member::{self, EXACT_FIT, Watch};

/// Each member leaves out one row in this many.
pub(super) const FOLDS: usize = 5;
/// Narrow networks may see no pattern at all, so widths up to this one are tried even if the last
/// did not help.
const PATIENT_WIDTH: usize = 16;
/// A wider network must lower the held-out error by this share to be chosen.
const MIN_GAIN: f64 = 0.005;
/// Beyond the patient width it must do so by this share for the search to go on. Plain bends in
/// the errors earn two more doublings.
const GAIN_TO_GO_ON: f64 = 0.05;
/// The search tries no network whose rows times squared weights, the cost of an epoch, pass this.
const MAX_WORK: f64 = 5e10;
/// A member whose loss is this many times the least is taken to be stuck, and starts again.
const STUCK: f64 = 1.5;
/// A share of the errors that heavy tails alone do not reach.
const PLAIN_SHARE: f64 = 0.2;
const ATTEMPTS: u64 = 4;

/// The hidden layers to try.
#[derive(Clone, Copy)]
pub(super) enum Widths<'a> {
    Given(&'a [usize]),
    /// None, and then one of 2, 4, 8, … units.
    UpTo(usize),
}

/// How committees are trained.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub(super) activation: Activation,
    pub(super) trainer: Trainer,
    pub(super) seed: u64,
    /// Folds are used until this many rows have been held out, so large tables need only one.
    pub(super) held_out_rows: usize,
    pub(super) watch: Watch<'a>,
}

pub(super) struct Validated {
    pub(super) committee: Committee,
    /// The rows that some member did not train on.
    pub(super) rows: Vec<usize>,
    /// That member's outputs for each of them.
    pub(super) outputs: Ranges,
}

impl Search<'_> {
    /// Needs at least [`FOLDS`] rows.
    pub(super) fn run(
        self,
        data: &Dataset,
        widths: Widths<'_>,
    ) -> Result<Validated, RegressionError> {
        let mut rows: Vec<_> = (0..data.len()).collect();
        rows.shuffle(&mut ChaCha8Rng::seed_from_u64(self.seed));
        let edge = |fold: usize| fold * data.len() / FOLDS;
        let used = (1..FOLDS).find(|&folds| edge(folds) >= self.held_out_rows).unwrap_or(FOLDS);
        let folds = each(used, |fold| {
            let kept = data.select(&[&rows[..edge(fold)], &rows[edge(fold + 1)..]].concat())?;
            Fold::new(kept, data.select(&rows[edge(fold)..edge(fold + 1)])?)
        })?;
        rows.truncate(edge(used));
        let folds =
            Folds { search: self, folds, targets: Ranges::of(&data.targets().select_rows(&rows)?) };
        let Candidate { members, outputs, .. } = folds.best(widths)?;
        let members = members.into_iter().map(|trained| trained.network).collect();
        Ok(Validated { committee: Committee { members }, rows, outputs })
    }
}

/// Works on every fold in parallel. Of several errors the first comes back, on any thread count.
fn each<T: Send>(
    folds: usize,
    work: impl Fn(usize) -> Result<T, RegressionError> + Sync,
) -> Result<Vec<T>, RegressionError> {
    (0..folds).into_par_iter().map(&work).collect::<Vec<_>>().into_iter().collect()
}

/// One member's rows.
struct Fold {
    kept: Dataset,
    held_out: Dataset,
    bends: Bends,
}

impl Fold {
    fn new(kept: Dataset, held_out: Dataset) -> Result<Self, RegressionError> {
        let least_squares =
            LevenbergMarquardt { stopping: Stopping::after(1), ..Default::default() };
        let linear =
            least_squares.train(&Architecture::default().small_random(&kept, 0)?, &kept)?;
        Ok(Self { bends: Bends::find(&kept, &linear.network)?, kept, held_out })
    }
}

/// The folds of one data set.
struct Folds<'a> {
    search: Search<'a>,
    folds: Vec<Fold>,
    /// The targets of all held-out rows, fold after fold.
    targets: Ranges,
}

/// The members of one shape, and their errors on the held-out rows.
struct Candidate {
    members: Vec<Trained>,
    outputs: Ranges,
    error: f64,
    squared_error: f64,
}

impl Folds<'_> {
    fn best(&self, widths: Widths<'_>) -> Result<Candidate, RegressionError> {
        let linear = self.train(&[], self.targets.centres.row_variance().mean())?;
        match widths {
            Widths::Given([]) => Ok(linear),
            Widths::Given(hidden) => self.train(hidden, linear.squared_error),
            Widths::UpTo(most) => self.widen(linear, most),
        }
    }

    fn widen(&self, mut best: Candidate, most: usize) -> Result<Candidate, RegressionError> {
        let mut width = 2;
        while width <= most && best.squared_error > 10.0 * EXACT_FIT && self.affords(width) {
            let wider = self.train(&[width], best.squared_error)?;
            let gain = 1.0 - wider.error / best.error;
            if gain > MIN_GAIN {
                best = wider;
            }
            if width >= PATIENT_WIDTH
                && gain < GAIN_TO_GO_ON
                && (width > 2 * PATIENT_WIDTH || !self.still_bends(&best)?)
            {
                break;
            }
            width *= 2;
        }
        Ok(best)
    }

    fn still_bends(&self, candidate: &Candidate) -> Result<bool, RegressionError> {
        Ok(Bends::find(&self.folds[0].kept, &candidate.members[0].network)?
            .shares()
            .any(|share| share > PLAIN_SHARE))
    }

    /// Whether there are about as many errors as weights, and time for an epoch.
    fn affords(&self, width: usize) -> bool {
        let kept = &self.folds[0].kept;
        let (inputs, outputs) = (kept.inputs().ncols(), kept.targets().ncols());
        let weights = (inputs + 1) * width + (width + inputs + 1) * outputs;
        let rows = kept.len() * self.folds.len();
        (width == 2 || weights <= 2 * kept.len() * outputs)
            && (rows * weights) as f64 * weights as f64 <= MAX_WORK
    }

    /// Trains a member on each fold. One in a poor minimum would spoil the mean and widen the
    /// enclosure, so those that fit their rows far worse than the best are given further starts.
    fn train(&self, hidden: &[usize], noise: f64) -> Result<Candidate, RegressionError> {
        let Search { activation, trainer, seed, watch, .. } = self.search;
        let shape = Architecture { hidden: hidden.to_vec(), activation, direct_links: true };
        let attempt = |fold: usize, attempt: u64, noise: f64| {
            let Fold { kept, bends, .. } = &self.folds[fold];
            let seed = seed
                .wrapping_mul(ATTEMPTS * FOLDS as u64)
                .wrapping_add(ATTEMPTS * fold as u64 + attempt);
            member::train(trainer, bends.start(&shape, kept, seed)?, kept, noise, watch)
        };
        let mut members = each(self.folds.len(), |fold| attempt(fold, 0, noise))?;
        let errors = self.folds[0].kept.targets().lower().len() as f64;
        for number in 1..ATTEMPTS {
            let least = members
                .iter()
                .map(|member| member.report.loss / errors)
                .fold(f64::INFINITY, f64::min);
            members = each(members.len(), |fold| {
                let loss = members[fold].report.loss;
                let stuck = loss / errors > STUCK * least.max(EXACT_FIT);
                let again = stuck.then(|| attempt(fold, number, least)).transpose()?;
                Ok(again
                    .filter(|again| again.report.loss < loss)
                    .unwrap_or_else(|| members[fold].clone()))
            })?;
        }
        self.judge(members)
    }

    fn judge(&self, members: Vec<Trained>) -> Result<Candidate, RegressionError> {
        let zeros = DMatrix::zeros(self.targets.centres.nrows(), self.targets.centres.ncols());
        let (mut outputs, mut first) = (Ranges { centres: zeros.clone(), radii: zeros }, 0);
        for (member, Fold { held_out, .. }) in members.iter().zip(&self.folds) {
            let predicted = member.network.predict(held_out.inputs())?;
            outputs.centres.rows_mut(first, held_out.len()).copy_from(&predicted.mid());
            outputs.radii.rows_mut(first, held_out.len()).copy_from(&predicted.rad());
            first += held_out.len();
        }
        let errors = outputs.bound_errors(&self.targets);
        let (error, squared_error) = (errors.mean(), errors.norm_squared() / errors.len() as f64);
        Ok(Candidate { members, outputs, error, squared_error })
    }
}
