//! Directed rounding of one operation, without touching the CPU's rounding mode.
//!
//! Each function rounds to nearest, finds the sign of the error exactly, and steps to the
//! neighbouring `f64` if the result fell on the wrong side. So each returns what IEEE 754's
//! directed rounding would, through overflow and underflow. It relies only on operations that
//! IEEE 754 requires to be correctly rounded: `+`, `−`, `×`, `÷`, `sqrt` and `fma`.

/// `a × b + c`, rounded once: the processor's instruction, or else exact integer arithmetic.
///
/// `f64::mul_add` would call the platform's C library, and MinGW's rounds wrongly (Rust issue
/// 140515). This crate's `clippy.toml` forbids it.
pub(crate) use libm::fma;

/// `rounded`, or the `f64` below it if the exact result is less.
///
/// `error` is `exact − rounded` times a positive number, rounded once. Rounding keeps the sign
/// even when it underflows to −0, while an error of exactly zero comes out as +0. After an overflow
/// `error` is the opposite infinity, so +∞ steps down to `f64::MAX`. It is NaN only when an operand
/// is infinite, and then `rounded` is exact.
#[inline]
fn step_down(rounded: f64, error: f64) -> f64 {
    next_down_if(rounded, error.is_sign_negative() & !error.is_nan())
}

/// `f64::next_down` without a branch, as `condition` is as good as random. It never holds for +0,
/// −∞ or NaN.
#[inline]
fn next_down_if(x: f64, condition: bool) -> f64 {
    let step = if x.is_sign_negative() { 1 } else { -1 };
    f64::from_bits(x.to_bits().wrapping_add_signed(step * i64::from(condition)))
}

#[inline]
pub(crate) fn add_down(a: f64, b: f64) -> f64 {
    // Taking the larger operand off the sum is exact (Dekker), so one test holds if the sum was
    // rounded up. Rounding keeps order, so neither holds if it was not.
    let sum = a + b;
    next_down_if(sum, (b < sum - a) | (a < sum - b))
}

#[inline]
pub(crate) fn add_up(a: f64, b: f64) -> f64 {
    0.0 - add_down(-a, -b)
}

/// Zero times an infinite bound is zero: the bound stands for large real numbers.
#[inline]
pub(crate) fn mul_down(a: f64, b: f64) -> f64 {
    let product = a * b;
    if product.is_nan() { 0.0 } else { step_down(product, fma(a, b, -product)) }
}

#[inline]
pub(crate) fn mul_up(a: f64, b: f64) -> f64 {
    0.0 - mul_down(-a, b)
}

/// `b` is positive, or +0 with `a` not zero.
#[inline]
pub(crate) fn div_down(a: f64, b: f64) -> f64 {
    let quotient = a / b;
    step_down(quotient, fma(-quotient, b, a))
}

#[inline]
pub(crate) fn div_up(a: f64, b: f64) -> f64 {
    0.0 - div_down(-a, b)
}

#[inline]
pub(crate) fn sqrt_down(a: f64) -> f64 {
    let root = a.sqrt();
    step_down(root, fma(-root, root, a))
}

#[inline]
pub(crate) fn sqrt_up(a: f64) -> f64 {
    let root = a.sqrt();
    -step_down(-root, fma(root, root, -a))
}
