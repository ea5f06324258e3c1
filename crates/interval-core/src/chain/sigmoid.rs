//! The lines around tanh and the logistic function, for a whole batch at once.
//!
//! On [l, h], tanh is convex left of zero, so there it exceeds any line by most at an end. Right of
//! zero it is concave, and stays below its tangent at any point t there. So for any slope α from 0
//! to 1, tanh z − αz is at most the larger of
//!
//! ```text
//! tanh l − αl      and      tanh t − αt + (1 − tanh² t − α)(z − t)  at either end z of that part
//! ```
//!
//! Where there is no concave part, t = z = h. The choice of α and t affects only the tightness.

use pulp::{Simd, WithSimd};

use super::relaxation::Line;
use crate::Batch;
use crate::elementary::{Increasing, Tanh};
use crate::simd::{Lanes, Level, Pair, STEP, TINY};

impl Batch {
    /// Fills `lines` with a line below tanh and one above it for each entry, valid on that entry.
    ///
    /// They are chosen to leave the least area to the graph. An entry that is unbounded or empty
    /// gets lines that are not finite.
    pub fn tanh_lines(&self, lines: &mut Vec<[Line; 2]>) {
        Level::for_len(self.len()).dispatch(Sigmoid { sums: self, lines, scale: 1.0 });
    }

    /// As [`tanh_lines`](Self::tanh_lines), for 1 / (1 + e⁻ᶻ).
    pub fn logistic_lines(&self, lines: &mut Vec<[Line; 2]>) {
        Level::for_len(self.len()).dispatch(Sigmoid { sums: self, lines, scale: 0.5 });
    }
}

/// The function (1 − s) + s tanh sz, for a `scale` s of 1 or ½.
struct Sigmoid<'a> {
    sums: &'a Batch,
    lines: &'a mut Vec<[Line; 2]>,
    scale: f64,
}

impl WithSimd for Sigmoid<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { sums, lines, scale } = self;
        let (s, middle) = (Lanes::<S, 1>::splat(simd, scale), Lanes::splat(simd, 1.0 - scale));
        lines.clear();
        for (lower, upper) in sums.registers(S::F64_LANES) {
            let (l, h) = (Lanes::load(simd, lower) * s, Lanes::load(simd, upper) * s);
            let (first, last) = (Tanh::nearest(l), Tanh::nearest(h));
            // tanh is odd, so the line below is the mirror image of the one above [−h, −l].
            let (below, above) =
                (above_tanh((-h, -l), (-last, -first)), above_tanh((l, h), (first, last)));
            let below = (below.0 * s * s, (-below.1).mul_add(s, middle).nudge(-STEP));
            let above = (above.0 * s * s, above.1.mul_add(s, middle).nudge(STEP));
            for lane in 0..S::F64_LANES {
                lines.push([
                    Line { slope: below.0.values()[lane], intercept: below.1.values()[lane] },
                    Line { slope: above.0.values()[lane], intercept: above.1.values()[lane] },
                ]);
            }
        }
        lines.truncate(sums.len());
    }
}

/// Every term of the two intercepts is at most M = max(|l|, |h|) in size. A tanh is off by 8u·M.
/// That makes 1 − tanh² t − α off by 18u, and its product with z − t by 20u·M. The three sums round
/// by 9u·M: 37u·M in all, and we take 48u·M. `TINY` covers underflow, that of scaling included.
const LINE_ERROR: f64 = 24.0 * f64::EPSILON;

/// The slope and intercept of a line above tanh on [l, h], where it runs from `first` to `last`.
#[inline(always)]
fn above_tanh<S: Simd>((l, h): Pair<S, 1>, (first, last): Pair<S, 1>) -> Pair<S, 1> {
    let (zero, one) = (l.constant(0.0), l.constant(1.0));
    // The least area is left by the tangent at the middle, or by the first one that clears the left
    // end. If that would touch beyond the right end, it is left by the chord.
    let t = at_least(tangent_from(l, first), at_least((l + h) * l.constant(0.5), zero));
    let t = t.if_less(h, t, h);
    let y = Tanh::nearest(t);
    let tangent = (-y).mul_add(y, one);
    let chord = at_least((last - first) / (h - l), zero).min(one);
    let slope = t.if_less(h, tangent, chord);

    let tilt = tangent - slope;
    let rise = (tilt * (l.max(zero).min(h) - t)).max(tilt * (h - t));
    let intercept = ((-slope).mul_add(t, y) + rise).max((-slope).mul_add(l, first));
    // `max` may lose a NaN, which only a bound that is not finite leads to. The margin shows it.
    (slope, intercept + l.abs().max(h.abs()).mul_add(l.constant(LINE_ERROR), l.constant(TINY)))
}

/// About where the line from the point (`start`, `value`) left of zero touches tanh right of it.
/// For any other start it is not positive.
#[inline(always)]
fn tangent_from<S: Simd>(start: Lanes<S, 1>, value: Lanes<S, 1>) -> Lanes<S, 1> {
    // The answer is −start/2 near zero, and then grows as a logarithm. This guess is within 15% up
    // to a start of −40, and Newton's method on (1 − y²)(t − start) − (y − value) does the rest.
    let (one, size) = (start.constant(1.0), start.abs());
    let mut t = -start / size.mul_add(start.constant(0.42), start.constant(2.0));
    for _ in 0..3 {
        let y = Tanh::nearest(t);
        let lift = (-y).mul_add(y, one) * (t - start);
        t = t + (lift - (y - value)) / ((y + y) * lift);
    }
    // Rounding swamps the steps for a tiny start, so they may not lead beyond its mirror image.
    t.if_less(-start, t, -start)
}

/// `x`, or `least` where `x` is less or NaN, on every processor.
#[inline(always)]
fn at_least<S: Simd>(x: Lanes<S, 1>, least: Lanes<S, 1>) -> Lanes<S, 1> {
    least.if_less(x, x, least)
}
