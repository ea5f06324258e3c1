//! The columns of forecasts.

use interval_core::Interval;

use super::columns::{Report, Values};
use crate::forecast::{Answer, Evaluation, Forecast};

impl Report {
    /// A row for each step of the answers to one query: `date`, `step`, `low`, `high`,
    /// `enclosure_low`, `enclosure_high`, and `chance_above` and `chance_below` if they were asked
    /// for. With several levels each has its two columns, such as `enclosure_low_80`.
    pub fn forecasts(answers: &[(String, Answer)]) -> Self {
        let mut report = Self::of_ids(answers, |answer| answer.bands[0].forecasts.len());
        let all = || answers.iter().map(|(_, answer)| answer);
        let levels: Vec<_> =
            all().take(1).flat_map(|one| &one.bands).filter_map(|band| band.level).collect();
        report.push_forecasts(&levels, |band| {
            all().flat_map(move |one| &one.bands[band.min(one.bands.len() - 1)].forecasts)
        });
        report.push_chances("chance_above", all().map(|one| one.chances_above.as_deref()));
        report.push_chances("chance_below", all().map(|one| one.chances_below.as_deref()));
        report
    }

    /// A row for each forecast of the backtests of one query: `origin`, the columns of
    /// [`forecasts`](Self::forecasts), `actual_low` and `actual_high`.
    pub fn trials(tests: &[(String, Evaluation)]) -> Self {
        let mut report = Self::of_ids(tests, |test| test.backtests[0].trials.len());
        let all = || tests.iter().map(|(_, test)| test);
        let trials = |level: usize| {
            all().flat_map(move |test| &test.backtests[level.min(test.backtests.len() - 1)].trials)
        };
        report.push("origin", Values::Count(trials(0).map(|trial| trial.origin).collect()));
        let levels: Vec<_> =
            all().take(1).flat_map(|test| &test.backtests).map(|test| test.level).collect();
        report.push_forecasts(&levels, |level| trials(level).map(|trial| &trial.forecast));
        report.push_chances("chance_above", all().map(|test| test.chances_above.as_deref()));
        report.push_chances("chance_below", all().map(|test| test.chances_below.as_deref()));
        report.push_bounds("actual_", "", trials(0).map(|trial| trial.actual));
        report
    }

    /// `forecasts` gives all rows at the level with this index.
    fn push_forecasts<'a, I: Iterator<Item = &'a Forecast>>(
        &mut self,
        levels: &[f64],
        forecasts: impl Fn(usize) -> I,
    ) {
        self.push("date", Values::Time(forecasts(0).map(|row| row.time).collect()));
        self.push("step", Values::Count(forecasts(0).map(|row| row.step).collect()));
        self.push_bounds("", "", forecasts(0).map(|row| row.expected));
        for index in 0..levels.len().max(1) {
            let suffix = level_suffix(levels, index);
            self.push_bounds("enclosure_", &suffix, forecasts(index).map(|row| row.enclosure));
        }
    }

    fn push_bounds(&mut self, prefix: &str, suffix: &str, ranges: impl Iterator<Item = Interval>) {
        let (lows, highs) = ranges.map(|range| (range.lower(), range.upper())).unzip();
        self.push(format!("{prefix}low{suffix}"), Values::Value(lows));
        self.push(format!("{prefix}high{suffix}"), Values::Value(highs));
    }

    fn push_chances<'a>(&mut self, name: &str, each: impl Iterator<Item = Option<&'a [f64]>>) {
        if let Some(each) = each.collect::<Option<Vec<_>>>().filter(|each| !each.is_empty()) {
            self.push(name, Values::Share(each.concat()));
        }
    }
}

/// What ends the names of the columns for one of `levels`: `_80`, or nothing if it stands alone.
pub(crate) fn level_suffix(levels: &[f64], index: usize) -> String {
    if levels.len() > 1 { format!("_{}", percent(levels[index])) } else { String::new() }
}

/// 0.995 is 99.5. Rounding takes off what the multiplication adds, as in 100 × 0.57.
fn percent(level: f64) -> f64 {
    (level * 1e14).round() / 1e12
}
