//! The map x ↦ xW + b, prepared once and applied to many rows.

mod kernels;
mod rule;

use std::marker::PhantomData;

use self::kernels::{ManyRows, OneRow, PANEL};
use self::rule::{Endpoints, MidpointRadius, Rule};
use crate::batch::sum_error;
use crate::simd::{AlignedBuffer, Lanes, TINY};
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
    inputs: usize,
    outputs: usize,
    point_weights: bool,
    /// The share by which the rule widens each operand.
    error: f64,
    /// Each weight's pair, column by column.
    columns: Vec<[f64; 2]>,
    /// The two halves of those pairs, in panels of `PANEL` columns, each panel row by row.
    panels: [AlignedBuffer; 2],
    /// The two halves of b as the rule prepares it: where each sum starts.
    starts: [AlignedBuffer; 2],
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
        let count = rows.shape().0;
        Error::check_shape("the input", (count, self.inputs), rows.shape())?;
        result.reshape(count, self.outputs);
        if self.point_weights {
            self.dispatch::<MidpointRadius>(rows, result);
        } else {
            self.dispatch::<Endpoints>(rows, result);
        }
        Ok(())
    }

    fn dispatch<R: Rule>(&self, rows: &Batch, result: &mut Batch) {
        if rows.shape().0 == 1 {
            rows.arch.dispatch(OneRow::<R>(self, rows, result, PhantomData));
        } else {
            rows.arch.dispatch(ManyRows::<R>(self, rows, result, PhantomData));
        }
    }

    /// W is the first `inputs` rows; b is the next one, or zero if there is none.
    fn from_rows(coefficients: &IntervalMatrix, inputs: usize) -> Self {
        let outputs = coefficients.ncols();
        let weights = |column| coefficients.column(column).take(inputs);
        let mut map = Self {
            inputs,
            outputs,
            point_weights: (0..outputs).flat_map(weights).all(Interval::is_point),
            error: sum_error(inputs),
            columns: Vec::with_capacity(inputs * outputs),
            panels: Default::default(),
            starts: Default::default(),
        };
        let panelled = inputs * outputs.next_multiple_of(PANEL);
        map.panels[0].reserve(panelled);
        map.panels[1].reserve(if map.point_weights { 0 } else { panelled });
        map.starts.iter_mut().for_each(|half| half.reserve(outputs));
        for column in 0..outputs {
            let offset = coefficients.get(inputs, column).unwrap_or(Interval::ZERO);
            map.set_start(column, offset, weights(column));
            weights(column).enumerate().for_each(|(row, weight)| map.push(row, column, weight));
        }
        map
    }

    fn push(&mut self, row: usize, column: usize, weight: Interval) {
        let at = (column / PANEL * self.inputs + row) * PANEL + column % PANEL;
        self.panels[0][at] = weight.lower;
        if self.point_weights {
            self.columns.push([weight.lower, weight.lower.abs()]);
        } else {
            self.columns.push([weight.lower, weight.upper]);
            self.panels[1][at] = weight.upper;
        }
    }

    fn set_start(&mut self, column: usize, b: Interval, weights: impl Iterator<Item = Interval>) {
        // Underflow costs each term at most 3η·|w| in preparing x, and 2η in its products. For
        // fewer than 2⁴⁰ terms, `TINY` × (1 + the largest |w|) covers them all. A weight that is
        // unbounded or empty makes this infinite, and so the sum.
        let largest = weights.map(|w| w.lower.abs().max(w.upper.abs())).fold(0.0, f64::max);
        let underflow = TINY * (1.0 + largest);
        let b = b + Interval::between(-underflow, underflow);
        let lanes = |bound| Lanes::<_, 1>::splat(pulp::Scalar, bound);
        let prepare = if self.point_weights { MidpointRadius::prepare } else { Endpoints::prepare };
        let (first, second) = prepare((lanes(b.lower), lanes(b.upper)), self.error);
        (self.starts[0][column], self.starts[1][column]) = (first.values()[0], second.values()[0]);
    }
}
