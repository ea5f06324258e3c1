//! Inputs paired with targets.

use interval_core::IntervalMatrix;
use nalgebra::DMatrix;

use crate::Error;

/// At least one sample of finite inputs and targets, one sample a row.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "DatasetParts"))]
pub struct Dataset {
    inputs: IntervalMatrix,
    targets: IntervalMatrix,
}

impl Dataset {
    /// Pairs each row of `inputs` with the same row of `targets`.
    ///
    /// # Errors
    /// [`Error::Size`] if their numbers of rows differ; [`Error::Empty`] without a sample, an input
    /// or a target; [`Error::Unbounded`] if an entry is not finite.
    pub fn new(inputs: IntervalMatrix, targets: IntervalMatrix) -> Result<Self, Error> {
        Error::check_size("the number of target rows", inputs.nrows(), targets.nrows())?;
        Error::check_some("sample", inputs.nrows())?;
        Error::check_some("input", inputs.ncols())?;
        Error::check_some("target", targets.ncols())?;
        Error::check_bounded("inputs", &inputs)?;
        Error::check_bounded("targets", &targets)?;
        Ok(Self { inputs, targets })
    }

    /// A data set of real numbers: intervals of width zero.
    ///
    /// # Errors
    /// As [`new`](Self::new), but [`Error::Interval`] if an entry is not finite.
    pub fn from_points(inputs: DMatrix<f64>, targets: DMatrix<f64>) -> Result<Self, Error> {
        Self::new(IntervalMatrix::from_points(inputs)?, IntervalMatrix::from_points(targets)?)
    }

    /// The inputs, one sample a row.
    pub fn inputs(&self) -> &IntervalMatrix {
        &self.inputs
    }

    /// The targets, one sample a row.
    pub fn targets(&self) -> &IntervalMatrix {
        &self.targets
    }

    /// The number of samples.
    #[expect(clippy::len_without_is_empty, reason = "a data set is never empty")]
    pub fn len(&self) -> usize {
        self.inputs.nrows()
    }

    /// The given samples, in the given order.
    ///
    /// # Errors
    /// [`Error::Empty`] if `rows` is; [`Error::Interval`] if one is out of range.
    pub fn select(&self, rows: &[usize]) -> Result<Self, Error> {
        Error::check_some("sample", rows.len())?;
        Ok(Self {
            inputs: self.inputs.select_rows(rows)?,
            targets: self.targets.select_rows(rows)?,
        })
    }
}

/// What serde reads, which then goes through the constructor.
#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct DatasetParts {
    inputs: IntervalMatrix,
    targets: IntervalMatrix,
}

#[cfg(feature = "serde")]
impl TryFrom<DatasetParts> for Dataset {
    type Error = Error;

    fn try_from(parts: DatasetParts) -> Result<Self, Error> {
        Self::new(parts.inputs, parts.targets)
    }
}
