//! The content of a file of format 2.

use serde::{Deserialize, Serialize};

use super::forecaster::ModelRecord;
use crate::regression::RegressorRecord;

pub(crate) const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub(crate) enum Record {
    Forecast(Box<ModelRecord>),
    Panel(Vec<(String, ModelRecord)>),
    Regression(Box<RegressorRecord>),
}
