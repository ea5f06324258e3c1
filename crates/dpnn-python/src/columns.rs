//! A report as a list of names and arrays.

use dpnn::Time;
use dpnn::report::{Report, Values};
use dpnn_series::parts::Kind;
use numpy::{IntoPyArray, PyArray1};
use pyo3::{IntoPyObjectExt, prelude::*, types::PyList};

/// A report on its way to Python.
pub(crate) struct Columns(pub(crate) Report);

impl<'py> IntoPyObject<'py> for Columns {
    type Target = PyList;
    type Output = Bound<'py, PyList>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let columns = self.0.columns.into_iter().map(|one| Ok((one.name, array(py, one.values)?)));
        PyList::new(py, columns.collect::<PyResult<Vec<_>>>()?)
    }
}

fn array(py: Python<'_>, values: Values) -> PyResult<Bound<'_, PyAny>> {
    match values {
        Values::Text(texts) => texts.into_bound_py_any(py),
        Values::Time(times) => dates(py, &times),
        Values::Count(counts) => {
            Ok(PyArray1::from_iter(py, counts.into_iter().map(|count| count as i64)).into_any())
        }
        Values::Value(numbers) | Values::Share(numbers) | Values::Figure(numbers) => {
            Ok(numbers.into_pyarray(py).into_any())
        }
    }
}

/// Row numbers, days, or milliseconds.
fn dates<'py>(py: Python<'py>, times: &[Time]) -> PyResult<Bound<'py, PyAny>> {
    if let Some(numbers) = times.iter().map(|time| time.to_number()).collect::<Option<Vec<_>>>() {
        return Ok(numbers.into_pyarray(py).into_any());
    }
    let moments = times.iter().map(|time| time.to_unix_millis().unwrap_or(i64::MIN));
    let moments = PyArray1::from_iter(py, moments).call_method1("view", ("datetime64[ms]",))?;
    if times.iter().all(|time| time.to_parts().0 == Kind::Date) {
        return moments.call_method1("astype", ("datetime64[D]",));
    }
    Ok(moments)
}
