//! Dense networks as safetensors files, laid out as PyTorch saves a stack of `Linear` layers.

mod error;
mod layout;
mod read;
mod write;

pub use error::SafetensorsError;
pub use layout::Layout;
