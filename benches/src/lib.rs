//! Criterion benchmarks, and the peers they run against.
