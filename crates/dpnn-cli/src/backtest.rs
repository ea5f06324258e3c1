//! `dpnn backtest`: how well the forecasts would have done on the file's last rows.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use dpnn::{Backtest, Forecaster, Scores, plot::Chart};
use rayon::prelude::*;

use crate::{
    common::Common,
    data::Data,
    failure::Failure,
    files::Outputs,
    forecast,
    input::{self, Input},
    messages,
    progress::Bar,
    report::{self, Cell, Format, Report},
    settings::{self, Settings},
};

const EXAMPLES: &str = "\
Examples:
  dpnn backtest prices.csv
  dpnn backtest prices.csv --test 100 --plot test.svg --forecasts test.csv
  dpnn backtest prices.csv --method minimax --lags 5";

/// A score's name, and its cell.
type Measure = (&'static str, fn(&Scores) -> Cell);

const MEASURES: [Measure; 7] = [
    ("enclosed", |scores| Cell::Share(scores.enclosed)),
    ("score", |scores| Cell::Figure(scores.score)),
    ("error", |scores| Cell::Figure(scores.error)),
    ("theil_u", |scores| Cell::Figure(scores.theil_u)),
    ("arv", |scores| Cell::Figure(scores.arv)),
    ("hausdorff", |scores| Cell::Figure(scores.hausdorff)),
    ("deviation", |scores| Cell::Figure(scores.deviation)),
];
/// All the measures are too wide for one table, so these first ones have their own.
const MAIN_MEASURES: usize = 3;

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
    settings: Settings,
    #[command(flatten)]
    input: Input,
}

impl Run {
    pub(crate) fn run(self, common: &Common) -> Result<(), Failure> {
        let mut outputs = Outputs::new(
            &self.input.file,
            None,
            &[self.forecasts.as_deref(), self.plot.as_deref()],
            common,
        )?;
        let forecaster = self.settings.forecaster(&self.input)?;
        let (test, horizon) = (self.test.map(|rows| rows as usize), forecaster.horizon);
        if let Some(test) = test.filter(|&test| test < horizon) {
            return Err(Failure::usage(format!(
                "--test must be at least the horizon, {horizon}, but is {test}"
            )));
        }
        let mut data = self.input.read(input::table(&self.input.file, common)?)?;
        let tests = run_all(&forecaster, test, &mut data)?;
        if tests.is_empty() {
            return data.outcome();
        }

        if let Some(path) = &self.forecasts {
            outputs.add(path, trials(&data, &tests).into_csv());
        }
        if let Some(path) = &self.plot {
            let steps = if data.has_ids || horizon == 1 { vec![1] } else { vec![1, horizon] };
            let svg = data.plot(&tests, |title, series, test| {
                let chart = |&step| Some(Chart::backtest(title, series?, test, step));
                steps.iter().filter_map(chart).collect()
            })?;
            outputs.add(path, svg);
        }
        outputs.write_with(|| match common.format {
            Format::Table => print_tables(&forecaster, &data, &tests),
            format => {
                scores(&data, &tests, &MEASURES, |name| format!("naive_{name}")).print(format)
            }
        })?;
        data.outcome()
    }
}

fn run_all(
    forecaster: &Forecaster,
    test: Option<usize>,
    data: &mut Data,
) -> Result<Vec<(String, Backtest)>, Failure> {
    let bar = Bar::new("testing", data.has_ids.then_some(data.series.len()));
    let results =
        data.series.par_iter().map(|(id, series)| (id.clone(), forecaster.backtest(series, test)));
    let results: Vec<_> = results.inspect(|_| bar.step()).collect();
    drop(bar);
    let mut tests = Vec::new();
    for (id, result) in results {
        match result {
            Ok(test) => tests.push((id, test)),
            Err(error) => data.fail(id, error.into())?,
        }
    }
    Ok(tests)
}

fn print_tables(
    forecaster: &Forecaster,
    data: &Data,
    tests: &[(String, Backtest)],
) -> Result<(), Failure> {
    let (main, usual) = MEASURES.split_at(MAIN_MEASURES);
    let [mut main, mut usual] =
        [main, usual].map(|measures| scores(data, tests, measures, |_| "naive".to_owned()));
    let forecasts = tests.iter().map(|(_, test)| test.trials.len() / forecaster.horizon).sum();
    main.heading(data.line());
    main.heading(format!(
        "tested: {} of {}; {}",
        messages::count(forecasts, "forecast"),
        messages::count(forecaster.horizon, "step"),
        settings::promise(forecaster)
    ));
    main.heading("naive repeats the last range; except for enclosed, lower is better");
    main.print(Format::Table)?;
    usual.heading("");
    usual.print(Format::Table)
}

/// A row for each step and one for all, with each measure beside the naive forecast's.
fn scores(
    data: &Data,
    tests: &[(String, Backtest)],
    measures: &[Measure],
    naive: fn(&str) -> String,
) -> Report<'static> {
    let names = measures.iter().flat_map(|(name, _)| [(*name).to_owned(), naive(name)]);
    let mut report = data.report(["step".to_owned()].into_iter().chain(names));
    for (id, test) in tests {
        let steps = (1..).map(Cell::Count).zip(test.steps.iter().zip(&test.naive_steps));
        for (step, (ours, naive)) in
            steps.chain([(Cell::Text("all".to_owned()), (&test.overall, &test.naive))])
        {
            let cells = measures.iter().flat_map(|(_, cell)| [cell(ours), cell(naive)]);
            report.row(data.row(id, [step].into_iter().chain(cells)));
        }
    }
    report
}

fn trials<'a>(data: &'a Data, tests: &'a [(String, Backtest)]) -> Report<'a> {
    let mut report =
        data.report([&["origin"][..], &forecast::COLUMNS, &["actual_low", "actual_high"]].concat());
    for (id, test) in tests {
        report.rows(test.trials.iter().map(|trial| {
            let cells =
                [Cell::Count(trial.origin)].into_iter().chain(forecast::cells(&trial.forecast));
            data.row(id, cells.chain(report::bounds(trial.actual)))
        }));
    }
    report
}
