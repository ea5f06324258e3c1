//! The `dpnn` binary, run as a user runs it.

mod backtest;
mod files;
mod forecast;
mod inspect;
mod models;
mod questions;
mod regression;

use std::{
    fs,
    process::{Command, Output},
};

use dpnn::jiff::{ToSpan, civil::date};
use tempfile::TempDir;

/// An empty folder in which commands run.
struct Folder(TempDir);

/// What a command did.
struct Outcome {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder with `days.csv`, which has this many rows.
    fn with_days(rows: usize) -> Self {
        let folder = Self::new();
        folder.write("days.csv", format!("date,low,high\n{}", days("", 0..rows)));
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// `dpnn` with the arguments in `line`, which spaces separate.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dpnn"));
        command.args(line.split_whitespace()).current_dir(&self.0);
        command
    }

    fn run(&self, line: &str) -> Outcome {
        self.command(line).output().unwrap().into()
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    fn succeeds(&self, line: &str) -> String {
        let outcome = self.run(line);
        assert_eq!(outcome.status, Some(0), "dpnn {line}\n{}", outcome.err);
        outcome.out
    }

    /// Checks that a command prints no result, and ends with `status` and a message with `words`.
    #[track_caller]
    fn fails(&self, line: &str, status: i32, words: &str) {
        let outcome = self.run(line);
        assert_eq!(
            (outcome.status, &*outcome.out),
            (Some(status), ""),
            "dpnn {line}\n{}",
            outcome.err
        );
        assert!(outcome.err.contains(words), "dpnn {line}\n{}", outcome.err);
    }
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), out, err }
    }
}

/// Daily rows from 1 January 2024, with a weekly cycle and some noise, each after `prefix`.
fn days(prefix: &str, rows: std::ops::Range<usize>) -> String {
    let row = |row: usize| {
        let day = date(2024, 1, 1) + (row as i64).days();
        let low = (row % 7) as f64 + (row * row % 13) as f64 / 8.0 - 2.0;
        format!("{prefix}{day},{low},{}\n", low + 3.0 + (row * row % 11) as f64 / 4.0)
    };
    rows.map(row).collect()
}

/// The cells of CSV text with no quotes, header included.
fn cells(csv: &str) -> Vec<Vec<&str>> {
    csv.lines().map(|line| line.split(',').collect()).collect()
}

/// The numbers under the header `name`.
#[track_caller]
fn column(csv: &str, name: &str) -> Vec<f64> {
    let rows = cells(csv);
    let index = rows[0].iter().position(|header| *header == name).expect(name);
    rows[1..].iter().map(|row| row[index].parse().unwrap()).collect()
}

fn numbers(cells: &[&str]) -> Vec<f64> {
    cells.iter().map(|cell| cell.parse().unwrap()).collect()
}

#[test]
fn help_has_examples_and_completions_know_the_flags() {
    let folder = Folder::new();
    for command in ["", "forecast", "backtest", "inspect", "train", "predict"] {
        assert!(folder.succeeds(&format!("{command} --help")).contains("Examples:\n  dpnn "));
    }
    assert!(folder.succeeds("completions bash").contains("--horizon"));
    folder.fails("", 2, "Usage");
}
