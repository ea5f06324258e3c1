//! Many intervals at once, in SIMD registers.

mod arithmetic;
mod functions;
mod sums;
mod table;

pub use table::Batch;
