//! A regressor as format 1 stores it. It has one committee, one enclosure and no categories.

use serde::{Deserialize, Serialize};

use crate::file::error::FileError;
use crate::file::network::NetworkRecord;
use crate::file::regression::{self, CommitteeRecord, LayoutRecord};
use crate::regression::Regressor;

/// Each feature was scaled onto ±1, but for rounding.
const EDGE: f64 = 1.0 + 1e-9;

#[derive(Serialize, Deserialize)]
pub(crate) struct RegressorRecord {
    interval_inputs: bool,
    inputs: LayoutRecord,
    targets: LayoutRecord,
    members: Vec<NetworkRecord>,
    /// Its members, and the limits of each output.
    spread: Option<(Vec<NetworkRecord>, Vec<[f64; 2]>)>,
    margins: Vec<NetworkRecord>,
    /// `none`, `all` or the level.
    enclose: String,
    rows: usize,
    /// For each target the rows, and the error, its root mean square and its baseline.
    held_out: Vec<(usize, [f64; 3])>,
}

impl TryFrom<RegressorRecord> for Regressor {
    type Error = FileError;

    fn try_from(record: RegressorRecord) -> Result<Self, FileError> {
        let alone = |members| vec![CommitteeRecord { weight: 1.0, members, ramps: Vec::new() }];
        let held_out = |(rows, errors): (usize, [f64; 3])| (rows, errors, errors[0] < errors[2]);
        Self::try_from(regression::RegressorRecord {
            interval_inputs: record.interval_inputs,
            ranges: vec![[-EDGE, EDGE]; record.inputs.scales.len()],
            inputs: record.inputs,
            targets: record.targets,
            categories: Vec::new(),
            blend: alone(record.members),
            spread: record.spread.map(|(members, limits)| (alone(members), limits)),
            sensitivities: None,
            enclosures: vec![(record.enclose, record.margins)],
            scores: Vec::new(),
            floor: None,
            cap: None,
            rows: record.rows,
            held_out: record.held_out.into_iter().map(held_out).collect(),
        })
    }
}
