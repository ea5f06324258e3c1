//! Tests of `inn-model` through its public API.

mod activations;
mod bounds;
mod containment;
mod data;
mod initial_weights;
mod networks;
mod point_network;
mod reshape;
#[cfg(feature = "safetensors")]
mod safetensors;
mod support;
mod verify;
