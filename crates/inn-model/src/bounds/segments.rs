//! The activations that are made of straight segments.

use interval_core::{Interval, Line};

use crate::Activation;

/// Stands for no segment, in place of a segment's index.
pub(super) const UNSETTLED: u8 = u8::MAX;

/// The activation is `line` from `start` up to `end`, which belongs to the next segment.
pub(super) struct Segment {
    start: f64,
    end: f64,
    pub(super) line: Line,
}

impl Segment {
    /// Whether the activation is this line on all of `z`.
    #[inline]
    pub(super) fn holds(&self, z: Interval) -> bool {
        self.start <= z.lower() && (z.upper() < self.end || self.end == f64::INFINITY)
    }

    /// Narrows `z`, given that the segment [`holds`](Self::holds) another enclosure of the same sum.
    #[inline]
    pub(super) fn confine(&self, z: Interval) -> Interval {
        z.clamp(self.start, if self.end.is_finite() { self.end.next_down() } else { self.end })
    }

    /// The part of `z` on this segment or at its end.
    #[inline]
    pub(super) fn part_of(&self, z: Interval) -> Interval {
        Interval::new(self.start, self.end).map_or(z, |closure| z.intersection(closure))
    }
}

/// The index of the segment that holds `z`, or [`UNSETTLED`].
#[inline]
pub(super) fn segment_of(segments: &[Segment], z: Interval) -> u8 {
    segments.iter().position(|segment| segment.holds(z)).map_or(UNSETTLED, |index| index as u8)
}

/// From left to right; none for a curved activation.
pub(super) fn segments(activation: Activation) -> &'static [Segment] {
    const FAR: f64 = f64::INFINITY;
    const fn on(start: f64, end: f64, slope: f64, intercept: f64) -> Segment {
        Segment { start, end, line: Line { slope, intercept } }
    }
    match activation {
        Activation::Linear => const { &[on(-FAR, FAR, 1.0, 0.0)] },
        Activation::Relu => const { &[on(-FAR, 0.0, 0.0, 0.0), on(0.0, FAR, 1.0, 0.0)] },
        Activation::Step => const { &[on(-FAR, 0.0, 0.0, 0.0), on(0.0, FAR, 0.0, 1.0)] },
        Activation::Saturating => {
            const { &[on(-FAR, 0.0, 0.0, 0.0), on(0.0, 1.0, 1.0, 0.0), on(1.0, FAR, 0.0, 1.0)] }
        }
        Activation::SaturatingSymmetric => {
            const { &[on(-FAR, -1.0, 0.0, -1.0), on(-1.0, 1.0, 1.0, 0.0), on(1.0, FAR, 0.0, 1.0)] }
        }
        Activation::Triangular => {
            const {
                &[
                    on(-FAR, -1.0, 0.0, 0.0),
                    on(-1.0, 0.0, 1.0, 1.0),
                    on(0.0, 1.0, -1.0, 1.0),
                    on(1.0, FAR, 0.0, 0.0),
                ]
            }
        }
        Activation::Tanh | Activation::Logistic | Activation::Gaussian | Activation::Softmax => &[],
    }
}
