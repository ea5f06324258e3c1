//! Finding the names of the columns among the lines above the rows.

use std::collections::{HashMap, HashSet};

use csv::StringRecord;

use crate::{
    cells::{
        cell::{self, Kind},
        words,
    },
    layout::line::{Line, Pattern, is_comment},
};

/// A header is looked for this many records above the first row.
const REACH: usize = 8;

pub(crate) struct Header {
    /// Empty where a column has no name.
    pub(crate) names: Vec<String>,
    pub(crate) line: usize,
    pub(crate) rows: Vec<StringRecord>,
}

/// The header in `above`, for rows that follow `pattern` and whose columns hold `kinds`.
///
/// It may span several lines, with groups over the names or units under them. The line that looks
/// most like names gives them; its neighbours name what it leaves blank or names twice.
pub(crate) fn find(
    above: &[Line],
    pattern: &Pattern,
    kinds: &[Kind],
    separator: u8,
) -> Option<Header> {
    let near = &above[above.len().saturating_sub(REACH)..];
    let labels: Vec<Vec<String>> =
        near.iter().map(|line| labels(line, pattern, kinds, separator)).collect();
    let is_wide = |index: &usize| {
        let named = pattern
            .values
            .iter()
            .filter(|&&c| labels[*index].get(c).is_some_and(|l| !l.is_empty()));
        let named = named.count();
        2 * named > pattern.values.len()
            || pattern.values.is_empty() && index + 1 == near.len()
            || (named == 1 && pattern.kinds.len() == 2 && labels[*index].len() == 2)
    };
    let last = (0..near.len()).rfind(is_wide)?;
    let adjoins =
        |&index: &usize| index == last || near[index].number + 1 == near[index + 1].number;
    let first = (0..=last).rev().take_while(adjoins).last()?;
    // Of equals, the top one wins: units stand under names.
    let best = (first..=last)
        .rev()
        .filter(is_wide)
        .max_by_key(|&index| merit(&near[index], &labels[index]))?;

    let is_neighbour = |&index: &usize| index != best && !is_comment(&near[index].record);
    let neighbours = (best..near.len()).chain(best.checked_sub(1).filter(|&index| index >= first));
    let neighbours: Vec<usize> = neighbours.filter(is_neighbour).collect();
    let mut names = labels[best].clone();
    for &index in &neighbours {
        complete(&mut names, &labels[index]);
    }
    let rows = neighbours.iter().chain([&best]).map(|&index| near[index].record.clone()).collect();
    Some(Header { names, line: near[best].number, rows })
}

/// The cells of `line` as names, each over its column. There are none if they cannot be lined up.
fn labels(line: &Line, pattern: &Pattern, kinds: &[Kind], separator: u8) -> Vec<String> {
    let mut labels: Vec<String> = line.record.iter().map(cell::label).collect();
    if is_comment(&line.record) && labels[0] != "#" || separator == b' ' {
        labels[0] = labels[0].trim_start_matches(['#', '/', ' ']).to_owned();
    }
    if separator != b' ' {
        // R leaves out the name of its row labels.
        let is_short =
            labels.len() + 1 == pattern.kinds.len() && pattern.values.last() == Some(&labels.len());
        let is_shifted = match labels.iter().position(|label| words::names_time(label)) {
            Some(date) => pattern.date == Some(date + 1),
            None => pattern.date == Some(0) || separator == b'\t',
        };
        if is_short && is_shifted {
            labels.insert(0, String::new());
        }
        return labels;
    }
    labels.retain(|label| !label.is_empty());
    if labels.len() + 1 == pattern.kinds.len() {
        // A space has split a date from its time, or the first column holds row labels.
        let clock = kinds.windows(2).position(|pair| pair == [Kind::Date, Kind::Clock]);
        labels.insert(clock.map_or(0, |date| date + 1).min(labels.len()), String::new());
    }
    if labels.len() == pattern.kinds.len() { labels } else { Vec::new() }
}

/// How much `labels` look like the names of columns.
fn merit(line: &Line, labels: &[String]) -> (usize, bool, usize) {
    let is_name = |label: &&String| {
        label.contains(char::is_alphabetic) && !label.starts_with(['(', '[', '°'])
    };
    let names: HashSet<&String> = labels.iter().filter(is_name).collect();
    let known = names.iter().filter(|name| words::names_time(name) || words::names_bound(name));
    (known.count().min(3), !is_comment(&line.record), names.len())
}

/// Fills the blanks in `names` from another line, and tells twins apart by it.
fn complete(names: &mut [String], other: &[String]) {
    let mut counts = HashMap::new();
    for name in names.iter() {
        *counts.entry(name.clone()).or_insert(0) += 1;
    }
    // A merged cell stands over the columns to its right as well.
    let mut group = "";
    for (index, name) in names.iter_mut().enumerate() {
        let label = other.get(index).map_or("", String::as_str);
        let label = if cell::is_missing(label) || label.starts_with(":-") { "" } else { label };
        if !label.is_empty() {
            group = label;
        }
        if name.is_empty() {
            label.clone_into(name);
        } else if counts[name] > 1 && !group.is_empty() {
            *name = format!("{name} {group}");
        }
    }
}
