//! The inputs of stage 1.

use super::history::Span;
use super::layout::{Layout, SMALLEST};
use super::running::Pair;

/// Calls `emit` with each input of `view`.
///
/// The targets are changes from the last value, and so are the inputs but for the level. Each moving
/// average enters as its difference from the next faster one.
#[inline(always)]
pub(super) fn each_input(layout: &Layout, view: usize, span: Span<'_>, mut emit: impl FnMut(f64)) {
    let trail = &span.origin.trails[view];
    let (last, adjusted) = (trail.values[0], trail.adjusted());
    emit(last.mean());
    emit(last.y - last.x);

    let mut both = |values: Pair| {
        emit(values.x);
        emit(values.y);
    };
    for value in &trail.values[1..] {
        both(value - trail.means[0]);
    }
    both(trail.change);
    let [fast, middle, slow] = trail.levels;
    for difference in [fast - adjusted, middle - fast, slow - middle] {
        both(difference);
    }
    // The last surprise, capped at the usual change, tells an outlier from a move.
    let capped = (adjusted - middle)
        .zip_map(&trail.change, |x, size| x * size / (size + 0.6 * x.abs() + SMALLEST));
    both(capped);

    if !layout.cycles.is_empty() {
        both(span.seasonal(layout, view));
        both(trail.seasonal);
    }
    if let Some(holidays) = layout.holidays {
        // Any further ahead, the almanac would have learnt from rows after the origin.
        let known = span.target.slot.abs_diff(span.origin.slot) < holidays.rows() as u64;
        for (ahead, now) in span.target.holidays[view].into_iter().zip(span.origin.holidays[view]) {
            both(ahead * f64::from(known));
            both(now);
        }
    }

    span.target.calendar_terms.as_flattened().iter().for_each(|&term| emit(term));
    for (index, trail) in span.origin.covariate_trails.iter().enumerate() {
        let ([last, earlier @ ..], [middle, slow]) = (trail.values, trail.means);
        if index < layout.known {
            emit(span.target.covariates[index] - last);
        }
        for difference in [last - middle, middle - slow, slow] {
            emit(difference);
        }
        earlier.iter().for_each(|value| emit(value - middle));
    }
}

/// The number of inputs, which is the same for every span.
pub(super) fn count(layout: &Layout, span: Span<'_>) -> usize {
    let mut count = 0;
    each_input(layout, 0, span, |_| count += 1);
    count
}
