//! Model files.
#![allow(dead_code, unused_imports)]

mod atomic;
mod envelope;
mod error;
mod network;

pub use atomic::write_atomically;
pub use error::FileError;
pub(crate) use error::ensure;
pub(crate) use network::NetworkRecord;

/// The most bytes that a model file may have: 1 GiB.
pub const MAX_BYTES: usize = 1 << 30;
