//! Adam with decoupled weight decay (Loshchilov and Hutter, 2019), on a loss of the caller's own.

use std::ops::ControlFlow;

use inn_model::{Log, Network, Progress, Rule, StopReason};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::Error;
use crate::Trained;
use crate::algebra::dot;
use crate::moments::Moments;
use crate::pass::Weights;
use crate::samples::{MiniBatch, Samples};

/// Mini-batch Adam on the weighted mean of a loss of your own, which [`Samples`] defines.
///
/// The learning rate rises linearly during the warm-up, and then falls linearly to 0 at the end of
/// the last epoch. The result has the same bits on any number of threads.
///
/// ```
/// use inn_train_bp::inn_model::{Architecture, PointNetwork, PointScratch};
/// use inn_train_bp::{AdamW, Samples};
///
/// /// The absolute error, whose best constant is the median.
/// struct Median(Vec<f64>);
///
/// impl Samples for Median {
///     fn len(&self) -> usize {
///         self.0.len()
///     }
///
///     fn inputs(&self, _sample: usize, into: &mut [f64]) {
///         into[0] = 0.0;
///     }
///
///     fn loss(&self, sample: usize, outputs: &[f64], gradient: &mut [f64]) -> f64 {
///         let error = outputs[0] - self.0[sample];
///         gradient[0] = error.signum();
///         error.abs()
///     }
/// }
///
/// let start = Architecture::default().he(1, 1, 0)?;
/// let trainer = AdamW { epochs: 1000, learning_rate: 0.02, ..AdamW::default() };
/// let trained = trainer.train(&start, &Median(vec![1.0, 2.0, 900.0]))?;
/// let median = PointNetwork::new(&trained.network).predict(&[0.0], &mut PointScratch::default())?[0];
/// assert!((median - 2.0).abs() < 0.01);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AdamW {
    /// Passes over the shuffled samples. Default: 20.
    pub epochs: usize,
    /// The learning rate at its peak. Default: 0.003.
    pub learning_rate: f64,
    /// The share of all steps that the warm-up takes. Default: 0.05.
    pub warmup: f64,
    /// Each step shrinks the weights, but not the biases, by this times its learning rate.
    /// Default: 0.01.
    pub weight_decay: f64,
    /// A longer gradient of a batch's mean loss is scaled down to this Euclidean norm. Default: 1.
    pub max_gradient_norm: Option<f64>,
    /// Samples in a step. Each 128 of them can go to another thread. Default: 256.
    pub batch_size: usize,
    /// β₁, the share of the mean gradient that outlasts a step. Default: 0.9.
    pub momentum: f64,
    /// β₂, the same for the mean squared gradient. Default: 0.999.
    pub square_momentum: f64,
    /// Decides the order of the samples. Default: 0.
    pub seed: u64,
}

impl Default for AdamW {
    fn default() -> Self {
        Self {
            epochs: 20,
            learning_rate: 0.003,
            warmup: 0.05,
            weight_decay: 0.01,
            max_gradient_norm: Some(1.0),
            batch_size: 256,
            momentum: 0.9,
            square_momentum: 0.999,
            seed: 0,
        }
    }
}

impl AdamW {
    /// Trains a copy of `network`, and returns it as the last step left it.
    ///
    /// No pass is made for the report alone. An epoch's loss is the weighted mean of the losses that
    /// its steps met, and the loss before training is that of the first batch.
    ///
    /// # Errors
    /// If a setting or a sample's weight is out of range, no sample has a weight above 0, the network
    /// has interval weights, or a loss or a gradient is not finite.
    pub fn train(&self, network: &Network, samples: &impl Samples) -> Result<Trained, Error> {
        self.train_with(network, samples, |_| ControlFlow::Continue(()))
    }

    /// [`train`](Self::train), calling `callback` after each epoch. If that breaks, training ends.
    ///
    /// # Errors
    /// As [`train`](Self::train).
    pub fn train_with(
        &self,
        network: &Network,
        samples: &impl Samples,
        mut callback: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Trained, Error> {
        self.run(network, samples, &mut callback)
    }

    fn run(
        &self,
        network: &Network,
        samples: &dyn Samples,
        callback: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Trained, Error> {
        self.check()?;
        let (mut order, total_weight) = weighted(samples)?;
        let mean_weight = total_weight / order.len() as f64;
        let mut weights = Weights::for_inputs(network, true)?;
        let mut values = weights.values().to_vec();
        let mut gradient = vec![0.0; values.len()];
        let mut moments = Moments::new(values.len(), self.momentum, self.square_momentum)?;
        let mut batch = MiniBatch::new(&weights, self.batch_size.min(order.len()));
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        let steps = self.epochs as f64 * order.len().div_ceil(self.batch_size) as f64;
        order.shuffle(&mut random);
        let first = &order[..self.batch_size.min(order.len())];
        let scale = 1.0 / (mean_weight * first.len() as f64);
        let mut mean_loss =
            scale * batch.evaluate(&weights, (samples, first), scale, &mut gradient);
        let (mut log, mut step) = (Log::new(mean_loss, callback), 0.0);

        while log.epochs() < self.epochs && !log.cancelled() {
            let epoch = log.epochs() + 1;
            let mut total = 0.0;
            for rows in order.chunks(self.batch_size) {
                // Dividing by the batch's own weight instead would bias the gradient.
                let scale = 1.0 / (mean_weight * rows.len() as f64);
                let loss = batch.evaluate(&weights, (samples, rows), scale, &mut gradient);
                let norm = dot(&gradient, &gradient).sqrt();
                if !(loss.is_finite() && norm.is_finite()) {
                    return Err(if step == 0.0 {
                        Error::Overflow
                    } else {
                        Error::Diverged { epoch }
                    });
                }
                if let Some(limit) = self.max_gradient_norm.filter(|&limit| norm > limit) {
                    gradient.iter_mut().for_each(|slope| *slope *= limit / norm);
                }
                let rate = self.rate((step + 0.5) / steps);
                shrink(&mut values, &weights, (1.0 - rate * self.weight_decay).max(0.0));
                moments.step(&mut values, &gradient, rate);
                weights.set(&values);
                (total, step) = (total + loss, step + 1.0);
            }
            mean_loss = total / total_weight;
            log.record(mean_loss);
            order.shuffle(&mut random);
        }
        let report = log.finish(StopReason::Epochs, mean_loss);
        Ok(Trained { network: network.with_parameters(&values)?, report, validation_loss: None })
    }

    fn check(&self) -> Result<(), Error> {
        Rule::Positive.check("epochs", self.epochs as f64)?;
        Rule::Positive.check("learning_rate", self.learning_rate)?;
        Rule::Fraction.check("warmup", self.warmup)?;
        Rule::NotNegative.check("weight_decay", self.weight_decay)?;
        Rule::Positive.check("max_gradient_norm", self.max_gradient_norm.unwrap_or(1.0))?;
        Ok(Rule::Positive.check("batch_size", self.batch_size as f64)?)
    }

    /// The learning rate when this share of the training is `done`.
    fn rate(&self, done: f64) -> f64 {
        self.learning_rate * (done / self.warmup).min((1.0 - done) / (1.0 - self.warmup))
    }
}

/// The samples that count, and the sum of their weights.
fn weighted(samples: &dyn Samples) -> Result<(Vec<usize>, f64), Error> {
    let (mut counted, mut total) = (Vec::with_capacity(samples.len()), 0.0);
    for sample in 0..samples.len() {
        let weight = samples.weight(sample);
        Rule::NotNegative.check("a sample's weight", weight)?;
        counted.extend((weight > 0.0).then_some(sample));
        total += weight;
    }
    Rule::Positive.check("the sum of the samples' weights", total)?;
    Ok((counted, total))
}

/// Multiplies all `values` but the biases by `factor`.
fn shrink(values: &mut [f64], layout: &Weights, factor: f64) {
    for layer in layout.layers() {
        for unit in values[layer.range()].chunks_mut(layer.inputs) {
            unit[..layer.inputs - 1].iter_mut().for_each(|weight| *weight *= factor);
        }
    }
}
