//! Reading the benchmark's files.

use std::{path::Path, str::FromStr};

use anyhow::Context;
use dpnn::Series;
use dpnn::table::{Selection, Table};
use serde::de::DeserializeOwned;

/// The rows of a CSV file, by the names in its header.
pub(super) fn records<T: DeserializeOwned>(path: &Path) -> anyhow::Result<Vec<T>> {
    let read = || csv::Reader::from_path(path)?.deserialize().collect::<Result<_, _>>();
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// The series in a file, read as the command line reads it with no flag.
pub(super) fn series(path: &Path) -> anyhow::Result<Series> {
    let read = || Table::open(path)?.series(&Selection::default());
    Ok(read().with_context(|| format!("cannot read {}", path.display()))?.0)
}

/// The numbers in a cell, which spaces separate.
pub(super) fn list<T: FromStr>(cell: &str) -> Result<Vec<T>, T::Err> {
    cell.split_whitespace().map(str::parse).collect()
}

/// `records` grouped by `name`, in the order of first mention.
pub(super) fn groups<T>(records: Vec<T>, name: fn(&T) -> &String) -> Vec<(String, Vec<T>)> {
    let mut groups: Vec<(String, Vec<T>)> = Vec::new();
    for record in records {
        match groups.iter_mut().rfind(|(other, _)| other == name(&record)) {
            Some((_, group)) => group.push(record),
            None => groups.push((name(&record).clone(), vec![record])),
        }
    }
    groups
}
