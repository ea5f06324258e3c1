//! Where the table lies in a text, and what its columns hold.

pub(crate) mod blanks;
pub(crate) mod header;
pub(crate) mod line;
pub(crate) mod records;
pub(crate) mod rows;
pub(crate) mod schema;
pub(crate) mod separator;
pub(crate) mod text;
