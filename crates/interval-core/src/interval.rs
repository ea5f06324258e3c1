//! The interval type and the numbers that describe one.

use crate::{Error, round};

/// A closed, connected set of real numbers, possibly empty or unbounded.
///
/// Every operation returns an interval that contains the exact result for every choice of real
/// numbers from its operands. Each says how close it comes: *exact*, *tightest* (no narrower
/// interval with `f64` bounds would do), or within a stated number of ulps of the tightest.
/// The operators `+`, `-`, `*` and `/` are tightest.
///
/// Overlapping intervals have no order, so there is no `<`: see [`precedes`](Self::precedes) and
/// [`subset`](Self::subset).
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Interval {
    pub(crate) lower: f64,
    pub(crate) upper: f64,
}

impl Interval {
    /// The number 0.
    pub const ZERO: Self = Self::between(0.0, 0.0);
    /// The number 1.
    pub const ONE: Self = Self::between(1.0, 1.0);
    /// The numbers from 0 to 1.
    pub const UNIT: Self = Self::between(0.0, 1.0);
    /// The tightest interval around π.
    pub const PI: Self = Self::between(std::f64::consts::PI, std::f64::consts::PI.next_up());
    /// The set with no number in it.
    pub const EMPTY: Self = Self::between(f64::INFINITY, f64::NEG_INFINITY);
    /// All real numbers.
    pub const ENTIRE: Self = Self::between(f64::NEG_INFINITY, f64::INFINITY);

    /// The real numbers from `lower` to `upper`. An infinite bound leaves that side open.
    ///
    /// The bounds are taken as the binary numbers they are. To enclose the decimal 0.1, which no
    /// `f64` equals, parse it: `"0.1".parse::<Interval>()`.
    ///
    /// # Errors
    /// [`Error::Bounds`] if a bound is NaN, `lower > upper`, or both are the same infinity.
    #[inline]
    pub fn new(lower: f64, upper: f64) -> Result<Self, Error> {
        if Self::are_bounds(lower, upper) {
            Ok(Self { lower, upper })
        } else {
            Err(Error::Bounds { lower, upper })
        }
    }

    /// The interval that holds `value` alone.
    ///
    /// # Errors
    /// [`Error::Bounds`] if `value` is NaN or infinite.
    #[inline]
    pub fn point(value: f64) -> Result<Self, Error> {
        Self::new(value, value)
    }

    /// An interval from bounds that the caller knows to be valid.
    #[inline]
    pub(crate) const fn between(lower: f64, upper: f64) -> Self {
        Self { lower, upper }
    }

    /// Reversed bounds give a negative difference; NaN and equal infinities give NaN.
    #[inline]
    pub(crate) fn are_bounds(lower: f64, upper: f64) -> bool {
        upper - lower >= 0.0
    }

    /// The lower bound; +∞ for the empty interval.
    #[inline]
    pub const fn lower(self) -> f64 {
        self.lower
    }

    /// The upper bound; −∞ for the empty interval.
    #[inline]
    pub const fn upper(self) -> f64 {
        self.upper
    }

    /// Whether it holds no number.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.lower > self.upper
    }

    /// Whether it holds exactly one number.
    #[inline]
    pub fn is_point(self) -> bool {
        self.lower == self.upper
    }

    /// Whether both bounds are finite. The empty interval's are not.
    #[inline]
    pub fn is_bounded(self) -> bool {
        self.lower.is_finite() & self.upper.is_finite()
    }

    /// The midpoint, rounded to nearest; NaN if empty.
    ///
    /// As in IEEE 1788 it is 0 for the whole line and ±`f64::MAX` for a half-line, so it always
    /// lies in the interval.
    #[inline]
    pub fn mid(self) -> f64 {
        if self.is_empty() {
            f64::NAN
        } else if self == Self::ENTIRE {
            0.0
        } else {
            self.lower.midpoint(self.upper).clamp(f64::MIN, f64::MAX)
        }
    }

    /// The least `f64` such that [`mid`](Self::mid) ± it covers the interval; NaN if empty.
    #[inline]
    pub fn rad(self) -> f64 {
        let mid = self.mid();
        round::add_up(mid, -self.lower).max(round::add_up(self.upper, -mid))
    }

    /// `upper − lower`, rounded up; NaN if empty.
    #[inline]
    pub fn width(self) -> f64 {
        if self.is_empty() { f64::NAN } else { round::add_up(self.upper, -self.lower) }
    }

    /// The magnitude: the largest absolute value in the interval. Exact; NaN if empty.
    #[inline]
    pub fn mag(self) -> f64 {
        if self.is_empty() { f64::NAN } else { self.lower.abs().max(self.upper.abs()) }
    }

    /// The mignitude: the smallest absolute value in the interval. Exact; NaN if empty.
    #[inline]
    pub fn mig(self) -> f64 {
        if self.is_empty() { f64::NAN } else { self.lower.max(-self.upper).max(0.0) }
    }

    /// The Hausdorff distance: the larger of the gaps between the lower bounds and between the
    /// upper bounds, rounded up. NaN if either interval is empty.
    #[inline]
    pub fn hausdorff(self, other: Self) -> f64 {
        if self.is_empty() || other.is_empty() {
            return f64::NAN;
        }
        let gap = |a: f64, b: f64| if a == b { 0.0 } else { round::add_up(a.max(b), -a.min(b)) };
        gap(self.lower, other.lower).max(gap(self.upper, other.upper))
    }
}

/// Joins valid bounds into intervals.
#[inline]
pub(crate) fn pair_up(
    lower: &[f64],
    upper: &[f64],
) -> impl ExactSizeIterator<Item = Interval> + Clone {
    lower.iter().zip(upper).map(|(&lower, &upper)| Interval::between(lower, upper))
}

/// Shows the bounds as Rust literals. `Display` is the form that rounds outward.
impl std::fmt::Debug for Interval {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.is_empty() {
            f.write_str("[empty]")
        } else {
            write!(f, "[{:?}, {:?}]", self.lower, self.upper)
        }
    }
}
