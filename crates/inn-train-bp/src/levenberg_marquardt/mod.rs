//! Levenberg-Marquardt, as in Tawfiq and Jabber and in MATLAB's `trainlm`.

mod evidence;
mod gram;
mod pairs;
mod system;

use std::ops::ControlFlow;

use inn_model::{Rule, StopReason};

use crate::algebra::dot;
use crate::epochs::Task;
use crate::objective::{Objective, Point};
use crate::{Error, Stopping, Trained};
use system::System;

pub use evidence::revise_decay;

/// The factor by which the damping falls after a success and rises after a failure.
const DAMPING_FACTOR: f64 = 10.0;
/// The damping never reaches zero, from where it could not rise again.
const MIN_DAMPING: f64 = 1e-20;

/// Levenberg-Marquardt: the fastest method up to a few thousand weights.
///
/// An epoch takes the step `w ← w − (JᵀJ + μI)⁻¹Jᵀe`, where `e` are the errors and `J` their
/// Jacobian. If the loss falls, the damping μ is divided by 10. If not, μ is multiplied by 10 and
/// the step is tried again. JᵀJ is summed in blocks, so memory does not grow with the samples; with
/// fewer errors than weights the smaller JJᵀ gives the same step. The matrix may hold 2²⁵ numbers,
/// which allows 5,792 weights on any amount of data.
///
/// The defaults are MATLAB's. See [`Train`](crate::Train) for the methods.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LevenbergMarquardt {
    /// The limit on epochs, the goal and the validation rule.
    pub stopping: Stopping,
    /// Adds this multiple of the sum of squared weights and biases to the loss. Default: 0.
    pub weight_decay: f64,
    /// Stop when the gradient is shorter than this. Default: 1e-7.
    pub min_gradient: f64,
    /// The first μ. Default: 0.001.
    pub damping: f64,
    /// Stop when no μ up to this one lowers the loss. Default: 1e10.
    pub max_damping: f64,
}

impl Default for LevenbergMarquardt {
    fn default() -> Self {
        Self {
            stopping: Stopping::default(),
            weight_decay: 0.0,
            min_gradient: 1e-7,
            damping: 1e-3,
            max_damping: 1e10,
        }
    }
}

impl LevenbergMarquardt {
    pub(crate) fn run(self, task: Task<'_>) -> Result<Trained, Error> {
        Rule::NotNegative.check("min_gradient", self.min_gradient)?;
        Rule::Positive.check("damping", self.damping)?;
        Rule::Positive.check("max_damping", self.max_damping)?;
        let (objective, system) = System::new(task.weights()?, task.data, self.weight_decay)?;
        let trial = Point { weights: task.network.parameters(), loss: 0.0, cost: 0.0 };
        let mut state = State { settings: self, system, damping: self.damping, trial };
        task.run(self.stopping, objective, |objective, point| state.epoch(objective, point))
    }
}

struct State {
    settings: LevenbergMarquardt,
    system: System,
    damping: f64,
    trial: Point,
}

impl State {
    fn epoch(
        &mut self,
        objective: &mut Objective<'_>,
        point: &mut Point,
    ) -> ControlFlow<StopReason> {
        let gradient = self.system.linearize(objective, &point.weights);
        if dot(gradient, gradient).sqrt() < self.settings.min_gradient {
            return ControlFlow::Break(StopReason::Gradient);
        }
        while self.damping <= self.settings.max_damping {
            if self.system.step(&point.weights, self.damping, &mut self.trial.weights) {
                objective.evaluate(&mut self.trial);
                if self.trial.cost < point.cost {
                    std::mem::swap(point, &mut self.trial);
                    self.damping = (self.damping / DAMPING_FACTOR).max(MIN_DAMPING);
                    return ControlFlow::Continue(());
                }
            }
            self.damping *= DAMPING_FACTOR;
        }
        ControlFlow::Break(StopReason::Damping)
    }
}
