//! The kinds of model that are tried, and their blend.

use inn_model::{Activation, Dataset};
use inn_train_bp::Trainer;

use super::deep::Deep;
use super::linear::ridge;
use super::shallow::{MIN_GAIN, Shallow, Widths};
use super::split::{Candidate, Split};
use super::watch::Watch;
use crate::regression::committee::Blend;
use crate::regression::error::RegressionError;
use crate::regression::ranges::Ranges;

/// Up to this many features, the shallow networks read them all.
const FEW_FEATURES: usize = 12;
/// Up to this many, or on fewer samples than [`MIN_DEEP_SAMPLES`], deep networks add nothing.
const CURVE_FEATURES: usize = 2;
const MIN_DEEP_SAMPLES: usize = 100;
/// A blend's weights are multiples of one over this.
const SHARES: usize = 10;
/// This many rows settle them.
const BLEND_ROWS: usize = 20_000;

/// How a search is made.
#[derive(Clone, Copy)]
pub(in crate::regression) struct Search<'a> {
    pub(in crate::regression) widths: Widths<'a>,
    /// Whether deep networks may be tried.
    pub(in crate::regression) deep: bool,
    pub(in crate::regression) activation: Activation,
    pub(in crate::regression) trainer: Trainer,
    pub(in crate::regression) seed: u64,
    /// Folds are used until this many rows have been held out, so large tables need only one.
    pub(in crate::regression) held_out_rows: usize,
    pub(in crate::regression) watch: &'a Watch<'a>,
}

pub(in crate::regression) struct Validated {
    pub(in crate::regression) blend: Blend,
    /// The rows that some members did not train on.
    pub(in crate::regression) rows: Vec<usize>,
    /// Those members' outputs for each of them.
    pub(in crate::regression) outputs: Ranges,
}

impl Search<'_> {
    /// Needs at least five rows.
    pub(in crate::regression) fn run(self, data: &Dataset) -> Result<Validated, RegressionError> {
        let split = Split::new(data, self.held_out_rows, self.seed)?;
        let candidates = self.candidates(&split, data)?;
        let weights = blend(
            &Vec::from_iter(candidates.iter().map(|one| one.outputs.clone())),
            &split.targets,
        );
        let mut outputs = Ranges::zeros(split.targets.centres.nrows(), data.targets().ncols());
        let mut parts = Vec::new();
        for (weight, candidate) in weights.into_iter().zip(candidates).filter(|part| part.0 > 0.0) {
            outputs.add(weight, &candidate.outputs);
            parts.push((weight, candidate.committee));
        }
        parts.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (rows, places): (_, Vec<_>) = split.rows.into_iter().unzip();
        Ok(Validated { blend: Blend { parts }, rows, outputs: outputs.select_rows(&places) })
    }

    fn candidates(self, split: &Split, data: &Dataset) -> Result<Vec<Candidate>, RegressionError> {
        let Self { activation, trainer, seed, watch, .. } = self;
        let shallow = Shallow { split, activation, trainer, seed, rival: f64::INFINITY, watch };
        let points = data.inputs().is_point() && data.targets().is_point();
        // Layers or a trainer that the user chose are all that is tried.
        let (Widths::UpTo(most), Trainer::LevenbergMarquardt(_), true) =
            (self.widths, trainer, points)
        else {
            return Ok(vec![shallow.on_all(self.widths)?]);
        };
        let features = data.inputs().ncols();
        let enough = features > CURVE_FEATURES && split.folds[0].kept.len() >= MIN_DEEP_SAMPLES;
        let activation =
            if activation == Activation::default() { Activation::Relu } else { activation };
        let deep = Deep { split, activation, seed, watch };
        let trials = if self.deep && enough { deep.trials()? } else { Vec::new() };
        let shallow = Shallow {
            rival: trials.iter().map(|trial| trial.error).fold(f64::INFINITY, f64::min),
            ..shallow
        };
        let mut candidates = if features <= FEW_FEATURES {
            vec![shallow.on_all(self.widths)?]
        } else {
            vec![ridge(split, watch)?, shallow.on_screened(most)?]
        };
        // A deep network is trained on the other folds only if it earns a weight on the first.
        let first = Vec::from_iter(0..split.folds[0].held_out.len());
        let outputs: Vec<_> =
            candidates.iter().chain(&trials).map(|one| one.outputs.select_rows(&first)).collect();
        let weights =
            blend(&outputs, &split.targets.select_rows(&first)).split_off(candidates.len());
        for (trial, weight) in trials.into_iter().zip(weights) {
            if weight > 0.0 && !watch.cancelled() {
                candidates.push(deep.complete(trial)?);
            }
        }
        Ok(candidates)
    }
}

/// The weights of a few `outputs` with the least error. Each one that has a
/// weight must earn it, by [`MIN_GAIN`].
fn blend(outputs: &[Ranges], targets: &Ranges) -> Vec<f64> {
    let rows = Vec::from_iter(0..targets.centres.nrows().min(BLEND_ROWS));
    let (outputs, targets) = (
        Vec::from_iter(outputs.iter().map(|one| one.select_rows(&rows))),
        &targets.select_rows(&rows),
    );
    let mut best = (Vec::new(), f64::INFINITY);
    for code in 0..(SHARES + 1).pow(outputs.len() as u32) {
        let shares =
            (0..outputs.len()).map(|place| code / (SHARES + 1).pow(place as u32) % (SHARES + 1));
        if shares.clone().sum::<usize>() != SHARES {
            continue;
        }
        let weights: Vec<_> = shares.map(|share| share as f64 / SHARES as f64).collect();
        let mut sum = Ranges::zeros(targets.centres.nrows(), targets.centres.ncols());
        weights.iter().zip(&outputs).for_each(|(&weight, outputs)| sum.add(weight, outputs));
        let error = sum.bound_errors(targets).mean();
        let cost = error
            * (1.0 + MIN_GAIN).powi(weights.iter().filter(|&&weight| weight > 0.0).count() as i32);
        if cost < best.1 || best.0.is_empty() {
            best = (weights, cost);
        }
    }
    best.0
}
