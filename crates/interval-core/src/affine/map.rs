//! The map x ↦ xW + b, prepared once and applied to many rows.

use std::marker::PhantomData;
use std::sync::OnceLock;

use super::centred::Centred;
use super::kernels::{ManyRows, OneRow};
use super::packed::Packed;
use super::rule::{Endpoints, MidpointRadius, Rule};
use crate::simd::Level;
use crate::{Batch, Error, Interval, IntervalMatrix};

/// The map x ↦ xW + b on rows of intervals, with W and b laid out for the SIMD kernels.
///
/// With n inputs, each bound is within (2n + 12)·2⁻⁵² × (mag b + Σ mag xᵢ · mag wᵢ) of the exact
/// one, plus 2⁻¹⁰²¹ × (1 + the largest mag wᵢ). A sum that overflows, or that reads an unbounded or
/// empty interval, comes out as [`Interval::ENTIRE`].
///
/// A row's result does not depend on the other rows, on their number, or on the processor.
#[derive(Clone, Debug)]
pub struct Affine {
    packed: Packed,
    /// The other layouts of W, each made when it is first needed.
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
        apply(&self.packed, rows, result)
    }

    /// Writes xWᵀ for each row x of `rows` to `result`, as the chain rule needs in reverse mode.
    ///
    /// # Errors
    /// [`Error::Shape`] if `rows` has not as many columns as W.
    pub fn apply_transposed_to(&self, rows: &Batch, result: &mut Batch) -> Result<(), Error> {
        let transposed = self.transposed.get_or_init(|| {
            let Packed { inputs, outputs, .. } = self.packed;
            let weights = |row| (0..outputs).map(move |column| self.packed.weight(row, column));
            Box::new(Packed::new(outputs, weights, vec![Interval::ZERO; inputs]))
        });
        apply(transposed, rows, result)
    }

    pub(crate) fn centred(&self) -> &Centred {
        self.centred.get_or_init(|| Box::new(Centred::new(&self.packed)))
    }

    /// W is the first `inputs` rows; b is the next one, or zero if there is none.
    fn from_rows(coefficients: &IntervalMatrix, inputs: usize) -> Self {
        let weights = |column| coefficients.column(column).take(inputs);
        let offset = |column| coefficients.get(inputs, column).unwrap_or(Interval::ZERO);
        let packed = Packed::new(inputs, weights, (0..coefficients.ncols()).map(offset).collect());
        Self { packed, transposed: OnceLock::new(), centred: OnceLock::new() }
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
