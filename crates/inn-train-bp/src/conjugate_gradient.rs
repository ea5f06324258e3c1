//! Conjugate gradient with the update of Fletcher and Reeves.

use std::ops::ControlFlow;

use inn_model::{Rule, StopReason};

use crate::algebra::{add_scaled, dot};
use crate::epochs::Task;
use crate::objective::{Objective, Point};
use crate::{Error, Stopping, Trained};

/// The most evaluations in one line search. Each failure at least halves the step.
const MAX_TRIALS: usize = 40;
/// A line search ends when its parabola would change the step by less than this share.
const STEP_TOLERANCE: f64 = 0.05;
/// The most by which one trial may shorten or lengthen the step.
const MAX_STRETCH: f64 = 10.0;

/// Fletcher-Reeves conjugate gradient: full-batch, with memory linear in the weights.
///
/// An epoch searches along `d ← −g + (|g|² / |previous g|²)·d` for the least loss, by fitting
/// parabolas. It starts again from steepest descent after as many epochs as there are weights, and
/// whenever `d` does not lead down. See [`Train`](crate::Train) for the methods.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ConjugateGradient {
    /// The limit on epochs, the goal and the validation rule. As an epoch achieves little, the
    /// default allows 20 validation failures.
    pub stopping: Stopping,
    /// Adds this multiple of the sum of squared weights and biases to the loss. Default: 0.
    pub weight_decay: f64,
    /// Stop when the gradient is shorter than this. Default: 1e-7.
    pub min_gradient: f64,
}

impl Default for ConjugateGradient {
    fn default() -> Self {
        let stopping = Stopping { validation_failures: 20, ..Stopping::default() };
        Self { stopping, weight_decay: 0.0, min_gradient: 1e-7 }
    }
}

impl ConjugateGradient {
    pub(crate) fn run(self, task: Task<'_>) -> Result<Trained, Error> {
        Rule::NotNegative.check("min_gradient", self.min_gradient)?;
        let objective = Objective::new(task.weights()?, task.data, self.weight_decay);
        let zeros = vec![0.0; objective.weights().values().len()];
        let mut state = State {
            min_gradient: self.min_gradient,
            gradient: zeros.clone(),
            direction: zeros,
            squared_norm: 0.0,
            until_restart: 0,
            distance: 0.1,
        };
        task.run(self.stopping, objective, |objective, point| state.epoch(objective, point))
    }
}

struct State {
    min_gradient: f64,
    gradient: Vec<f64>,
    direction: Vec<f64>,
    /// Of the previous gradient.
    squared_norm: f64,
    until_restart: usize,
    /// How far the previous epoch moved the weights: the first guess for the next.
    distance: f64,
}

impl State {
    fn epoch(
        &mut self,
        objective: &mut Objective<'_>,
        point: &mut Point,
    ) -> ControlFlow<StopReason> {
        objective.gradient(&point.weights, &mut self.gradient);
        let squared_norm = dot(&self.gradient, &self.gradient);
        if squared_norm.sqrt() < self.min_gradient {
            return ControlFlow::Break(StopReason::Gradient);
        }
        let beta = squared_norm / std::mem::replace(&mut self.squared_norm, squared_norm);
        if self.until_restart > 0 && self.descend(beta, objective, point) {
            self.until_restart -= 1;
            return ControlFlow::Continue(());
        }
        self.until_restart = self.gradient.len() - 1;
        self.direction.fill(0.0);
        if self.descend(0.0, objective, point) {
            return ControlFlow::Continue(());
        }
        ControlFlow::Break(StopReason::Converged)
    }

    /// Turns the direction and moves `point` to about the least cost along it, if that is lower.
    fn descend(&mut self, beta: f64, objective: &mut Objective<'_>, point: &mut Point) -> bool {
        for (direction, slope) in self.direction.iter_mut().zip(&self.gradient) {
            *direction = beta * *direction - slope;
        }
        let slope = dot(&self.direction, &self.gradient);
        if !(slope < 0.0 && slope.is_finite()) {
            return false;
        }
        let length = dot(&self.direction, &self.direction).sqrt();
        let (start, mut trial) = (point.clone(), point.clone());
        let mut step = self.distance / length;
        for _ in 0..MAX_TRIALS {
            trial.weights.copy_from_slice(&start.weights);
            add_scaled(&mut trial.weights, step, &self.direction);
            objective.evaluate(&mut trial);
            let stretch = parabola_minimum(-slope * step, trial.cost - start.cost);
            if trial.cost < point.cost {
                std::mem::swap(point, &mut trial);
                self.distance = step * length;
                if (stretch - 1.0).abs() < STEP_TOLERANCE {
                    break;
                }
            } else if point.cost < start.cost {
                break;
            }
            step *= stretch;
        }
        point.cost < start.cost
    }
}

/// Where the parabola is least, as a multiple of a step whose slope promised the cost to `fall` and
/// which brought the `change`.
fn parabola_minimum(fall: f64, change: f64) -> f64 {
    let curvature = change + fall;
    if curvature <= 0.0 {
        MAX_STRETCH
    } else if curvature.is_finite() {
        (0.5 * fall / curvature).clamp(1.0 / MAX_STRETCH, MAX_STRETCH)
    } else {
        1.0 / MAX_STRETCH
    }
}
