//! The loop that every trainer runs in: the stop rules, the callback and the report.

use std::ops::ControlFlow;

use inn_model::{Dataset, Network, Progress, Report, Rule, StopReason};

use crate::Error;
use crate::objective::{Objective, Point};
use crate::pass::Weights;

/// When a training ends. The defaults are MATLAB's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stopping {
    /// The most epochs to run. Default: 1,000.
    pub epochs: usize,
    /// Stop once the loss (2.1) is this low. The loss is a sum: for a goal in mean squared error,
    /// multiply by the number of samples and of outputs. Default: 0.
    pub goal: f64,
    /// With validation data, stop after this many epochs in a row that set no new low in its
    /// loss. Default: 6.
    pub validation_failures: usize,
}

impl Stopping {
    /// The default rules with another limit on the epochs.
    pub const fn after(epochs: usize) -> Self {
        Self { epochs, goal: 0.0, validation_failures: 6 }
    }

    fn check(&self) -> Result<(), Error> {
        Rule::NotNegative.check("goal", self.goal)?;
        Ok(Rule::Positive.check("validation_failures", self.validation_failures as f64)?)
    }
}

impl Default for Stopping {
    fn default() -> Self {
        Self::after(1000)
    }
}

/// The outcome of a training.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Trained {
    /// The best network seen: by the validation loss if there is validation data, otherwise by the
    /// training loss plus the weight decay's penalty.
    pub network: Network,
    /// How the training went. Its losses are (2.1) on the training data, without the penalty:
    /// `loss` is that of `network`, and `history` starts with the one before the first epoch.
    pub report: Report,
    /// The loss (2.1) of `network` on the validation data, if there was any.
    pub validation_loss: Option<f64>,
}

/// What the caller of a trainer supplies, settings aside.
pub(crate) struct Task<'a> {
    pub(crate) network: &'a Network,
    pub(crate) data: &'a Dataset,
    pub(crate) validation: Option<&'a Dataset>,
    pub(crate) callback: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
}

impl<'a> Task<'a> {
    /// The starting weights, checked against the training data.
    pub(crate) fn weights(&self) -> Result<Weights, Error> {
        Weights::new(self.network, self.data)
    }

    /// Calls `epoch` until a rule ends the training. It either moves the point and evaluates it,
    /// or leaves it alone and says why it cannot go on.
    pub(crate) fn run(
        self,
        stopping: Stopping,
        mut objective: Objective<'a>,
        mut epoch: impl FnMut(&mut Objective<'a>, &mut Point) -> ControlFlow<StopReason>,
    ) -> Result<Trained, Error> {
        stopping.check()?;
        Rule::NotNegative.check("weight_decay", objective.decay())?;
        let mut point = Point { weights: self.network.parameters(), loss: 0.0, cost: 0.0 };
        objective.evaluate(&mut point);
        let mut best = Best::new(&point, self.network, self.validation)?;
        let mut history = vec![point.loss];
        let stop = loop {
            if point.loss <= stopping.goal {
                break StopReason::Goal;
            } else if best.validation.is_some() && best.age >= stopping.validation_failures {
                break StopReason::Validation;
            } else if history.len() > stopping.epochs {
                break StopReason::Epochs;
            } else if let ControlFlow::Break(reason) = epoch(&mut objective, &mut point) {
                break reason;
            }
            let progress = Progress { epoch: history.len(), loss: point.loss };
            if !point.cost.is_finite() {
                return Err(Error::Diverged { epoch: progress.epoch });
            }
            history.push(point.loss);
            best.consider(&point);
            if (self.callback)(progress).is_break() {
                break StopReason::Cancelled;
            }
        };
        Ok(Trained {
            network: self.network.with_parameters(&best.weights)?,
            report: Report { stop, epochs: history.len() - 1, loss: best.loss, history },
            validation_loss: best.validation.map(|_| best.score),
        })
    }
}

/// The best weights so far.
struct Best<'a> {
    validation: Option<Objective<'a>>,
    weights: Vec<f64>,
    loss: f64,
    /// The validation loss if there is one, or else the cost.
    score: f64,
    /// Epochs since the score last fell.
    age: usize,
}

impl<'a> Best<'a> {
    fn new(
        start: &Point,
        network: &Network,
        validation: Option<&'a Dataset>,
    ) -> Result<Self, Error> {
        let validation = match validation {
            Some(data) => Some(Objective::new(Weights::new(network, data)?, data, 0.0)),
            None => None,
        };
        let mut best =
            Self { validation, weights: Vec::new(), loss: 0.0, score: f64::INFINITY, age: 0 };
        best.consider(start);
        if start.cost.is_finite() && best.score.is_finite() {
            Ok(best)
        } else {
            Err(Error::Overflow)
        }
    }

    fn consider(&mut self, point: &Point) {
        let score =
            self.validation.as_mut().map_or(point.cost, |held_out| held_out.loss(&point.weights));
        self.age += 1;
        if score < self.score {
            self.weights.clone_from(&point.weights);
            (self.loss, self.score, self.age) = (point.loss, score, 0);
        }
    }
}
