//! Format 1, which release 0.1 wrote. It is frozen: no record here may change, nor what its numbers
//! mean.

mod auto_record;
mod forecaster;
mod record;

pub(super) use record::{Record, VERSION};
