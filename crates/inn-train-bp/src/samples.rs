//! Samples with a loss of the caller's own, and the gradient of a mini-batch of them.

use rayon::prelude::*;

use crate::algebra::add_scaled;
use crate::pass::{Batch, Weights};

/// Samples in a block: enough for a fast product, and few enough to share a mini-batch out.
const BLOCK_ROWS: usize = 128;
const MAX_PARTS: usize = 32;

/// Training samples with real inputs and a loss of their own, for [`AdamW`](crate::AdamW).
///
/// The methods are called from many threads, and must give the same answer each time.
#[expect(clippy::len_without_is_empty, reason = "there is no training without a sample")]
pub trait Samples: Sync {
    /// The number of samples.
    fn len(&self) -> usize;

    /// Writes a sample's inputs, as many as the network takes.
    fn inputs(&self, sample: usize, into: &mut [f64]);

    /// How much a sample counts, 0 or more. Only the ratios matter. The trainer applies it to the
    /// loss and to the gradient.
    fn weight(&self, _sample: usize) -> f64 {
        1.0
    }

    /// A sample's loss at these `outputs`. Writes its derivative by each of them to `gradient`,
    /// which arrives full of zeros.
    fn loss(&self, sample: usize, outputs: &[f64], gradient: &mut [f64]) -> f64;
}

/// Room for the gradient of one mini-batch.
///
/// The batch is cut into parts by its size alone, and their sums are added in order, so the number
/// of threads changes no bit.
pub(crate) struct MiniBatch {
    parts: Vec<Part>,
    part_rows: usize,
}

/// The blocks that one thread works through. The inputs and outputs lie one sample after another.
struct Part {
    batch: Batch,
    inputs: Vec<f64>,
    outputs: Vec<f64>,
    derivatives: Vec<f64>,
    loss: f64,
    gradient: Vec<f64>,
}

impl MiniBatch {
    pub(crate) fn new(weights: &Weights, size: usize) -> Self {
        let part_rows = size.div_ceil(size.div_ceil(BLOCK_ROWS).min(MAX_PARTS));
        let part = |_| Part {
            batch: Batch::new(weights, part_rows.min(BLOCK_ROWS)),
            inputs: Vec::new(),
            outputs: Vec::new(),
            derivatives: Vec::new(),
            loss: 0.0,
            gradient: vec![0.0; weights.values().len()],
        };
        Self { parts: (0..size).step_by(part_rows).map(part).collect(), part_rows }
    }

    /// The weighted sum of the losses of `rows`. Writes its gradient, times `scale`.
    pub(crate) fn evaluate(
        &mut self,
        weights: &Weights,
        (samples, rows): (&dyn Samples, &[usize]),
        scale: f64,
        gradient: &mut [f64],
    ) -> f64 {
        let parts = &mut self.parts[..rows.len().div_ceil(self.part_rows)];
        let work_through = |(part, rows): (&mut Part, &[usize])| {
            part.loss = 0.0;
            part.gradient.fill(0.0);
            rows.chunks(BLOCK_ROWS).for_each(|block| part.add(weights, samples, block));
        };
        if parts.len() > 1 && rayon::current_num_threads() > 1 {
            parts.par_iter_mut().zip(rows.par_chunks(self.part_rows)).for_each(work_through);
        } else {
            parts.iter_mut().zip(rows.chunks(self.part_rows)).for_each(work_through);
        }
        gradient.fill(0.0);
        parts.iter().for_each(|part| add_scaled(gradient, scale, &part.gradient));
        parts.iter().map(|part| part.loss).sum()
    }
}

impl Part {
    fn add(&mut self, weights: &Weights, samples: &dyn Samples, rows: &[usize]) {
        let (inputs, outputs) = (weights.layers()[0].inputs - 1, weights.outputs());
        self.inputs.resize(rows.len() * inputs, 0.0);
        for (&sample, into) in rows.iter().zip(self.inputs.chunks_mut(inputs)) {
            samples.inputs(sample, into);
        }
        self.batch.load_points(weights, &self.inputs);
        self.batch.propagate(weights);
        self.outputs.resize(rows.len() * outputs, 0.0);
        self.batch.read_outputs(&mut self.outputs);

        self.derivatives.clear();
        self.derivatives.resize(self.outputs.len(), 0.0);
        let pairs = self.outputs.chunks(outputs).zip(self.derivatives.chunks_mut(outputs));
        for (&sample, (outputs, derivatives)) in rows.iter().zip(pairs) {
            let weight = samples.weight(sample);
            self.loss += weight * samples.loss(sample, outputs, derivatives);
            derivatives.iter_mut().for_each(|derivative| *derivative *= weight);
        }
        self.batch.set_errors(&self.derivatives);
        self.batch.add_half_gradient(weights, &mut self.gradient);
    }
}
