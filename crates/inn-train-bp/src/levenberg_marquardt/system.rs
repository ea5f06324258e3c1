//! The linear system behind a step.
//!
//! With weight decay λ and damping μ, the step d minimises `|e + Jd|² + λ|w + d|² + μ|d|²`.
//! Writing ν = λ + μ and c = (λ/ν)·w, it can be had from either of two systems:
//!
//! ```text
//! by weights:  d = −(JᵀJ + νI)⁻¹ (Jᵀe + λw)
//! by errors:   d = −c − Jᵀ (JJᵀ + νI)⁻¹ (e − Jc)
//! ```

use inn_model::Dataset;

use super::gram::Gram;
use crate::Error;
use crate::algebra::{Cholesky, Columns, Entries, add_product, add_scaled, dot, vectorized};
use crate::derivatives::Linearization;
use crate::objective::Objective;
use crate::pass::Weights;

/// The most numbers in JᵀJ, or in J where that is smaller: 256 MiB.
const MAX_ENTRIES: usize = 1 << 25;
/// The most numbers in the threads' sums of JᵀJ together, unless one alone has more.
const MAX_SUM_ENTRIES: usize = 1 << 24;

/// The smaller of the two systems, at one point.
pub(super) struct System {
    form: Form,
    decay: f64,
    /// The lower triangle of JᵀJ or JJᵀ.
    matrix: Columns,
    cholesky: Cholesky,
    gradient: Vec<f64>,
    solution: Vec<f64>,
}

enum Form {
    ByWeights(Gram),
    ByErrors(Linearization),
}

impl System {
    /// The system, and an objective cut into the blocks that it needs.
    pub(super) fn new(
        weights: Weights,
        data: &Dataset,
        decay: f64,
    ) -> Result<(Objective<'_>, Self), Error> {
        let count = weights.values().len();
        let errors = weights.errors(data);
        let size = count.min(errors);
        if size.saturating_mul(count) > MAX_ENTRIES {
            return Err(Error::TooLarge { weights: count, errors, limit: MAX_ENTRIES });
        }
        let (form, objective) = if errors < count {
            let form = Form::ByErrors(Linearization::new(errors, count));
            (form, Objective::whole(weights, data, decay))
        } else {
            let objective =
                Objective::in_parts(weights, data, decay, MAX_SUM_ENTRIES / (size * size));
            (Form::ByWeights(Gram::new(&objective)), objective)
        };
        let (matrix, cholesky) = (Columns::zeros(size, size), Cholesky::new(size));
        let (gradient, solution) = (vec![0.0; count], vec![0.0; size]);
        Ok((objective, Self { form, decay, matrix, cholesky, gradient, solution }))
    }

    /// Sets the system up at `weights`, and returns the gradient of the cost there.
    pub(super) fn linearize(&mut self, objective: &mut Objective<'_>, weights: &[f64]) -> &[f64] {
        match &mut self.form {
            Form::ByWeights(gram) => {
                gram.sum(objective, weights, &mut self.gradient, &mut self.matrix)
            }
            Form::ByErrors(linearization) => {
                linearization.update(objective, weights, &mut self.gradient);
                let size = self.solution.len();
                let jacobian = linearization.jacobian.view(size);
                self.matrix.all_mut().fill(0.0);
                add_product(
                    self.matrix.view_mut(size),
                    Entries::Lower,
                    jacobian,
                    jacobian.transpose(),
                );
            }
        }
        &self.gradient
    }

    /// tr M(M + λI)⁻¹ for the matrix M, which both forms agree on. None if λ is lost in rounding.
    pub(super) fn determined_weights(&mut self) -> Option<f64> {
        let trace = self.cholesky.inverse_trace(&self.matrix, self.decay)?;
        Some(self.solution.len() as f64 - self.decay * trace)
    }

    /// Writes the weights one step on. Returns false if the damping is too small to give a step.
    pub(super) fn step(&mut self, weights: &[f64], damping: f64, next: &mut [f64]) -> bool {
        let shift = self.decay + damping;
        let shrink = self.decay / shift;
        match &self.form {
            Form::ByWeights(_) => self.solution.copy_from_slice(&self.gradient),
            Form::ByErrors(Linearization { jacobian, errors }) => {
                self.solution.copy_from_slice(errors);
                if shrink > 0.0 {
                    for (index, weight) in weights.iter().enumerate() {
                        add_scaled(&mut self.solution, -shrink * weight, jacobian.column(index));
                    }
                }
            }
        }
        if !self.cholesky.solve(&self.matrix, shift, &mut self.solution) {
            return false;
        }
        next.copy_from_slice(weights);
        match &self.form {
            // The gradient is twice the right-hand side.
            Form::ByWeights(_) => add_scaled(next, -0.5, &self.solution),
            Form::ByErrors(Linearization { jacobian, errors }) => vectorized(
                #[inline(always)]
                || {
                    for (index, next) in next.iter_mut().enumerate() {
                        let column = &jacobian.column(index)[..errors.len()];
                        *next -= shrink * *next + dot(column, &self.solution);
                    }
                },
            ),
        }
        next.iter().all(|weight| weight.is_finite())
    }
}
