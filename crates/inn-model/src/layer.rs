//! One layer: weighted sums, then an activation.

use interval_core::{Affine, Batch, Interval, IntervalMatrix};
use nalgebra::DMatrix;

use crate::{Activation, Error};

/// A fully connected layer with real or interval weights.
///
/// The weights have one column for each unit, one row for each input, and the biases as a last row.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "LayerParts"))]
pub struct Layer {
    weights: IntervalMatrix,
    activation: Activation,
    /// The weights again, laid out for the kernels.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) sums: Affine,
}

impl Layer {
    /// A layer with interval weights, (inputs + 1) × units.
    ///
    /// # Errors
    /// [`Error::Empty`] without an input or a unit; [`Error::Unbounded`] if a weight is not finite.
    pub fn new(weights: IntervalMatrix, activation: Activation) -> Result<Self, Error> {
        Error::check_some("input to a layer", weights.nrows().saturating_sub(1))?;
        Error::check_some("unit in a layer", weights.ncols())?;
        Error::check_bounded("weights", &weights)?;
        Ok(Self { sums: Affine::new(&weights)?, weights, activation })
    }

    /// A layer with real weights, (inputs + 1) × units.
    ///
    /// # Errors
    /// [`Error::Empty`] without an input or a unit; [`Error::Interval`] if a weight is not finite.
    pub fn real(weights: DMatrix<f64>, activation: Activation) -> Result<Self, Error> {
        Self::new(IntervalMatrix::from_points(weights)?, activation)
    }

    /// The weights, with the biases in the last row.
    pub fn weights(&self) -> &IntervalMatrix {
        &self.weights
    }

    /// Whether every weight has width zero.
    pub fn is_real(&self) -> bool {
        self.weights.is_point()
    }

    /// What is applied to the weighted sums.
    pub fn activation(&self) -> Activation {
        self.activation
    }

    /// The number of inputs, not counting the bias.
    #[inline]
    pub fn inputs(&self) -> usize {
        self.weights.nrows() - 1
    }

    /// The number of units, and so of outputs.
    #[inline]
    pub fn units(&self) -> usize {
        self.weights.ncols()
    }

    /// The number of weights, biases included.
    pub(crate) fn len(&self) -> usize {
        self.weights.lower().len()
    }

    #[inline]
    pub(crate) fn forward(
        &self,
        inputs: &Batch,
        outputs: &mut Batch,
        spare: &mut Vec<Interval>,
    ) -> Result<(), interval_core::Error> {
        self.sums.apply_to(inputs, outputs)?;
        self.activation.enclose_batch(outputs, spare);
        Ok(())
    }
}

impl PartialEq for Layer {
    fn eq(&self, other: &Self) -> bool {
        self.activation == other.activation && self.weights == other.weights
    }
}

impl std::fmt::Debug for Layer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Layer")
            .field("weights", &self.weights)
            .field("activation", &self.activation)
            .finish()
    }
}

/// What serde reads, which then goes through the constructor.
#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct LayerParts {
    weights: IntervalMatrix,
    activation: Activation,
}

#[cfg(feature = "serde")]
impl TryFrom<LayerParts> for Layer {
    type Error = Error;

    fn try_from(parts: LayerParts) -> Result<Self, Error> {
        Self::new(parts.weights, parts.activation)
    }
}
