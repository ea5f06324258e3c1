//! A backtest in a few rows: its steps in groups, and its series pooled.

use std::ops::Range;

use super::columns::{Report, Values, is_single};
use super::scores::{BIAS, ENCLOSED, ERROR, MISSED_ABOVE, MISSED_BELOW, SCORE};
use crate::forecast::{Backtest, Evaluation, Scores};

/// Up to this horizon each step has its row, and beyond it the groups end at these steps.
const UNGROUPED: usize = 7;
const GROUP_ENDS: [usize; 9] = [1, 3, 7, 14, 30, 60, 90, 180, 365];

/// Some steps, counted from 0, of each series' backtest at one level.
struct Group<'a> {
    label: String,
    steps: Range<usize>,
    tests: Vec<&'a Backtest>,
}

impl Report {
    /// The main scores of the backtests of one query, for people to read. `step` is one step, a
    /// group of them such as `8-14`, or `all`. Then come `enclosed`, `missed_below` and
    /// `missed_above`, over all forecasts of all series.
    ///
    /// A single series goes on with `bias`, `score` and `error`, the last two beside those of its
    /// best baseline, under a header such as `last_season_error`. Many series have no common unit,
    /// so they go on with `relative_bias`, the bias over the error, and with `score_ratio` and
    /// `error_ratio`, which are below 1 where the forecasts beat each series' best baseline.
    pub fn summary(tests: &[(String, Evaluation)]) -> Self {
        let groups = groups(tests);
        let column = |value: &dyn Fn(&Group<'_>) -> f64| groups.iter().map(value).collect();
        let mut report = Self::default();
        report.push_levels(tests, groups.iter().map(|group| group.tests[0].level));
        report.push("step", Values::Text(groups.iter().map(|group| group.label.clone()).collect()));
        for (name, kind, value) in [ENCLOSED, MISSED_BELOW, MISSED_ABOVE] {
            report.push(name, kind(column(&|group| group.mean(own, value, |_| 1.0))));
        }
        if is_single(tests) {
            report.push(BIAS.0, BIAS.1(column(&|group| group.mean(own, BIAS.2, |_| 1.0))));
            let rival = tests[0].1.backtests[0].baseline.name();
            for (name, kind, value) in [SCORE, ERROR] {
                report.push(name, kind(column(&|group| group.mean(own, value, |_| 1.0))));
                let values = column(&|group| group.mean(baseline, value, |_| 1.0));
                report.push(format!("{rival}_{name}"), kind(values));
            }
            return report;
        }
        // In the unit of both forecasts' losses together, no series can outweigh the others.
        let unit = |value: fn(&Scores) -> f64| {
            move |test: &Backtest| value(&test.overall) + value(&test.baseline_overall)
        };
        let ratio = |above: f64, below: f64| if below > 0.0 { above / below } else { f64::NAN };
        let relative_bias = |group: &Group<'_>| {
            ratio(group.mean(own, BIAS.2, unit(ERROR.2)), group.mean(own, ERROR.2, unit(ERROR.2)))
        };
        report.push("relative_bias", Values::Figure(column(&relative_bias)));
        for (name, kind, value) in [SCORE, ERROR] {
            let ratios = column(&|group| {
                ratio(group.mean(own, value, unit(value)), group.mean(baseline, value, unit(value)))
            });
            report.push(format!("{name}_ratio"), kind(ratios));
        }
        report
    }
}

fn own(test: &Backtest) -> &[Scores] {
    &test.steps
}

fn baseline(test: &Backtest) -> &[Scores] {
    &test.baseline_steps
}

/// For each level, the groups of steps and then all of them.
fn groups(tests: &[(String, Evaluation)]) -> Vec<Group<'_>> {
    let Some((_, first)) = tests.first() else { return Vec::new() };
    let horizon = first.backtests[0].steps.len();
    let mut ends: Vec<_> = if horizon <= UNGROUPED {
        (0..horizon).collect()
    } else {
        [&[0], &GROUP_ENDS[..]].concat()
    };
    ends.retain(|&end| end < horizon);
    ends.push(horizon);
    let labelled = ends.windows(2).map(|pair| match (pair[0] + 1, pair[1]) {
        (first, last) if first == last => (first.to_string(), pair[0]..last),
        (first, last) => (format!("{first}-{last}"), pair[0]..last),
    });
    let rows: Vec<_> = labelled.chain([("all".to_owned(), 0..horizon)]).collect();
    let at_level = |level: usize| {
        let tests: Vec<_> =
            tests.iter().filter_map(|(_, test)| test.backtests.get(level)).collect();
        rows.iter().cloned().map(move |(label, steps)| Group { label, steps, tests: tests.clone() })
    };
    (0..first.backtests.len()).flat_map(at_level).collect()
}

impl Group<'_> {
    /// The mean `value` over all its forecasts, each in its series' `unit` if that is above 0.
    fn mean(
        &self,
        steps: fn(&Backtest) -> &[Scores],
        value: fn(&Scores) -> f64,
        unit: impl Fn(&Backtest) -> f64,
    ) -> f64 {
        let (mut sum, mut count) = (0.0, 0.0);
        for &test in self.tests.iter().filter(|test| unit(test) > 0.0) {
            let within = steps(test).iter().take(self.steps.end).skip(self.steps.start);
            for scores in within.filter(|scores| scores.count > 0) {
                sum += scores.count as f64 * (value(scores) / unit(test));
                count += scores.count as f64;
            }
        }
        sum / count
    }
}
