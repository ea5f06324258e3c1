//! The dpnn command: forecast the lows and highs in a file.

mod backtest;
mod common;
mod data;
mod failure;
mod files;
mod forecast;
mod input;
mod inspect;
mod messages;
mod progress;
mod question;
mod regression;
mod report;
mod settings;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use rayon::{ThreadPool, ThreadPoolBuilder};

use common::Common;
use failure::Failure;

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

fn main() -> ExitCode {
    let cli = Cli::parse();
    match pool(cli.common.threads).and_then(|pool| pool.install(|| run(cli))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn run(Cli { command, common }: Cli) -> Result<(), Failure> {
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

/// The threads that do the work. Where the system starts none, this one does it all.
fn pool(threads: Option<u16>) -> Result<ThreadPool, Failure> {
    let this_thread = || ThreadPoolBuilder::new().num_threads(1).use_current_thread().build();
    let pool = match threads {
        Some(1) => this_thread(),
        // To rayon, no threads means one for each core.
        _ => ThreadPoolBuilder::new()
            .num_threads(threads.map_or(0, usize::from))
            .build()
            .or_else(|_| this_thread()),
    };
    pool.map_err(Failure::input)
}
