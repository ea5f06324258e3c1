//! The words that all trainers share.

use std::fmt;
use std::ops::ControlFlow;

/// How a training run went.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Report {
    /// Why it ended.
    pub stop: StopReason,
    /// The epochs, passes or rounds that it completed.
    pub epochs: usize,
    /// The loss of the network that it returned.
    pub loss: f64,
    /// The loss before training, and then after each epoch.
    pub history: Vec<f64>,
}

/// Why a training run ended. Whatever the reason, the best network seen comes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum StopReason {
    /// The loss reached the goal.
    Goal,
    /// The budget of epochs was spent.
    Epochs,
    /// The gradient fell below its limit.
    Gradient,
    /// The damping passed its limit without finding a step that lowers the loss.
    Damping,
    /// The loss on the validation data stopped falling.
    Validation,
    /// The method has no move left that lowers the loss.
    Converged,
    /// The callback asked to stop.
    Cancelled,
}

impl fmt::Display for StopReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Goal => "goal reached",
            Self::Epochs => "epoch limit reached",
            Self::Gradient => "gradient vanished",
            Self::Damping => "damping limit reached",
            Self::Validation => "validation loss stopped falling",
            Self::Converged => "converged",
            Self::Cancelled => "cancelled",
        })
    }
}

/// What a trainer's callback is told after each epoch.
///
/// A callback is an `FnMut(Progress) -> ControlFlow<()>`, and cancels the run by returning `Break`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Progress {
    /// The epochs completed so far.
    pub epoch: usize,
    /// The training loss now.
    pub loss: f64,
}

/// For those who write a trainer: the losses so far, and the caller's callback.
pub struct Log<'a> {
    history: Vec<f64>,
    callback: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    cancelled: bool,
}

impl<'a> Log<'a> {
    /// Starts from the `loss` before training.
    pub fn new(loss: f64, callback: &'a mut dyn FnMut(Progress) -> ControlFlow<()>) -> Self {
        Self { history: vec![loss], callback, cancelled: false }
    }

    /// Ends an epoch, and lets the callback cancel the run.
    pub fn record(&mut self, loss: f64) {
        self.history.push(loss);
        let progress = Progress { epoch: self.epochs(), loss };
        self.cancelled |= (self.callback)(progress).is_break();
    }

    /// [`record`](Self::record), as a callback for another trainer.
    pub fn watch(&mut self, loss: f64) -> ControlFlow<()> {
        self.record(loss);
        if self.cancelled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// The epochs recorded.
    pub fn epochs(&self) -> usize {
        self.history.len() - 1
    }

    /// Whether the callback has asked to stop.
    pub fn cancelled(&self) -> bool {
        self.cancelled
    }

    /// The report of a run that ended for `stop`, unless it was cancelled, with this last `loss`.
    pub fn finish(mut self, stop: StopReason, loss: f64) -> Report {
        let epochs = self.epochs();
        self.history[epochs] = loss;
        let stop = if self.cancelled { StopReason::Cancelled } else { stop };
        Report { stop, epochs, loss, history: self.history }
    }
}

impl fmt::Debug for Log<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Log").field("history", &self.history).finish_non_exhaustive()
    }
}
