//! Making a table from a file or from columns in memory.

pub(crate) mod formats;
pub(crate) mod frame;
pub(crate) mod options;
#[cfg(feature = "xlsx")]
pub(crate) mod sheet;
#[cfg(feature = "xlsx")]
pub(crate) mod workbook;
