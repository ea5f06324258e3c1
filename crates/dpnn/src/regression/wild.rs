//! Finding values so far from the others that they would decide the scale or the fit alone.

use std::ops::RangeInclusive;

use nalgebra::DMatrix;

use super::ranges::quantile;

/// Among fewer rows no value is wild.
const MIN_ROWS: usize = 8;
/// At each end of an input at most one row in this many is wild, and never more than
/// [`MAX_WILD_INPUTS`]. More are a population that the networks can learn.
const RARITY: usize = 50;
const MAX_WILD_INPUTS: usize = 20;
/// A wild input lies beyond a gap of this many times the range of the others.
const GAP: f64 = 2.0;
/// Among [`FEW_ROWS`], a far value is as likely to be part of the design, and the gap must be this.
const GAP_AMONG_FEW: f64 = 20.0;
const FEW_ROWS: usize = 20;
/// A wild target's error is this many times the one that 90% of the rows keep within: 10σ for
/// normal noise.
const ERROR_RATIO: f64 = 6.0;
/// It is also this share of the range of the middle 80% of the targets. Without noise, the errors at
/// the edges of a curve are many times the others, and yet small.
const RANGE_SHARE: f64 = 0.2;

/// The range of a variable's `values` without the wild ones.
pub(super) fn usual_range(mut values: Vec<f64>) -> RangeInclusive<f64> {
    let count = values.len();
    if count < MIN_ROWS {
        return f64::MIN..=f64::MAX;
    }
    values.sort_unstable_by(f64::total_cmp);
    let most = (count / RARITY).clamp(1, MAX_WILD_INPUTS);
    let (low, high) = (most, count - 1 - most);
    let factor = if count < FEW_ROWS { GAP_AMONG_FEW } else { GAP };
    // Where the others are all alike, as beside a rare flag, there is no range to judge by.
    let is_wide = |gap: f64, range: f64| range > 0.0 && gap > factor * range;
    let last = (high..count - 1)
        .find(|&at| is_wide(values[at + 1] - values[at], values[at] - values[low]));
    let last = last.unwrap_or(count - 1);
    let first =
        (1..=low).rfind(|&at| is_wide(values[at] - values[at - 1], values[last] - values[at]));
    values[first.unwrap_or(0)]..=values[last]
}

/// The row and the target of each of these absolute `errors` that may have spoilt the fit. They
/// are harmless while their squares add up to less than the others'.
pub(super) fn targets(errors: &DMatrix<f64>, centres: &DMatrix<f64>) -> Vec<(usize, usize)> {
    let mut wild = Vec::new();
    for (target, (errors, centres)) in errors.column_iter().zip(centres.column_iter()).enumerate() {
        let [low, high] = [0.1, 0.9].map(|share| quantile(centres.iter().copied(), share));
        let limit =
            (ERROR_RATIO * quantile(errors.iter().copied(), 0.9)).max(RANGE_SHARE * (high - low));
        // Among few rows a wild value spoils the others' errors too, but it still stands apart.
        let usual = usual_range(centres.as_slice().to_vec());
        let is_far = |&row: &usize| {
            let beyond = (usual.start() - centres[row]).max(centres[row] - usual.end());
            (errors.len() >= FEW_ROWS && high > low && errors[row] > limit)
                || (beyond > 0.0 && errors[row] > beyond / 2.0)
        };
        let (far, near): (Vec<_>, Vec<_>) = (0..errors.len()).partition(is_far);
        let squares = |rows: &[usize]| rows.iter().map(|&row| errors[row].powi(2)).sum::<f64>();
        if squares(&far) > squares(&near) {
            wild.extend(far.into_iter().map(|row| (row, target)));
        }
    }
    wild
}
