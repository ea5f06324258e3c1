//! Rigorous interval arithmetic, one at a time and in SIMD batches.
