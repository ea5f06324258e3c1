//! What a regression left out or found, which its user should hear.

use std::fmt;

use interval_core::Interval;

use super::error::{Place, list_gaps};

/// The most values that a note spells out.
const LISTED: usize = 5;

/// A value so far from the others, or from the fit, that its row was not trained on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WildValue {
    /// Its row.
    pub place: Place,
    /// Its variable.
    pub name: String,
    /// The value.
    pub value: Interval,
}

/// Something that a fit or a prediction left out or found. It displays as one sentence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant says what its fields are")]
pub enum Note {
    /// The rows of these values were not trained on, in order.
    SetAside(Vec<WildValue>),
    /// The inputs say little or nothing about this target.
    NoBetterThanBaseline { target: String },
    /// So many rows have a target beyond the floor or the cap, from this one on.
    BeyondLimits { rows: usize, first: Place },
    /// These columns hold dates, free text or nothing.
    Unused(Vec<String>),
    /// These columns only name or number the rows.
    Identifiers(Vec<String>),
    /// These columns are inputs as categories.
    Categories(Vec<String>),
    /// So many rows lack a value, in `training` or in prediction. `gaps` counts them by variable.
    Missing { training: bool, rows: usize, first: Place, gaps: Vec<(String, usize)> },
    /// So many rows lie outside the training inputs. A model of format 1 has not `widened` them.
    Extrapolated { rows: usize, first: Place, widened: bool },
    /// What the reader of the table left out or assumed.
    #[cfg(feature = "csv")]
    Table(crate::table::Note),
}

#[cfg(feature = "csv")]
impl Note {
    /// The note with its places [relocated](Place::relocate).
    pub(super) fn relocate(mut self, place_of: &impl Fn(usize) -> Place) -> Self {
        match &mut self {
            Self::SetAside(values) => {
                values.iter_mut().for_each(|wild| wild.place.relocate(place_of))
            }
            Self::BeyondLimits { first, .. } => first.relocate(place_of),
            _ => {}
        }
        self
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |rows: &usize| format!("{rows} row{}", if *rows == 1 { "" } else { "s" });
        match self {
            Self::SetAside(values) => {
                let listed: Vec<_> = values.iter().take(LISTED).map(WildValue::to_string).collect();
                write!(
                    f,
                    "did not train on {} far from the rest: {}",
                    count(&values.len()),
                    listed.join(", ")
                )?;
                if values.len() > LISTED { f.write_str(", …") } else { Ok(()) }
            }
            Self::NoBetterThanBaseline { target } => write!(
                f,
                "the fit of {target} is no better than its baseline, a constant: these inputs say little about it"
            ),
            Self::BeyondLimits { rows, first } => write!(
                f,
                "no enclosure can hold {} with a target beyond the floor or the cap, the first on {first}",
                count(rows)
            ),
            Self::Unused(names) => {
                write!(f, "not used, as they hold no measurements: {}", names.join(", "))
            }
            Self::Identifiers(names) => write!(
                f,
                "not used, as they only name or number the rows (list them among the inputs to use them): {}",
                names.join(", ")
            ),
            Self::Categories(names) => write!(f, "read as categories: {}", names.join(", ")),
            Self::Missing { training, rows, first, gaps } => {
                let fate = if *training { "skipped" } else { "no prediction for" };
                write!(
                    f,
                    "{fate} {} with a missing value ({}), the first on {first}",
                    count(rows),
                    list_gaps(gaps)
                )
            }
            Self::Extrapolated { rows, first, widened } => {
                write!(
                    f,
                    "extrapolated {} outside the training inputs, the first on {first}; ",
                    count(rows)
                )?;
                f.write_str(if *widened {
                    "any enclosure is wider there"
                } else {
                    "train the model again to widen its enclosure there"
                })
            }
            #[cfg(feature = "csv")]
            Self::Table(note) => note.fmt(f),
        }
    }
}

impl fmt::Display for WildValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The shortest exact form, with an exponent where it is long.
        let number = |x: f64| format!("{x:?}").trim_end_matches(".0").to_owned();
        write!(f, "{} ({} is {}", self.place, self.name, number(self.value.lower()))?;
        if self.value.is_point() {
            f.write_str(")")
        } else {
            write!(f, " to {})", number(self.value.upper()))
        }
    }
}
