//! Networks of two hidden layers on all features, trained by AdamW at a cost that is linear in
//! their number.
//!
//! They read each feature as a few ramps between its quantiles (a piecewise linear encoding), so
//! that a skewed input or a threshold is as easy to learn as a line. Direct links make the sum of
//! those ramps an additive model, and the hidden layers add what features do together.

use inn_model::{Activation, Architecture, Dataset, Layer, Network, Scale, Scaler};
use inn_train_bp::{AdamW, Samples};
use nalgebra::DMatrix;

use super::split::{Candidate, FOLDS, Split, each};
use super::watch::Watch;
use crate::regression::committee::{Committee, Ramp};
use crate::regression::error::RegressionError;

/// How many ramps a feature gets, as a multiple of the cube root of the samples. The fine encoding
/// suits a target with thresholds and little noise, and the coarse one a smooth or a noisy target.
const FINENESS: [f64; 2] = [0.2, 1.2];
/// The most ramps for one feature, and for all that have many values together.
const MAX_RAMPS: usize = 16;
const MAX_TOTAL_RAMPS: usize = 300;
const HIDDEN: [usize; 2] = [64, 32];
const LEARNING_RATE: f64 = 0.02;
/// Over the whole training, the weight decay alone would divide the weights by e to this power.
const DECAY: f64 = 4.0;
/// The epochs are this over the fourth root of the samples: 40 on 2,400, and 16 on 80,000.
const EPOCHS: f64 = 280.0;
/// An epoch has this many steps, as far as [`BATCH_SIZES`] allow.
const STEPS: usize = 32;
const BATCH_SIZES: [usize; 2] = [16, 256];
/// Errors below this share of the target's mean absolute deviation count as squares, and larger
/// ones by their size.
const QUADRATIC_ZONE: f64 = 0.1;

/// The coarse and the fine encoding of the features in `data`, if they differ and any varies.
fn encodings(data: &Dataset) -> Vec<Vec<Ramp>> {
    let sort = |values: &[f64]| {
        let mut values = values.to_vec();
        values.sort_unstable_by(f64::total_cmp);
        values
    };
    let sorted: Vec<_> = data.inputs().lower().as_slice().chunks(data.len()).map(sort).collect();
    let varied =
        sorted.iter().filter(|values| values.chunk_by(|a, b| a == b).nth(2).is_some()).count();
    let most = (MAX_TOTAL_RAMPS / varied.max(1)).clamp(1, MAX_RAMPS);
    let ramps = |fineness: f64| {
        let count = ((fineness * (data.len() as f64).cbrt()).round() as usize).clamp(1, most);
        let mut ramps = Vec::new();
        for (feature, values) in sorted.iter().enumerate() {
            let mut knots: Vec<_> =
                (0..=count).map(|knot| values[knot * (values.len() - 1) / count]).collect();
            knots.dedup();
            ramps.extend(knots.windows(2).map(|ends| Ramp { feature, from: ends[0], to: ends[1] }));
        }
        ramps
    };
    let mut encodings: Vec<_> =
        FINENESS.into_iter().map(ramps).filter(|ramps| !ramps.is_empty()).collect();
    encodings.dedup();
    encodings
}

/// How the members are trained.
pub(super) struct Deep<'a> {
    pub(super) split: &'a Split,
    pub(super) activation: Activation,
    pub(super) seed: u64,
    pub(super) watch: &'a Watch<'a>,
}

impl Deep<'_> {
    /// The first fold's member alone, for each encoding.
    pub(super) fn trials(&self) -> Result<Vec<Candidate>, RegressionError> {
        let encodings = encodings(&self.split.folds[0].kept);
        each(encodings.len(), |trial| {
            self.split.judge(vec![self.train(0, &encodings[trial])?], &encodings[trial])
        })
    }

    /// Adds the other folds' members to the first's.
    pub(super) fn complete(&self, trial: Candidate) -> Result<Candidate, RegressionError> {
        let Committee { mut members, ramps } = trial.committee;
        members.extend(each(self.split.folds.len() - 1, |fold| self.train(fold + 1, &ramps))?);
        self.split.judge(members, &ramps)
    }

    fn train(&self, fold: usize, ramps: &[Ramp]) -> Result<Network, RegressionError> {
        let data = &self.split.folds[fold].kept;
        let seed = self.seed.wrapping_mul(FOLDS as u64).wrapping_add(fold as u64);
        let samples = Standardised::new(data, ramps)?;
        let shape = Architecture {
            hidden: HIDDEN.to_vec(),
            activation: self.activation,
            direct_links: true,
        };
        let start = shape.he(ramps.len(), data.targets().ncols(), seed)?;
        // From an output layer of zeros, training has no random function to unlearn.
        let zeros = Layer::real(start.last_layer().weights().lower() * 0.0, Activation::Linear)?;

        let batch_size = (data.len() / STEPS).clamp(BATCH_SIZES[0], BATCH_SIZES[1]);
        let epochs = (EPOCHS / (data.len() as f64).sqrt().sqrt()).ceil() as usize;
        // The learning rate is half its peak on average.
        let weight_decay =
            2.0 * DECAY / (LEARNING_RATE * (epochs * data.len().div_ceil(batch_size)) as f64);
        let trainer = AdamW {
            epochs,
            learning_rate: LEARNING_RATE,
            weight_decay,
            batch_size,
            seed,
            square_momentum: 0.99,
            ..AdamW::default()
        };
        let trained = trainer.train_with(&start.with_last_layer(zeros)?, &samples, |progress| {
            self.watch.epoch(progress)
        })?;
        Ok(trained.network.unscaled(&samples.input_scaler, &samples.target_scaler)?)
    }
}

/// Samples with centred ramps and standardised targets, under the pseudo-Huber loss.
struct Standardised {
    /// A column for each sample.
    inputs: DMatrix<f32>,
    targets: DMatrix<f64>,
    input_scaler: Scaler,
    target_scaler: Scaler,
}

impl Standardised {
    fn new(data: &Dataset, ramps: &[Ramp]) -> Result<Self, RegressionError> {
        let (features, targets) = (data.inputs().lower(), data.targets().lower());
        let centre = |ramp: &Ramp| features.column(ramp.feature).map(|x| ramp.at(x)).mean();
        let inputs = ramps
            .iter()
            .map(|ramp| Scale::new(centre(ramp), 1.0))
            .collect::<Result<Vec<_>, _>>()?;
        let scales = targets.column_iter().map(|values| {
            let deviation = values.add_scalar(-values.mean()).abs().mean();
            Scale::new(values.mean(), deviation.max(f64::EPSILON))
        });
        let scales = scales.collect::<Result<Vec<_>, _>>()?;
        Ok(Self {
            inputs: DMatrix::from_fn(ramps.len(), data.len(), |ramp, row| {
                inputs[ramp].scale_nearest(ramps[ramp].at(features[(row, ramps[ramp].feature)]))
                    as f32
            }),
            targets: DMatrix::from_fn(scales.len(), data.len(), |target, row| {
                scales[target].scale_nearest(targets[(row, target)])
            }),
            input_scaler: Scaler::new(inputs),
            target_scaler: Scaler::new(scales),
        })
    }
}

impl Samples for Standardised {
    fn len(&self) -> usize {
        self.inputs.ncols()
    }

    fn inputs(&self, sample: usize, into: &mut [f64]) {
        into.iter_mut()
            .zip(self.inputs.column(sample).as_slice())
            .for_each(|(to, &x)| *to = x.into());
    }

    fn loss(&self, sample: usize, outputs: &[f64], gradient: &mut [f64]) -> f64 {
        let mut loss = 0.0;
        for ((slope, output), target) in
            gradient.iter_mut().zip(outputs).zip(&self.targets.column(sample))
        {
            let size = ((output - target).powi(2) + QUADRATIC_ZONE.powi(2)).sqrt();
            *slope = (output - target) / size;
            loss += size - QUADRATIC_ZONE;
        }
        loss
    }
}
