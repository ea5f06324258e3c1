//! Why a run failed: its message, the flag that helps, and its exit status.

use std::{fmt::Display, process::ExitCode};

use crate::messages;

pub(crate) struct Failure {
    message: String,
    hint: Option<String>,
    status: u8,
}

impl Failure {
    /// Input that cannot be used.
    pub(crate) fn input(message: impl Display) -> Self {
        Self { message: message.to_string(), hint: None, status: 1 }
    }

    /// A wrong call.
    pub(crate) fn usage(message: impl Display) -> Self {
        Self::input(message).of_the_call()
    }

    /// Blames the call, and not the input.
    pub(crate) fn of_the_call(self) -> Self {
        Self { status: 2, ..self }
    }

    /// Puts the file or the series that failed before the message.
    pub(crate) fn within(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// Writes the failure to standard error.
    pub(crate) fn report(&self) -> ExitCode {
        messages::remark("error", &self.message);
        if let Some(hint) = &self.hint {
            messages::remark("hint", hint);
        }
        ExitCode::from(self.status)
    }
}

impl<E: Into<dpnn::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        let error = error.into();
        Self { hint: error.hint(|option| format!("--{option}")), ..Self::input(error) }
    }
}
