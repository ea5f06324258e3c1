use crate::Error;

/// Why a network could not be read from safetensors, or written to it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SafetensorsError {
    /// The bytes are not a whole safetensors file.
    #[error("not a safetensors file (PyTorch writes one with safetensors.torch.save_file): {0}")]
    Format(#[source] Box<dyn std::error::Error + Send + Sync>),
    /// A tensor is missing, or is not what a dense layer has.
    #[error("tensor {name:?} {fault}")]
    Tensor {
        /// The tensor's name.
        name: String,
        /// What is wrong with it.
        fault: &'static str,
    },
    /// The layers' names do not tell their order.
    #[error(
        "the names {first:?} and {second:?} do not tell which layer comes first: list the layers with `Layout::Named`"
    )]
    Order {
        /// One layer's name.
        first: String,
        /// Another's.
        second: String,
    },
    /// The file does not say which activations the network has.
    #[error(
        "the file does not name an activation for each layer: give them with `Layout::Sequential` or `Layout::Named`"
    )]
    NoActivations,
    /// The file names other activations than the caller did.
    #[error("the file's activations are {stored}, and not {given}")]
    OtherActivations {
        /// Those in the file.
        stored: String,
        /// Those given.
        given: String,
    },
    /// The network has a part that a stack of dense layers has not.
    #[error("a network with {0} cannot be written as dense layers: use serde")]
    NotDense(&'static str),
    /// The tensors do not make a network.
    #[error(transparent)]
    Network(#[from] Error),
}

impl From<::safetensors::SafeTensorError> for SafetensorsError {
    fn from(cause: ::safetensors::SafeTensorError) -> Self {
        Self::Format(Box::new(cause))
    }
}
