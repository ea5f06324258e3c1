//! The chart of a forecast.

use super::timeline::{self, Placed};
use super::{chart::Chart, color::Color};
use crate::{Answer, Calendar, Forecast, Interval, Series, Time};

/// A forecast is shown after at least this many rows, if there are so many.
const HISTORY: usize = 48;
/// More steps than this leave no room between their bars or dots.
const MOST_SEPARATE: usize = 40;

impl Chart {
    /// The recent `history`, and after it the expected ranges within their enclosure. Single values
    /// are drawn as a line.
    pub fn forecast(title: impl Into<String>, history: &Series, forecasts: &[Forecast]) -> Self {
        Self::ahead(title, Some(history), &[(None, forecasts)])
    }

    /// As [`forecast`](Self::forecast), with the enclosures of all the answer's levels as a fan.
    pub fn answer(title: impl Into<String>, history: &Series, answer: &Answer) -> Self {
        Self::answered(title, Some(history), answer)
    }

    pub(super) fn answered(
        title: impl Into<String>,
        history: Option<&Series>,
        answer: &Answer,
    ) -> Self {
        let bands = answer.bands.iter().map(|band| (band.level, &band.forecasts[..]));
        Self::ahead(title, history, &bands.collect::<Vec<_>>())
    }

    fn ahead(
        title: impl Into<String>,
        history: Option<&Series>,
        levels: &[(Option<f64>, &[Forecast])],
    ) -> Self {
        let forecasts = levels.first().map_or(&[][..], |(_, forecasts)| forecasts);
        let (times, ranges) = history.map(|rows| (rows.times(), rows.ranges())).unwrap_or_default();
        let end = forecasts
            .first()
            .map_or(times.len(), |first| times.partition_point(|&time| time < first.time));
        let start = end.saturating_sub(HISTORY.max(2 * forecasts.len()));
        let future = forecasts.iter().map(|forecast| forecast.time);
        let times: Vec<Time> = times[start..end].iter().copied().chain(future).collect();
        let places = timeline::places(&times, &Calendar::infer(&times));
        let (before, after) = places.split_at(end - start);
        let placed = |forecasts: &[Forecast], range: fn(&Forecast) -> Interval| -> Placed {
            after.iter().copied().zip(forecasts.iter().map(range)).collect()
        };

        let past: Placed = before.iter().copied().zip(ranges[start..].iter().copied()).collect();
        let chart = Self::timeline(title, &places, &times);
        let chart = match timeline::are_values(&past) {
            true => chart.line("history", timeline::values(&past)),
            false => chart.band("history", timeline::with_breaks(&past)),
        };

        let expected = placed(forecasts, |forecast| forecast.expected);
        let enclosures: Vec<_> =
            levels.iter().map(|(level, all)| (*level, placed(all, |one| one.enclosure))).collect();
        let (is_line, is_short) =
            (timeline::are_values(&expected), expected.len() <= MOST_SEPARATE);
        let chart = chart.enclosures(&enclosures, is_short && !is_line);
        match (is_line, is_short) {
            (true, true) => chart
                .line("expected", timeline::values(&expected))
                .color(Color::Brown)
                .points("", timeline::values(&expected)),
            (true, false) => chart.line("expected", timeline::values(&expected)),
            (false, true) => chart.bars("expected range", expected),
            (false, false) => chart.band("expected range", timeline::with_breaks(&expected)),
        }
        .color(Color::Brown)
    }
}
