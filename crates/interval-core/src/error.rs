/// Why an interval, a matrix or an operation was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The two bounds do not make an interval.
    #[error("{}", broken_rule(*.lower, *.upper))]
    Bounds {
        /// The lower bound given.
        lower: f64,
        /// The upper bound given.
        upper: f64,
    },
    /// One entry of a matrix is not an interval.
    #[error("entry ({row}, {column}): {}", broken_rule(*.lower, *.upper))]
    Entry {
        /// The entry's row, from 0.
        row: usize,
        /// The entry's column, from 0.
        column: usize,
        /// The lower bound given.
        lower: f64,
        /// The upper bound given.
        upper: f64,
    },
    /// An operand has the wrong number of rows or columns.
    #[error("{operand} must be {} by {}, but is {} by {}", .expected.0, .expected.1, .found.0, .found.1)]
    Shape {
        /// Which operand.
        operand: &'static str,
        /// The rows and columns needed.
        expected: (usize, usize),
        /// The rows and columns given.
        found: (usize, usize),
    },
    /// A row was asked for that a matrix does not have.
    #[error("row {row} is out of range: there are {nrows}, counted from 0")]
    Row {
        /// The row asked for.
        row: usize,
        /// The matrix's number of rows.
        nrows: usize,
    },
    /// An entry was asked for that a matrix does not have.
    #[error("entry ({row}, {column}) is outside a {} by {} matrix", .shape.0, .shape.1)]
    Index {
        /// The row asked for, from 0.
        row: usize,
        /// The column asked for, from 0.
        column: usize,
        /// The matrix's numbers of rows and of columns.
        shape: (usize, usize),
    },
    /// The steps that build a chain came in the wrong order.
    #[error("`{call}` must follow {after}")]
    Order {
        /// The method that was called.
        call: &'static str,
        /// What must come before it.
        after: &'static str,
    },
    /// The text does not spell an interval.
    #[error("{text:?} is not an interval: write a number, [lower, upper], [empty] or [entire]")]
    Syntax {
        /// The text given.
        text: String,
    },
    /// The text spells an interval whose bounds are the wrong way round.
    #[error("lower bound {lower} is above upper bound {upper}")]
    Reversed {
        /// The lower bound as written.
        lower: String,
        /// The upper bound as written.
        upper: String,
    },
}

impl Error {
    #[inline]
    pub(crate) fn check_shape(
        operand: &'static str,
        expected: (usize, usize),
        found: (usize, usize),
    ) -> Result<(), Self> {
        if expected == found { Ok(()) } else { Err(Self::Shape { operand, expected, found }) }
    }
}

fn broken_rule(lower: f64, upper: f64) -> String {
    if lower > upper {
        format!("lower bound {lower:?} is above upper bound {upper:?}")
    } else {
        format!("bounds {lower:?} and {upper:?} must be numbers, and enclose a finite one")
    }
}
