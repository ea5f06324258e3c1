//! The crate's errors.

use inn_model::SettingError;

/// Why a training could not start or finish.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is out of its range.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// The data does not have the network's number of inputs or outputs.
    #[error("the network has {network} {what}, but the data has {data}")]
    Shape {
        /// `"inputs"` or `"outputs"`.
        what: &'static str,
        /// How many the network has.
        network: usize,
        /// How many the data has.
        data: usize,
    },
    /// A layer has interval weights, which have no gradient here.
    #[error("layer {layer} has interval weights; train those with inn-train-global")]
    IntervalWeights {
        /// The layer, counted from 1.
        layer: usize,
    },
    /// A trainer for point data was given intervals.
    #[error("this trainer takes point data; give each interval as its centre and its radius")]
    IntervalData,
    /// Levenberg-Marquardt's matrix would be too large.
    #[error(
        "{weights} weights on {errors} errors are too many for Levenberg-Marquardt, whose matrix \
         may hold {limit} numbers; use Adam or fewer hidden units"
    )]
    TooLarge {
        /// The network's weights, biases included.
        weights: usize,
        /// Samples times outputs, doubled for interval inputs.
        errors: usize,
        /// The most numbers that the matrix may hold.
        limit: usize,
    },
    /// The loss of the starting network is not finite.
    #[error("the loss overflows before training starts; scale the data")]
    Overflow,
    /// The steps were so long that the loss left the finite numbers.
    #[error("the loss overflowed in epoch {epoch}; lower the learning rate or scale the data")]
    Diverged {
        /// The epoch, counted from 1.
        epoch: usize,
    },
    /// No trainer has this name.
    #[error(transparent)]
    UnknownTrainer(#[from] ParseTrainerError),
    /// A network could not be built.
    #[error(transparent)]
    Model(#[from] inn_model::Error),
}

impl Error {
    pub(crate) fn check_shape(what: &'static str, network: usize, data: usize) -> Result<(), Self> {
        if network == data { Ok(()) } else { Err(Self::Shape { what, network, data }) }
    }

    pub(crate) fn check_points(data: &inn_model::Dataset) -> Result<(), Self> {
        if data.inputs().is_point() && data.targets().is_point() {
            Ok(())
        } else {
            Err(Self::IntervalData)
        }
    }
}

/// No trainer has this name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "no trainer is called {name:?}; choose levenberg-marquardt, conjugate-gradient, adam or \
     backpropagation"
)]
pub struct ParseTrainerError {
    /// The name given.
    pub name: String,
}
