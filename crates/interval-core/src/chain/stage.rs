//! One step of back-substitution, with its rounding errors paid for in advance.
//!
//! The step has a bound Σ aᵢyᵢ + constant in the values y of a stage, and turns it into one in the
//! stage's operands x. It replaces each yᵢ by its upper line αᵢzᵢ + βᵢ if aᵢ ≥ 0, else by its lower
//! one, and each sum zᵢ by Σⱼ xⱼCⱼᵢ + cᵢ (see [`Centred`] for C, c, D, G, γ and the slack):
//!
//! ```text
//! new aⱼ = Σᵢ Cⱼᵢ · aᵢαᵢ          new constant = constant + Σᵢ aᵢkᵢ,  with kᵢ = βᵢ + αᵢcᵢ
//! ```
//!
//! All of that is rounded to nearest. With m sums, the new coefficients err by at most (m + 2)u
//! times their terms, which moves the bound by (m + 2)u Σᵢ |aᵢαᵢ|(Gᵢ − |cᵢ|). The widths of W and b
//! move it by Σᵢ |aᵢαᵢ|Dᵢ. Forming kᵢ and summing aᵢkᵢ round at most m + 5 times. Each error is thus
//! |aᵢ| times a number that does not depend on a, and |αᵢ| × slack + γ|βᵢ| covers that number. So
//! it is added to the upper line's kᵢ and taken from the lower line's, and the loops over the
//! coefficients are those of plain floating point.
//!
//! An underflow loses η, times at most 1, an operand's magnitude, Gᵢ or |aᵢ|. [`UNDERFLOW`] covers
//! the last in kᵢ, and the others in the stage's `allowance`. After an overflow the constant is
//! infinite or NaN for good, and the bound is dropped.

use super::relaxation::{Line, Relaxation};
#[cfg(doc)]
use crate::affine::Centred;
use crate::affine::UNDERFLOW;

/// The values of one stage, or the inputs, ready to be substituted for.
#[derive(Clone, Debug, Default)]
pub(super) struct Stage {
    /// The values that are not identically zero. The others need no coefficient.
    pub(super) live: Vec<usize>,
    /// For each of those, the lower and the upper line, with the widened k as intercept.
    pub(super) lines: Vec<[Line; 2]>,
    /// What each step through this stage adds to the constant, for underflow.
    pub(super) allowance: f64,
}

impl Stage {
    pub(super) fn clear(&mut self, allowance: f64) {
        self.live.clear();
        self.lines.clear();
        self.allowance = allowance;
    }

    /// Adds value `index`, whose sum has the offset c and this `slack`. `error` is γ.
    #[inline]
    pub(super) fn push(
        &mut self,
        index: usize,
        y: Relaxation,
        offset: f64,
        slack: f64,
        error: f64,
    ) {
        let widen = |Line { slope, intercept }, sign: f64| {
            let margin = slope.abs() * slack + error * intercept.abs() + UNDERFLOW;
            Line { slope, intercept: intercept + slope * offset + sign * margin }
        };
        self.live.push(index);
        self.lines.push([widen(y.lower, -1.0), widen(y.upper, 1.0)]);
    }
}
