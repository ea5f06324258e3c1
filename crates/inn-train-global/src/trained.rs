//! What a run returns, and the record that it keeps on the way.

use std::fmt;
use std::ops::ControlFlow;

use inn_model::{Network, Progress, Report, StopReason};

/// A network with trained interval weights.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trained {
    /// The best network found.
    pub network: Network,
    /// Why the run ended, and its losses. The last one is measured by [`Network::predict`].
    pub report: Report,
    /// Whether better weights can exist.
    pub optimality: Optimality,
}

/// What is known about the quality of trained weights, from most to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Optimality {
    /// Every sign case was covered, and a dual bound shows that no weights within
    /// [`Exact::limit`](crate::Exact::limit) are better by more than 10⁻⁶ of the loss or of half the
    /// targets' range, whichever is larger. That bound is computed in ordinary floating point.
    Proved,
    /// The best weights that the search met. Better ones may exist.
    Unproved,
    /// The solver failed. These are the starting weights, with the bias widened until
    /// [`Network::predict`] includes every target.
    Fallback,
}

impl fmt::Display for Optimality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Proved => "optimum proved",
            Self::Unproved => "optimum not proved",
            Self::Fallback => "the solver failed, so only the bias was widened",
        })
    }
}

/// The losses so far, and the caller's callback.
pub(crate) struct Log<'a> {
    history: Vec<f64>,
    callback: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    cancelled: bool,
}

impl<'a> Log<'a> {
    pub(crate) fn new(loss: f64, callback: &'a mut dyn FnMut(Progress) -> ControlFlow<()>) -> Self {
        Self { history: vec![loss], callback, cancelled: false }
    }

    /// Ends an epoch, and lets the callback cancel the run.
    pub(crate) fn record(&mut self, loss: f64) {
        self.history.push(loss);
        let progress = Progress { epoch: self.epochs(), loss };
        self.cancelled |= (self.callback)(progress).is_break();
    }

    pub(crate) fn epochs(&self) -> usize {
        self.history.len() - 1
    }

    pub(crate) fn cancelled(&self) -> bool {
        self.cancelled
    }

    /// The report of a run that ended for `stop`, unless it was cancelled.
    pub(crate) fn finish(mut self, stop: StopReason, loss: f64) -> Report {
        let epochs = self.epochs();
        self.history[epochs] = loss;
        let stop = if self.cancelled { StopReason::Cancelled } else { stop };
        Report { stop, epochs, loss, history: self.history }
    }
}
