//! Finding the columns of the low and the high.

use crate::{Table, TableError, cell::Kind, words};

/// What makes a name a low, and what in its place makes it the high that belongs to it.
const MARKERS: [[&str; 2]; 24] = [
    ["low", "high"],
    ["lo", "hi"],
    ["lower", "upper"],
    ["lower", "higher"],
    ["lwr", "upr"],
    ["min", "max"],
    ["mín", "máx"],
    ["min", "mass"],
    ["minim", "massim"],
    ["tief", "hoch"],
    ["tiefst", "höchst"],
    ["unter", "ober"],
    ["bas", "haut"],
    ["laag", "hoog"],
    ["bajo", "alto"],
    ["lägsta", "högsta"],
    ["inferior", "superior"],
    ["düşük", "yüksek"],
    ["мин", "макс"],
    ["低", "高"],
    ["安", "高"],
    ["저", "고"],
    ["bottom", "top"],
    ["lb", "ub"],
];
/// Words for a low or a high that stand by themselves.
const BOUNDS: &str = "low high lo hi lower upper lowest highest min max minimum maximum tmin tmax";
/// Words for a column that only remarks on another.
const REMARKS: &str = "flag flags quality qc attributes status code cd source";
/// Words for a column that holds something other than a bound.
const OTHERS: &str = "open close last volume vol price value mean avg average median count total \
    std sd error id bid ask temp temperature humidity rain precipitation wind pressure sales qty";

/// Whether `name` is that of a low or a high.
pub(crate) fn names_bound(name: &str) -> bool {
    words::has_word(name, BOUNDS)
}

/// The low's and the high's columns among the `free` ones, of which one or both may be `given`.
pub(crate) fn by_name(
    table: &Table,
    free: &[usize],
    given: [Option<usize>; 2],
) -> Result<Option<[usize; 2]>, TableError> {
    if let [Some(low), Some(high)] = given {
        return Ok(Some([low, high]));
    }
    let layout = &table.layout;
    let named: Vec<(usize, String)> = (free.iter().copied())
        .filter(|&column| {
            layout.is_named[column] && !words::has_word(&layout.names[column], REMARKS)
        })
        .map(|column| (column, words::split(&layout.names[column]).concat()))
        .collect();
    let mut found = pairs(&named);
    found.retain(|pair| {
        pair.iter().zip(given).all(|(&column, given)| given.is_none_or(|g| g == column))
    });
    // The times of the minimum and the maximum are no rivals of their values.
    let holds_numbers = |pair: &[usize; 2]| {
        pair.iter().any(|&c| matches!(layout.kinds[c], Kind::Number | Kind::Missing))
    };
    if found.iter().any(holds_numbers) {
        found.retain(holds_numbers);
    }
    match found[..] {
        [] => Ok(None),
        [pair] => Ok(Some(pair)),
        _ => Err(TableError::SeveralPairs {
            pairs: found
                .iter()
                .take(10)
                .map(|pair| pair.map(|c| layout.names[c].clone()))
                .collect(),
            columns: table.list(),
        }),
    }
}

/// The two columns that are left, if they hold numbers and their names do not speak against it.
pub(crate) fn by_position(table: &Table, free: &[usize]) -> Option<[usize; 2]> {
    let layout = &table.layout;
    let pair: [usize; 2] = free.try_into().ok()?;
    let could_be = |&column: &usize| {
        let name = &layout.names[column];
        layout.kinds[column] == Kind::Number && !names_bound(name) && !words::has_word(name, OTHERS)
    };
    pair.iter().all(could_be).then_some(pair)
}

/// The pairs of names that differ only in a marker. Failing any, those that differ in a marker
/// and an abbreviation, as `Min Temp` and `Max Temperature` do.
fn pairs(names: &[(usize, String)]) -> Vec<[usize; 2]> {
    /// More lows than this are surely too many to choose from.
    const MOST: usize = 64;
    let (mut exact, mut loose) = (Vec::new(), Vec::new());
    for markers in MARKERS {
        let [lows, highs] = markers.map(|marker| {
            let rests = names.iter().flat_map(|(column, name)| {
                name.match_indices(marker)
                    .take(2)
                    .map(|(at, _)| (*column, &name[..at], &name[at + marker.len()..]))
            });
            rests.collect::<Vec<_>>()
        });
        for &(low, before, after) in lows.iter().take(MOST) {
            for &(high, _, other) in
                highs.iter().filter(|high| high.0 != low && high.1 == before).take(MOST)
            {
                let shortens = |a: &str, b: &str| a.len() >= 3 && b.starts_with(a);
                if after == other {
                    exact.push([low, high]);
                } else if shortens(after, other) || shortens(other, after) {
                    loose.push([low, high]);
                }
            }
        }
    }
    let letter = |letter: &str| names.iter().find(|(_, name)| name == letter).map(|name| name.0);
    // Market data comes as o, h, l, c.
    exact.extend(letter("l").zip(letter("h")).map(<[usize; 2]>::from));
    let mut found = if exact.is_empty() { loose } else { exact };
    found.sort_unstable();
    found.dedup();
    found
}
