//! Format 1, which release 0.1 wrote. It is frozen: no record here may change, nor what its numbers
//! mean.

mod auto;
mod calendar;
mod forecaster;
mod record;
mod regression;
mod state;

pub(super) use forecaster::ModelRecord;
pub(super) use record::{Record, VERSION};
