//! Where a call's rows come from: a file, or the columns of a frame.

use std::path::PathBuf;

use dpnn::Time;
use dpnn::table::{Column, LongTable, Options, Selection, Table};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyList, PyString};

use crate::{errors::raise, remarks::Remarks};

/// NumPy's "not a time".
const NO_TIME: i64 = i64::MIN;

/// A path, or a list of names and values. It holds nothing of the interpreter's.
pub(crate) enum Source {
    File(PathBuf),
    Columns(Vec<(String, Column)>),
}

/// How to read a table.
#[derive(Default)]
pub(crate) struct Reading {
    pub(crate) options: Options,
    pub(crate) missing: Option<Vec<String>>,
    pub(crate) skip_bad_rows: bool,
    pub(crate) id: Option<String>,
    pub(crate) selection: Selection,
}

impl Source {
    pub(crate) fn table(self, reading: &Reading) -> PyResult<Table> {
        let table = match self {
            Self::File(path) => reading.options.open(path),
            Self::Columns(columns) => Table::from_columns(columns),
        };
        let mut table = table.map_err(raise)?;
        if let Some(codes) = reading.missing.clone() {
            table = table.with_missing(codes);
        }
        Ok(if reading.skip_bad_rows { table.skipping_bad_rows() } else { table })
    }

    /// Its series. If they go on from those of `models`, they are read as those were.
    pub(crate) fn series(
        self,
        reading: &Reading,
        models: Option<&dpnn::Panel>,
    ) -> PyResult<(LongTable, Remarks)> {
        let (table, id) = (self.table(reading)?, reading.id.as_deref());
        let mut read = match models {
            Some(models) => models.read(&table, id, &reading.selection).map_err(raise),
            None => table.read(id, &reading.selection, None).map_err(raise),
        }?;
        let remarks = Remarks::of(&mut read)?;
        Ok((read, remarks))
    }
}

impl<'py> FromPyObject<'_, 'py> for Source {
    type Error = PyErr;

    fn extract(source: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if !source.is_instance_of::<PyList>() {
            return source.extract().map(Self::File);
        }
        let columns: Vec<(String, Bound<'py, PyAny>)> = source.extract()?;
        let columns = columns.into_iter().map(|(name, values)| Ok((name, column(&values)?)));
        columns.collect::<PyResult<_>>().map(Self::Columns)
    }
}

/// Takes an array of numbers, an array of milliseconds since 1970, or a list of anything.
fn column(values: &Bound<'_, PyAny>) -> PyResult<Column> {
    if let Ok(numbers) = values.cast::<PyArray1<f64>>() {
        return Ok(Column::numbers(numbers.try_readonly()?.as_array().to_vec()));
    }
    if let Ok(times) = values.cast::<PyArray1<i64>>() {
        let time = |&time| (time != NO_TIME).then(|| Time::from_unix_millis(time)).transpose();
        let times = times.try_readonly()?.as_array().iter().map(time).collect::<Result<_, _>>();
        return Ok(Column::times(times.map_err(raise)?));
    }
    let cells = values.cast::<PyList>()?.iter().map(text).collect::<PyResult<Vec<_>>>()?;
    Ok(Column::text(cells.iter().map(|cell| cell.to_str()).collect::<PyResult<Vec<_>>>()?))
}

/// A cell as it would stand in a file, where a missing one is empty.
fn text(cell: Bound<'_, PyAny>) -> PyResult<Bound<'_, PyString>> {
    match cell.cast_into::<PyString>().map_err(|error| error.into_inner()) {
        Ok(text) => Ok(text),
        Err(cell) if cell.is_none() || cell.cast::<PyFloat>().is_ok_and(|x| x.value().is_nan()) => {
            Ok(PyString::new(cell.py(), ""))
        }
        Err(cell) => cell.str(),
    }
}
