//! From a column's cells to times.

pub(crate) mod column;
pub(crate) mod join;
pub(crate) mod numbers;
pub(crate) mod order;
