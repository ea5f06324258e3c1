//! The map x ↦ xW + b, prepared once and applied to many rows.

use std::marker::PhantomData;
use std::sync::OnceLock;

use super::centred::Centred;
use super::kernels::{ManyRows, OneRow};
use super::packed::Packed;
use super::rule::{Endpoints, MidpointRadius, Rule};
use crate::simd::Level;
use crate::{Batch, Error, Interval, IntervalMatrix};

/// The map x ↦ xW + b on rows of intervals, with W and b laid out for the SIMD kernels on first
/// use, so a map that is never applied costs only a copy.
///
/// With n inputs, each bound is within (2n + 12)·2⁻⁵² × (mag b + Σ mag xᵢ · mag wᵢ) of the exact
/// one, plus 2⁻¹⁰²¹ × (1 + the largest mag wᵢ). A sum that overflows, or that reads an unbounded or
/// empty interval, comes out as [`Interval::ENTIRE`].
///
/// A row's result does not depend on the other rows, on their number, or on the processor.
#[derive(Clone, Debug)]
pub struct Affine {
    /// W is its first `inputs` rows; b is the next one, or zero if there is none.
    coefficients: IntervalMatrix,
    inputs: usize,
    packed: OnceLock<Packed>,
    transposed: OnceLock<Box<Packed>>,
    centred: OnceLock<Box<Centred>>,
}

impl Affine {
    /// The map whose W is all rows of `coefficients` but the last, and whose b is the last row.
    ///
    /// # Errors
    /// [`Error::Shape`] if `coefficients` has no row.
    pub fn new(coefficients: &IntervalMatrix) -> Result<Self, Error> {
        let (rows, outputs) = coefficients.shape();
        Error::check_shape("the coefficient matrix", (rows.max(1), outputs), (rows, outputs))?;
        Ok(Self::from_rows(coefficients, rows - 1))
    }

    /// The map x ↦ xW.
    pub fn linear(weights: &IntervalMatrix) -> Self {
        Self::from_rows(weights, weights.nrows())
    }

    /// Writes the image of each row of `rows` to `result`.
    ///
    /// # Errors
    /// [`Error::Shape`] if `rows` has not as many columns as W has rows.
    #[inline]
    pub fn apply_to(&self, rows: &Batch, result: &mut Batch) -> Result<(), Error> {
        let packed = self.packed.get_or_init(|| {
            let weights = |column| self.coefficients.column(column).take(self.inputs);
            Packed::new(self.inputs, weights, self.offsets())
        });
        apply(packed, rows, result)
    }

    /// Writes xWᵀ for each row x of `rows` to `result`, as the chain rule needs in reverse mode.
    ///
    /// # Errors
    /// [`Error::Shape`] if `rows` has not as many columns as W.
    pub fn apply_transposed_to(&self, rows: &Batch, result: &mut Batch) -> Result<(), Error> {
        let transposed = self.transposed.get_or_init(|| {
            let (outputs, weights) = (self.coefficients.ncols(), |row| self.coefficients.row(row));
            Box::new(Packed::new(
                outputs,
                weights,
                std::iter::repeat_n(Interval::ZERO, self.inputs),
            ))
        });
        apply(transposed, rows, result)
    }

    pub(crate) fn centred(&self) -> &Centred {
        self.centred.get_or_init(|| {
            let weights = (0..self.inputs).flat_map(|row| self.coefficients.row(row));
            let shape = (self.inputs, self.coefficients.ncols());
            Box::new(Centred::new(shape, weights.chain(self.offsets())))
        })
    }

    fn offsets(&self) -> impl ExactSizeIterator<Item = Interval> {
        let offset = |column| self.coefficients.get(self.inputs, column).unwrap_or(Interval::ZERO);
        (0..self.coefficients.ncols()).map(offset)
    }

    fn from_rows(coefficients: &IntervalMatrix, inputs: usize) -> Self {
        Self {
            coefficients: coefficients.clone(),
            inputs,
            packed: OnceLock::new(),
            transposed: OnceLock::new(),
            centred: OnceLock::new(),
        }
    }
}

#[inline]
fn apply(map: &Packed, rows: &Batch, result: &mut Batch) -> Result<(), Error> {
    let count = rows.shape().0;
    Error::check_shape("the input", (count, map.inputs), rows.shape())?;
    result.reshape(count, map.outputs);
    if map.point_weights {
        dispatch::<MidpointRadius>(map, rows, result);
    } else {
        dispatch::<Endpoints>(map, rows, result);
    }
    Ok(())
}

fn dispatch<R: Rule>(map: &Packed, rows: &Batch, result: &mut Batch) {
    match rows.shape().0 {
        1 => map.level.dispatch(OneRow::<R>(map, rows, result, PhantomData)),
        count => Level::for_len(count).dispatch(ManyRows::<R>(map, rows, result, PhantomData)),
    }
}
