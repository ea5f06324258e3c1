//! Mini-batch Adam (Kingma and Ba, 2015).

use inn_model::Rule;

use crate::epochs::Task;
use crate::moments::Moments;
use crate::stochastic::Stochastic;
use crate::{Error, Stopping, Trained};

/// Mini-batch Adam, for networks too large for Levenberg-Marquardt. Scale the data first.
///
/// An epoch goes once through the shuffled samples. See [`Train`](crate::Train) for the methods.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Adam {
    /// The limit on epochs, the goal and the validation rule. As the loss is noisy, the default
    /// allows 20 validation failures.
    pub stopping: Stopping,
    /// Adds this multiple of the sum of squared weights and biases to the loss. Default: 0.
    pub weight_decay: f64,
    /// Roughly the most that a weight moves in one step. Default: 0.003.
    pub learning_rate: f64,
    /// Samples in a step. Default: 64.
    pub batch_size: usize,
    /// β₁, the share of the mean gradient that outlasts a step. Default: 0.9.
    pub momentum: f64,
    /// β₂, the same for the mean squared gradient. Default: 0.999.
    pub square_momentum: f64,
    /// Decides the order of the samples. Default: 0.
    pub seed: u64,
}

impl Default for Adam {
    fn default() -> Self {
        Self {
            stopping: Stopping { validation_failures: 20, ..Stopping::default() },
            weight_decay: 0.0,
            learning_rate: 0.003,
            batch_size: 64,
            momentum: 0.9,
            square_momentum: 0.999,
            seed: 0,
        }
    }
}

impl Adam {
    pub(crate) fn run(self, task: Task<'_>) -> Result<Trained, Error> {
        let Self { stopping, weight_decay, batch_size, seed, .. } = self;
        Rule::Positive.check("learning_rate", self.learning_rate)?;
        Rule::Positive.check("batch_size", batch_size as f64)?;
        let mut moments =
            Moments::new(task.network.parameter_count(), self.momentum, self.square_momentum)?;
        Stochastic { stopping, weight_decay, batch_size, seed }
            .run(task, |weights, gradient| moments.step(weights, gradient, self.learning_rate))
    }
}
