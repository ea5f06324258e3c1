//! The charts of a forecast and of a backtest.

use interval_core::Interval;

use super::{Chart, Color};
use crate::{Backtest, Calendar, Forecast, Series, Time, Trial};

/// A forecast is shown after at least this many rows, if there are so many.
const HISTORY: usize = 48;
/// A backtest shows at most this many of its newest rows, so that each can be told apart.
const TRIALS: usize = 365;
/// A gap of more slots than this is drawn as this many, and breaks a band.
const LONGEST_GAP: i64 = 6;

impl Chart {
    /// The recent `history` as a band, and after it the expected ranges within their enclosure.
    pub fn forecast(title: impl Into<String>, history: &Series, forecasts: &[Forecast]) -> Self {
        let end = forecasts.first().map_or(history.len(), |first| {
            history.times().partition_point(|&time| time < first.time)
        });
        let start = end.saturating_sub(HISTORY.max(2 * forecasts.len()));
        let future = forecasts.iter().map(|forecast| forecast.time);
        let times: Vec<Time> = history.times()[start..end].iter().copied().chain(future).collect();
        let places = places(&times);
        let (past, ahead) = places.split_at(end - start);
        let enclosures =
            ahead.iter().copied().zip(forecasts.iter().map(|forecast| forecast.enclosure));
        Self::timeline(title, &places, &times)
            .band(
                "history",
                with_breaks(past.iter().copied().zip(history.ranges()[start..end].iter().copied())),
            )
            .band("enclosure", steps(enclosures))
            .bars(
                "expected range",
                ahead.iter().copied().zip(forecasts.iter().map(|forecast| forecast.expected)),
            )
            .color(Color::Brown)
    }

    /// The actual ranges of a backtest on `series` within the enclosures that were forecast `step` rows
    /// earlier. A cross marks each bound that fell outside.
    pub fn backtest(
        title: impl Into<String>,
        series: &Series,
        backtest: &Backtest,
        step: usize,
    ) -> Self {
        let trials: Vec<_> =
            backtest.trials.iter().filter(|trial| trial.forecast.step == step).collect();
        let trials = &trials[trials.len().saturating_sub(TRIALS)..];
        // After a skipped row, the forecast's own time is not that of the range that came.
        let time = |trial: &&Trial| {
            series
                .times()
                .get((trial.origin + step).wrapping_sub(1))
                .copied()
                .unwrap_or(trial.forecast.time)
        };
        let times: Vec<Time> = trials.iter().map(time).collect();
        let places = places(&times);
        let placed = || places.iter().copied().zip(trials);
        let misses = placed().flat_map(|(x, trial)| {
            let bounds = [trial.actual.lower(), trial.actual.upper()];
            bounds
                .into_iter()
                .filter(|&y| !trial.forecast.enclosure.contains(y))
                .map(move |y| (x, y))
        });
        let enclosed =
            trials.iter().filter(|trial| trial.actual.subset(trial.forecast.enclosure)).count();
        let ahead = if step == 1 { "One step".to_owned() } else { format!("{step} steps") };
        Self::timeline(title, &places, &times)
            .subtitle(format!(
                "{ahead} ahead: {enclosed} of these {} ranges were enclosed",
                trials.len()
            ))
            .band("enclosure", steps(placed().map(|(x, trial)| (x, trial.forecast.enclosure))))
            .color(Color::Orange)
            .bars("actual range", placed().map(|(x, trial)| (x, trial.actual)))
            .color(Color::Blue)
            .crosses("miss", misses)
            .color(Color::Red)
    }

    fn timeline(title: impl Into<String>, places: &[f64], times: &[Time]) -> Self {
        Self::new(title).dates(places.iter().copied().zip(times.iter().copied()))
    }
}

/// Where each time goes on the horizontal axis. Nights and weekends with no rows take no room.
fn places(times: &[Time]) -> Vec<f64> {
    let calendar = Calendar::infer(times);
    let gaps = times.windows(2).map(|pair| calendar.position(pair[1]) - calendar.position(pair[0]));
    let later = gaps.scan(0, |place, gap| {
        *place += gap.clamp(1, LONGEST_GAP);
        Some(*place as f64)
    });
    [0.0].into_iter().chain(later).take(times.len()).collect()
}

/// `ranges` with a hole at each long gap.
fn with_breaks(
    ranges: impl Iterator<Item = (f64, Interval)>,
) -> impl Iterator<Item = (f64, Interval)> {
    let mut last = 0.0;
    ranges.flat_map(move |(x, range)| {
        let is_far = x - std::mem::replace(&mut last, x) >= LONGEST_GAP as f64;
        is_far.then_some((f64::NAN, range)).into_iter().chain([(x, range)])
    })
}

/// `ranges` as a staircase, so that each covers the whole bar that stands in it.
fn steps(ranges: impl Iterator<Item = (f64, Interval)>) -> impl Iterator<Item = (f64, Interval)> {
    with_breaks(ranges).flat_map(|(x, range)| [(x - 0.4, range), (x + 0.4, range)])
}
