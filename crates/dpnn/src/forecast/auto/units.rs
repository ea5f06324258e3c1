//! The inputs of stage 2: what tells how wide a margin must be.

use super::Expected;
use super::history::Span;
use super::layout::Layout;
use super::running::{OUTWARD, Pair};

/// The first inputs matter on most series, so they are shrunk less than the others.
pub(super) const MAIN: usize = 7;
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

/// Calls `emit` with each input, for the low's margin and for the high's.
#[inline(always)]
pub(super) fn each_unit(layout: &Layout, situation: Situation<'_>, mut emit: impl FnMut(Pair)) {
    let Situation { span, view, size, floor, raw_size, .. } = situation;
    let (trail, errors) = (&span.origin.trails[view], &span.origin.errors[view]);
    let expected = situation.expected.in_view[view];
    let width = |range: Pair| Pair::repeat(range.y - range.x);
    let usual_width = width(trail.means[2]).add_scalar(floor.mean());
    let in_sizes = |values: Pair| values.component_div(&size);
    let fast = log_ratio(errors.sizes[0] + floor, size);
    let distance = in_sizes(expected - trail.means[2]);

    emit(fast);
    emit(in_sizes(expected - trail.values[0]));
    emit(distance);
    emit(log_ratio(situation.expected.spread + raw_size * 0.05, raw_size * 0.3));
    emit(span.origin.errors[view].sizes[1].zip_map(&floor, |size, floor| (size + floor).ln()));
    emit(width(expected).component_div(&usual_width));
    emit(in_sizes(expected - trail.means[1]));

    emit(fast.yx());
    emit(in_sizes(errors.last));
    emit(log_ratio(errors.last.abs() + size * 0.3, size));
    emit(distance.abs());
    emit(expected);
    let room = (span.origin.hulls[1] - situation.expected.in_view[0])
        .component_mul(&OUTWARD)
        .sup(&Pair::zeros());
    emit(log_ratio(room + raw_size * 0.5, raw_size * 2.0));
    emit(width(trail.values[0]).component_div(&usual_width));
    if let Some(&cycle) = layout.seasons.cycles.first() {
        let witness = span.witness(cycle);
        emit(log_ratio(witness.phase_errors[view].add_scalar(1.1), Pair::repeat(1.0)));
        emit(in_sizes(witness.profiles[view][0]));
    }
    let mut terms = span.target.calendar_terms.as_slice();
    for (cycle, harmonics) in layout.waves() {
        let used = if cycle.is_some() { 2 } else { 1 };
        terms[..harmonics.min(used)]
            .as_flattened()
            .iter()
            .for_each(|&term| emit(Pair::repeat(term)));
        terms = &terms[harmonics..];
    }
    span.target.covariates[..layout.known].iter().for_each(|&value| emit(Pair::repeat(value)));
}

/// tanh(½ ln(a/b)): a logarithm of the ratio that no outlier takes beyond ±1.
fn log_ratio(a: Pair, b: Pair) -> Pair {
    (a - b).component_div(&(a + b))
}
