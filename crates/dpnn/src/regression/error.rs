//! The module's error.

use std::fmt;

use interval_core::Interval;

/// Where a sample stands, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// In a slice or a matrix.
    Row(usize),
    /// In a file.
    Line(usize),
}

impl Place {
    /// Turns a place among some rows into one among all, given the latter for each row from 0.
    pub(super) fn relocate(&mut self, place_of: impl Fn(usize) -> Self) {
        if let Self::Row(row) = *self {
            *self = place_of(row.saturating_sub(1));
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => write!(f, "row {row}"),
            Self::Line(line) => write!(f, "line {line}"),
        }
    }
}

/// Why a regression failed. Rows and columns are counted from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its fields are")]
pub enum RegressionError {
    /// The level is not a share.
    #[error("the level must be above 0 and below 1, but is {0}")]
    Level(f64),
    /// A text names no way to enclose.
    #[error("expected none, all or a level between 0 and 1 such as 0.9, but found {0:?}")]
    Enclose(String),
    /// A count is outside its limits.
    #[error("the number of {what} must be from 1 to {limit}, but is {found}")]
    Count { what: &'static str, limit: usize, found: usize },
    /// Two counts that must agree do not.
    #[error("the number of {what} must be {expected}, but is {found}")]
    Size { what: &'static str, expected: usize, found: usize },
    /// There are too few rows to hold some out, or to calibrate the level.
    #[error("{purpose} needs at least {needed} rows, but there are {found}")]
    TooFewRows { purpose: String, needed: usize, found: usize },
    /// The same, once a table's rows that lack a value are left out.
    #[error(
        "{purpose} needs at least {needed} rows, but only {found} have every value; missing are {}",
        list_gaps(gaps)
    )]
    TooManyGaps { purpose: String, needed: usize, found: usize, gaps: Vec<(String, usize)> },
    /// A value is NaN, infinite or an empty interval.
    #[error("row {row}, column {column}: {value} is not finite")]
    NotFinite { row: usize, column: usize, value: String },
    /// Two variables have one name.
    #[error("two variables are called {0:?}")]
    RepeatedName(String),
    /// A variable that is needed is not there.
    #[error("there is no variable {name:?}; choose from: {}", available.join(", "))]
    NoVariable { name: String, available: Vec<String> },
    /// An input has a width, but had none in training, so the model knows nothing of its effect.
    #[error("{place}: {name:?} is the range {value}, but was always a single number in training")]
    RangeForPoint { place: Place, name: String, value: Interval },
    /// A category stands where numbers are needed, or the other way round.
    #[error("{name:?} must hold {}", if *labels { "labels, as it did in training" } else { "numbers, but holds labels" })]
    Kind { name: String, labels: bool },
    /// Every row is to be enclosed, but one lies beyond the floor or the cap.
    #[error("{place}: {name:?} is beyond the floor or the cap, so no enclosure can hold all rows")]
    BeyondLimits { place: Place, name: String },
    /// The model was saved without the held-out errors that another level needs.
    #[error(
        "this model holds no held-out errors to set a level from; train it again, with a level"
    )]
    NoLevels,
    /// A variable was chosen twice among the inputs and the targets.
    #[error("{0:?} is chosen twice")]
    ChosenTwice(String),
    /// A table has nothing but targets, ids, dates and free text.
    #[error("there is no column to predict from{}", if unused.is_empty() { String::new() } else { format!("; name any of {} as an input to use it", unused.join(", ")) })]
    NoInputs { unused: Vec<String> },
    /// A setting is out of its range.
    #[error(transparent)]
    Setting(#[from] inn_model::SettingError),
    /// A prediction is not finite.
    #[error("{place}: the prediction overflows, as the inputs lie too far from those in training")]
    Overflow { place: Place },
    /// A table's pair of columns is the wrong way round.
    #[error("line {line}: the low {low} of {name:?} is above its high {high}")]
    LowAboveHigh { line: usize, name: String, low: f64, high: f64 },
    /// A network or a data set could not be built.
    #[error(transparent)]
    Model(#[from] inn_model::Error),
    /// The training of the real weights failed.
    #[error(transparent)]
    Training(#[from] inn_train_bp::Error),
    /// The exact solver failed.
    #[error(transparent)]
    Solver(#[from] inn_train_global::Error),
    /// The columns of a table could not be read.
    #[cfg(feature = "csv")]
    #[error(transparent)]
    Table(#[from] crate::table::TableError),
    /// The fit could not be drawn.
    #[cfg(feature = "plot")]
    #[error(transparent)]
    Plot(#[from] crate::plot::PlotError),
}

/// How many values each variable lacks, in words.
pub(super) fn list_gaps(gaps: &[(String, usize)]) -> String {
    gaps.iter().map(|(name, rows)| format!("{rows} in {name}")).collect::<Vec<_>>().join(", ")
}

impl From<interval_core::Error> for RegressionError {
    fn from(error: interval_core::Error) -> Self {
        Self::Model(error.into())
    }
}

impl RegressionError {
    /// The error with its place [relocated](Place::relocate).
    pub(super) fn relocate(mut self, place_of: impl Fn(usize) -> Place) -> Self {
        if let Self::Overflow { place }
        | Self::RangeForPoint { place, .. }
        | Self::BeyondLimits { place, .. } = &mut self
        {
            place.relocate(place_of);
        }
        self
    }

    pub(super) fn check_count(what: &'static str, limit: usize, found: usize) -> Result<(), Self> {
        if (1..=limit).contains(&found) { Ok(()) } else { Err(Self::Count { what, limit, found }) }
    }

    pub(super) fn check_size(
        what: &'static str,
        expected: usize,
        found: usize,
    ) -> Result<(), Self> {
        if found == expected { Ok(()) } else { Err(Self::Size { what, expected, found }) }
    }
}
