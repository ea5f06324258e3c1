//! Tests of `inn-model` through its public API.

mod containment;
mod support;
