//! The columns of a backtest's scores.

use super::columns::{Report, Values};
use crate::forecast::{Backtest, Evaluation, Scores};

/// A score's header, its kind of column, and its value.
pub(super) type Measure = (&'static str, fn(Vec<f64>) -> Values, fn(&Scores) -> f64);

pub(super) const ENCLOSED: Measure = ("enclosed", Values::Share, |scores| scores.enclosed);
pub(super) const SCORE: Measure = ("score", Values::Figure, |scores| scores.score);
pub(super) const ERROR: Measure = ("error", Values::Figure, |scores| scores.error);
pub(super) const BIAS: Measure = ("bias", Values::Figure, |scores| scores.bias);
pub(super) const MISSED_BELOW: Measure =
    ("missed_below", Values::Share, |scores| scores.missed_below);
pub(super) const MISSED_ABOVE: Measure =
    ("missed_above", Values::Share, |scores| scores.missed_above);
/// The measures of the literature on interval forecasts.
const USUAL: [Measure; 4] = [
    ("theil_u", Values::Figure, |scores| scores.theil_u),
    ("arv", Values::Figure, |scores| scores.arv),
    ("hausdorff", Values::Figure, |scores| scores.hausdorff),
    ("deviation", Values::Figure, |scores| scores.deviation),
];

impl Report {
    /// Every score of the backtests of one query, with a row for each step and one for `all`.
    ///
    /// After `step` come `enclosed`, `score`, `error`, `theil_u`, `arv`, `hausdorff` and
    /// `deviation`, each followed by the naive forecast's, such as `naive_score`. Then come `bias`,
    /// `missed_below`, `missed_above`, the name of the best `baseline`, and its `baseline_enclosed`,
    /// `baseline_score` and `baseline_error`. With several levels, `level` comes before `step`.
    pub fn scores(tests: &[(String, Evaluation)]) -> Self {
        let rows_of =
            |test: &Evaluation| test.backtests.iter().map(|one| one.steps.len() + 1).sum();
        let mut report = Self::of_ids(tests, rows_of);
        let backtests = tests.iter().flat_map(|(_, test)| &test.backtests);
        let rows: Vec<(&Backtest, Option<usize>)> = backtests
            .flat_map(|test| {
                (0..test.steps.len()).map(Some).chain([None]).map(move |step| (test, step))
            })
            .collect();
        report.push_levels(tests, rows.iter().map(|(test, _)| test.level));
        let label =
            |step: Option<usize>| step.map_or("all".to_owned(), |step| (step + 1).to_string());
        report.push("step", Values::Text(rows.iter().map(|&(_, step)| label(step)).collect()));

        let of = |part: fn(&Backtest) -> (&[Scores], &Scores)| -> Vec<&Scores> {
            let pick = |&(test, step): &(_, Option<usize>)| {
                step.map_or(part(test).1, |step| &part(test).0[step])
            };
            rows.iter().map(pick).collect()
        };
        let own = of(|test| (&test.steps, &test.overall));
        let naive = of(|test| (&test.naive_steps, &test.naive));
        let baseline = of(|test| (&test.baseline_steps, &test.baseline_overall));
        for measure in [ENCLOSED, SCORE, ERROR].into_iter().chain(USUAL) {
            report.push_measure("", measure, &own);
            report.push_measure("naive_", measure, &naive);
        }
        for measure in [BIAS, MISSED_BELOW, MISSED_ABOVE] {
            report.push_measure("", measure, &own);
        }
        report.push_baselines(rows.iter().map(|&(test, _)| test));
        for measure in [ENCLOSED, SCORE, ERROR] {
            report.push_measure("baseline_", measure, &baseline);
        }
        report
    }

    /// A row for each series of the backtests of one query, over all steps: `enclosed`,
    /// `missed_below`, `missed_above`, `bias`, `score`, `error`, and the name of the best `baseline`
    /// with its `baseline_score` and `baseline_error`. With several levels, each has its row.
    pub fn by_series(tests: &[(String, Evaluation)]) -> Self {
        let mut report = Self::of_ids(tests, |test| test.backtests.len());
        let rows = || tests.iter().flat_map(|(_, test)| &test.backtests);
        report.push_levels(tests, rows().map(|test| test.level));
        let (own, baseline): (Vec<_>, Vec<_>) =
            rows().map(|test| (&test.overall, &test.baseline_overall)).unzip();
        for measure in [ENCLOSED, MISSED_BELOW, MISSED_ABOVE, BIAS, SCORE, ERROR] {
            report.push_measure("", measure, &own);
        }
        report.push_baselines(rows());
        for measure in [SCORE, ERROR] {
            report.push_measure("baseline_", measure, &baseline);
        }
        report
    }

    /// Adds the column `level`, if `tests` have several.
    pub(super) fn push_levels(
        &mut self,
        tests: &[(String, Evaluation)],
        levels: impl Iterator<Item = f64>,
    ) {
        if tests.iter().any(|(_, test)| test.backtests.len() > 1) {
            self.push("level", Values::Share(levels.collect()));
        }
    }

    fn push_measure(&mut self, prefix: &str, (name, kind, value): Measure, rows: &[&Scores]) {
        self.push(format!("{prefix}{name}"), kind(rows.iter().copied().map(value).collect()));
    }

    fn push_baselines<'a>(&mut self, rows: impl Iterator<Item = &'a Backtest>) {
        self.push(
            "baseline",
            Values::Text(rows.map(|test| test.baseline.name().to_owned()).collect()),
        );
    }
}
