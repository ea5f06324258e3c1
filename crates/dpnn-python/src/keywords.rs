//! A call's keywords as the library's settings.

use std::{fmt::Display, str::FromStr};

use dpnn::table::{Dates, Last, Options, Ranges, Selection};
use dpnn::{Forecaster, Method, Query};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyString};

use crate::{errors::setting, source::Reading};

/// The keywords that have not been taken yet. One whose value is `None` counts as left out.
pub(crate) struct Keywords<'py>(Bound<'py, PyDict>);

impl<'py> Keywords<'py> {
    pub(crate) fn new(keywords: &Bound<'py, PyDict>) -> PyResult<Self> {
        keywords.copy().map(Self)
    }

    pub(crate) fn reading(&self) -> PyResult<Reading> {
        let date = self.texts("date")?.map(|columns| columns.join(","));
        let dates = match (date, self.flag("no_dates")?) {
            (Some(_), true) => return Err(setting("date does not go with no_dates")),
            (Some(columns), false) => Dates::Column(columns),
            (None, true) => Dates::Numbered,
            (None, false) => Dates::Found,
        };
        let ranges = match (self.text("value")?, self.text("low")?, self.text("high")?) {
            (None, low, high) => Ranges::Bounds { low, high },
            (Some(value), None, None) => Ranges::single(value),
            _ => return Err(setting("value does not go with low or high")),
        };
        let last = match self.pop("last")? {
            None => Last::Found,
            Some(last) if last.is(PyBool::new(last.py(), false)) => Last::None,
            Some(last) if last.eq("none")? => Last::None,
            Some(last) => Last::Column(last.to_string()),
        };
        let selection = Selection {
            dates,
            date_order: self.parsed("date_order")?,
            ranges,
            per: self.parsed("per")?,
            last,
            absent: self.parsed("absent")?.unwrap_or_default(),
            past: self.texts("past")?.unwrap_or_default(),
            known: self.texts("known")?.unwrap_or_default(),
        };
        Ok(Reading {
            options: Options { sheet: self.text("sheet")?, decimal: self.parsed("decimal")? },
            missing: self
                .texts("missing")?
                .map(|codes| if codes == ["none"] { vec![] } else { codes }),
            skip_bad_rows: self.flag("skip_bad_rows")?,
            id: self.text("id")?,
            selection,
        })
    }

    pub(crate) fn query(&self) -> PyResult<Query> {
        Ok(Query {
            horizon: self.value("horizon")?,
            levels: self.list("level")?.unwrap_or_default(),
            above: self.value("above")?,
            below: self.value("below")?,
            whole: self.flag("whole")?,
        })
    }

    /// The forecaster, and what to ask of it.
    pub(crate) fn forecaster(&self) -> PyResult<(Forecaster, Query)> {
        let mut method = self.parsed("method")?.unwrap_or_default();
        if let Method::Paper(paper) = &mut method {
            paper.lags = self.value("lags")?.unwrap_or(paper.lags);
            paper.hidden = self.value("hidden")?.unwrap_or(paper.hidden);
            paper.activation = self.parsed("activation")?.unwrap_or(paper.activation);
            paper.tolerance = self.value("tolerance")?.unwrap_or(paper.tolerance);
            paper.increment = self.value("increment")?.unwrap_or(paper.increment);
        }
        for name in ["lags", "hidden", "activation", "tolerance", "increment"] {
            if self.pop(name)?.is_some() {
                return Err(setting(format!("{name} is for the paper's methods; choose a method")));
            }
        }
        let query = self.query()?;
        let forecaster = Forecaster {
            method,
            season: self.value("season")?,
            floor: self.value("floor")?,
            cap: self.value("cap")?,
            seed: self.value("seed")?.unwrap_or_default(),
            ..Default::default()
        };
        Ok((query.as_default_of(forecaster).map_err(setting)?, query))
    }

    /// Takes the last keyword, the number of threads, and refuses any that is left.
    pub(crate) fn finish(self) -> PyResult<Option<usize>> {
        let threads = self.value("threads")?;
        if let Some(threads) = threads.filter(|threads| !(1..=1024).contains(threads)) {
            return Err(setting(format!("threads must be from 1 to 1024, but is {threads}")));
        }
        match self.0.keys().iter().next() {
            Some(name) => {
                Err(PyTypeError::new_err(format!("got an unexpected keyword argument '{name}'")))
            }
            None => Ok(threads),
        }
    }

    pub(crate) fn value<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<Option<T>> {
        self.pop(name)?.map(|value| extract(name, &value)).transpose()
    }

    /// One value, or a list of them.
    pub(crate) fn list<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<Option<Vec<T>>> {
        let each = |value| items(value)?.iter().map(|item| extract(name, item)).collect();
        self.pop(name)?.map(each).transpose()
    }

    pub(crate) fn flag(&self, name: &str) -> PyResult<bool> {
        Ok(self.value(name)?.unwrap_or(false))
    }

    pub(crate) fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> PyResult<Option<T>> {
        let parse =
            |text: String| text.parse().map_err(|error| setting(format!("{name}: {error}")));
        self.text(name)?.map(parse).transpose()
    }

    fn text(&self, name: &str) -> PyResult<Option<String>> {
        Ok(self.pop(name)?.map(|value| value.to_string()))
    }

    /// One name or number, or a list of them.
    fn texts(&self, name: &str) -> PyResult<Option<Vec<String>>> {
        let items = self.pop(name)?.map(items).transpose()?;
        Ok(items.map(|items| items.iter().map(ToString::to_string).collect()))
    }

    fn pop(&self, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let value = self.0.call_method1("pop", (name, self.0.py().None()))?;
        Ok(Some(value).filter(|value| !value.is_none()))
    }
}

/// The items of a list, or else `value` alone.
fn items(value: Bound<'_, PyAny>) -> PyResult<Vec<Bound<'_, PyAny>>> {
    match value.try_iter() {
        Ok(items) if !value.is_instance_of::<PyString>() => items.collect(),
        _ => Ok(vec![value]),
    }
}

fn extract<'py, T: FromPyObjectOwned<'py>>(name: &str, value: &Bound<'py, PyAny>) -> PyResult<T> {
    value.extract::<T>().map_err(|error| match Into::<PyErr>::into(error) {
        error if error.is_instance_of::<PyOverflowError>(value.py()) => {
            setting(format!("{name} cannot be {value}"))
        }
        error => PyTypeError::new_err(format!("{name}: {}", error.value(value.py()))),
    })
}
