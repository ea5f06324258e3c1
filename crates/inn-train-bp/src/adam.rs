//! Mini-batch Adam (Kingma and Ba, 2015).

use crate::algebra::vectorized;
use crate::epochs::Task;
use crate::error::{Error, Rule};
use crate::stochastic::Stochastic;
use crate::{Stopping, Trained};

/// Keeps the step finite where the gradient has always been zero.
const EPSILON: f64 = 1e-8;

/// Mini-batch Adam, for networks too large for Levenberg-Marquardt. Scale the data first.
///
/// An epoch goes once through the shuffled samples. See [`Train`](crate::Train) for the methods.
#[derive(Clone, Copy, Debug, PartialEq)]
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
        let (beta1, beta2) = (self.momentum, self.square_momentum);
        Rule::Positive.check("learning_rate", self.learning_rate)?;
        Rule::Positive.check("batch_size", batch_size as f64)?;
        Rule::Fraction.check("momentum", beta1)?;
        Rule::Fraction.check("square_momentum", beta2)?;
        let mut means = vec![0.0; task.network.parameters().len()];
        let mut squares = means.clone();
        // 1 − βᵗ: both means start at zero, and are too small by this factor.
        let (mut filled1, mut filled2) = (0.0, 0.0);
        Stochastic { stopping, weight_decay, batch_size, seed }.run(task, |weights, gradient| {
            filled1 = beta1 * filled1 + (1.0 - beta1);
            filled2 = beta2 * filled2 + (1.0 - beta2);
            let root = f64::sqrt(filled2);
            let (rate, epsilon) = (self.learning_rate * root / filled1, EPSILON * root);
            let (pairs, moments) =
                (weights.iter_mut().zip(gradient), means.iter_mut().zip(&mut squares));
            vectorized(
                #[inline(always)]
                move || {
                    for ((weight, slope), (mean, square)) in pairs.zip(moments) {
                        *mean = beta1 * *mean + (1.0 - beta1) * slope;
                        *square = beta2 * *square + (1.0 - beta2) * slope * slope;
                        *weight -= rate * *mean / (f64::sqrt(*square) + epsilon);
                    }
                },
            );
        })
    }
}
