//! Exact ranges from astro-float, an independent arbitrary-precision library.

use astro_float::{BigFloat, RoundingMode};

use crate::Interval;

/// Enough bits to hold any sum of products of two `f64` exactly.
pub(super) const EXACT: usize = 4352;
/// The underflow allowance that the documentation states.
pub(super) const UNDERFLOW: f64 = 2.0 * f64::MIN_POSITIVE;

pub(super) fn big(x: f64) -> BigFloat {
    // astro-float's own conversion halves subnormals.
    let lift = if x.is_subnormal() { (1_u64 << 60) as f64 } else { 1.0 };
    let [lifted, drop] = [x * lift, 1.0 / lift].map(|factor| BigFloat::from_f64(factor, 64));
    lifted.mul(&drop, 64, RoundingMode::ToEven)
}

/// The least and greatest of some values. Each may be rounded outward to 128 bits or more, which
/// does not change how it compares with an `f64`.
#[derive(Clone)]
pub(super) struct Range(BigFloat, BigFloat);

impl Range {
    /// The range of `function` over `points`.
    pub(super) fn of<T: Copy>(
        points: &[T],
        mut function: impl FnMut(T, RoundingMode) -> BigFloat,
    ) -> Self {
        let mut bound = |mode, pick: fn(&BigFloat, &BigFloat) -> BigFloat| {
            points.iter().map(|&x| function(x, mode)).reduce(|a, b| pick(&a, &b)).unwrap()
        };
        Self(bound(RoundingMode::Down, BigFloat::min), bound(RoundingMode::Up, BigFloat::max))
    }

    /// The range of an operation that is monotone in each operand.
    pub(super) fn of_corners(x: Interval, y: Interval, operation: Operation) -> Self {
        let corners =
            [(x.lower, y.lower), (x.lower, y.upper), (x.upper, y.lower), (x.upper, y.upper)];
        Self::of(&corners, |(x, y), mode| operation(&big(x), &big(y), 128, mode))
    }

    /// The exact range of Σ xy.
    pub(super) fn of_dot(pairs: impl Iterator<Item = (Interval, Interval)>) -> Self {
        pairs.fold(Self(big(0.0), big(0.0)), |Self(lower, upper), (x, y)| {
            let Self(least, most) = Self::of_corners(x, y, BigFloat::mul);
            Self(
                lower.add(&least, EXACT, RoundingMode::Down),
                upper.add(&most, EXACT, RoundingMode::Up),
            )
        })
    }

    /// Whether `result` holds the range, and is within `ulps` plus `margin` of the tightest that does.
    pub(super) fn is_enclosed_by(&self, result: Interval, ulps: u32, margin: f64) -> bool {
        let sides = [(result.lower, self.0.clone()), (-result.upper, -self.1.clone())];
        sides.into_iter().all(|(bound, exact)| {
            let inside = (0..=ulps).fold(bound + margin, |bound, _| bound.next_up());
            big(bound) <= exact && (exact < big(inside) || inside == f64::INFINITY)
        })
    }
}

pub(super) type Operation = fn(&BigFloat, &BigFloat, usize, RoundingMode) -> BigFloat;
