//! Single cells, and columns of them.

pub(crate) mod cell;
pub(crate) mod column;
pub(crate) mod number;
pub(crate) mod spelling;
pub(crate) mod words;
