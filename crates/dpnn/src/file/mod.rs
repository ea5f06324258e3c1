//! Model files.
//!
//! A file is a magic number of 8 bytes, a format version of 4, one record in bincode's encoding
//! with fixed-width little-endian integers, and the CRC-32 of all that. Every later release opens
//! it. Loading checks each rule of the model, so a damaged file gives an error and nothing worse.

mod atomic;
mod destination;
mod envelope;
mod error;
mod lock;
mod model_file;
mod network;
mod paper;
mod regression;
#[cfg(test)]
mod tests;
mod time;
mod v1;
mod v2;

pub use atomic::{Replace, Staged, write_all_atomically, write_atomically};
pub use destination::Destination;
pub use envelope::MAX_BYTES;
pub use error::FileError;
pub use lock::Lock;
pub use model_file::ModelFile;
