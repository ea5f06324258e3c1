//! Format 2, which stores what the user gave. Nothing in a forecaster's record depends on how the
//! default forecaster works.

mod forecaster;
mod record;
mod rows;

pub(super) use forecaster::ModelRecord;
pub(super) use record::{Record, VERSION};
