//! The rows of a series as format 2 stores them: by column, at 8 bytes a number.

use interval_core::Interval;
use serde::{Deserialize, Serialize};

use crate::file::error::{FileError, ensure};
use crate::file::time::{KindRecord, TimeRecord};
use crate::{Covariate, Series, SeriesError, Time};

#[derive(Serialize, Deserialize)]
pub(super) struct RowsRecord {
    /// The kinds of the times, each with the number of rows in a run that have it.
    kinds: Vec<(KindRecord, usize)>,
    ticks: Vec<i64>,
    ranges: Vec<[f64; 2]>,
    last_readings: Option<Vec<f64>>,
    past: Vec<(String, Vec<f64>)>,
    known: Vec<(String, Vec<f64>)>,
}

impl RowsRecord {
    pub(super) fn covariates(&self) -> usize {
        self.past.len() + self.known.len()
    }
}

impl From<&Series> for RowsRecord {
    fn from(series: &Series) -> Self {
        let times: Vec<_> = series.times().iter().map(|&time| TimeRecord::from(time)).collect();
        let runs = times.chunk_by(|one, next| one.kind == next.kind);
        let columns = |covariates: &[Covariate]| {
            covariates.iter().map(|one| (one.name.clone(), one.values.clone())).collect()
        };
        Self {
            kinds: runs.map(|run| (run[0].kind, run.len())).collect(),
            ticks: times.iter().map(|time| time.ticks).collect(),
            ranges: series.ranges().iter().map(|range| [range.lower(), range.upper()]).collect(),
            last_readings: series.last_readings().map(Vec::from),
            past: columns(series.past()),
            known: columns(series.known()),
        }
    }
}

impl TryFrom<RowsRecord> for Series {
    type Error = FileError;

    fn try_from(record: RowsRecord) -> Result<Self, FileError> {
        let RowsRecord { kinds, ticks, ranges, last_readings, past, known } = record;
        let runs = kinds.iter().try_fold(0_usize, |sum, &(_, rows)| sum.checked_add(rows));
        let whole = known.iter().all(|(_, values)| values.len() == ticks.len());
        ensure(runs == Some(ticks.len()) && whole, "each column has one value for each row")?;
        let kinds = kinds.into_iter().flat_map(|(kind, rows)| std::iter::repeat_n(kind, rows));
        let times =
            kinds.zip(ticks).map(|(kind, ticks)| Time::try_from(TimeRecord { kind, ticks }));
        let times = times.collect::<Result<_, _>>()?;
        let ranges: Result<_, _> =
            ranges.iter().map(|&[low, high]| Interval::new(low, high)).collect();
        let ranges = ranges.map_err(|_| FileError::Invalid { rule: "each range is in order" })?;
        let build = || -> Result<Self, SeriesError> {
            let series =
                last_readings.into_iter().try_fold(Self::new(times, ranges)?, Self::with_last)?;
            let series = past
                .into_iter()
                .try_fold(series, |series, (name, values)| series.with_past(name, values))?;
            known
                .into_iter()
                .try_fold(series, |series, (name, values)| series.with_known(name, values))
        };
        build().map_err(|_| FileError::Invalid { rule: "the rows are finite, whole and in order" })
    }
}
