//! Epochs of many small steps, each on a few shuffled samples.

use std::ops::ControlFlow;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::epochs::Task;
use crate::objective::Objective;
use crate::pass::{Batch, Rows};
use crate::{Error, Stopping, Trained};

/// What Adam and plain backpropagation share. They differ in the step alone.
pub(crate) struct Stochastic {
    pub(crate) stopping: Stopping,
    pub(crate) weight_decay: f64,
    pub(crate) batch_size: usize,
    pub(crate) seed: u64,
}

impl Stochastic {
    /// Trains by calling `step` with the weights and the gradient of a batch's cost per sample.
    pub(crate) fn run(
        self,
        task: Task<'_>,
        mut step: impl FnMut(&mut [f64], &[f64]),
    ) -> Result<Trained, Error> {
        let (data, mut weights) = (task.data, task.weights()?);
        let objective = Objective::new(weights.clone(), data, self.weight_decay);
        let batch_size = self.batch_size.min(data.len());
        let mut batch = Batch::new(&weights, batch_size);
        let mut gradient = vec![0.0; weights.values().len()];
        let mut order: Vec<usize> = (0..data.len()).collect();
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        let decay = 2.0 * self.weight_decay / data.len() as f64;
        task.run(self.stopping, objective, |objective, point| {
            order.shuffle(&mut random);
            for rows in order.chunks(batch_size) {
                weights.set(&point.weights);
                batch.load(&weights, data, &Rows::Picked(rows));
                batch.forward(&weights);
                gradient.fill(0.0);
                batch.add_half_gradient(&weights, &mut gradient);
                let scale = 2.0 / rows.len() as f64;
                for (slope, weight) in gradient.iter_mut().zip(&point.weights) {
                    *slope = scale * *slope + decay * weight;
                }
                step(&mut point.weights, &gradient);
            }
            objective.evaluate(point);
            ControlFlow::Continue(())
        })
    }
}
