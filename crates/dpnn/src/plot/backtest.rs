//! The chart of a backtest.

use super::timeline::{self, Placed};
use super::{chart::Chart, color::Color};
use crate::{Backtest, Calendar, Evaluation, Interval, Series, Time, Trial};

/// A chart shows at most this many of the newest rows, so that each can be told apart.
const TRIALS: usize = 365;

impl Chart {
    /// The actual ranges of a backtest on `series` within the enclosures that were forecast `step` rows
    /// earlier. A cross marks each bound that fell outside.
    pub fn backtest(
        title: impl Into<String>,
        series: &Series,
        backtest: &Backtest,
        step: usize,
    ) -> Self {
        Self::tested(title, series, std::slice::from_ref(backtest), step, TRIALS)
    }

    /// As [`backtest`](Self::backtest), with the enclosures of all the levels as a fan. The crosses
    /// are the misses of the widest.
    pub fn evaluation(
        title: impl Into<String>,
        series: &Series,
        evaluation: &Evaluation,
        step: usize,
    ) -> Self {
        Self::tested(title, series, &evaluation.backtests, step, TRIALS)
    }

    /// The `most` newest trials of `step`, in backtests of rising levels.
    pub(super) fn tested(
        title: impl Into<String>,
        series: &Series,
        backtests: &[Backtest],
        step: usize,
        most: usize,
    ) -> Self {
        let Some(widest) = backtests.last() else { return Self::new(title) };
        let trials = newest(widest, step, most);
        let times: Vec<Time> = trials.iter().map(|trial| trial.forecast.time).collect();
        let places = timeline::places(&times, &Calendar::infer(series.times()));
        let placed = |trials: &[&Trial], range: fn(&Trial) -> Interval| -> Placed {
            places.iter().copied().zip(trials.iter().copied().map(range)).collect()
        };
        let enclosures = backtests.iter().map(|backtest| {
            let level = Some(backtest.level).filter(|_| backtests.len() > 1);
            (level, placed(&newest(backtest, step, most), |trial| trial.forecast.enclosure))
        });
        let misses = places.iter().zip(&trials).flat_map(|(&x, trial)| {
            let bounds = [trial.actual.lower(), trial.actual.upper()].into_iter();
            bounds.filter(|&y| !trial.forecast.enclosure.contains(y)).map(move |y| (x, y))
        });
        let enclosed =
            trials.iter().filter(|trial| trial.actual.subset(trial.forecast.enclosure)).count();

        let actual = placed(&trials, |trial| trial.actual);
        let is_line = timeline::are_values(&actual);
        let ahead = if step == 1 { "One step".to_owned() } else { format!("{step} steps") };
        let what = if is_line { "values" } else { "ranges" };
        let by = if backtests.len() > 1 { " at the highest level" } else { "" };
        let chart = Self::timeline(title, &places, &times)
            .subtitle(format!(
                "{ahead} ahead: {enclosed} of these {} {what} were enclosed{by}",
                trials.len()
            ))
            .enclosures(&enclosures.collect::<Vec<_>>(), !is_line);
        match is_line {
            true => chart.line("actual", timeline::values(&actual)),
            false => chart.bars("actual range", actual),
        }
        .color(Color::Blue)
        .crosses("miss", misses)
        .color(Color::Red)
    }
}

fn newest(backtest: &Backtest, step: usize, most: usize) -> Vec<&Trial> {
    let mut trials: Vec<_> =
        backtest.trials.iter().filter(|trial| trial.forecast.step == step).collect();
    trials.split_off(trials.len().saturating_sub(most))
}
