//! The two ways to enclose b + Σ wᵢxᵢ with plain round-to-nearest sums.
//!
//! Both widen every operand x beforehand, by enough to cover all the rounding that its product will
//! meet. The inner loop then has nothing to do but multiply and add. The offset b is treated as an
//! operand of weight 1. `error` is [`sum_error`](crate::simd::sum_error): above (2n + 10)u.

use pulp::Simd;

use crate::simd::{Lanes, Pair, product_range};

pub(super) trait Rule {
    /// Whether a weight's pair is (w, |w|), so that the second need not be stored.
    const POINT_WEIGHTS: bool;

    /// An operand's bounds, as the pair that the sums work on. Unbounded or empty ones must make
    /// every sum that reads them infinite or NaN.
    fn prepare<S: Simd, const N: usize>(x: Pair<S, N>, error: f64) -> Pair<S, N>;

    /// `sum + w × x`.
    fn accumulate<S: Simd, const N: usize>(
        sum: Pair<S, N>,
        w: Pair<S, N>,
        x: Pair<S, N>,
    ) -> Pair<S, N>;

    /// The bounds that a finished sum stands for.
    fn bounds<S: Simd, const N: usize>(sum: Pair<S, N>) -> Pair<S, N>;

    /// Writes a finished sum. One that is not finite says nothing, and becomes the whole line.
    #[inline(always)]
    fn store<S: Simd, const N: usize>(sum: Pair<S, N>, lower: &mut [f64], upper: &mut [f64]) {
        let (least, most) = Self::bounds(sum);
        let (width, infinity) = (most - least, most.constant(f64::INFINITY));
        width.if_less(infinity, least, -infinity).store(lower);
        width.if_less(infinity, most, infinity).store(upper);
    }
}

/// For point weights: midpoint Σ wm and radius Σ |w|r, which is the exact range.
///
/// Let G = Σ |w|(|m| + r). The midpoint sum is off by (n + 1)u·G, m's own rounding included. The
/// radius sum falls short by at most (n + 2)u·G, and midpoint ± radius rounds by u·G. Adding
/// `error`·(|m| + r) to each r covers these (2n + 4)u·G.
pub(super) struct MidpointRadius;

impl Rule for MidpointRadius {
    const POINT_WEIGHTS: bool = true;

    #[inline(always)]
    fn prepare<S: Simd, const N: usize>((lower, upper): Pair<S, N>, error: f64) -> Pair<S, N> {
        let half = lower.constant(0.5);
        let (mid, rad) = ((lower + upper) * half, (upper - lower) * half);
        (mid, upper.max(-lower).mul_add(half.constant(error), rad))
    }

    #[inline(always)]
    fn accumulate<S: Simd, const N: usize>(
        sum: Pair<S, N>,
        w: Pair<S, N>,
        x: Pair<S, N>,
    ) -> Pair<S, N> {
        (w.0.mul_add(x.0, sum.0), w.1.mul_add(x.1, sum.1))
    }

    #[inline(always)]
    fn bounds<S: Simd, const N: usize>((mid, rad): Pair<S, N>) -> Pair<S, N> {
        (mid - rad, mid + rad)
    }
}

/// For interval weights, where midpoint and radius would be up to 1.5 times too wide: sums of the
/// least and of the greatest endpoint products.
///
/// Each bound of x moves outward by `error` times its size, less u for rounding that. So a least
/// product t falls to some t′ ≤ t − (`error` − u)|t|, and the (n + 1)u·|t′| that multiplying and
/// summing can add do not bring it back above t. The greatest products mirror this.
pub(super) struct Endpoints;

impl Rule for Endpoints {
    const POINT_WEIGHTS: bool = false;

    #[inline(always)]
    fn prepare<S: Simd, const N: usize>((lower, upper): Pair<S, N>, error: f64) -> Pair<S, N> {
        let (lower, upper) = (lower.nudge(-error), upper.nudge(error));
        // Zero, or NaN unless both are finite: `min` and `max` may lose one NaN, but not two.
        let zero: Lanes<S, N> = (upper - lower) * lower.constant(0.0);
        (lower + zero, upper + zero)
    }

    #[inline(always)]
    fn accumulate<S: Simd, const N: usize>(
        sum: Pair<S, N>,
        w: Pair<S, N>,
        x: Pair<S, N>,
    ) -> Pair<S, N> {
        let (least, most) = product_range(w, x);
        (sum.0 + least, sum.1 + most)
    }

    #[inline(always)]
    fn bounds<S: Simd, const N: usize>(sum: Pair<S, N>) -> Pair<S, N> {
        sum
    }
}
