use interval_core::{Interval, IntervalMatrix};

use crate::{ParseActivationError, Rule, SettingError};

/// Why a layer, a network, a data set or a setting was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Two sizes that must agree do not.
    #[error("{what} must be {expected}, but is {found}")]
    Size {
        /// Which size.
        what: &'static str,
        /// The size needed.
        expected: usize,
        /// The size given.
        found: usize,
    },
    /// There is none of something that is needed.
    #[error("there must be at least one {what}")]
    Empty {
        /// What is missing.
        what: &'static str,
    },
    /// A weight or a datum is unbounded or empty.
    #[error("{what} must be finite, but entry ({row}, {column}) is {value}")]
    Unbounded {
        /// Which matrix.
        what: &'static str,
        /// The entry's row, from 0.
        row: usize,
        /// The entry's column, from 0.
        column: usize,
        /// The entry.
        value: Interval,
    },
    /// A layer does not fit onto what comes before it.
    #[error("layer {layer} takes {inputs} inputs, but is given {given}")]
    Link {
        /// The layer's place, from 0.
        layer: usize,
        /// The inputs that it takes.
        inputs: usize,
        /// The values that reach it.
        given: usize,
    },
    /// A setting is out of its range.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// No activation has this name.
    #[error(transparent)]
    Activation(#[from] ParseActivationError),
    /// A network cannot be reshaped in the way asked for.
    #[error("{rule}")]
    Reshape {
        /// What is needed.
        rule: &'static str,
    },
    /// Some numbers do not make intervals.
    #[error(transparent)]
    Interval(#[from] interval_core::Error),
}

impl Error {
    #[inline]
    pub(crate) fn check_size(
        what: &'static str,
        expected: usize,
        found: usize,
    ) -> Result<(), Self> {
        if expected == found { Ok(()) } else { Err(Self::Size { what, expected, found }) }
    }

    pub(crate) fn check_some(what: &'static str, count: usize) -> Result<(), Self> {
        if count > 0 { Ok(()) } else { Err(Self::Empty { what }) }
    }

    pub(crate) fn check_bounded(what: &'static str, matrix: &IntervalMatrix) -> Result<(), Self> {
        let Some((row, column)) = matrix.first_unbounded() else { return Ok(()) };
        Err(Self::Unbounded {
            what,
            row,
            column,
            value: matrix.get(row, column).unwrap_or_default(),
        })
    }

    pub(crate) fn check_positive(name: &'static str, value: f64) -> Result<(), Self> {
        Ok(Rule::Positive.check(name, value)?)
    }
}
