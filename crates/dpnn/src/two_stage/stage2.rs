//! The choice of stage 2.

use std::fmt;
use std::str::FromStr;

use inn_model::{Dataset, Network, Scaler, Tolerance};
use inn_train_global::{Bisection, Exact, Extension, Trained};
use serde::{Deserialize, Serialize};

use super::TwoStageError;

/// The work that the search over sign cases may take, in samples × weights² for each case. It
/// allows the solver's full 243 cases for 20 units on 1,000 samples.
const CASE_BUDGET: usize = 120_000_000;
/// Enough for all cases of the paper's three units, on any number of samples.
const LEAST_CASES: usize = 27;

/// How the last layer's weights become intervals. It prints and parses as `bp`, `bisection`,
/// `extension`, `exact` or `minimax`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stage2 {
    /// They stay real: backpropagation alone, called `bp`.
    None,
    /// The paper's Algorithm 1: see [`Bisection`].
    Bisection,
    /// The paper's Algorithm 2: see [`Extension`].
    #[default]
    Extension,
    /// The optimum of the paper's loss (3.6): see [`Exact`]. It starts from the extension's
    /// weights, so it is never worse than those, even where it proves no optimum.
    Exact,
    /// Every training target included, with the least largest deviation: see [`Exact::minimax`].
    Minimax,
}

impl Stage2 {
    /// All five.
    pub const ALL: [Self; 5] =
        [Self::None, Self::Bisection, Self::Extension, Self::Exact, Self::Minimax];

    /// The name that it prints and parses as.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "bp",
            Self::Bisection => "bisection",
            Self::Extension => "extension",
            Self::Exact => "exact",
            Self::Minimax => "minimax",
        }
    }

    pub(super) fn train(
        self,
        extension: Extension,
        network: &Network,
        data: &Dataset,
    ) -> Result<Option<Trained>, TwoStageError> {
        let tolerance = extension.tolerance;
        let weights = network.last_layer().inputs() + 1;
        let cases = (CASE_BUDGET / data.len() / weights / weights)
            .clamp(LEAST_CASES, Exact::default().cases);
        Ok(Some(match self {
            Self::None => return Ok(None),
            Self::Bisection => bisection(tolerance, data)?.train(network, data)?,
            Self::Extension => extension.train(network, data)?,
            Self::Exact => {
                let extended = extension.train(network, data)?.network;
                Exact { cases, ..Exact::inclusion(tolerance) }.train(&extended, data)?
            }
            Self::Minimax => Exact { cases, ..Exact::minimax() }.train(network, data)?,
        }))
    }
}

/// The default bisection, with its widths in units of half the targets' range.
fn bisection(tolerance: Tolerance, data: &Dataset) -> Result<Bisection, TwoStageError> {
    let scales = Scaler::fit(data.targets())?;
    let size = scales.columns().iter().map(|scale| scale.radius()).fold(0.0, f64::max);
    let default = Bisection::default();
    Ok(Bisection {
        tolerance,
        radius: size * default.radius,
        min_width: size * default.min_width,
        ..default
    })
}

impl fmt::Display for Stage2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Stage2 {
    type Err = TwoStageError;

    fn from_str(name: &str) -> Result<Self, TwoStageError> {
        let found =
            Self::ALL.into_iter().find(|stage| stage.name().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| TwoStageError::UnknownMethod(name.to_owned()))
    }
}
