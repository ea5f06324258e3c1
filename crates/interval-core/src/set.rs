//! Intervals as sets: all of these are exact.

use crate::Interval;

impl Interval {
    /// Whether the real number `value` lies in the interval. NaN and the infinities never do.
    #[inline]
    pub fn contains(self, value: f64) -> bool {
        self.lower <= value && value <= self.upper && value.is_finite()
    }

    /// Whether every number of `self` lies in `other`.
    #[inline]
    pub fn subset(self, other: Self) -> bool {
        other.lower <= self.lower && self.upper <= other.upper
    }

    /// Whether every number of `self` lies in `other` and is none of its bounds.
    ///
    /// To prove a fixed point with it, compute the image with the `checked_` functions, such as
    /// [`checked_sqrt`](Self::checked_sqrt).
    #[inline]
    pub fn interior(self, other: Self) -> bool {
        self.is_empty()
            || (other.lower < self.lower || other.lower == f64::NEG_INFINITY)
                && (self.upper < other.upper || other.upper == f64::INFINITY)
    }

    /// Whether no number lies in both.
    #[inline]
    pub fn disjoint(self, other: Self) -> bool {
        self.intersection(other).is_empty()
    }

    /// Whether `x ≤ y` for every `x` in `self` and `y` in `other`.
    #[inline]
    pub fn precedes(self, other: Self) -> bool {
        self.upper <= other.lower
    }

    /// Whether `x < y` for every `x` in `self` and `y` in `other`.
    #[inline]
    pub fn strictly_precedes(self, other: Self) -> bool {
        self.upper < other.lower || self.is_empty() || other.is_empty()
    }

    /// The smallest interval that contains both. Exact.
    #[inline]
    #[must_use]
    pub fn hull(self, other: Self) -> Self {
        Self::between(self.lower.min(other.lower), self.upper.max(other.upper))
    }

    /// The numbers that lie in both, which may be none. Exact.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self::or_empty(self.lower.max(other.lower), self.upper.min(other.upper))
    }

    /// The values of `min(x, y)`. Exact.
    #[inline]
    #[must_use]
    pub fn min(self, other: Self) -> Self {
        Self::or_empty(self.lower.min(other.lower), self.upper.min(other.upper))
    }

    /// The values of `max(x, y)`. Exact.
    #[inline]
    #[must_use]
    pub fn max(self, other: Self) -> Self {
        Self::or_empty(self.lower.max(other.lower), self.upper.max(other.upper))
    }

    /// The values of `x` clamped to lie from `least` to `most`. Exact; empty unless those two
    /// bound an interval.
    #[inline]
    #[must_use]
    pub fn clamp(self, least: f64, most: f64) -> Self {
        if self.is_empty() || !Self::are_bounds(least, most) {
            return Self::EMPTY;
        }
        Self::between(self.lower.clamp(least, most), self.upper.clamp(least, most))
    }

    /// The two halves on either side of [`mid`](Self::mid). Both contain it, so they cover `self`.
    #[inline]
    pub fn bisect(self) -> (Self, Self) {
        let mid = self.mid();
        (Self::or_empty(self.lower, mid), Self::or_empty(mid, self.upper))
    }

    /// The real numbers between two bounds, of which there may be none.
    #[inline]
    pub(crate) fn or_empty(lower: f64, upper: f64) -> Self {
        if Self::are_bounds(lower, upper) { Self::between(lower, upper) } else { Self::EMPTY }
    }
}
