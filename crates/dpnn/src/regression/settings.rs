//! What can be chosen about a regression.

use std::fmt;
use std::str::FromStr;

use inn_model::{Activation, Rule, SettingError};
use inn_train_bp::Trainer;

use super::error::RegressionError;

/// The settings of a regression. The defaults need no tuning.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Regression {
    /// The units in each hidden layer; no layers give a linear model. Default: `None`, which picks
    /// the networks and their inputs on held-out rows.
    pub hidden: Option<Vec<usize>>,
    /// The hidden units' activation. Default: tanh.
    pub activation: Activation,
    /// Default: Levenberg-Marquardt. Unless it is given a weight decay, it estimates one from the
    /// data. The other trainers stop on a part of their rows that they keep aside.
    pub trainer: Trainer,
    /// What the enclosure holds. Default: 90% of new rows.
    pub enclose: Enclose,
    /// How interval inputs enter the network. Default: as centres and radii.
    pub input_form: InputForm,
    /// Decides the held-out rows and the first weights. Default: 0.
    pub seed: u64,
    /// No prediction of any target goes below this. Default: none.
    pub floor: Option<f64>,
    /// No prediction of any target goes above this. Default: none.
    pub cap: Option<f64>,
}

impl Regression {
    /// The most input variables.
    pub const MAX_INPUTS: usize = 1000;
    /// The most target variables.
    pub const MAX_TARGETS: usize = 50;
    /// The most hidden units, in all layers together.
    pub const MAX_UNITS: usize = 1024;

    /// Checks the settings, as [`fit`](Self::fit) does first.
    ///
    /// # Errors
    /// If the level is not between 0 and 1, the floor is above the cap, a hidden layer is empty,
    /// or there are more than
    /// [`MAX_UNITS`](Self::MAX_UNITS).
    pub fn validate(&self) -> Result<(), RegressionError> {
        let mut total = 0;
        for &units in self.hidden.iter().flatten() {
            RegressionError::check_count("units in a hidden layer", Self::MAX_UNITS, units)?;
            total += units;
        }
        RegressionError::check_count("hidden units", Self::MAX_UNITS, total.max(1))?;
        self.limits()?;
        self.enclose.checked().map(drop)
    }

    /// The floor and the cap; where there is none, the last finite number.
    pub(crate) fn limits(&self) -> Result<[f64; 2], SettingError> {
        let [floor, cap] = [self.floor.unwrap_or(f64::MIN), self.cap.unwrap_or(f64::MAX)];
        Rule::Finite.check("floor", floor)?;
        SettingError::unless(
            cap.is_finite() && cap >= floor,
            "cap",
            "finite and not below the floor",
            cap,
        )?;
        Ok([floor, cap])
    }
}

/// What a regression's enclosure holds. It parses from `none`, `all` or a level.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Enclose {
    /// Nothing more than the expected range.
    None,
    /// Every row that it was fitted on, guaranteed. The largest gap between a row and its enclosure
    /// is made least, by the exact solver. It promises nothing for new rows.
    All,
    /// This share of new rows, for each target, as measured on held-out rows.
    Level(f64),
}

impl Enclose {
    pub(crate) fn checked(self) -> Result<Self, RegressionError> {
        match self {
            Self::Level(level) if !(level > 0.0 && level < 1.0) => {
                Err(RegressionError::Level(level))
            }
            _ => Ok(self),
        }
    }
}

impl Default for Enclose {
    fn default() -> Self {
        Self::Level(0.9)
    }
}

impl FromStr for Enclose {
    type Err = RegressionError;

    fn from_str(text: &str) -> Result<Self, RegressionError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "none" => Ok(Self::None),
            "all" => Ok(Self::All),
            level => {
                let level = level.parse().map_err(|_| RegressionError::Enclose(text.to_owned()))?;
                Self::Level(level).checked()
            }
        }
    }
}

impl fmt::Display for Enclose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.pad("none"),
            Self::All => f.pad("all"),
            Self::Level(level) => level.fmt(f),
        }
    }
}

/// How interval inputs enter the network.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum InputForm {
    /// As two numbers each, with two outputs for each interval target. Any width can follow from
    /// any input.
    #[default]
    CentreAndRadius,
    /// As intervals, with one output for each target: the interval network of Polozova and Saraev.
    /// Wider inputs then always give a wider range, and point inputs give a point.
    Interval,
}
