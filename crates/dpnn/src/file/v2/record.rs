//! The content of a file of format 2.

use dpnn_table::ReadState;
use serde::{Deserialize, Serialize};

use super::forecaster::ModelRecord;
use crate::file::regression::RegressorRecord;

pub(crate) const VERSION: u32 = 2;

/// Forecasters come with how their table was read, if they were fitted on one.
#[derive(Serialize, Deserialize)]
pub(crate) enum Record {
    Forecast(Box<ModelRecord>, Option<Box<ReadState>>),
    Panel(Vec<(String, ModelRecord)>, Option<Box<ReadState>>),
    Regression(Box<RegressorRecord>),
}
