//! `dpnn backtest`: how well the forecasts would have done on the file's last rows.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use dpnn::report::Report as Columns;
use dpnn::{Evaluation, Forecaster, Method, Query, Scores};

use crate::{
    common::Common,
    data::Data,
    failure::Failure,
    files::Outputs,
    input::{self, Input},
    messages,
    question::{self, Question},
    report::{Cell, Format, Report},
    settings::Settings,
};

const EXAMPLES: &str = "\
Examples:
  dpnn backtest prices.csv
  dpnn backtest prices.csv --test 100 --plot test.svg --forecasts test.csv
  dpnn backtest sales.csv --id store --horizon 28 --level 0.8,0.95
  dpnn backtest prices.csv --method minimax --lags 5";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Run {
    /// How many of the last rows to test on [default: 30%, at most 365]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    test: Option<u32>,
    /// Write every forecast beside what came
    #[arg(long, value_name = "OUT.csv", value_hint = ValueHint::FilePath)]
    forecasts: Option<PathBuf>,
    /// Draw the actual ranges in their enclosures, with the misses marked
    #[arg(long, value_name = "OUT.svg", value_hint = ValueHint::FilePath)]
    plot: Option<PathBuf>,
    #[command(flatten)]
    question: Question,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    input: Input,
}

impl Run {
    pub(crate) fn run(self, common: &Common) -> Result<(), Failure> {
        let paths = [self.forecasts.as_deref(), self.plot.as_deref()];
        let mut outputs = Outputs::new(&self.input.file, None, &paths, common)?;
        let query = self.question.query();
        let forecaster = self.settings.forecaster(&query, &self.input)?;
        let (test, horizon) = (self.test.map(|rows| rows as usize), forecaster.horizon);
        if let Some(test) = test.filter(|&test| test < horizon) {
            return Err(Failure::usage(format!(
                "--test must be at least the horizon, {horizon}, but is {test}"
            )));
        }
        let mut data = self.input.read(&input::table(&self.input.file, common)?)?;
        let bar = data.bar("testing", data.table.series.len());
        let tests = forecaster.evaluate_many(&data.table.series, test, &query, || bar.go_on());
        drop(bar);
        let tests = data.take(tests, |test| &test.notes)?;
        if tests.is_empty() {
            return data.outcome();
        }

        if let Some(path) = &self.forecasts {
            outputs.add(path, Report::from(Columns::trials(&tests)).into_csv());
        }
        if let Some(path) = &self.plot {
            let series = &data.table.series;
            outputs.add(path, data.plot(tests.len(), |figure| figure.backtests(&tests, series))?);
        }
        outputs.write_with(|| match common.format {
            Format::Table => {
                summary(&forecaster, &query, &data, &tests).print(Format::Table)?;
                details(&data, &tests).print(Format::Table)
            }
            format => Report::from(Columns::scores(&tests)).print(format),
        })?;
        data.outcome()
    }
}

/// The main scores by step, pooled over the series, of which there is at least one.
fn summary(
    forecaster: &Forecaster,
    query: &Query,
    data: &Data,
    tests: &[(String, Evaluation)],
) -> Report<'static> {
    let first = &tests[0].1;
    let levels = first.backtests.iter().map(|backtest| backtest.level);
    let levels: Vec<_> = levels.filter(|_| forecaster.method == Method::Auto).collect();
    let origins = tests.iter().map(|(_, test)| test.backtests[0].origins).sum();

    let mut report = Report::from(Columns::summary(tests));
    report.heading(data.line());
    report.heading(format!(
        "tested: {} of {}; {}",
        messages::count(origins, "forecast"),
        messages::count(forecaster.horizon, "step"),
        question::promise(&levels, first.single)
    ));
    let whole = Query { whole: query.whole, ..Query::default() };
    question::legend(&whole).into_iter().for_each(|line| report.heading(line));
    report.heading(match data.single() {
        Some(_) => format!("the best simple baseline is {}", first.backtests[0].baseline),
        None => "all series pooled; a ratio below 1 beats each one's best simple baseline".into(),
    });
    report.heading("for score and error, lower is better; a bias above 0 means too high");
    report
}

/// The literature's measures for a single series, or else each series' main scores.
fn details(data: &Data, tests: &[(String, Evaluation)]) -> Report<'static> {
    let mut report = match (data.single(), tests[0].1.backtests.last()) {
        (Some(_), Some(test)) => {
            let mut report = Report::new(["all steps", "theil_u", "arv", "hausdorff", "deviation"]);
            let rows = [("forecast", test.overall), (test.baseline.name(), test.baseline_overall)];
            for (name, Scores { theil_u, arv, hausdorff, deviation, .. }) in rows {
                let figures = [theil_u, arv, hausdorff, deviation].map(Cell::Figure);
                report.row([Cell::Text(name.to_owned())].into_iter().chain(figures));
            }
            report
        }
        _ => Columns::by_series(tests).into(),
    };
    report.heading("");
    report
}
