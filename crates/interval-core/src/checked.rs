//! The partial functions, in forms that say whether they were defined on the whole operand.
//!
//! The plain forms act on the part of an operand where they are defined, which is right for
//! enclosing a range or for ruling out a root. A proof that something exists needs more. Each form
//! here gives `Some` only if the operand is not empty and the function is defined and continuous
//! on all of it, which is IEEE 1788's decoration `dac`. So is `checked_tan`, beside `tan`.

use crate::Interval;

impl Interval {
    /// [`sqrt`](Self::sqrt), or `None` if the interval is empty or holds a negative number.
    ///
    /// A continuous function that maps a bounded interval into itself has a fixed point there.
    /// √x − 1 has none, and only the checked form keeps a program from proving one:
    ///
    /// ```
    /// use interval_core::Interval;
    ///
    /// let x = Interval::new(-2.0, 2.0)?;
    /// assert!((x.sqrt() - 1.0).interior(x));
    /// assert_eq!(x.checked_sqrt(), None);
    ///
    /// // √x + 1 does have one.
    /// let x = Interval::new(2.0, 3.0)?;
    /// assert!(x.checked_sqrt().is_some_and(|root| (root + 1.0).interior(x)));
    /// # Ok::<(), interval_core::Error>(())
    /// ```
    pub fn checked_sqrt(self) -> Option<Self> {
        self.sqrt().provided(self.lower >= 0.0)
    }

    /// `self / divisor`, or `None` if either is empty or the divisor holds zero.
    pub fn checked_div(self, divisor: Self) -> Option<Self> {
        (self / divisor).provided(!divisor.contains(0.0))
    }

    /// [`ln`](Self::ln), or `None` if the interval is empty or not wholly positive.
    pub fn checked_ln(self) -> Option<Self> {
        self.ln().provided(self.lower > 0.0)
    }

    /// [`powi`](Self::powi), or `None` if the interval is empty, or holds zero and `n` is negative.
    pub fn checked_powi(self, n: i32) -> Option<Self> {
        self.powi(n).provided(n >= 0 || !self.contains(0.0))
    }

    /// [`powf`](Self::powf), or `None` if either is empty, the base holds a negative number, or it
    /// holds zero and the exponent is not wholly positive.
    pub fn checked_powf(self, exponent: Self) -> Option<Self> {
        self.powf(exponent).provided(self.lower > 0.0 || self.lower == 0.0 && exponent.lower > 0.0)
    }

    /// [`asin`](Self::asin), or `None` if the interval is empty or goes beyond ±1.
    pub fn checked_asin(self) -> Option<Self> {
        self.asin().provided(self.mag() <= 1.0)
    }

    /// [`acos`](Self::acos), or `None` if the interval is empty or goes beyond ±1.
    pub fn checked_acos(self) -> Option<Self> {
        self.acos().provided(self.mag() <= 1.0)
    }

    /// A result, if the function was `defined`. An empty one comes of an empty operand.
    fn provided(self, defined: bool) -> Option<Self> {
        (defined && !self.is_empty()).then_some(self)
    }
}
