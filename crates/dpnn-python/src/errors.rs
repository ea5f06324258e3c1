//! The library's errors as the package's exceptions.

use std::fmt::Display;

use dpnn::{Error, ForecastError, file::FileError as File};
use pyo3::{PyErr, import_exception};

import_exception!(dpnn._errors, DataError);
import_exception!(dpnn._errors, FileError);
import_exception!(dpnn._errors, SettingError);
import_exception!(dpnn._errors, UpdateRefusedError);

/// The exception for an error of the data or of a file.
pub(crate) fn raise(error: impl Into<Error>) -> PyErr {
    raise_within("", &error.into())
}

/// As [`raise`], for the series with this `id`.
pub(crate) fn raise_within(id: &str, error: &Error) -> PyErr {
    let message = within(id, message(error));
    match error {
        Error::Forecast(ForecastError::Refused(_)) => UpdateRefusedError::new_err(message),
        Error::Forecast(ForecastError::Setting(_)) => SettingError::new_err(message),
        Error::File(
            File::Read { .. } | File::Write { .. } | File::ReadOnly { .. } | File::OtherFile { .. },
        )
        | Error::Table(dpnn::table::TableError::File { .. }) => FileError::new_err(message),
        _ => DataError::new_err(message),
    }
}

/// The exception for a keyword whose value breaks a rule.
pub(crate) fn setting(message: impl Display) -> PyErr {
    SettingError::new_err(message.to_string())
}

/// The error's message, and the keyword that helps.
pub(crate) fn message(error: &Error) -> String {
    match error.hint(|option| format!("`{}`", option.replace('-', "_"))) {
        Some(hint) => format!("{error}; {hint}"),
        None => error.to_string(),
    }
}

/// `text` after the name of its series, if that has one.
pub(crate) fn within(id: &str, text: impl Display) -> String {
    if id.is_empty() { text.to_string() } else { format!("series {id:?}: {text}") }
}
