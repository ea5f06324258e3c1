//! The remedy for an error, in the words of a front end.

use crate::{Error, ForecastError, file::FileError};

impl Error {
    /// What a user can do about this error, if an option helps.
    ///
    /// `spell` gets each option's name, such as `date-order`, and writes it as the caller's users
    /// know it: as a flag, say, or as a keyword.
    pub fn hint(&self, spell: impl Fn(&str) -> String) -> Option<String> {
        let text = match self {
            #[cfg(feature = "csv")]
            Self::Table(error) => for_table(error)?,
            Self::Forecast(ForecastError::UnknownFuture { .. }) => {
                "end the table with a row for each step ahead that has its date and covariates, \
                 and no low or high"
            }
            Self::Forecast(ForecastError::Refused(_)) => {
                "the model is as it was; if the rows are right, `force` takes them"
            }
            Self::Forecast(ForecastError::OtherIds { many: true }) => {
                "say with `id` which column tells the series apart"
            }
            Self::File(FileError::ReadOnly { .. } | FileError::OtherFile { .. }) => {
                "choose another name, or replace the file with `force`"
            }
            _ => return None,
        };
        let parts = text.split('`').zip([false, true].into_iter().cycle());
        Some(
            parts
                .map(|(part, is_option)| if is_option { spell(part) } else { part.into() })
                .collect(),
        )
    }
}

/// Options stand between backticks.
#[cfg(feature = "csv")]
fn for_table(error: &dpnn_table::TableError) -> Option<&'static str> {
    use dpnn_table::TableError;
    Some(match error {
        TableError::NoPair { .. } => {
            "give their names or numbers with `low` and `high`; for single values give `value`, \
             and to build ranges from them, `value` and `per`"
        }
        TableError::SeveralPairs { .. } => "choose with `low` and `high`",
        TableError::MostlyCrossed { .. } => {
            "if the columns are the wrong ones, choose with `low` and `high`"
        }
        TableError::DateOrder { .. } => "say which with `date-order` dmy, mdy or ymd",
        TableError::DecimalMark { .. } => "say which with `decimal` point or comma",
        TableError::NoDates { .. } => "choose their column with `date`",
        TableError::NotADate { .. } => {
            "correct the row or leave it out with `skip-bad-rows`; if the column is the wrong one, \
             choose with `date`, or number the rows with `no-dates`"
        }
        TableError::RepeatedDate { .. } => {
            "for several series in one table give `id`; to join the rows of a period, `per`; or \
             number the rows with `no-dates`"
        }
        TableError::NotANumber { .. } => {
            "correct the row or leave it out with `skip-bad-rows`; if the text means that the \
             value is missing, name it with `missing`"
        }
        error if error.is_bad_row() => "correct the row, or leave it out with `skip-bad-rows`",
        _ => return None,
    })
}
