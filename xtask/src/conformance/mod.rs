//! Runs the IEEE 1788 test vectors (ITF1788) against `interval-core`.
//!
//! A result must contain the expected interval, which is the tightest, and be no wider than the
//! operation's documentation states. Where there is a SIMD form, that must pass too.

mod operations;
mod vectors;

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The folder of .itl files
    folder: PathBuf,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let (mut passed, mut failed, mut absent) = (0, 0, BTreeSet::new());
    for path in crate::folder::files(&arguments.folder, "itl")? {
        let text =
            fs::read_to_string(&path).with_context(|| format!("reading {}", path.display()))?;
        let before = passed;
        for statement in vectors::statements(&text) {
            match operations::check(&statement) {
                Ok(true) => passed += 1,
                Ok(false) => absent.extend(statement.split(' ').next().map(str::to_owned)),
                Err(fault) => {
                    failed += 1;
                    println!("FAILED {statement}: {fault:#}");
                }
            }
        }
        println!("{:>5} in {}", passed - before, path.file_name().unwrap_or_default().display());
    }
    println!("not in interval-core: {}", Vec::from_iter(absent).join(", "));
    println!("{passed} passed, {failed} failed");
    ensure!(failed == 0, "some vectors failed");
    ensure!(passed > 0, "no vector is for an operation of interval-core");
    Ok(())
}
