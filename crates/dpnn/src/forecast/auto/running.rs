//! Running means and order statistics.

use std::collections::VecDeque;

use nalgebra::DVectorView;

/// The gain of an exponentially weighted mean at its `count`-th value. Until it has fallen to
/// `least`, the mean is the plain one, so no starting value lingers.
pub(super) fn gain(least: f64, count: usize) -> f64 {
    least.max(1.0 / count.max(1) as f64)
}

/// Moves `mean` towards `value` by the share `gain`.
pub(super) fn follow(mean: &mut f64, value: f64, gain: f64) {
    *mean += gain * (value - *mean);
}

/// Takes the `count`-th `value` into means with the given gains.
pub(super) fn follow_each<const N: usize>(
    means: &mut [f64; N],
    value: f64,
    gains: [f64; N],
    count: usize,
) {
    for (mean, least) in means.iter_mut().zip(gains) {
        follow(mean, value, gain(least, count));
    }
}

/// `f64::max` in one instruction. It gives `other` if either is NaN.
pub(super) fn larger(one: f64, other: f64) -> f64 {
    if one > other { one } else { other }
}

/// `f64::min` in one instruction. It gives `other` if either is NaN.
pub(super) fn smaller(one: f64, other: f64) -> f64 {
    if one < other { one } else { other }
}

pub(super) fn least(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::INFINITY, smaller)
}

/// The dot product, as far as both reach.
pub(super) fn dot(left: &[f64], right: &[f64]) -> f64 {
    let length = left.len().min(right.len());
    DVectorView::from_slice(left, length).dot(&DVectorView::from_slice(right, length))
}

/// Puts `value` first, and drops the last.
pub(super) fn shift_in<T: Copy, const N: usize>(newest: &mut [T; N], value: T) {
    newest.copy_within(..N - 1, 1);
    newest[0] = value;
}

/// The median of the first `count` of `values`, or of all if there are fewer.
pub(super) fn median<const N: usize>(mut values: [f64; N], count: usize) -> f64 {
    let values = &mut values[..count.clamp(1, N)];
    values.sort_unstable_by(f64::total_cmp);
    quantile(values, 0.5)
}

/// The value with `share` of the `sorted` ones below it, between neighbours linearly.
pub(super) fn quantile(sorted: &[f64], share: f64) -> f64 {
    let rank = share * (sorted.len() - 1) as f64;
    let index = rank as usize;
    let below = sorted[index];
    sorted.get(index + 1).map_or(below, |above| below + (rank - index as f64) * (above - below))
}

/// The newest values, and their quantiles over windows of three lengths.
#[derive(Clone, Debug, Default)]
pub(super) struct Windows {
    newest: VecDeque<f64>,
    sorted: [Vec<f64>; 3],
}

impl Windows {
    const LENGTHS: [usize; 3] = [21, 100, 500];

    pub(super) fn push(&mut self, value: f64) {
        self.newest.push_front(value);
        for (sorted, length) in self.sorted.iter_mut().zip(Self::LENGTHS) {
            if let Some(&oldest) = self.newest.get(length) {
                sorted.remove(sorted.partition_point(|&other| other < oldest));
            }
            sorted.insert(sorted.partition_point(|&other| other < value), value);
        }
        self.newest.truncate(Self::LENGTHS[2]);
    }

    /// The quantile of each window, shortest first. A value must have been pushed.
    pub(super) fn quantiles(&self, share: f64) -> [f64; 3] {
        self.sorted.each_ref().map(|sorted| quantile(sorted, share))
    }

    /// The values, newest first.
    pub(super) fn newest(&self) -> &VecDeque<f64> {
        &self.newest
    }
}
