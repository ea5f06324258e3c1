//! A layer's activation, forwards and backwards.
//!
//! On an interval with midpoint m and radius r, each bound of the output is the activation at one
//! point of the interval, its *end*. With σ = 1 where the activation rises and −1 where it falls:
//!
//! | activation | end of the lower bound | end of the upper bound |
//! | --- | --- | --- |
//! | monotone | m − r | m + r |
//! | peaked at 0 | m − σr | m + σr, or the peak if it lies inside: that bound then has slope 0 |
//! | softmax | m − r, the other units at m + r | m + r, the other units at m − r |
//!
//! A peaked activation counts as rising at m = 0, where both ends give the same lower bound.

use inn_model::Activation;

use super::sides::{MIDPOINTS, RADII, zeros};
use super::weights::Shape;
use crate::algebra::{Columns, vectorized};

/// What one layer's activation remembers between the two passes.
pub(super) struct Neurons {
    activation: Activation,
    units: usize,
    /// The weighted sums, by side.
    pub(super) sums: Vec<Columns>,
    /// For intervals: the ends of all lower bounds, then those of all upper bounds.
    ends: Columns,
    /// For intervals: the activation at `ends`.
    bounds: Columns,
    /// The derivative at the sums (points) or at `ends` (intervals). Softmax uses it as scratch.
    slopes: Columns,
}

impl Neurons {
    pub(super) fn new(Shape { activation, units, .. }: Shape, sides: usize, rows: usize) -> Self {
        let ends = if sides == 1 { 0 } else { 2 * units };
        Self {
            activation,
            units,
            sums: zeros(sides, rows, units),
            ends: Columns::zeros(rows, ends),
            bounds: Columns::zeros(rows, ends),
            slopes: Columns::zeros(rows, sides * units),
        }
    }

    /// Writes the activation of the sums to the first columns of `outputs`.
    pub(super) fn fire(&mut self, outputs: &mut [Columns]) {
        let units = self.units;
        let [midpoints, radii] = outputs else {
            let values = outputs[MIDPOINTS].first_mut(units);
            values.copy_from_slice(self.sums[MIDPOINTS].all());
            return self.activation.apply(values, units);
        };
        self.find_ends();
        if self.activation == Activation::Softmax {
            for column in 0..2 * units {
                softmax_at_corner(&mut self.slopes, &self.ends, column);
                self.bounds.column_mut(column).copy_from_slice(self.slopes.column(column % units));
            }
        } else {
            self.bounds.all_mut().copy_from_slice(self.ends.all());
            self.activation.apply(self.bounds.all_mut(), 2 * units);
        }
        let (lower, upper) = halves(&self.bounds);
        let outputs = midpoints.first_mut(units).iter_mut().zip(radii.first_mut(units));
        vectorized(
            #[inline(always)]
            || {
                for ((mid, rad), (lower, upper)) in outputs.zip(lower.iter().zip(upper)) {
                    (*mid, *rad) = (0.5 * (upper + lower), 0.5 * (upper - lower));
                }
            },
        );
    }

    fn find_ends(&mut self) {
        let peaked = self.is_peaked();
        let (midpoints, radii) = (self.sums[MIDPOINTS].all(), self.sums[RADII].all());
        let (lower, upper) = self.ends.all_mut().split_at_mut(midpoints.len());
        let ends = lower.iter_mut().zip(upper);
        vectorized(
            #[inline(always)]
            || {
                for ((lower, upper), (&mid, &rad)) in ends.zip(midpoints.iter().zip(radii)) {
                    let reach = direction(peaked, mid) * rad;
                    *lower = mid - reach;
                    *upper = if peaked && mid.abs() <= rad { 0.0 } else { mid + reach };
                }
            },
        );
    }

    /// Prepares [`Self::pull_back`], once after each [`Self::fire`].
    pub(super) fn differentiate(&mut self, outputs: &[Columns]) {
        let (at, values) = match outputs {
            [points] => (self.sums[MIDPOINTS].all(), points.first(self.units)),
            _ => (self.ends.all(), self.bounds.all()),
        };
        vectorized(
            #[inline(always)]
            || self.activation.slopes(at, values, self.slopes.all_mut()),
        );
    }

    /// Turns derivatives by the outputs into derivatives by the sums.
    pub(super) fn pull_back(&mut self, outputs: &[Columns], deltas: &mut [Columns]) {
        match (self.activation, deltas) {
            (Activation::Softmax, [midpoints, radii]) => self.pull_back_softmax(midpoints, radii),
            (Activation::Softmax, deltas) => {
                let (deltas, shares) = (&mut deltas[MIDPOINTS], &outputs[MIDPOINTS]);
                pull_back_point_softmax(deltas, shares, self.slopes.column_mut(0));
            }
            (_, [midpoints, radii]) => self.pull_back_bounds(midpoints, radii),
            (_, deltas) => {
                let pairs = deltas[MIDPOINTS].all_mut().iter_mut().zip(self.slopes.all());
                vectorized(
                    #[inline(always)]
                    || pairs.for_each(|(delta, slope)| *delta *= slope),
                );
            }
        }
    }

    fn pull_back_bounds(&self, midpoints: &mut Columns, radii: &mut Columns) {
        let peaked = self.is_peaked();
        let (lower, upper) = halves(&self.slopes);
        let slopes = lower.iter().zip(upper).zip(self.sums[MIDPOINTS].all());
        let deltas = midpoints.all_mut().iter_mut().zip(radii.all_mut());
        vectorized(
            #[inline(always)]
            || {
                for ((mid, rad), ((lower, upper), &sum)) in deltas.zip(slopes) {
                    let by_lower = 0.5 * (*mid - *rad) * lower;
                    let by_upper = 0.5 * (*mid + *rad) * upper;
                    *mid = by_upper + by_lower;
                    *rad = direction(peaked, sum) * (by_upper - by_lower);
                }
            },
        );
    }

    /// Each bound is one share p_j of a softmax at its own corner, where ∂p_j/∂z_k = p_j(δ_jk − p_k).
    fn pull_back_softmax(&mut self, midpoints: &mut Columns, radii: &mut Columns) {
        let (units, height) = (self.units, midpoints.height());
        let (by_midpoints, by_radii) = (midpoints.all().to_vec(), radii.all().to_vec());
        midpoints.all_mut().fill(0.0);
        radii.all_mut().fill(0.0);
        for column in 0..2 * units {
            let (unit, side) = (column % units, if column < units { -1.0 } else { 1.0 });
            softmax_at_corner(&mut self.slopes, &self.ends, column);
            for other in 0..units {
                let (own, other_side) = if other == unit { (1.0, side) } else { (0.0, -side) };
                let shares = self.slopes.column(unit).iter().zip(self.slopes.column(other));
                let above = by_midpoints[unit * height..].iter().zip(&by_radii[unit * height..]);
                let below = midpoints.column_mut(other).iter_mut().zip(radii.column_mut(other));
                for (((mid, rad), (by_mid, by_rad)), (p, q)) in below.zip(above).zip(shares) {
                    let delta = 0.5 * (by_mid + side * by_rad) * p * (own - q);
                    *mid += delta;
                    *rad += other_side * delta;
                }
            }
        }
    }

    fn is_peaked(&self) -> bool {
        !self.activation.is_monotone() && self.activation != Activation::Softmax
    }
}

/// σ of the table above.
#[inline(always)]
fn direction(peaked: bool, midpoint: f64) -> f64 {
    if peaked && midpoint > 0.0 { -1.0 } else { 1.0 }
}

fn halves(columns: &Columns) -> (&[f64], &[f64]) {
    columns.all().split_at(columns.all().len() / 2)
}

/// Fills the first columns of `shares` with the softmax that has one unit at the end in `column`
/// and every other unit at its opposite end.
fn softmax_at_corner(shares: &mut Columns, ends: &Columns, column: usize) {
    let (units, (lower, upper)) = (ends.count() / 2, halves(ends));
    shares.first_mut(units).copy_from_slice(if column < units { upper } else { lower });
    shares.column_mut(column % units).copy_from_slice(ends.column(column));
    Activation::Softmax.apply(shares.first_mut(units), units);
}

/// δ_k ← p_k (δ_k − Σ_j δ_j p_j), with `mean` as room for the sum.
fn pull_back_point_softmax(deltas: &mut Columns, shares: &Columns, mean: &mut [f64]) {
    mean.fill(0.0);
    for unit in 0..deltas.count() {
        for ((mean, delta), share) in
            mean.iter_mut().zip(deltas.column(unit)).zip(shares.column(unit))
        {
            *mean += delta * share;
        }
    }
    for unit in 0..deltas.count() {
        for ((delta, share), mean) in
            deltas.column_mut(unit).iter_mut().zip(shares.column(unit)).zip(&*mean)
        {
            *delta = share * (*delta - mean);
        }
    }
}
