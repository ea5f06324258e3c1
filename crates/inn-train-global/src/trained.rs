//! What a run returns.

use std::fmt;

use inn_model::{Network, Report};

/// A network with trained interval weights.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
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
