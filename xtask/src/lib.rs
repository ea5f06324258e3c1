//! What the criterion suite and `cargo xtask bench` share: their inputs, the timer, and the files
//! exchanged with the peers.

pub mod exchange;
pub mod inputs;
pub mod timing;

/// Compiles the Rust in the workspace's README.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
