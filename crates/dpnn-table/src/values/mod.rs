//! From a column's cells to numbers.

pub(crate) mod codes;
pub(crate) mod column;
pub(crate) mod decimal;
