//! Plain backpropagation, as Tawfiq and Jabber list it.

use inn_model::Rule;

use crate::epochs::Task;
use crate::stochastic::Stochastic;
use crate::{Error, Stopping, Trained};

/// Plain backpropagation: one step down the gradient for each sample, in shuffled order.
///
/// It is the textbook rule, and by far the slowest to converge. Its usual start is
/// [`Architecture::small_random`](inn_model::Architecture::small_random). See
/// [`Train`](crate::Train) for the methods.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Backpropagation {
    /// The limit on epochs, the goal and the validation rule. As the loss is noisy, the default
    /// allows 20 validation failures.
    pub stopping: Stopping,
    /// Adds this multiple of the sum of squared weights and biases to the loss. Default: 0.
    pub weight_decay: f64,
    /// The step is this multiple of the gradient of one sample's loss. Default: 0.01.
    pub learning_rate: f64,
    /// The share of the previous step that is added to each step. Default: 0.
    pub momentum: f64,
    /// Decides the order of the samples. Default: 0.
    pub seed: u64,
}

impl Default for Backpropagation {
    fn default() -> Self {
        Self {
            stopping: Stopping { validation_failures: 20, ..Stopping::default() },
            weight_decay: 0.0,
            learning_rate: 0.01,
            momentum: 0.0,
            seed: 0,
        }
    }
}

impl Backpropagation {
    pub(crate) fn run(self, task: Task<'_>) -> Result<Trained, Error> {
        let Self { stopping, weight_decay, learning_rate, momentum, seed } = self;
        Rule::Positive.check("learning_rate", learning_rate)?;
        Rule::Fraction.check("momentum", momentum)?;
        let mut steps = vec![0.0; task.network.parameters().len()];
        Stochastic { stopping, weight_decay, batch_size: 1, seed }.run(task, |weights, gradient| {
            for ((weight, step), slope) in weights.iter_mut().zip(&mut steps).zip(gradient) {
                *step = momentum * *step - learning_rate * slope;
                *weight += *step;
            }
        })
    }
}
