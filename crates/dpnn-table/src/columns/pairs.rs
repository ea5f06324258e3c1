//! Finding the columns of the low, the high and the last reading.

use crate::{
    cells::{cell::Kind, words},
    error::TableError,
    layout::schema::Layout,
};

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
/// Words for the last reading of a period.
const LAST: &str = "close closing last schluss schlusskurs clôture dernier cierre último chiusura \
    fechamento slot zamkniecie zamknięcie 收盘 收盘价 終値 종가";
/// Words for a column that only remarks on another.
const REMARKS: &str = "flag flags quality qc attributes status code cd source";
/// Words for a column that holds something other than a bound.
const OTHERS: &str = "open close last volume vol price value mean avg average median count total \
    std sd error id bid ask temp temperature humidity rain precipitation wind pressure sales qty";

/// The low's and the high's columns among the `free` ones, of which one or both may be `given`.
pub(crate) fn by_name(
    layout: &Layout,
    free: &[usize],
    given: [Option<usize>; 2],
) -> Result<Option<[usize; 2]>, TableError> {
    if let [Some(low), Some(high)] = given {
        return Ok(Some([low, high]));
    }
    let mut found = all(layout, free);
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
            columns: layout.names.clone(),
        }),
    }
}

/// Every low and high among the `free` columns whose names make a pair.
pub(crate) fn all(layout: &Layout, free: &[usize]) -> Vec<[usize; 2]> {
    let named: Vec<(usize, String)> = (free.iter().copied())
        .filter(|&column| {
            layout.is_named[column] && !words::has_word(&layout.names[column], REMARKS)
        })
        .map(|column| (column, words::split(&layout.names[column]).concat()))
        .collect();
    pairs(&named)
}

/// The name of a low without the word that makes it one: `humid` of `humid_min`, `Temp` of
/// `MinTemp`.
pub(crate) fn stem(low: &str, high: &str) -> String {
    let squeezed = |name: &str| words::split(name).concat();
    let (low_key, high_key) = (squeezed(low), squeezed(high));
    let is_between = |c: char| !c.is_alphanumeric();
    let shortest = low.char_indices().flat_map(|(at, _)| {
        let (before, rest) = low.split_at(at);
        let (low_key, high_key) = (&low_key, &high_key);
        MARKERS.iter().filter_map(move |[marker, partner]| {
            let written = rest.get(..marker.len()).filter(|text| text.to_lowercase() == *marker)?;
            let prefix = squeezed(before);
            let high_rest = high_key.strip_prefix(&prefix)?.strip_prefix(partner)?;
            let low_rest = low_key.strip_prefix(&prefix)?.strip_prefix(marker)?;
            (high_rest.starts_with(low_rest) || low_rest.starts_with(high_rest)).then_some(())?;
            let after = &rest[written.len()..];
            let after =
                ["imum", "est"].iter().find_map(|end| after.strip_prefix(end)).unwrap_or(after);
            let joined = match after.trim_start_matches(is_between) {
                "" => before.trim_end_matches(is_between).to_owned(),
                later if before.is_empty() && !after.trim_start().starts_with('(') => {
                    later.to_owned()
                }
                _ => format!("{}{after}", before.trim_end_matches(is_between)).trim().to_owned(),
            };
            Some(joined)
        })
    });
    shortest.min_by_key(String::len).unwrap_or_default()
}

/// The column of the last readings that go with `low`: `Close` with `Low`, but `Adj Close` only
/// with `Adj Low`.
pub(crate) fn last(layout: &Layout, free: &[usize], low: usize) -> Option<usize> {
    let of_low = words::split(&layout.names[low]);
    let shared_words = |&column: &usize| {
        let all = words::split(&layout.names[column]);
        let is_last =
            |word: &&String| words::is_among(word, LAST) || *word == "c" && of_low == ["l"];
        let others: Vec<_> = all.iter().filter(|word| !is_last(word)).collect();
        let is_idle = |word: &str| word == "price" || word.parse::<u8>().is_ok();
        let fits =
            others.len() < all.len() && others.iter().all(|w| of_low.contains(w) || is_idle(w));
        (fits && layout.kinds[column] == Kind::Number).then_some((others.len(), column))
    };
    // Of equals, the first wins.
    free.iter().rev().filter_map(shared_words).max_by_key(|found| found.0).map(|found| found.1)
}

/// The two columns that are left, if they hold numbers and their names do not speak against it.
pub(crate) fn by_position(layout: &Layout, free: &[usize]) -> Option<[usize; 2]> {
    let pair: [usize; 2] = free.try_into().ok()?;
    let could_be = |&column: &usize| {
        let name = &layout.names[column];
        layout.kinds[column] == Kind::Number
            && !words::names_bound(name)
            && !words::has_word(name, OTHERS)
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
