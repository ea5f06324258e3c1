//! sin, cos and tan, with exact argument reduction at any size. See [`crate::simd`] for u and `TINY`.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use super::series::{INVERSE_FACTORIALS, horner};
use crate::Interval;
use crate::simd::TINY;

impl Interval {
    /// The sine. Each bound is within 12 ulps of the tightest, plus 2⁻¹⁰²¹.
    #[must_use]
    pub fn sin(self) -> Self {
        self.wave(0)
    }

    /// The cosine. Each bound is within 12 ulps of the tightest.
    #[must_use]
    pub fn cos(self) -> Self {
        self.wave(1)
    }

    /// The tangent, or the whole line if there is a pole between the bounds. Each bound is within
    /// 28 ulps of the tightest, plus 2⁻¹⁰²¹.
    #[must_use]
    pub fn tan(self) -> Self {
        self.checked_tan().unwrap_or(if self.is_empty() { self } else { Self::ENTIRE })
    }

    /// [`tan`](Self::tan), or `None` if the interval is empty or holds a pole.
    pub fn checked_tan(self) -> Option<Self> {
        let (start, end, mut borders) = self.arc(0)?;
        // Between two poles it is increasing. An angle put on the wrong side of a pole would have
        // zero in its cosine's enclosure, and so an unbounded quotient.
        let (first, last) = (start.tan(), end.tan());
        let smooth =
            borders.all(|border| border % 2 == 0) && first.is_bounded() && last.is_bounded();
        smooth.then_some(Self::between(first.lower, last.upper))
    }

    /// sin(x + `phase` quarter turns): the values at the bounds, and any extreme between them.
    fn wave(self, phase: i32) -> Self {
        let whole = Self::between(-1.0, 1.0);
        let Some((start, end, borders)) = self.arc(phase) else {
            return if self.is_empty() { self } else { whole };
        };
        let extremes = borders.map(|border| match border {
            1 => Self::ONE,
            3 => -Self::ONE,
            _ => Self::EMPTY,
        });
        extremes.fold(start.sin().hull(end.sin()), Self::hull).intersection(whole)
    }

    /// The two bounds plus `phase` quarter turns, and the whole quarter turns between them, modulo 4.
    /// `None` if there are four or more of those, or the interval is empty.
    fn arc(self, phase: i32) -> Option<(Angle, Angle, impl Iterator<Item = i32>)> {
        if !self.is_bounded() {
            return None;
        }
        let (start, end) = (Angle::new(self.lower, phase), Angle::new(self.upper, phase));
        // Quadrants are known modulo 4. Crossing c borders takes a width within a quarter turn of
        // c quarter turns, so the width tells c from c + 4 with a quarter turn to spare.
        let (first, crossings) =
            (start.quadrant(), (end.quadrant() - start.quadrant()).rem_euclid(4));
        let borders = (1..=crossings).map(move |step| (first + step).rem_euclid(4));
        (self.width() <= f64::from(crossings + 2) * FRAC_PI_2).then_some((start, end, borders))
    }
}

/// The reduced angle is off by 2.4u (its conversion, π/2 and their product), which the sine passes
/// on at most whole and the cosine at most 0.79 times. The series' terms after the first are off by
/// 6u and make up 0.11 of the sine, or by 4.5u and 0.42 of the cosine. The terms left out are below
/// 0.01u, and the last sum rounds once: at most 4.8u in all, and we take 6u.
const WAVE_ERROR: f64 = 3.0 * f64::EPSILON;

/// Above the 2⁻¹²⁵ quarter turns that the reduction leaves out. Should that put an angle on the wrong
/// side of an extreme, the value there is ±1 to within `WAVE_ERROR`, so the extreme is not lost.
const REDUCTION_ERROR: f64 = 1.0 / (1_u128 << 123) as f64;

/// `quarters` × π/2 + `rest`, modulo a whole turn, with |`rest`| ≤ π/4.
struct Angle {
    quarters: i32,
    rest: f64,
    /// What must be allowed for beyond `WAVE_ERROR`.
    slack: f64,
}

impl Angle {
    fn new(x: f64, phase: i32) -> Self {
        if x.abs() <= FRAC_PI_4 {
            // The slack is for a sine so small that its relative margin underflows.
            return Self { quarters: phase, rest: x, slack: TINY };
        }
        let turns = if x < 0.0 { quarter_turns(-x).wrapping_neg() } else { quarter_turns(x) };
        let quarters = (turns.wrapping_add(1 << 125) >> 126) as i32;
        let fraction = (turns << 2).cast_signed() as f64 / (u128::MAX as f64);
        Self { quarters: quarters + phase, rest: fraction * FRAC_PI_2, slack: REDUCTION_ERROR }
    }

    fn quadrant(&self) -> i32 {
        self.quarters - i32::from(self.rest < 0.0)
    }

    fn tan(&self) -> Interval {
        self.sin() / Self { quarters: self.quarters + 1, ..*self }.sin()
    }

    fn sin(&self) -> Interval {
        let (r, minus_r2) = (self.rest, -self.rest * self.rest);
        let series = |first: usize| horner(INVERSE_FACTORIALS[first..].iter().step_by(2), minus_r2);
        let value = if self.quarters % 2 == 0 {
            r + r * minus_r2 * series(3)
        } else {
            1.0 + minus_r2 * series(2)
        };
        let exact = r == 0.0 && self.slack == TINY;
        let margin = if exact { 0.0 } else { value.abs() * WAVE_ERROR + self.slack };
        Interval::around(if self.quarters % 4 < 2 { value } else { -value }, margin)
    }
}

/// The first 1,216 binary places of 2/π, after one word of zeros for the places before the point.
const TWO_OVER_PI: [u64; 20] = [
    0,
    0xa2f9_836e_4e44_1529,
    0xfc27_57d1_f534_ddc0,
    0xdb62_9599_3c43_9041,
    0xfe51_63ab_debb_c561,
    0xb724_6e3a_424d_d2e0,
    0x0649_2eea_09d1_921c,
    0xfe1d_eb1c_b129_a73e,
    0xe882_35f5_2ebb_4484,
    0xe99c_7026_b45f_7e41,
    0x3991_d639_8353_39f4,
    0x9c84_5f8b_bdf9_283b,
    0x1ff8_97ff_de05_980f,
    0xef2f_118b_5a0a_6d1f,
    0x6d36_7ecf_27cb_09b7,
    0x4f46_3f66_9e5f_ea2d,
    0x7527_bac7_ebe5_f17b,
    0x3d07_39f7_8a52_92ea,
    0x6bfb_5fb1_1f8d_5d08,
    0x5603_3046_fc7b_6bab,
];

/// x × 2/π modulo 4, in units of 2⁻¹²⁶ and less than two of them too low, for x ≥ ½.
///
/// This is Payne and Hanek's reduction. With x = m·2ᵉ for a whole m below 2⁵³, the places of 2/π
/// before the (e − 1)th add only multiples of 4, and those after the next 192 less than 2⁻¹³⁷.
fn quarter_turns(x: f64) -> u128 {
    let mantissa = u128::from(x.to_bits() & ((1 << 52) - 1) | 1 << 52);
    // e is the biased exponent less 1075, and place p is bit p + 63 of the table.
    let first_bit = (x.to_bits() >> 52) as usize - (1075 + 1 - 63);
    let product = |word: usize| {
        let at = first_bit / 64 + word;
        let pair = u128::from(TWO_OVER_PI[at]) << 64 | u128::from(TWO_OVER_PI[at + 1]);
        mantissa * (pair << (first_bit % 64) >> 64)
    };
    (product(0) << 64).wrapping_add(product(1)).wrapping_add(product(2) >> 64)
}
