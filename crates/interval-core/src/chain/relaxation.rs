//! Two lines with a function's graph between them.

use crate::Interval;

/// The line z ↦ `slope` × z + `intercept`, in exact arithmetic.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Line {
    /// Its rise for each unit of z.
    pub slope: f64,
    /// Its value at zero.
    pub intercept: f64,
}

impl Line {
    /// The line that is `value` everywhere.
    #[inline]
    pub const fn constant(value: f64) -> Self {
        Self { slope: 0.0, intercept: value }
    }

    /// A line that lies, on `domain`, at or above every line with coefficients from these intervals.
    #[inline]
    pub fn above(slope: Interval, intercept: Interval, domain: Interval) -> Self {
        let mid = slope.mid();
        Self { slope: mid, intercept: (intercept + (slope - mid) * domain).upper }
    }

    /// Encloses its values on `z`.
    #[inline]
    pub fn at(self, z: Interval) -> Interval {
        self.slope * z + self.intercept
    }
}

/// The mirror image in the z axis. Exact.
impl std::ops::Neg for Line {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { slope: -self.slope, intercept: -self.intercept }
    }
}

/// What is known of a value y that depends on a sum z: `lower`(z) ≤ y ≤ `upper`(z), and y is in
/// `range`. A line that is not finite says nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Relaxation {
    /// The line at or below y.
    pub lower: Line,
    /// The line at or above y.
    pub upper: Line,
    /// Holds every y. Only the allowances for rounding and for the widths of weights depend on it.
    pub range: Interval,
}

impl Relaxation {
    /// Knows only that y is in `range`.
    #[inline]
    pub const fn constant(range: Interval) -> Self {
        Self { lower: Line::constant(range.lower), upper: Line::constant(range.upper), range }
    }
}
