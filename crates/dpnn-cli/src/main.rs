//! The dpnn command: forecast the lows and highs in a file.

mod backtest;
mod data;
mod failure;
mod files;
mod forecast;
mod input;
mod inspect;
mod progress;
mod regression;
mod report;
mod settings;

use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser, Subcommand};
use dpnn::table::Decimal;

use failure::Failure;
use report::Format;

const EXAMPLES: &str = "\
Examples:
  dpnn forecast prices.csv --plot prices.svg   the next five ranges, and a picture of them
  dpnn backtest prices.csv                     how well that would have worked so far
  dpnn inspect prices.csv                      how the file is read

Exit status: 0 on success, 1 for input that cannot be used, 2 for a wrong call.";

/// Forecasts and regression for data that comes as ranges: lows and highs.
#[derive(Parser)]
#[command(name = "dpnn", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    /// Forecast the next ranges, each with an enclosure that is meant to hold the actual one
    Forecast(forecast::Run),
    /// Fit on the earlier rows, and score the forecasts of the later ones
    Backtest(backtest::Run),
    /// Say how a file is read, or describe a model
    Inspect(inspect::Run),
    /// Fit a regression to a table of points and intervals
    Train(regression::Train),
    /// Apply a trained regression to a table
    Predict(regression::Predict),
    /// Print a script that completes this command in a shell
    #[command(
        after_help = "Example:\n  dpnn completions bash > ~/.local/share/bash-completion/completions/dpnn"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// The flags that every command takes.
#[derive(Args)]
#[command(next_help_heading = "General", next_display_order = 100)]
struct Common {
    /// How to print: `table` is for people and rounds; the other two lose no digit
    #[arg(long, global = true, value_enum, default_value_t = Format::Table)]
    format: Format,
    /// The sheet of a workbook, by name or number [default: the first that holds a table]
    #[arg(long, global = true)]
    sheet: Option<String>,
    /// The file's decimal mark, where its numbers do not show it
    #[arg(long, global = true, value_parser = input::choice::<Decimal>(&["point", "comma"]))]
    decimal: Option<Decimal>,
    /// How many threads to use; results are the same with any [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn run(Cli { command, common }: Cli) -> Result<(), Failure> {
    if let Some(threads) = common.threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
        pool.map_err(|error| Failure::input(format!("cannot start {threads} threads: {error}")))?;
    }
    match command {
        Command::Forecast(forecast) => forecast.run(&common),
        Command::Backtest(backtest) => backtest.run(&common),
        Command::Inspect(inspect) => inspect.run(&common),
        Command::Train(train) => train.run(&common),
        Command::Predict(predict) => predict.run(&common),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "dpnn", &mut script);
            report::print(|out| out.write_all(&script))
        }
    }
}
