//! What a user should know of a forecast or an update.

use std::fmt;

use interval_core::Interval;
use serde::{Deserialize, Serialize};

use crate::Time;

/// Something that a model did with its rows. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each note's text says what its fields are")]
pub enum Note {
    /// A lone row lies so far from all others that it is taken for an error. Rows count from 1.
    SetAside { row: usize, time: Time, range: Interval },
    /// An update changed rows that the model had.
    Revised { rows: usize, first: Time },
    /// All rows of an update are older than the oldest that the model keeps.
    TooOld { oldest: Time },
    /// The model reads each row's last reading, and new rows have none.
    NoLastReading { rows: usize },
    /// An update of a panel brought a new id.
    NewSeries,
    /// A model of format 1 was given its whole history, and is now a current one.
    Converted,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SetAside { row, time, range } => {
                write!(f, "set aside row {row}")?;
                if time.to_number() != Some(*row as i64) {
                    write!(f, " ({time})")?;
                }
                let (low, high) = (range.lower(), range.upper());
                let value = if low == high { format!("{low}") } else { format!("{low} to {high}") };
                write!(f, " as a likely error: {value} is far from all other rows")
            }
            Self::Revised { rows: 1, first } => {
                write!(f, "1 revised row replaces the model's, that of {first}")
            }
            Self::Revised { rows, first } => {
                write!(f, "{rows} revised rows replace the model's, the first being {first}")
            }
            Self::TooOld { oldest } => {
                write!(f, "no row was taken in: all are older than {oldest}, the oldest one kept")
            }
            Self::NoLastReading { rows } => {
                let rows = if *rows == 1 { "1 row".to_owned() } else { format!("{rows} rows") };
                write!(f, "the middle of the range stands in for the last reading of {rows}")
            }
            Self::NewSeries => f.write_str("this id is new, and starts a series"),
            Self::Converted => f.write_str(
                "the model was saved by release 0.1; given its whole history, it is now a current one",
            ),
        }
    }
}
