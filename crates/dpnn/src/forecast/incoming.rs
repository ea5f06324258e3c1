//! Rows on their way into a model, checked against what it reads.

use std::ops::Range;

use super::error::ForecastError;
use crate::{Covariate, Row, Series, SeriesError, Time};

/// The rows of an update, with their covariates in the model's order.
pub(crate) struct Incoming<'a> {
    pub(crate) series: &'a Series,
    past: Vec<&'a Covariate>,
    known: Vec<&'a Covariate>,
}

impl<'a> Incoming<'a> {
    /// The first rows of a model, which takes their order of covariates.
    pub(super) fn first(series: &'a Series) -> Self {
        Self {
            series,
            past: series.past().iter().collect(),
            known: series.known().iter().collect(),
        }
    }

    /// Matches `series` to a model that has these covariates.
    pub(super) fn matching(
        series: &'a Series,
        past: &[String],
        known: &[String],
    ) -> Result<Self, ForecastError> {
        let past = matched("past", past, series.past())?;
        Ok(Self { series, past, known: matched("known", known, series.known())? })
    }

    pub(super) fn row(&self, index: usize) -> Row {
        let values = |columns: &[&Covariate]| columns.iter().map(|one| one.values[index]).collect();
        let (time, range) = (self.series.times()[index], self.series.ranges()[index]);
        Row { time, range, past: values(&self.past), known: values(&self.known) }
    }

    pub(super) fn last_reading(&self, index: usize) -> Option<f64> {
        self.series.last_readings().map(|readings| readings[index])
    }

    /// A copy of these `rows`, with nothing that lies ahead of them.
    pub(super) fn copy(&self, rows: Range<usize>) -> Result<Series, SeriesError> {
        let part = |values: &[f64]| values[rows.clone()].to_vec();
        let (times, ranges) = (self.series.times(), self.series.ranges());
        let mut copy = Series::new(times[rows.clone()].to_vec(), ranges[rows.clone()].to_vec())?;
        if let Some(readings) = self.series.last_readings() {
            copy = copy.with_last(part(readings))?;
        }
        for covariate in &self.past {
            copy = copy.with_past(&covariate.name, part(&covariate.values))?;
        }
        for covariate in &self.known {
            copy = copy.with_known(&covariate.name, part(&covariate.values))?;
        }
        Ok(copy)
    }

    /// Each known covariate's values after the last row.
    pub(crate) fn known_ahead(&self) -> impl Iterator<Item = &'a [f64]> {
        self.known.iter().map(|one| &one.values[self.series.len()..])
    }
}

/// Checks that `row` can follow `last` in a model with this many past and known covariates.
pub(super) fn check_row(
    row: &Row,
    last: Time,
    past: usize,
    known: usize,
) -> Result<(), ForecastError> {
    let time = row.time;
    check_kind(time, last)?;
    if time <= last {
        return Err(ForecastError::NotNewer { time, last });
    }
    let bounds = [row.range.lower(), row.range.upper()];
    let finite = bounds.iter().chain(&row.past).chain(&row.known).all(|value| value.is_finite());
    let fits = (row.past.len(), row.known.len()) == (past, known);
    if finite && fits { Ok(()) } else { Err(ForecastError::BadRow { time, past, known }) }
}

pub(super) fn check_kind(time: Time, last: Time) -> Result<(), ForecastError> {
    if time.is_number() == last.is_number() {
        Ok(())
    } else {
        Err(ForecastError::OtherTimes { time, last })
    }
}

pub(super) fn names(covariates: &[Covariate]) -> Vec<String> {
    covariates.iter().map(|covariate| covariate.name.clone()).collect()
}

/// The covariates in the order of `wanted`.
fn matched<'a>(
    kind: &'static str,
    wanted: &[String],
    found: &'a [Covariate],
) -> Result<Vec<&'a Covariate>, ForecastError> {
    let find = |name: &String| found.iter().find(|covariate| covariate.name == *name);
    let ordered: Option<Vec<_>> = wanted.iter().map(find).collect();
    let other =
        || ForecastError::OtherCovariates { kind, wanted: wanted.to_vec(), found: names(found) };
    ordered.filter(|ordered| ordered.len() == found.len()).ok_or_else(other)
}
