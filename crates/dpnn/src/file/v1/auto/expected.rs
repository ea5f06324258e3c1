//! Stage 1's result: the mix of its members.

use super::history::{Entry, MAX_VIEWS, Span};
use super::layout::Layout;
use super::mixture::Mixture;
use super::running::{OUTWARD, Pair};

/// Members of the expected range that have no weights: the last range, three medians and a trend.
pub(super) const PLAIN: usize = 5;
/// Members of the margin that have no weights: two hulls of recent ranges.
pub(super) const HULLS: usize = 2;

/// Stage 1's result for one span.
#[derive(Clone, Copy, Default)]
pub(super) struct Expected {
    /// The expected range on each view's scale.
    pub(super) in_view: [Pair; MAX_VIEWS],
    /// How far the fitted members lie from it, on average.
    pub(super) spread: Pair,
}

impl Expected {
    /// Adds the plain members to the fitted ones, and mixes them all.
    pub(super) fn mix(layout: &Layout, span: Span<'_>, members: &mut Vec<Pair>) -> Self {
        let fitted = members.len();
        let Entry { range: last, medians: [short, long], .. } = *span.origin;
        let repeat = span.witness(layout.longest_cycle()).repeat;
        let trend = span.origin.trails[0].trend(span.step) + span.seasonal(layout, 0);
        members.extend::<[_; PLAIN]>([last, short, long, repeat, trend]);
        let range = Mixture::mix(&span.origin.expected_weights, span.step, members);
        let range = if range.x > range.y { Pair::repeat(range.mean()) } else { range };
        let spread = members[..fitted].iter().map(|member| (member - range).abs()).sum::<Pair>()
            / fitted as f64;
        let mut expected = Self { spread, ..Self::default() };
        expected
            .in_view
            .iter_mut()
            .zip(&layout.transforms)
            .for_each(|(value, transform)| *value = transform.forward(range));
        expected
    }
}

pub(super) fn hull_margins(span: Span<'_>, expected: &Expected) -> [Pair; HULLS] {
    span.origin
        .hulls
        .map(|hull| (hull - expected.in_view[0]).component_mul(&OUTWARD).sup(&Pair::zeros()))
}
