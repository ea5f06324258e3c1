//! Networks of one small hidden layer, or of the layers asked for. Trained by Levenberg-Marquardt
//! they fit a smooth function of a few features down to its noise.

use std::ops::RangeInclusive;

use inn_model::{Activation, Architecture, Bends, Dataset, Network};
use inn_train_bp::{BayesianRegularization, LevenbergMarquardt, Stopping, Train, Trained, Trainer};

use super::screen::screen;
use super::split::{Candidate, Split, each};
use super::watch::Watch;
use crate::regression::error::RegressionError;
use crate::regression::ranges::select_columns;

/// A mean squared error that counts as none, in targets that span ±1.
const EXACT_FIT: f64 = 1e-11;
/// Narrow networks may see no pattern at all, so widths up to this one are tried even if the last
/// did not help.
const PATIENT_WIDTH: usize = 16;
/// A larger model must lower the held-out error by this share to be chosen.
pub(super) const MIN_GAIN: f64 = 0.005;
/// Beyond the patient width it must do so by this share for the search to go on. Plain bends in
/// the errors earn two more doublings.
const GAIN_TO_GO_ON: f64 = 0.05;
/// An epoch costs the square of the weights. Up to this many are cheap. More are
/// tried only if the last step gained [`GAIN_TO_SPEND`], and past the patient width only while
/// these networks lead their rival.
const CHEAP_WEIGHTS: usize = 130;
const GAIN_TO_SPEND: f64 = 0.1;
/// A share of the errors that heavy tails alone do not reach.
const PLAIN_SHARE: f64 = 0.2;
/// The search tries no network whose rows times squared weights, the cost of an epoch, pass this.
const MAX_WORK: f64 = 5e10;
/// A member whose loss is this many times the least is taken to be stuck, and starts again.
const STUCK: f64 = 1.5;
const ATTEMPTS: u64 = 4;
/// Trainers that stop on validation rows keep one row in this many aside.
const VALIDATION_SHARE: usize = 6;
/// Screening adds up to this many features at a time, up to [`SCREENINGS`] times.
const SCREENED: usize = 8;
const SCREENINGS: usize = 4;
/// Networks that trail their rival try further features on at most this many units.
const TRAILING_WIDTH: usize = 8;

/// The hidden layers to try.
#[derive(Clone, Copy)]
pub(in crate::regression) enum Widths<'a> {
    Given(&'a [usize]),
    /// None, and then one of 2, 4, 8, … units.
    UpTo(usize),
}

/// How the members are trained.
#[derive(Clone, Copy)]
pub(super) struct Shallow<'a> {
    pub(super) split: &'a Split,
    pub(super) activation: Activation,
    pub(super) trainer: Trainer,
    pub(super) seed: u64,
    /// The error of another kind of model on the first fold, or infinity.
    pub(super) rival: f64,
    pub(super) watch: &'a Watch<'a>,
}

/// One member's samples, on the features that it reads.
struct View {
    features: Vec<usize>,
    kept: Dataset,
    bends: Bends,
}

impl View {
    fn new(kept: &Dataset, features: Vec<usize>) -> Result<Self, RegressionError> {
        let kept = Dataset::new(select_columns(kept.inputs(), &features), kept.targets().clone())?;
        let least_squares =
            LevenbergMarquardt { stopping: Stopping::after(1), ..Default::default() };
        let linear =
            least_squares.train(&Architecture::default().small_random(&kept, 0)?, &kept)?;
        Ok(Self { bends: Bends::find(&kept, &linear.network)?, kept, features })
    }
}

impl Shallow<'_> {
    /// The best committee on all features.
    pub(super) fn on_all(&self, widths: Widths<'_>) -> Result<Candidate, RegressionError> {
        let folds = &self.split.folds;
        let all = Vec::from_iter(0..folds[0].kept.inputs().ncols());
        self.best(&each(folds.len(), |fold| View::new(&folds[fold].kept, all.clone()))?, widths)
    }

    /// The best committee on a few features. An epoch costs the square of their number, so they are
    /// added a few at a time, by what they explain of the errors so far. Each member chooses on its
    /// own rows, or the held-out errors would flatter the choice.
    pub(super) fn on_screened(&self, most: usize) -> Result<Candidate, RegressionError> {
        let folds = &self.split.folds;
        let mut views = each(folds.len(), |fold| {
            let kept = &folds[fold].kept;
            let found = screen(kept.inputs().lower(), kept.targets().lower(), &[], SCREENED)?;
            View::new(kept, if found.is_empty() { vec![0] } else { found })
        })?;
        let mut best = self.best(&views, Widths::UpTo(most))?;
        for _ in 1..SCREENINGS {
            let found = each(folds.len(), |fold| {
                let kept = &folds[fold].kept;
                let errors = best.committee.members[fold].predict(kept.inputs())?.mid()
                    - kept.targets().lower();
                screen(kept.inputs().lower(), &errors, &views[fold].features, SCREENED)
            })?;
            let agreed = 2 * found.iter().filter(|found| !found.is_empty()).count() > found.len();
            if !agreed || self.is_done(&best) {
                break;
            }
            views = each(folds.len(), |fold| {
                View::new(&folds[fold].kept, [&views[fold].features[..], &found[fold]].concat())
            })?;
            let widest = if self.leads(&best) { most } else { TRAILING_WIDTH };
            let hidden: Vec<_> =
                best.committee.hidden().iter().map(|&units| units.min(widest)).collect();
            let start = self.train(&views, &hidden, best.squared_error)?;
            let (width, gain) =
                (hidden.first().map_or(2, |units| 2 * units), 1.0 - start.error / best.error);
            let next = self.widen(&views, (start, gain), width..=most, TRAILING_WIDTH)?;
            let gain = 1.0 - next.error / best.error;
            if gain > MIN_GAIN {
                best = next;
            }
            if gain < GAIN_TO_GO_ON {
                break;
            }
        }
        Ok(best)
    }

    fn best(&self, views: &[View], widths: Widths<'_>) -> Result<Candidate, RegressionError> {
        let linear = self.train(views, &[], self.split.targets.centres.row_variance().mean())?;
        match widths {
            Widths::Given([]) => Ok(linear),
            Widths::Given(hidden) => self.train(views, hidden, linear.squared_error),
            Widths::UpTo(most) => self.widen(views, (linear, 0.0), 2..=most, PATIENT_WIDTH),
        }
    }

    /// Doubles the width up to the `patient` one, and then while that pays. `gain` is what the step
    /// to `best` gained.
    fn widen(
        &self,
        views: &[View],
        (mut best, mut gain): (Candidate, f64),
        widths: RangeInclusive<usize>,
        patient: usize,
    ) -> Result<Candidate, RegressionError> {
        let mut width = *widths.start();
        while widths.contains(&width) && !self.is_done(&best) && affords(views, width) {
            // Without a rival these networks are all there is.
            let cheap =
                (views[0].features.len() + 2) * width <= CHEAP_WEIGHTS || self.rival.is_infinite();
            let promising = if cheap {
                width <= patient || gain >= GAIN_TO_GO_ON
            } else {
                gain >= GAIN_TO_SPEND && (width <= patient || self.leads(&best))
            };
            if !(promising || (width <= 4 * PATIENT_WIDTH && self.still_bends(&best)?)) {
                break;
            }
            let wider = self.train(views, &[width], best.squared_error)?;
            gain = 1.0 - wider.error / best.error;
            if gain > MIN_GAIN {
                best = wider;
            }
            width *= 2;
        }
        Ok(best)
    }

    fn leads(&self, candidate: &Candidate) -> bool {
        candidate.first_error < self.rival
    }

    fn is_done(&self, best: &Candidate) -> bool {
        best.squared_error <= 10.0 * EXACT_FIT || self.watch.cancelled()
    }

    fn still_bends(&self, candidate: &Candidate) -> Result<bool, RegressionError> {
        let bends = Bends::find(&self.split.folds[0].kept, &candidate.committee.members[0])?;
        Ok(bends.shares().any(|share| share > PLAIN_SHARE))
    }

    /// Trains a member on each fold. One in a poor minimum would spoil the mean and widen the
    /// enclosure, so those that fit their rows far worse than the best are given further starts.
    fn train(
        &self,
        views: &[View],
        hidden: &[usize],
        noise: f64,
    ) -> Result<Candidate, RegressionError> {
        let shape = Architecture {
            hidden: hidden.to_vec(),
            activation: self.activation,
            direct_links: true,
        };
        let attempt = |fold: usize, attempt: u64, noise: f64| {
            let View { kept, bends, .. } = &views[fold];
            let seeds = ATTEMPTS * super::split::FOLDS as u64;
            let seed = self.seed.wrapping_mul(seeds).wrapping_add(ATTEMPTS * fold as u64 + attempt);
            self.train_member(&bends.start(&shape, kept, seed)?, kept, noise)
        };
        let mut members = each(views.len(), |fold| attempt(fold, 0, noise))?;
        let errors = views[0].kept.targets().lower().len() as f64;
        for number in 1..ATTEMPTS {
            let least = members
                .iter()
                .map(|member| member.report.loss / errors)
                .fold(f64::INFINITY, f64::min);
            members = each(members.len(), |fold| {
                let loss = members[fold].report.loss;
                let stuck = loss / errors > STUCK * least.max(EXACT_FIT) && !self.watch.cancelled();
                let again = stuck.then(|| attempt(fold, number, least)).transpose()?;
                Ok(again
                    .filter(|again| again.report.loss < loss)
                    .unwrap_or_else(|| members[fold].clone()))
            })?;
        }
        let width = self.split.folds[0].kept.inputs().ncols();
        let members = members
            .iter()
            .zip(views)
            .map(|(member, view)| member.network.reading(&view.features, width));
        self.split.judge(members.collect::<Result<_, _>>()?, &[])
    }

    /// Trains `start` without overfitting `data`, whose noise is thought to have the variance `noise`.
    fn train_member(
        &self,
        start: &Network,
        data: &Dataset,
        noise: f64,
    ) -> Result<Trained, RegressionError> {
        let watch = |progress| self.watch.epoch(progress);
        if let Trainer::LevenbergMarquardt(trainer) = self.trainer {
            let trainer = BayesianRegularization { trainer, noise: noise.max(EXACT_FIT) };
            return Ok(trainer.train_with(start, data, watch)?);
        }
        let rows = Vec::from_iter(0..data.len());
        let (aside, kept) = rows.split_at(data.len().div_ceil(VALIDATION_SHARE));
        Ok(self.trainer.train_with(
            start,
            &data.select(kept)?,
            Some(&data.select(aside)?),
            watch,
        )?)
    }
}

/// Whether there are about as many errors as weights, and time for an epoch.
fn affords(views: &[View], width: usize) -> bool {
    let kept = &views[0].kept;
    let (inputs, outputs) = (kept.inputs().ncols(), kept.targets().ncols());
    let weights = (inputs + 1) * width + (width + inputs + 1) * outputs;
    let rows = kept.len() * views.len();
    (width == 2 || weights <= 2 * kept.len() * outputs)
        && (rows * weights) as f64 * weights as f64 <= MAX_WORK
}
