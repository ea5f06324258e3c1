//! The three convex objectives.

use inn_model::{Rule, Tolerance};

use crate::Error;
use crate::cost::Cost;
use crate::last_layer::{Output, extremes};

/// What [`Exact`](crate::Exact) minimises. An output [L, U] and its target [l, u] have two
/// *deviations*, l − L and U − u, which are positive where the target is inside.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Objective {
    /// The inclusion loss (3.6). It lets some targets stick out a little.
    Inclusion(Tolerance),
    /// The largest deviation, among weights that include **every** target.
    Minimax,
    /// The sum of τ·d over deviations d ≥ 0 and of (1 − τ)·|d| over the others, with
    /// τ = (1 − `level`)/2. About τ of the training targets then stick out on each side, so a few
    /// outliers do not set the width. The rate on new data is not calibrated.
    Quantile {
        /// The share of targets to include, above 0 and below 1.
        level: f64,
    },
}

impl Objective {
    pub(super) fn check(self) -> Result<(), Error> {
        let Self::Quantile { level } = self else { return Ok(()) };
        Ok(Rule::Level.check("level", level)?)
    }

    /// The cost of a deviation over the output's scale, if the objective is a sum of such costs.
    pub(super) fn cost(self, output: &Output) -> Option<Cost> {
        match self {
            Self::Inclusion(tolerance) => Some(Cost::inclusion(tolerance.get() / output.scale)),
            Self::Quantile { level } => Some(Cost::quantile(level)),
            Self::Minimax => None,
        }
    }

    /// An output's loss over its scale. For minimax, that is once the bias includes every target.
    pub(super) fn value(self, output: &Output, deviations: &[f64]) -> f64 {
        if let Some(cost) = self.cost(output) {
            return output.total(cost, deviations);
        }
        let sides = deviations.chunks(output.samples()).map(extremes);
        sides.map(|[least, most]| most - least.min(0.0)).fold(0.0, f64::max) / output.scale
    }

    /// The network's loss, from those of its outputs.
    pub(super) fn total(self, losses: impl Iterator<Item = f64>) -> f64 {
        if self == Self::Minimax { losses.fold(0.0, f64::max) } else { losses.sum() }
    }
}
