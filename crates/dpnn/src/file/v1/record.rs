//! The content of a file of format 1.

use serde::{Deserialize, Serialize};

use super::forecaster::ModelRecord;
use super::regression::RegressorRecord;

pub(crate) const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) enum Record {
    Forecast(Box<ModelRecord>),
    Panel(Vec<(String, ModelRecord)>),
    Regression(Box<RegressorRecord>),
}
