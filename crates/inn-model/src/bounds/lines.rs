//! Two lines that hold an activation between them, over the range of a unit's sum.
//!
//! A slope is chosen in plain floating point, to leave the least area between line and graph. Its
//! intercept is then computed in interval arithmetic, and is valid for any slope. So the choice
//! affects only how tight the bounds are.

use interval_core::{Batch, Interval, Line, Relaxation};

use super::segments::{Segment, segments};
use crate::Activation;

/// Fills `lines` with the lower and the upper line of each of `sums`. A unit that is `settled` on a
/// segment gets that segment's line twice.
pub(super) fn lines(
    activation: Activation,
    sums: &Batch,
    settled: &[u8],
    lines: &mut Vec<[Line; 2]>,
) {
    let segments = segments(activation);
    let of_unit =
        |(z, &settled): (Interval, &u8)| match (segments.get(usize::from(settled)), activation) {
            (Some(segment), _) => [segment.line; 2],
            // An output of softmax is no function of one sum.
            _ if activation == Activation::Softmax || !z.is_bounded() => {
                [Line::constant(f64::NEG_INFINITY), Line::constant(f64::INFINITY)]
            }
            (_, Activation::Relu) => relu(z),
            (_, Activation::Gaussian) => gaussian(z),
            _ => piecewise(segments, z),
        };
    match activation {
        Activation::Tanh => sums.tanh_lines(lines),
        Activation::Logistic => sums.logistic_lines(lines),
        _ => {
            lines.clear();
            lines.extend(sums.iter().zip(settled).map(of_unit));
        }
    }
}

/// Keeps each of a unit's lines on `z`, unless the bound of its values' `range` is better.
#[inline]
pub(super) fn relaxation([lower, upper]: [Line; 2], z: Interval, range: Interval) -> Relaxation {
    if lower == upper {
        return Relaxation { lower, upper, range };
    }
    // The area under a line goes by its middle. A line that is not finite fails these tests too.
    let (flat, mid) = (Relaxation::constant(range), z.mid());
    let middle = |line: Line| line.slope * mid + line.intercept;
    Relaxation {
        lower: if middle(lower) > range.lower() { lower } else { flat.lower },
        upper: if middle(upper) < range.upper() { upper } else { flat.upper },
        range,
    }
}

/// What [`piecewise`] finds for a `z` across zero, several times as fast. These are CROWN's lines:
/// below, whichever of 0 and z leaves less area, and above, the chord.
fn relu(z: Interval) -> [Line; 2] {
    let (start, end) = (z.lower(), z.upper());
    // ReLU is convex, so it exceeds any line by most at an end.
    let slope = end / (end - start);
    let intercept = (slope * point(-start)).hull(end - slope * point(end)).upper();
    [Line { slope: f64::from(end > -start), intercept: 0.0 }, Line { slope, intercept }]
}

/// The edges of the graph's convex hull, below and above the middle of `z`.
fn piecewise(segments: &[Segment], z: Interval) -> [Line; 2] {
    let parts = segments.iter().map(|segment| (segment.line, segment.part_of(z)));
    let parts = parts.filter(|(_, part)| !part.is_empty());
    let corners = parts.clone().flat_map(|(line, part)| {
        [part.lower(), part.upper()].map(|z| (z, line.slope * z + line.intercept))
    });
    let (mid, mut lowest, mut highest) = (z.mid(), (f64::INFINITY, 0.0), (f64::NEG_INFINITY, 0.0));
    for left in corners.clone().filter(|corner| corner.0 <= mid) {
        for right in corners.clone().filter(|corner| corner.0 > mid) {
            let slope = (right.1 - left.1) / (right.0 - left.0);
            let edge = (left.1 + slope * (mid - left.0), slope);
            lowest = if edge.0 < lowest.0 { edge } else { lowest };
            highest = if edge.0 > highest.0 { edge } else { highest };
        }
    }
    // Holds the activation less slope × z.
    let rest = |slope: f64| {
        let on_part = |(line, part): (Line, Interval)| {
            (Interval::ZERO + line.slope - slope) * part + line.intercept
        };
        parts.clone().map(on_part).fold(Interval::EMPTY, Interval::hull)
    };
    let lower = Line { slope: lowest.1, intercept: rest(lowest.1).lower() };
    [lower, Line { slope: highest.1, intercept: rest(highest.1).upper() }]
}

/// exp(−z²) is e⁻ˢ of s = z², and both are convex: above their tangents and below their chords.
fn gaussian(z: Interval) -> [Line; 2] {
    let (start, end, mid, s) = (point(z.lower()), point(z.upper()), point(z.mid()), z.square());
    let fall = |s: f64| (-point(s)).exp();
    // e⁻ˢ ≥ e⁻ᵗ(1 + t − s), and s ≤ (start + end)z − start × end.
    let (t, height) = (s.mid(), fall(s.mid()));
    let mirrored =
        Line::above(height * (start + end), -height * (Interval::ONE + t + start * end), z);
    // e⁻ˢ ≤ top − ks for any k ≥ 0, and s ≥ 2 mid z − mid².
    let (first, last) = (fall(s.lower()), fall(s.upper()));
    let k = point(((first.upper() - last.upper()) / s.width()).max(0.0).min(first.upper()));
    let top = (first + k * s.lower()).hull(last + k * s.upper());
    [-mirrored, Line::above(-2.0 * k * mid, top + k * mid.square(), z)]
}

/// A number that overflowed could be any.
fn point(x: f64) -> Interval {
    Interval::point(x).unwrap_or(Interval::ENTIRE)
}

#[cfg(test)]
mod tests {
    use interval_core::IntervalMatrix;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::super::segments::segment_of;
    use super::*;

    fn values(activation: Activation, z: Interval) -> Interval {
        activation.enclose(&IntervalMatrix::from_fn(1, 1, |_, _| z))[(0, 0)]
    }

    fn relax(activation: Activation, z: Interval) -> Relaxation {
        let mut found = Vec::new();
        lines(
            activation,
            &Batch::from_iter([z]),
            &[segment_of(segments(activation), z)],
            &mut found,
        );
        relaxation(found[0], z, values(activation, z))
    }

    #[test]
    fn the_graph_lies_between_the_lines() {
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let sizes = [0.0, 1e-300, 1e-9, 0.1, 1.0, 3.0, 40.0, 1e200, 8e307];
        for activation in Activation::ALL.into_iter().cycle().take(20_000) {
            let mut draw = || sizes[random.random_range(0..9)] * random.random_range(-1.0..1.0);
            let (start, width) = (draw(), draw());
            let z = point(start).hull(point(start + width));
            let Relaxation { lower, upper, .. } = relax(activation, z);
            let inside = (0..12).map(|_| random.random_range(z.lower()..=z.upper()));
            let edges = [z.lower(), z.upper(), -1.0, 0.0, 1.0];
            for x in inside.chain(edges).filter(|&x| z.contains(x)).map(point) {
                let y = values(activation, x);
                let crossed = y.strictly_precedes(lower.at(x)) || upper.at(x).strictly_precedes(y);
                assert!(!crossed, "{activation} at {x:?} in {z:?}");
            }
        }
    }

    #[test]
    fn the_gap_of_a_smooth_activation_falls_with_the_square_of_the_width() {
        for activation in [Activation::Tanh, Activation::Logistic, Activation::Gaussian] {
            for centre in [-2.0, -0.7, 0.0, 1e-4, 0.3, 1.5] {
                let z = point(centre - 1e-3).hull(point(centre + 1e-3));
                let Relaxation { lower, upper, .. } = relax(activation, z);
                let gap = upper.at(point(centre)) - lower.at(point(centre));
                assert!(gap.upper() < 2e-6, "{activation} at {centre}: {gap:?}");
            }
        }
    }
}
