//! Project chores: `cargo xtask reproduce`, `pretrain`, `accuracy`, `bench` and `conformance`.
#![allow(clippy::print_stdout, clippy::print_stderr, reason = "the xtask reports to the terminal")]

mod accuracy;
mod bench;
mod conformance;
mod folder;
mod pretrain;
mod reproduce;

use clap::Parser;

/// Chores of the dpnn workspace.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Rerun both papers' experiments, and write tables and plots to target/reproduce
    Reproduce(reproduce::Arguments),
    /// Rebuild the default forecaster's weights from generated series
    Pretrain(pretrain::Arguments),
    /// Score the default forecaster on a benchmark of real series, beside Chronos-2
    Accuracy(accuracy::Arguments),
    /// Time dpnn beside its peers, and write target/bench/ratios.csv
    Bench(bench::Arguments),
    /// Run the IEEE 1788 test vectors in a folder
    Conformance(conformance::Arguments),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Reproduce(arguments) => reproduce::run(&arguments),
        Task::Pretrain(arguments) => pretrain::run(&arguments),
        Task::Accuracy(arguments) => accuracy::run(&arguments),
        Task::Bench(arguments) => bench::run(&arguments),
        Task::Conformance(arguments) => conformance::run(&arguments),
    }
}
