//! The crate's error.

use inn_model::{Activation, SettingError};

/// Why interval weights cannot be trained.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is out of its range.
    #[error(transparent)]
    Setting(#[from] SettingError),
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
