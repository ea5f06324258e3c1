//! Text whose cells are parted by runs of spaces and tabs.

use std::{collections::BTreeMap, ops::Range};

use crate::{
    cells::cell::{self, Kind},
    layout::records::map_lines,
};

/// `text` with one space wherever it had a tab or at least `blanks` spaces. `head` is its first
/// lines.
///
/// An empty cell leaves no trace there. Where the columns are aligned, the places of a short row's
/// cells show which it lacks, and those are written out.
pub(crate) fn split(text: &str, head: &[&str], blanks: usize) -> String {
    let (width, mut full) = full_row(head, blanks).unwrap_or_default();
    let is_number = |cell: &str| cell.starts_with(|c: char| c.is_ascii_digit());
    let names_all =
        |line: &&str| cells(line, blanks).count() == width && !cells(line, blanks).any(is_number);
    let is_named = width > 0 && head.iter().any(names_all);
    let (mut row, mut has_begun) = (Vec::new(), false);
    map_lines(text, |line, tidy| {
        row.clear();
        row.extend(cells(line, blanks));
        // Words beyond the last column, such as `Provisional`, remark on their row.
        let is_row = |cells: &[&str]| {
            is_number(cells[0]) && cells.iter().all(|cell| Kind::of(cell) != Kind::Text)
        };
        if is_named
            && row.len() > width
            && !row[width..].iter().any(|cell| cell::has_digit(cell))
            && is_row(&row[..width])
        {
            row.truncate(width);
        }
        if row.len() == width && row.iter().any(|cell| is_number(cell)) {
            (full, has_begun) = (line, true);
        } else if (2..width).contains(&row.len())
            && (has_begun || is_number(row[0]))
            && let Some(placed) = place(line, full, blanks)
        {
            row = placed;
        }
        for (index, cell) in row.iter().enumerate() {
            let needs_quotes = cell.is_empty() || cell.contains(' ') && !cell.contains('"');
            let quote = if needs_quotes { "\"" } else { "" };
            tidy.extend([if index == 0 { "" } else { " " }, quote, cell, quote]);
        }
    })
}

/// How many of the lines in `head` have the commonest number of cells.
pub(crate) fn lines_alike(head: &[&str], blanks: usize) -> usize {
    by_width(head, blanks).values().map(Vec::len).max().unwrap_or(0)
}

fn by_width<'a>(head: &[&'a str], blanks: usize) -> BTreeMap<usize, Vec<&'a str>> {
    let mut lines = BTreeMap::<_, Vec<_>>::new();
    head.iter().for_each(|line| lines.entry(cells(line, blanks).count()).or_default().push(*line));
    lines
}

/// The number of cells in a row that lacks none, and such a row: the widest that holds only values
/// and is not alone in its width, or else one of the commonest width.
fn full_row<'a>(head: &[&'a str], blanks: usize) -> Option<(usize, &'a str)> {
    let widths = by_width(head, blanks);
    let is_row = |line: &&str| {
        cell::has_digit(line) && cells(line, blanks).all(|text| Kind::of(text) != Kind::Text)
    };
    let mut shared = widths.iter().rev().filter(|(_, lines)| lines.len() > 1);
    shared.find_map(|(&width, lines)| Some((width, lines.iter().copied().find(is_row)?))).or_else(
        || {
            let (&width, lines) = widths.iter().max_by_key(|(_, lines)| lines.len())?;
            Some((width, *lines.last()?))
        },
    )
}

/// The cells of `line`, each in the column of the one cell of `full` that it stands under.
fn place<'a>(line: &'a str, full: &str, blanks: usize) -> Option<Vec<&'a str>> {
    // Cells that are one space apart line up only by chance.
    if !full.trim().contains("  ") || full.contains('\t') || line.contains('\t') {
        return None;
    }
    let columns: Vec<_> = spans(full, blanks).collect();
    let mut row = vec![""; columns.len()];
    for span in spans(line, blanks) {
        let first = columns.partition_point(|column| column.end <= span.start);
        let end = columns.partition_point(|column| column.start < span.end);
        if end != first + 1 || !row[first].is_empty() {
            return None;
        }
        row[first] = &line[span];
    }
    Some(row)
}

fn spans(line: &str, blanks: usize) -> impl Iterator<Item = Range<usize>> {
    cells(line, blanks).map(move |cell| {
        let start = cell.as_ptr().addr() - line.as_ptr().addr();
        start..start + cell.len()
    })
}

fn cells(line: &str, blanks: usize) -> impl Iterator<Item = &str> {
    let pieces = line.split('\t').flat_map(move |piece| piece.split(&"  "[..blanks]));
    pieces.map(str::trim_ascii).filter(|cell| !cell.is_empty())
}
