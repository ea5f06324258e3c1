//! Writing files as the command line does.

use std::{path::PathBuf, sync::Mutex};

use dpnn::file::{self, Replace, Staged};
use pyo3::prelude::*;

use crate::{errors::raise, work};

/// Replaces the file at `path` whole or not at all.
#[pyfunction]
pub(crate) fn write(py: Python<'_>, path: PathBuf, bytes: &[u8], force: bool) -> PyResult<()> {
    let replace = match (force, dpnn::ModelFile::is_model(bytes)) {
        (true, _) => Replace::Any,
        (false, true) => Replace::Model,
        (false, false) => Replace::Writable,
    };
    let mut staged = Staged::default();
    py.detach(|| staged.add(path, bytes, replace).and_then(|()| staged.commit())).map_err(raise)
}

/// The sole right to update a file.
#[pyclass(frozen, module = "dpnn._native")]
pub(crate) struct Lock(Mutex<Option<file::Lock>>);

#[pymethods]
impl Lock {
    #[new]
    fn acquire(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        let lock = work::run(py, Some(1), |_| file::Lock::acquire(path).map_err(raise))?;
        Ok(Self(Mutex::new(Some(lock))))
    }

    fn release(&self) {
        drop(self.0.lock().map(|mut held| held.take()));
    }
}
