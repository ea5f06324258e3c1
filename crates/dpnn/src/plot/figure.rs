//! One picture of a whole result, whether it has one series or many.

use super::{chart::Chart, error::PlotError};
use crate::{Answer, Evaluation, Series};

/// A picture shows at most this many series, which fill a page.
pub const MAX_SERIES: usize = 24;
/// A backtest's chart in a grid shows at most this many rows.
const TRIALS_IN_GRID: usize = 90;

/// The words of a picture of results by id, such as [`Panel::answer`](crate::Panel::answer) gives.
///
/// A single series, whose id is empty, fills the picture. Of many, the first [`MAX_SERIES`] make a
/// grid.
#[derive(Clone, Copy, Debug, Default)]
pub struct Figure<'a> {
    /// What stands above all, such as the name of the file.
    pub title: &'a str,
    /// What the values are.
    pub y_label: &'a str,
}

impl Figure<'_> {
    /// Draws each answer after its series' `history`, where there is one.
    ///
    /// # Errors
    /// If there is no answer.
    pub fn forecasts<'s>(
        self,
        answers: &[(String, Answer)],
        history: impl Fn(&str) -> Option<&'s Series>,
    ) -> Result<String, PlotError> {
        let chart = |title: &str, (id, answer): &(String, Answer)| {
            Chart::answered(title, history(id), answer)
        };
        let whole = answers.first().is_some_and(|(_, answer)| answer.whole);
        let note = if whole { "each step stands for all the steps up to it" } else { "" };
        match answers {
            [one] if one.0.is_empty() => {
                chart(self.title, one).subtitle(note).y_label(self.y_label).to_svg()
            }
            many => {
                let charts = many.iter().take(MAX_SERIES).map(|one| chart(&one.0, one));
                self.grid(charts.collect(), many.len(), note)
            }
        }
    }

    /// Draws the backtest of each of the `series`: a single one at its first step and its last,
    /// and many at their first.
    ///
    /// # Errors
    /// If there is no backtest.
    pub fn backtests(
        self,
        evaluations: &[(String, Evaluation)],
        series: &[(String, Series)],
    ) -> Result<String, PlotError> {
        let mut found = evaluations.iter().filter_map(|(id, evaluation)| {
            let (_, series) = series.iter().find(|(other, _)| other == id)?;
            let steps =
                evaluation.backtests.first()?.trials.iter().map(|trial| trial.forecast.step);
            Some((id, series, evaluation, [steps.clone().min()?, steps.max()?]))
        });
        match evaluations {
            [(id, _)] if id.is_empty() => {
                let charts = found.next().map(|(_, series, evaluation, [first, last])| {
                    let steps = [first].into_iter().chain((last > first).then_some(last));
                    let chart = |step| Chart::evaluation(self.title, series, evaluation, step);
                    steps.map(|step| chart(step).y_label(self.y_label)).collect::<Vec<_>>()
                });
                Chart::stack(&charts.unwrap_or_default())
            }
            many => {
                let charts = found.take(MAX_SERIES).map(|(id, series, evaluation, [first, _])| {
                    Chart::tested(id, series, &evaluation.backtests, first, TRIALS_IN_GRID)
                });
                self.grid(charts.collect(), many.len(), "the newest forecasts of the first step")
            }
        }
    }

    fn grid(self, charts: Vec<Chart>, all: usize, note: &str) -> Result<String, PlotError> {
        let shown = match charts.len() {
            shown if shown < all => format!("the first {shown} of {all} series"),
            _ => format!("{all} series"),
        };
        let parts = [self.y_label, &shown, note].into_iter().filter(|part| !part.is_empty());
        Chart::grid(self.title, &parts.collect::<Vec<_>>().join("; "), &charts)
    }
}
