//! The two matrix products of training, both with vectors running down the samples.

use std::array::from_fn;

use faer::linalg::matmul::triangular::BlockStructure::{Rectangular, TriangularLower};
use faer::linalg::matmul::{matmul, triangular};
use faer::prelude::ReborrowMut;
use faer::{Accum, MatMut, MatRef, Par};
use pulp::{Arch, Simd, WithSimd};

use super::Columns;

/// From this many weights on, faer's packed product is the faster way through a layer.
const LARGE_LAYER: usize = 1024;
/// From this many sums on, the operands outgrow the cache unless faer packs them.
const LARGE_SUM: usize = 192 * 192;

/// Sets `out = x · weights`, where `x` and `out` are columns of `height` numbers.
pub(crate) fn multiply(out: &mut [f64], x: &[f64], height: usize, weights: MatRef<'_, f64>) {
    let (inputs, units) = weights.shape();
    if inputs * units < LARGE_LAYER {
        return Arch::new().dispatch(Multiply { out, x, height, weights });
    }
    let out = MatMut::from_column_major_slice_mut(out, height, units);
    let x = MatRef::from_column_major_slice(x, height, inputs);
    matmul(out, Accum::Replace, x, weights, 1.0, Par::Seq);
}

/// Adds the Gram matrix of the columns in `block` to the lower triangle of `sums`.
pub(crate) fn add_gram(sums: MatMut<'_, f64>, block: &Columns) {
    add_inner_products(sums, Entries::Lower, block.all(), block.all(), block.height());
}

/// Adds `a · b` to these `entries` of `sums`, by faer's packed product.
pub(crate) fn add_product(
    sums: MatMut<'_, f64>,
    entries: Entries,
    a: MatRef<'_, f64>,
    b: MatRef<'_, f64>,
) {
    let shape = if entries == Entries::Lower { TriangularLower } else { Rectangular };
    triangular::matmul(sums, shape, Accum::Add, a, Rectangular, b, Rectangular, 1.0, Par::Seq);
}

/// The entries of a product that are wanted. The others may be left with any value.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Entries {
    All,
    Lower,
}

/// Adds `aᵀb` to `sums`, where `a` and `b` are columns of `height` numbers.
pub(crate) fn add_inner_products(
    sums: MatMut<'_, f64>,
    entries: Entries,
    a: &[f64],
    b: &[f64],
    height: usize,
) {
    let (rows, columns) = sums.shape();
    if rows * columns < LARGE_SUM {
        return Arch::new().dispatch(InnerProducts { sums, entries, a, b, height });
    }
    let a = MatRef::from_column_major_slice(a, height, rows).transpose();
    let b = MatRef::from_column_major_slice(b, height, columns);
    add_product(sums, entries, a, b);
}

struct Multiply<'a> {
    out: &'a mut [f64],
    x: &'a [f64],
    height: usize,
    weights: MatRef<'a, f64>,
}

impl WithSimd for Multiply<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        let units = self.weights.ncols();
        for unit in (0..units).step_by(4) {
            match units - unit {
                1 => self.strip::<S, 4, 1>(simd, unit),
                2 => self.strip::<S, 4, 2>(simd, unit),
                3 => self.strip::<S, 2, 3>(simd, unit),
                _ => self.strip::<S, 2, 4>(simd, unit),
            }
        }
    }
}

impl Multiply<'_> {
    /// Fills `C` columns of the product, `R` vectors at a time.
    #[inline(always)]
    fn strip<S: Simd, const R: usize, const C: usize>(&mut self, simd: S, unit: usize) {
        let vectors = self.height / S::F64_LANES;
        for tile in 0..vectors / R {
            self.tile::<S, R, C>(simd, tile * R, unit);
        }
        for row in vectors / R * R..vectors {
            self.tile::<S, 1, C>(simd, row, unit);
        }
    }

    #[inline(always)]
    fn tile<S: Simd, const R: usize, const C: usize>(&mut self, simd: S, row: usize, unit: usize) {
        let vectors = self.height / S::F64_LANES;
        let (x, out) = (S::as_simd_f64s(self.x).0, S::as_mut_simd_f64s(self.out).0);
        let weights = self.weights.subcols(unit, C);
        let mut sums = [[simd.splat_f64s(0.0); R]; C];
        for input in 0..weights.nrows() {
            let x = &x[input * vectors + row..][..R];
            for (column, sums) in sums.iter_mut().enumerate() {
                let weight = simd.splat_f64s(weights[(input, column)]);
                for (sum, &x) in sums.iter_mut().zip(x) {
                    *sum = simd.mul_add_e_f64s(weight, x, *sum);
                }
            }
        }
        for (column, sums) in sums.iter().enumerate() {
            out[(unit + column) * vectors + row..][..R].copy_from_slice(sums);
        }
    }
}

struct InnerProducts<'a> {
    sums: MatMut<'a, f64>,
    entries: Entries,
    a: &'a [f64],
    b: &'a [f64],
    height: usize,
}

impl WithSimd for InnerProducts<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        let columns = self.sums.ncols();
        for column in (0..columns).step_by(3) {
            match columns - column {
                1 => self.strip::<S, 1>(simd, column),
                2 => self.strip::<S, 2>(simd, column),
                _ => self.strip::<S, 3>(simd, column),
            }
        }
    }
}

impl InnerProducts<'_> {
    /// Adds to `C` columns of the sums. A full tile of 4 × 3 sums and its operands fill the
    /// sixteen registers of AVX2.
    #[inline(always)]
    fn strip<S: Simd, const C: usize>(&mut self, simd: S, column: usize) {
        let rows = self.sums.nrows();
        let first = if self.entries == Entries::Lower { column } else { 0 };
        for row in (first..rows).step_by(4) {
            match rows - row {
                1 => self.tile::<S, 1, C>(simd, row, column),
                2 => self.tile::<S, 2, C>(simd, row, column),
                3 => self.tile::<S, 3, C>(simd, row, column),
                _ => self.tile::<S, 4, C>(simd, row, column),
            }
        }
    }

    #[inline(always)]
    fn tile<S: Simd, const R: usize, const C: usize>(&mut self, simd: S, row: usize, col: usize) {
        let vectors = self.height / S::F64_LANES;
        let (a, b) = (S::as_simd_f64s(self.a).0, S::as_simd_f64s(self.b).0);
        let a: [_; R] = from_fn(|r| &a[(row + r) * vectors..][..vectors]);
        let b: [_; C] = from_fn(|c| &b[(col + c) * vectors..][..vectors]);
        let mut tile = [[simd.splat_f64s(0.0); C]; R];
        for vector in 0..vectors {
            for (sums, a) in tile.iter_mut().zip(a) {
                for (sum, b) in sums.iter_mut().zip(b) {
                    *sum = simd.mul_add_e_f64s(a[vector], b[vector], *sum);
                }
            }
        }
        let mut sums = self.sums.rb_mut().submatrix_mut(row, col, R, C);
        for (r, tile) in tile.iter().enumerate() {
            for (c, &lanes) in tile.iter().enumerate() {
                sums[(r, c)] += simd.reduce_sum_f64s(lanes);
            }
        }
    }
}
