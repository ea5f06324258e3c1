//! Gaps, medians and modes of whole numbers.

/// The positive differences between neighbours, sorted.
pub(crate) fn gaps(values: &[i64]) -> Vec<i64> {
    let mut gaps: Vec<i64> =
        values.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > 0).collect();
    gaps.sort_unstable();
    gaps
}

/// The greatest common divisor of the sorted gaps that each make up over a tenth of them.
pub(crate) fn common_step(gaps: &[i64]) -> Option<i64> {
    gaps.chunk_by(i64::eq).filter(|run| 10 * run.len() > gaps.len()).map(|run| run[0]).reduce(gcd)
}

/// The value that occurs most often, and of several the least.
pub(crate) fn most_common(values: impl Iterator<Item = i64>) -> Option<i64> {
    let mut values: Vec<i64> = values.collect();
    values.sort_unstable();
    values.chunk_by(i64::eq).rev().max_by_key(|run| run.len()).map(|run| run[0])
}

/// The middle one of `values`, or 0 if there are none.
pub(crate) fn median(mut values: Vec<i64>) -> i64 {
    let middle = values.len() / 2;
    if values.is_empty() { 0 } else { *values.select_nth_unstable(middle).1 }
}

pub(crate) fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
