//! The loops of back-substitution. [`super::stage`] has the mathematics.
//!
//! Each lane works on one target: a sum, or its negative. A *tile* holds the coefficients of a few
//! registers of targets, value by value, and goes all the way back to the inputs while it is in the
//! first-level cache. No lane reads another, so the width does not change the results.

use pulp::{Simd, WithSimd};

use super::planes::Planes;
use super::stage::Stage;
use crate::affine::Centred;
use crate::simd::{AlignedBuffer, Lanes, STEP};

pub(super) struct Substitution<'a> {
    /// At least one, and as many `stages`.
    pub(super) maps: &'a [&'a Centred],
    pub(super) stages: &'a [Stage],
    pub(super) slacks: &'a [f64],
    pub(super) links: Option<usize>,
    pub(super) columns: &'a [usize],
    pub(super) tiles: &'a mut [AlignedBuffer; 2],
    pub(super) planes: &'a mut Planes,
}

/// The most registers in a tile.
const TILE: usize = 3;
/// The most operands whose coefficients are summed at once.
const BLOCK: usize = 8;

impl WithSimd for Substitution<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        let (targets, inputs) = (2 * self.columns.len(), self.stages[0].live.len());
        self.planes.inputs = inputs;
        self.planes.peaks.resize(targets, 0.0);
        self.planes.slopes.resize(targets * inputs, 0.0);
        let widest = self.stages.iter().map(|stage| stage.live.len()).fold(0, usize::max);
        for tile in self.tiles.iter_mut() {
            tile.grow_to((widest + BLOCK) * Lanes::<S, TILE>::LEN);
        }
        let mut first = 0;
        while first < targets {
            // Each shape keeps at least eight sums in flight, and fits in sixteen registers.
            first += match (targets - first).div_ceil(S::F64_LANES) {
                1 => self.tile::<S, 1, BLOCK>(simd, first),
                2 | 4 => self.tile::<S, 2, 5>(simd, first),
                _ => self.tile::<S, TILE, 4>(simd, first),
            };
        }
    }
}

impl Substitution<'_> {
    /// Bounds `N` registers of targets from `first` on, `B` operands at a time, and returns how
    /// many targets that is.
    #[inline(always)]
    fn tile<S: Simd, const N: usize, const B: usize>(&mut self, simd: S, first: usize) -> usize {
        let (height, newest) = (Lanes::<S, N>::LEN, self.maps.len() - 1);
        let count = height.min(2 * self.columns.len() - first);
        let [tile, spare] = &mut *self.tiles;
        let (mut tile, mut spare) = (&mut tile[..], &mut spare[..]);
        // Each lane has a column and a sign. Those past the last target have the sign 0.
        let map = self.maps[newest];
        let targets = (first..first + count).map(|at| (self.columns[at / 2], [-1.0, 1.0][at % 2]));
        let mut lanes = [(0, 0.0); TILE * AlignedBuffer::LINE];
        lanes.iter_mut().zip(targets).for_each(|(lane, target)| *lane = target);
        let lanes = &lanes[..height];

        // A target starts as its own column of weights, and its offset plus its slack.
        for (coefficients, &operand) in tile.chunks_exact_mut(height).zip(&self.stages[newest].live)
        {
            let row = map.row(operand);
            coefficients
                .iter_mut()
                .zip(lanes)
                .for_each(|(a, &(column, sign))| *a = sign * row[column]);
        }
        for (constant, &(column, sign)) in spare.iter_mut().zip(lanes) {
            *constant = sign * map.offsets()[column] + self.slacks[column];
        }
        let mut constant = Lanes::<S, N>::load(simd, spare);

        for depth in (1..=newest).rev() {
            let stage = &self.stages[depth];
            constant = replace_by_lines::<S, N, true>(simd, stage, tile, constant);
            let (map, operands) = (self.maps[depth - 1], &self.stages[depth - 1].live);
            multiply::<S, N, B>(simd, map, (&stage.live, tile), (operands, spare));
            std::mem::swap(&mut tile, &mut spare);
        }

        let inputs = self.planes.inputs;
        for (lane, &(column, sign)) in lanes[..count].iter().enumerate() {
            let slopes = &mut self.planes.slopes[(first + lane) * inputs..][..inputs];
            for (input, (slope, coefficients)) in
                slopes.iter_mut().zip(tile.chunks_exact_mut(height)).enumerate()
            {
                if let Some(links) = self.links {
                    coefficients[lane] += sign * map.row(links + input)[column];
                }
                *slope = coefficients[lane];
            }
        }
        let peaks = replace_by_lines::<S, N, false>(simd, &self.stages[0], tile, constant);
        for (peak, &found) in self.planes.peaks[first..].iter_mut().zip(peaks.values()) {
            *peak = if found.is_finite() { found } else { f64::INFINITY };
        }
        height
    }
}

/// Adds Σ aᵢkᵢ to the `constant`, rounding up. With `SLOPES`, also turns each aᵢ into aᵢαᵢ.
#[inline(always)]
fn replace_by_lines<S: Simd, const N: usize, const SLOPES: bool>(
    simd: S,
    stage: &Stage,
    tile: &mut [f64],
    constant: Lanes<S, N>,
) -> Lanes<S, N> {
    let (zero, mut sum) = (constant.constant(0.0), constant.constant(stage.allowance));
    for (coefficients, [lower, upper]) in
        tile.chunks_exact_mut(Lanes::<S, N>::LEN).zip(&stage.lines)
    {
        let a = Lanes::<S, N>::load(simd, coefficients);
        let k = a.if_less(zero, a.constant(lower.intercept), a.constant(upper.intercept));
        sum = a.mul_add(k, sum);
        if SLOPES {
            (a * a.if_less(zero, a.constant(lower.slope), a.constant(upper.slope)))
                .store(coefficients);
        }
    }
    (constant + sum).nudge(STEP)
}

/// Turns the coefficients of a map's live sums into those of its live operands.
#[inline(always)]
fn multiply<S: Simd, const N: usize, const B: usize>(
    simd: S,
    map: &Centred,
    (sums, tile): (&[usize], &[f64]),
    (operands, result): (&[usize], &mut [f64]),
) {
    let height = Lanes::<S, N>::LEN;
    for (block, result) in operands.chunks(B).zip(result.chunks_exact_mut(B * height)) {
        // A short last block repeats an operand, and what it writes for that is never read.
        let mut rows = [map.row(block[0]); B];
        for (row, &operand) in rows.iter_mut().zip(block) {
            *row = map.row(operand);
        }
        let mut totals = [Lanes::<S, N>::splat(simd, 0.0); B];
        for (&sum, coefficients) in sums.iter().zip(tile.chunks_exact(height)) {
            let a = Lanes::<S, N>::load(simd, coefficients);
            for b in 0..B {
                totals[b] = a.mul_add(a.constant(rows[b][..map.shape.1][sum]), totals[b]);
            }
        }
        for (b, total) in totals.into_iter().enumerate() {
            total.store(&mut result[b * height..]);
        }
    }
}
