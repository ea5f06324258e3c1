//! Finding the columns that make a series.

pub(crate) mod across;
pub(crate) mod choose;
pub(crate) mod dates;
pub(crate) mod pairs;
