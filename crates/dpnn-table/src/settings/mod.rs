//! What a caller says about a table, and what one reading hands on to the next.

pub(crate) mod conventions;
pub(crate) mod period;
pub(crate) mod selection;
pub(crate) mod state;
pub(crate) mod stored;
