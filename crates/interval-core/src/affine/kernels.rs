//! The loops around a [`Rule`]. Both add a sum's terms in the same order, so they agree to the bit.

use std::marker::PhantomData;

use pulp::{Simd, WithSimd};

use super::packed::{PANEL_REGISTERS, Packed};
use super::rule::Rule;
use crate::Batch;
use crate::simd::{Lanes, Pair};

/// Registers of rows in a tile. With three columns at a time, that makes 12 registers of sums.
const TILE: usize = 2;

/// Runs the lanes down the rows, a tile of rows at a time.
pub(super) struct ManyRows<'a, R>(
    pub &'a Packed,
    pub &'a Batch,
    pub &'a mut Batch,
    pub PhantomData<R>,
);

impl<R: Rule> WithSimd for ManyRows<'_, R> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self(map, rows, result, _) = self;
        let (count, height) = (rows.shape().0, Lanes::<S, TILE>::LEN);
        result.workspace.reserve(2 * height * map.inputs);
        let tile = &mut result.workspace[..2 * height * map.inputs];
        let (lower, upper) = (&mut *result.lower, &mut *result.upper);
        let (x_lower, x_upper) = (&*rows.lower, &*rows.upper);
        // The last tile may run over into the top of the next column. Going from the last tile to
        // the first, and from left to right, writes the true values there afterwards.
        for top in (0..count).step_by(height).rev() {
            for (input, pair) in tile.chunks_exact_mut(2 * height).enumerate() {
                let at = input * count + top;
                let x = (
                    Lanes::<S, TILE>::load(simd, &x_lower[at..]),
                    Lanes::load(simd, &x_upper[at..]),
                );
                let (first, second) = R::prepare(x, map.error);
                first.store(pair);
                second.store(&mut pair[height..]);
            }
            let mut column = 0;
            while column < map.outputs {
                let at = column * count + top;
                let target = (&mut lower[at..], &mut upper[at..]);
                column += match (map.outputs - column, R::POINT_WEIGHTS) {
                    (3 | 5.., true) => tile_sums::<R, S, 3>(simd, map, tile, column, count, target),
                    (2.., true) => tile_sums::<R, S, 2>(simd, map, tile, column, count, target),
                    _ => tile_sums::<R, S, 1>(simd, map, tile, column, count, target),
                };
            }
        }
    }
}

/// Writes `COLUMNS` outputs for one tile, `stride` apart, and returns their number.
#[inline(always)]
fn tile_sums<R: Rule, S: Simd, const COLUMNS: usize>(
    simd: S,
    map: &Packed,
    tile: &[f64],
    first: usize,
    stride: usize,
    (lower, upper): (&mut [f64], &mut [f64]),
) -> usize {
    let (zero, height) = (Lanes::<S, TILE>::splat(simd, 0.0), Lanes::<S, TILE>::LEN);
    let tile = tile.chunks_exact(2 * height);
    let mut sums = [(zero, zero); COLUMNS];
    let mut weights = [&map.columns[..0]; COLUMNS];
    for i in 0..COLUMNS {
        sums[i] =
            (zero.constant(map.starts[0][first + i]), zero.constant(map.starts[1][first + i]));
        weights[i] = &map.columns[(first + i) * map.inputs..][..tile.len()];
    }
    for (input, pair) in (0..tile.len()).zip(tile) {
        let x = (Lanes::load(simd, pair), Lanes::load(simd, &pair[height..]));
        for i in 0..COLUMNS {
            let [w0, w1] = weights[i][input];
            sums[i] = R::accumulate(sums[i], (zero.constant(w0), zero.constant(w1)), x);
        }
    }
    for (i, sum) in sums.into_iter().enumerate() {
        R::store(sum, &mut lower[i * stride..], &mut upper[i * stride..]);
    }
    COLUMNS
}

/// Runs the lanes across the outputs of a single row.
pub(super) struct OneRow<'a, R>(
    pub &'a Packed,
    pub &'a Batch,
    pub &'a mut Batch,
    pub PhantomData<R>,
);

impl<R: Rule> WithSimd for OneRow<'_, R> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self(map, row, result, _) = self;
        let (lanes, padded) = (S::F64_LANES, map.inputs.next_multiple_of(S::F64_LANES));
        result.workspace.reserve(2 * padded);
        let (first, second) = result.workspace[..2 * padded].split_at_mut(padded);
        let targets = first.chunks_exact_mut(lanes).zip(second.chunks_exact_mut(lanes));
        for ((first, second), (lower, upper)) in targets.zip(row.registers(lanes)) {
            let x = (Lanes::<S, 1>::load(simd, lower), Lanes::load(simd, upper));
            let x = R::prepare(x, map.error);
            x.0.store(first);
            x.1.store(second);
        }
        let x = (&first[..map.inputs], &second[..map.inputs]);
        let mut column = 0;
        while column < map.outputs {
            let target = (&mut result.lower[column..], &mut result.upper[column..]);
            column += match (map.outputs - column).div_ceil(lanes) {
                1 => row_sums::<R, S, 1>(simd, map, x, column, target),
                2 => row_sums::<R, S, 2>(simd, map, x, column, target),
                3 => row_sums::<R, S, 3>(simd, map, x, column, target),
                _ => row_sums::<R, S, 4>(simd, map, x, column, target),
            };
        }
    }
}

/// Writes `N` registers of outputs from column `first` on, and returns how many columns that is.
#[inline(always)]
fn row_sums<R: Rule, S: Simd, const N: usize>(
    simd: S,
    map: &Packed,
    x: (&[f64], &[f64]),
    first: usize,
    (lower, upper): (&mut [f64], &mut [f64]),
) -> usize {
    let mut sum: Pair<S, N> =
        (Lanes::load(simd, &map.starts[0][first..]), Lanes::load(simd, &map.starts[1][first..]));
    let (start, panel) = (first * map.inputs, PANEL_REGISTERS * S::F64_LANES);
    let firsts = map.panels[0][start..].chunks_exact(panel);
    let seconds = map.panels[usize::from(!R::POINT_WEIGHTS)][start..].chunks_exact(panel);
    for ((w0, w1), (&x0, &x1)) in firsts.zip(seconds).zip(x.0.iter().zip(x.1)) {
        let w0 = Lanes::load(simd, w0);
        let w1 = if R::POINT_WEIGHTS { w0.abs() } else { Lanes::load(simd, w1) };
        sum = R::accumulate(sum, (w0, w1), (w0.constant(x0), w0.constant(x1)));
    }
    R::store(sum, lower, upper);
    Lanes::<S, N>::LEN
}
