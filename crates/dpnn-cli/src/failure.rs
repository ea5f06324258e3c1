//! Why a run failed: its message, the flag that helps, and its exit status.

use std::{fmt::Display, process::ExitCode};

use dpnn::{Error, ForecastError, file::FileError, table::TableError};

use crate::messages;

pub(crate) struct Failure {
    message: String,
    hint: Option<&'static str>,
    status: u8,
}

impl Failure {
    /// Input that cannot be used.
    pub(crate) fn input(message: impl Display) -> Self {
        Self { message: message.to_string(), hint: None, status: 1 }
    }

    /// A wrong call.
    pub(crate) fn usage(message: impl Display) -> Self {
        Self { status: 2, ..Self::input(message) }
    }

    /// Puts the file or the series that failed before the message.
    pub(crate) fn within(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// Writes the failure to standard error.
    pub(crate) fn report(&self) -> ExitCode {
        messages::remark("error", &self.message);
        if let Some(hint) = self.hint {
            messages::remark("hint", hint);
        }
        ExitCode::from(self.status)
    }
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        let error = error.into();
        let hint = match &error {
            Error::Table(error) => hint(error),
            Error::Forecast(ForecastError::UnknownFuture { .. }) => Some(
                "end the file with a row for each step ahead that has its date and covariates, and no low or high",
            ),
            Error::File(FileError::ReadOnly { .. } | FileError::OtherFile { .. }) => {
                Some("choose another name, or replace the file with --force")
            }
            _ => None,
        };
        Self { hint, ..Self::input(error) }
    }
}

fn hint(error: &TableError) -> Option<&'static str> {
    Some(match error {
        TableError::NoPair { .. } => {
            "give their names or numbers with --low and --high, or build ranges from single \
             readings with --value and --per"
        }
        TableError::SeveralPairs { .. } => "choose with --low and --high",
        TableError::LowAboveHigh { .. } => {
            "if the columns are the wrong ones, choose with --low and --high"
        }
        TableError::DateOrder { .. } => "say which with --date-order dmy, mdy or ymd",
        TableError::DecimalMark { .. } => "say which with --decimal point or --decimal comma",
        TableError::NoDates { .. } => "choose their column with --date",
        TableError::NotADate { .. } => {
            "if the column is the wrong one, choose with --date, or number the rows with --no-dates"
        }
        TableError::RepeatedDate { .. } => {
            "for several series in one table give --id; for several readings a day, --value and --per; \
             or number the rows with --no-dates"
        }
        _ => return None,
    })
}
