//! The inputs of stage 1, and which of them each linear member reads.

use inn_train_bp::Prior;

use super::history::Span;
use super::layout::{Layout, SMALLEST};
use super::running::Pair;

/// The linear members of each view. Mixing them does what choosing lags and terms would do.
#[derive(Clone, Copy)]
enum Member {
    /// Everything.
    Full,
    /// Lags, the level and the calendar: an autoregression.
    Autoregression,
    /// Its own bound's moving averages and seasons: exponential smoothing.
    Smoothing,
    /// Its own bound's moving averages, the level and the calendar: a return to what is usual.
    Climate,
}

const ALL: [Member; MEMBERS] =
    [Member::Full, Member::Autoregression, Member::Smoothing, Member::Climate];
pub(crate) const MEMBERS: usize = 4;

/// What an input tells. Those with a number belong to that bound.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Level,
    Lag,
    Average(usize),
    Season(usize),
    Holiday(usize),
    Calendar,
    Covariate,
    CovariateLag,
}

impl Member {
    fn reads(self, kind: Kind, side: usize) -> bool {
        match (self, kind) {
            (Self::Full, _) => true,
            // Holidays are too rare to decide the mixture, so every member must know them.
            (_, Kind::Holiday(bound)) => bound == side,
            (Self::Autoregression, kind) => {
                matches!(kind, Kind::Level | Kind::Lag | Kind::Calendar)
            }
            (_, Kind::Covariate) => true,
            (_, Kind::Average(bound)) | (Self::Smoothing, Kind::Season(bound)) => bound == side,
            (Self::Climate, Kind::Level | Kind::Calendar) => true,
            _ => false,
        }
    }
}

/// Calls `emit` with the kind, the relative penalty and the value of each input of `view`.
///
/// The targets are changes from the last value, and so are the inputs but for the level. The moving
/// averages form a ladder of differences, so that shrinking a rung moves the forecast to the next.
#[inline(always)]
pub(crate) fn each_input(
    layout: &Layout,
    view: usize,
    span: Span<'_>,
    mut emit: impl FnMut(Kind, f64, f64),
) {
    let trail = &span.origin.trails[view];
    let (last, adjusted) = (trail.values[0], trail.adjusted());
    emit(Kind::Level, 0.03, last.mean());
    emit(Kind::Level, 0.1, last.y - last.x);

    let mut both = |kind: fn(usize) -> Kind, penalty: f64, values: Pair| {
        emit(kind(0), penalty, values.x);
        emit(kind(1), penalty, values.y);
    };
    for (lag, value) in trail.values.iter().enumerate().skip(1) {
        both(|_| Kind::Lag, 0.3 + 0.2 * lag as f64, value - trail.means[0]);
    }
    both(|_| Kind::Lag, 5.0, trail.change);
    let [fast, middle, slow] = trail.levels;
    for rung in [fast - adjusted, middle - fast, slow - middle] {
        both(Kind::Average, 0.1, rung);
    }
    // The last surprise, capped at the usual change, tells an outlier from a move.
    let capped = (adjusted - middle)
        .zip_map(&trail.change, |x, size| x * size / (size + 0.6 * x.abs() + SMALLEST));
    both(Kind::Average, 0.3, capped);

    if !layout.seasons.cycles.is_empty() {
        both(Kind::Season, 0.1, span.seasonal(layout, view));
        both(Kind::Season, 0.1, trail.seasonal);
    }
    if let Some(holidays) = layout.holidays {
        // Any further ahead, the almanac would have learnt from rows after the origin.
        let known = span.target.slot.abs_diff(span.origin.slot) < holidays.rows() as u64;
        for (ahead, now) in span.target.holidays[view].into_iter().zip(span.origin.holidays[view]) {
            both(Kind::Holiday, 0.1, ahead * f64::from(known));
            both(Kind::Holiday, 0.1, now);
        }
    }

    let harmonics = layout.waves().flat_map(|(_, harmonics)| 1..=harmonics);
    for (harmonic, terms) in harmonics.zip(&span.target.calendar_terms) {
        terms.iter().for_each(|&term| emit(Kind::Calendar, 0.1 * harmonic.pow(3) as f64, term));
    }
    for (index, trail) in span.origin.covariate_trails.iter().enumerate() {
        let ([last, earlier @ ..], [middle, slow]) = (trail.values, trail.means);
        if index < layout.known {
            emit(Kind::Covariate, 0.01, span.target.covariates[index] - last);
        }
        for rung in [last - middle, middle - slow, slow] {
            emit(Kind::Covariate, 0.1, rung);
        }
        earlier.iter().for_each(|value| emit(Kind::CovariateLag, 0.3, value - middle));
    }
}

/// The priors of a view's outputs: each member's low, then its high. Any span gives the same.
pub(crate) fn priors(layout: &Layout, span: Span<'_>) -> Vec<Prior> {
    let prior = |member: Member, target: usize| {
        let mut penalties = Vec::new();
        each_input(layout, 0, span, |kind, penalty, _| {
            penalties.push(if member.reads(kind, target) { penalty } else { f64::INFINITY });
        });
        Prior { target, penalties }
    };
    ALL.into_iter().flat_map(|member| [prior(member, 0), prior(member, 1)]).collect()
}
