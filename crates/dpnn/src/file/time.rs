//! Times as both formats store them.

use dpnn_series::parts::Kind;
use serde::{Deserialize, Serialize};

use super::error::FileError;
use crate::Time;

/// A row number, or the milliseconds since the start of 2001 on the series' own clock.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct TimeRecord {
    pub(crate) kind: KindRecord,
    pub(crate) ticks: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum KindRecord {
    Number,
    Date,
    DateTime,
    /// In the hour that the clocks repeat, the second time round.
    Repeated,
}

impl From<Time> for TimeRecord {
    fn from(time: Time) -> Self {
        let (kind, ticks) = time.to_parts();
        Self { kind: kind.into(), ticks }
    }
}

impl TryFrom<TimeRecord> for Time {
    type Error = FileError;

    fn try_from(record: TimeRecord) -> Result<Self, FileError> {
        Self::from_parts(record.kind.into(), record.ticks)
            .map_err(|_| FileError::Invalid { rule: "each time is within the supported span" })
    }
}

impl From<Kind> for KindRecord {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Number => Self::Number,
            Kind::Date => Self::Date,
            Kind::DateTime => Self::DateTime,
            Kind::Repeated => Self::Repeated,
        }
    }
}

impl From<KindRecord> for Kind {
    fn from(record: KindRecord) -> Self {
        match record {
            KindRecord::Number => Self::Number,
            KindRecord::Date => Self::Date,
            KindRecord::DateTime => Self::DateTime,
            KindRecord::Repeated => Self::Repeated,
        }
    }
}
