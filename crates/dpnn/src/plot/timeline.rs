//! Rows along a time axis, and the marks that forecasts and backtests share.

use interval_core::Interval;

use super::{chart::Chart, color::Color};
use crate::{Calendar, Time};

/// A gap of more slots than this is drawn as this many, and breaks a line or a band.
const LONGEST_GAP: i64 = 6;

/// Ranges at their places on the horizontal axis.
pub(super) type Placed = Vec<(f64, Interval)>;

/// Where each time goes on the horizontal axis. Nights and weekends with no rows take no room.
pub(super) fn places(times: &[Time], calendar: &Calendar) -> Vec<f64> {
    let gaps = times.windows(2).map(|pair| calendar.position(pair[1]) - calendar.position(pair[0]));
    let later = gaps.scan(0, |place, gap| {
        *place += gap.clamp(1, LONGEST_GAP);
        Some(*place as f64)
    });
    [0.0].into_iter().chain(later).take(times.len()).collect()
}

/// Whether `ranges` are single values.
pub(super) fn are_values(ranges: &[(f64, Interval)]) -> bool {
    ranges.iter().all(|(_, range)| range.is_point())
}

/// The points of a line through single values.
pub(super) fn values(ranges: &[(f64, Interval)]) -> impl Iterator<Item = (f64, f64)> {
    with_breaks(ranges).map(|(x, range)| (x, range.lower()))
}

/// `ranges` with a hole at each long gap.
pub(super) fn with_breaks(ranges: &[(f64, Interval)]) -> impl Iterator<Item = (f64, Interval)> {
    let mut last = 0.0;
    ranges.iter().flat_map(move |&(x, range)| {
        let is_far = x - std::mem::replace(&mut last, x) >= LONGEST_GAP as f64;
        is_far.then_some((f64::NAN, range)).into_iter().chain([(x, range)])
    })
}

impl Chart {
    /// An empty chart whose horizontal axis has `times` at `places`.
    pub(super) fn timeline(title: impl Into<String>, places: &[f64], times: &[Time]) -> Self {
        Self::new(title).dates(places.iter().copied().zip(times.iter().copied()))
    }

    /// Adds the enclosures of rising levels as a fan. Around bars each is a staircase, whose steps
    /// cover the whole bar that stands in them.
    pub(super) fn enclosures(self, levels: &[(Option<f64>, Placed)], around_bars: bool) -> Self {
        let tread: &[f64] = if around_bars { &[-0.4, 0.4] } else { &[0.0] };
        let bands = levels.iter().rev().map(|(level, ranges)| {
            let name = level.map_or("enclosure".to_owned(), |level| {
                format!("{}% enclosure", (1e6 * level).round() / 1e4)
            });
            let treads = move |(x, range)| tread.iter().map(move |shift| (x + shift, range));
            (name, with_breaks(ranges).flat_map(treads))
        });
        self.fan(Color::Orange, bands)
    }
}
