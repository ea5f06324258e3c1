//! The words that all trainers share.

use std::fmt;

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
pub struct Progress {
    /// The epochs completed so far.
    pub epoch: usize,
    /// The training loss now.
    pub loss: f64,
}
