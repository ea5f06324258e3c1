//! Outward rounding in registers, and the allowances that the kernels share.

use pulp::Simd;

use super::lanes::{Lanes, Pair};

/// What a kernel adds to cover underflow: 2⁻¹⁰²² = 2⁵³ η. A subnormal would do, but processors
/// compute with those many times slower.
pub(crate) const TINY: f64 = f64::MIN_POSITIVE;

/// u(1 + 2u). For a normal s, `STEP`·|s| is more than half the gap to either neighbour and less
/// than one and a half, so s ± `STEP`·|s|, rounded once, is that neighbour (Rump, Zimmermann, Boldo
/// and Melquiond's successor rule). That bounds whatever rounded to s. A subnormal s stays as it
/// is, which is right for a sum, as that was exact.
pub(crate) const STEP: f64 = 0.5 * f64::EPSILON * (1.0 + f64::EPSILON);

/// Bounds on two products or quotients that were rounded to nearest, and may have underflowed.
#[inline(always)]
pub(crate) fn round_outward<S: Simd, const N: usize>(
    lower: Lanes<S, N>,
    upper: Lanes<S, N>,
) -> Pair<S, N> {
    let tiny = lower.constant(TINY);
    (lower.nudge(-STEP) - tiny, upper.nudge(STEP) + tiny)
}

/// The least and the greatest of the four endpoint products, rounded to nearest.
#[inline(always)]
pub(crate) fn product_range<S: Simd, const N: usize>(
    (a, b): Pair<S, N>,
    (c, d): Pair<S, N>,
) -> Pair<S, N> {
    let (ac, ad, bc, bd) = (a * c, a * d, b * c, b * d);
    (ac.min(ad).min(bc.min(bd)), ac.max(ad).max(bc.max(bd)))
}

/// The share of Σ|tᵢ| that covers a sum of `terms` terms tᵢ: (2n + 10)u, and 1% more.
///
/// A term passes through at most n roundings in the sum, and so does its share in the sum of
/// magnitudes that goes with it: 2nu. The 10u are for the roundings before and after, which each
/// kernel counts. The 1% covers products of these errors, for any n below 2⁴⁰.
pub(crate) fn sum_error(terms: usize) -> f64 {
    (terms as f64 + 5.0) * (1.01 * f64::EPSILON)
}
