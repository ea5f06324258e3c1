//! The inputs of stage 2: what tells how wide a margin must be.

use super::expected::{Expected, hull_margins};
use super::gauge::Gauge;
use super::history::Span;
use super::layout::Layout;
use super::running::Pair;

/// The first inputs may count differently near and far ahead.
pub(super) const BY_STEP: usize = 4;

/// A span and its expected range, as one view sees them.
#[derive(Clone, Copy)]
pub(super) struct Situation<'a> {
    pub(super) span: Span<'a>,
    pub(super) view: usize,
    pub(super) expected: &'a Expected,
    /// The running size of errors, which is the margin's unit.
    pub(super) size: Pair,
    /// What keeps sizes above 0.
    pub(super) floor: Pair,
    /// The size of errors in the first view.
    pub(super) raw_size: Pair,
}

impl<'a> Situation<'a> {
    #[inline(always)]
    pub(super) fn new(
        gauges: &[Gauge],
        view: usize,
        span: Span<'a>,
        expected: &'a Expected,
    ) -> Self {
        let size = |view: usize| gauges[view].size(&span.origin.errors[view]);
        Self {
            span,
            view,
            expected,
            size: size(view),
            floor: gauges[view].floor,
            raw_size: size(0),
        }
    }
}

/// Calls `emit` with each input, for the low's margin and for the high's.
#[inline(always)]
pub(super) fn each_unit(layout: &Layout, situation: Situation<'_>, mut emit: impl FnMut(Pair)) {
    let Situation { span, view, size, floor, raw_size, .. } = situation;
    let (trail, errors) = (&span.origin.trails[view], &span.origin.errors[view]);
    let expected = situation.expected.in_view[view];
    let in_sizes = |values: Pair| values.component_div(&size);
    let fast = log_ratio(errors.sizes[0] + floor, size);
    let distance = in_sizes(expected - trail.means[2]);

    // The volatility of the last rows, the expected move, and how far that is from the usual.
    emit(fast);
    emit(in_sizes(expected - trail.values[0]));
    emit(distance);
    // How far the members disagree, and the size of errors itself, which tends to return.
    emit(log_ratio(situation.expected.spread + raw_size * 0.05, raw_size * 0.3));
    emit(errors.log_size);

    // The other bound's volatility, the last error, and the level.
    emit(fast.yx());
    emit(in_sizes(errors.last));
    emit(log_ratio(errors.last.abs() + size * 0.3, size));
    emit(distance.abs());
    emit(expected);
    // The room that recent ranges have shown on this side.
    let [_, room] = hull_margins(span, situation.expected);
    emit(log_ratio(room + raw_size * 0.5, raw_size * 2.0));

    if let Some(&cycle) = layout.cycles.first() {
        let excess = span.witness(cycle).phase_errors[view];
        emit(log_ratio(excess.add_scalar(1.1), Pair::repeat(1.0)));
    }
    let mut terms = span.target.calendar_terms.as_slice();
    for (cycle, harmonics) in layout.waves() {
        let used = harmonics.min(if cycle.is_some() { 2 } else { 1 });
        terms[..used].as_flattened().iter().for_each(|&term| emit(Pair::repeat(term)));
        terms = &terms[harmonics..];
    }
    span.target.covariates[..layout.known].iter().for_each(|&value| emit(Pair::repeat(value)));
}

/// The number of inputs that [`each_unit`] gives for each bound.
pub(super) fn count(layout: &Layout, situation: Situation<'_>) -> usize {
    let mut count = 0;
    each_unit(layout, situation, |_| count += 1);
    count
}

/// tanh(½ ln(a/b)): a logarithm of the ratio that no outlier takes beyond ±1.
fn log_ratio(a: Pair, b: Pair) -> Pair {
    (a - b).component_div(&(a + b))
}
