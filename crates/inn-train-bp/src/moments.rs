//! The step of Adam (Kingma and Ba, 2015, algorithm 1).

use inn_model::Rule;

use crate::Error;
use crate::algebra::vectorized;

/// Keeps the step finite where the gradient has always been zero.
const EPSILON: f64 = 1e-8;

/// The moving means of each weight's gradient and of its square.
pub(crate) struct Moments {
    means: Vec<f64>,
    squares: Vec<f64>,
    betas: [f64; 2],
    /// 1 − βᵗ: both means start at zero, and are too small by this factor.
    filled: [f64; 2],
}

impl Moments {
    pub(crate) fn new(weights: usize, momentum: f64, square_momentum: f64) -> Result<Self, Error> {
        Rule::Fraction.check("momentum", momentum)?;
        Rule::Fraction.check("square_momentum", square_momentum)?;
        let (means, squares) = (vec![0.0; weights], vec![0.0; weights]);
        Ok(Self { means, squares, betas: [momentum, square_momentum], filled: [0.0; 2] })
    }

    pub(crate) fn step(&mut self, weights: &mut [f64], gradient: &[f64], learning_rate: f64) {
        for (filled, beta) in self.filled.iter_mut().zip(self.betas) {
            *filled = beta * *filled + (1.0 - beta);
        }
        let ([beta1, beta2], root) = (self.betas, self.filled[1].sqrt());
        let (rate, epsilon) = (learning_rate * root / self.filled[0], EPSILON * root);
        let pairs = weights.iter_mut().zip(gradient);
        let moments = self.means.iter_mut().zip(&mut self.squares);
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
    }
}
