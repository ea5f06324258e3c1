//! The crate's error.

use inn_model::Activation;

/// Why interval weights cannot be trained.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting breaks its rule.
    #[error("{name} must be {rule}, but is {value}")]
    Setting {
        /// The field's name.
        name: &'static str,
        /// What it must be.
        rule: &'static str,
        /// What it is.
        value: f64,
    },
    /// The last layer is not linear, so widening it need not reach the targets.
    #[error("the last layer must be linear, but its activation is {0}")]
    NonlinearOutput(Activation),
    /// The data set has another number of targets than the network has outputs.
    #[error("the network has {outputs} outputs, but the data has {targets}")]
    TargetCount {
        /// The network's outputs.
        outputs: usize,
        /// The data set's target columns.
        targets: usize,
    },
    /// The network's values on this data set exceed the range of `f64`.
    #[error("the network's values overflow on this data set; scale the data to about [-1, 1]")]
    Overflow,
    /// Widening did not bring every target inside the network's output.
    #[error("no weights were found that include every target; scale the data to about [-1, 1]")]
    NotIncluded,
    /// The network and the data set do not fit each other.
    #[error(transparent)]
    Model(#[from] inn_model::Error),
}

impl Error {
    /// Checks that a setting is finite and above 0.
    pub(crate) fn positive(name: &'static str, value: f64) -> Result<(), Self> {
        Self::setting(value > 0.0, name, "finite and above 0", value)
    }

    /// Checks that a setting is finite and keeps its rule.
    pub(crate) fn setting(
        kept: bool,
        name: &'static str,
        rule: &'static str,
        value: f64,
    ) -> Result<(), Self> {
        if kept && value.is_finite() { Ok(()) } else { Err(Self::Setting { name, rule, value }) }
    }
}
