//! What a call has to say beside its result.

use std::fmt::Display;

use dpnn::{Error, Note, PerSeries, table::LongTable};
use pyo3::prelude::*;

use crate::errors::{message, raise_within, within};

/// A result, and what is to be said of it.
pub(crate) type Remarked<T> = PyResult<(T, Remarks)>;

/// The notes of a call, and the columns that it took from a frame.
#[pyclass(frozen, get_all, module = "dpnn._native")]
#[derive(Default)]
pub(crate) struct Remarks {
    notes: Vec<String>,
    /// Why each series that was left out could not be used.
    failures: Vec<String>,
    id: Option<String>,
    dates: Vec<String>,
}

impl Remarks {
    /// What the reader has to say. It is an error if no series could be read.
    pub(crate) fn of(table: &mut LongTable) -> PyResult<Self> {
        let summary = &table.summary;
        let (id, dates) = (summary.id.clone(), summary.dates.clone());
        let mut remarks = Self { id, dates, ..Self::from_notes(&summary.notes) };
        let unusable = table.unusable.drain(..).map(|(id, error)| (id, error.into()));
        remarks.fail(unusable.collect(), table.series.len())?;
        Ok(remarks)
    }

    pub(crate) fn from_notes(notes: &[impl Display]) -> Self {
        Self { notes: notes.iter().map(ToString::to_string).collect(), ..Self::default() }
    }

    /// Notes the series that `failed`. It is an error if none is `left`.
    pub(crate) fn fail(&mut self, failed: Vec<(String, Error)>, left: usize) -> PyResult<()> {
        if let (Some((id, error)), 0) = (failed.first(), left) {
            return Err(raise_within(id, error));
        }
        self.failures.extend(failed.iter().map(|(id, error)| within(id, message(error))));
        Ok(())
    }

    /// The results that there are, once their `notes` and the failures are taken down.
    pub(crate) fn take<T>(
        &mut self,
        results: PerSeries<T>,
        notes: fn(&T) -> &[Note],
    ) -> PyResult<Vec<(String, T)>> {
        self.fail(results.failed, results.done.len())?;
        for (id, result) in &results.done {
            self.notes.extend(notes(result).iter().map(|note| within(id, note)));
        }
        Ok(results.done)
    }
}
