//! W and b as real numbers, with an allowance for their widths and for rounding.
//!
//! A [`Chain`](crate::Chain) computes with the midpoints C and c of W and b, rounding to nearest.
//! Let there be n operands with magnitudes Mⱼ, and m sums. For each sum i write
//!
//! ```text
//! Dᵢ = Σⱼ Mⱼ rad Wⱼᵢ + rad bᵢ      how far it can lie from the sum with C and c
//! Gᵢ = Σⱼ Mⱼ |Cⱼᵢ| + |cᵢ|          the size of that sum's terms
//! ```
//!
//! Its *slack* is (1 + γ)Dᵢ + γGᵢ with γ > (2n + 2m + 10)u. Computing the slack loses (n + 5)u of
//! it, so it still covers Dᵢ, and (m + 5)u(Dᵢ + Gᵢ) of rounding by whoever uses it.

use crate::Interval;
use crate::simd::sum_error;

/// What a chain adds to cover underflow, for each unit of size that a lost η could be multiplied
/// by. It is far more than needed, so that its own products stay clear of the slow subnormals.
pub(crate) const UNDERFLOW: f64 = 1e-150;

#[derive(Clone, Debug)]
pub(crate) struct Centred {
    /// The numbers of operands and of sums.
    pub(crate) shape: (usize, usize),
    /// γ.
    pub(crate) error: f64,
    /// C row by row, and then c.
    centres: Vec<f64>,
    /// What each of those adds to the slack, for an operand of magnitude 1.
    spreads: Vec<f64>,
}

impl Centred {
    /// `coefficients` are W row by row, and then b.
    pub(super) fn new(shape: (usize, usize), coefficients: impl Iterator<Item = Interval>) -> Self {
        let error = sum_error(shape.0 + shape.1);
        let split = |w: Interval| {
            let (mid, rad) = if w.is_point() { (w.lower, 0.0) } else { (w.mid(), w.rad()) };
            (mid, (1.0 + error) * rad + error * mid.abs())
        };
        let (centres, spreads) = coefficients.map(split).unzip();
        Self { shape, error, centres, spreads }
    }

    /// One operand's weights in every sum.
    #[inline(always)]
    pub(crate) fn row(&self, operand: usize) -> &[f64] {
        &self.centres[operand * self.shape.1..][..self.shape.1]
    }

    #[inline(always)]
    pub(crate) fn offsets(&self) -> &[f64] {
        self.row(self.shape.0)
    }

    /// Fills `slacks` for operands of these `magnitudes`. An unbounded or empty operand or weight
    /// makes a slack infinite or NaN.
    #[inline(always)]
    pub(crate) fn slacks(&self, magnitudes: &[f64], slacks: &mut Vec<f64>) {
        let (operands, sums) = self.shape;
        let underflow = UNDERFLOW * (1.0 + magnitudes.iter().sum::<f64>());
        slacks.clear();
        slacks.extend(self.spreads[operands * sums..].iter().map(|spread| spread + underflow));
        for (spreads, &magnitude) in self.spreads.chunks_exact(sums.max(1)).zip(magnitudes) {
            if magnitude != 0.0 {
                slacks.iter_mut().zip(spreads).for_each(|(all, own)| *all += magnitude * own);
            }
        }
    }
}
