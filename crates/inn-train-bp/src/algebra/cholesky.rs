//! Solving a damped symmetric system by its Cholesky factor L.

use std::array::from_fn;

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::cholesky::llt::factor::{cholesky_in_place, cholesky_in_place_scratch};
use faer::linalg::cholesky::llt::solve::solve_in_place;
use faer::linalg::triangular_inverse::invert_lower_triangular;
use faer::{Mat, MatMut, MatRef, Par};
use pulp::{Arch, Simd, WithSimd};

use super::Columns;

/// From this size on, faer's blocked factorisation is the faster. Below it ours saves a whole
/// Levenberg-Marquardt fit 12% at 16 weights and 7% at 49 (AVX2), and nothing by 160. Forecasters
/// saved in format 1 update to the same bits only with it.
const LARGE_SYSTEM: usize = 200;
/// Columns of a small system that are factored together.
const PANEL: usize = 4;

/// Room to solve symmetric systems of one size.
pub(crate) struct Cholesky {
    /// Padded with columns of zeros to whole panels. Above the diagonal it holds leftovers.
    factor: Columns,
    /// The right-hand side on its way to the solution, padded likewise.
    x: Columns,
    corners: Vec<Corner>,
}

impl Cholesky {
    pub(crate) fn new(size: usize) -> Self {
        Self {
            factor: Columns::zeros(size, size.next_multiple_of(PANEL)),
            x: Columns::zeros(size, 1),
            corners: vec![Corner::default(); size.div_ceil(PANEL)],
        }
    }

    /// Replaces `x` by `(matrix + shift·I)⁻¹ x`, from the lower triangle. Returns false if
    /// rounding has left the sum short of positive definite.
    pub(crate) fn solve(&mut self, matrix: &Columns, shift: f64, x: &mut [f64]) -> bool {
        let size = x.len();
        if size < LARGE_SYSTEM {
            return Arch::new().dispatch(Small { room: self, matrix, shift, x });
        }
        let Some(factor) = self.factor_by_faer(matrix, shift) else { return false };
        let x = MatMut::from_column_major_slice_mut(x, size, 1);
        solve_in_place(factor, x, Par::Seq, MemStack::new(&mut []));
        true
    }

    /// The trace of `(matrix + shift·I)⁻¹`, which is the sum of the squares in L⁻¹.
    pub(crate) fn inverse_trace(&mut self, matrix: &Columns, shift: f64) -> Option<f64> {
        let mut inverse = Mat::zeros(matrix.count(), matrix.count());
        invert_lower_triangular(inverse.as_mut(), self.factor_by_faer(matrix, shift)?, Par::Seq);
        Some(inverse.squared_norm_l2())
    }

    fn factor_by_faer(&mut self, matrix: &Columns, shift: f64) -> Option<MatRef<'_, f64>> {
        let size = matrix.count();
        for column in 0..size {
            let lower = &mut self.factor.column_mut(column)[column..];
            lower.copy_from_slice(&matrix.column(column)[column..]);
            lower[0] += shift;
        }
        let factor = self.factor.view_mut(size).subcols_mut(0, size);
        let mut scratch =
            MemBuffer::new(cholesky_in_place_scratch::<f64>(size, Par::Seq, Default::default()));
        let stack = MemStack::new(&mut scratch);
        cholesky_in_place(factor, Default::default(), Par::Seq, stack, Default::default()).ok()?;
        Some(self.factor.view(size).subcols(0, size))
    }
}

/// A panel's square on the diagonal of L, and its share of L⁻¹x.
#[derive(Clone, Copy, Default)]
struct Corner {
    /// By row and column, with the reciprocal of each entry on the diagonal.
    factor: [[f64; PANEL]; PANEL],
    halfway: [f64; PANEL],
}

impl Corner {
    /// Factors `square + shift·I`, given by row and column.
    #[inline(always)]
    fn new(mut square: [[f64; PANEL]; PANEL], shift: f64, mut x: [f64; PANEL]) -> Option<Self> {
        let (mut factor, mut definite) = ([[0.0; PANEL]; PANEL], true);
        for k in 0..PANEL {
            let pivot = square[k][k] + shift;
            definite &= pivot > 0.0;
            // The next pivot waits for the division alone, while the root is taken beside it.
            let inverse = 1.0 / pivot;
            factor[k][k] = pivot.sqrt() * inverse;
            for row in k + 1..PANEL {
                factor[row][k] = square[row][k] * factor[k][k];
                x[row] -= square[row][k] * inverse * x[k];
                for column in k + 1..row + 1 {
                    square[row][column] -= square[row][k] * inverse * square[column][k];
                }
            }
        }
        definite.then_some(Self { factor, halfway: from_fn(|k| x[k] * factor[k][k]) })
    }
}

/// A left-looking factorisation, with vectors running down the columns.
struct Small<'a> {
    room: &'a mut Cholesky,
    matrix: &'a Columns,
    shift: f64,
    x: &'a mut [f64],
}

impl WithSimd for Small<'_> {
    type Output = bool;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> bool {
        let Cholesky { factor, x, corners } = self.room;
        let (size, vectors) = (self.x.len(), factor.height() / S::F64_LANES);
        x.all_mut().fill(0.0);
        x.all_mut()[..size].copy_from_slice(self.x);
        for (first, corner) in (0..size).step_by(PANEL).zip(corners.iter_mut()) {
            let mut row = first / S::F64_LANES;
            while row + 2 <= vectors {
                subtract_earlier_panels::<S, 2>(simd, factor, self.matrix, first, row);
                row += 2;
            }
            if row < vectors {
                subtract_earlier_panels::<S, 1>(simd, factor, self.matrix, first, row);
            }
            let square = from_fn(|r| from_fn(|c| factor.column(first + c)[first + r]));
            let Some(found) = Corner::new(square, self.shift, from_fn(|r| x.all()[first + r]))
            else {
                return false;
            };
            *corner = found;
            divide_by_corner(simd, factor, x, first, &found);
        }
        x.all_mut().fill(0.0);
        for (panel, corner) in corners.iter().enumerate().rev() {
            substitute_backwards(simd, factor, x, panel * PANEL, corner);
        }
        self.x.copy_from_slice(&x.all()[..size]);
        true
    }
}

/// Sets `R` vectors of a panel to the matrix, less what the columns before `first` account for.
#[inline(always)]
fn subtract_earlier_panels<S: Simd, const R: usize>(
    simd: S,
    factor: &mut Columns,
    matrix: &Columns,
    first: usize,
    row: usize,
) {
    let height = factor.height();
    let mut tile = [[simd.splat_f64s(0.0); R]; PANEL];
    for (column, tile) in (first..matrix.count()).zip(&mut tile) {
        tile.copy_from_slice(&S::as_simd_f64s(matrix.column(column)).0[row..][..R]);
    }
    let mut earlier = factor.first(first);
    while let Some((column, rest)) = earlier.split_at_checked(height) {
        let values = &S::as_simd_f64s(column).0[row..][..R];
        for (tile, &multiplier) in tile.iter_mut().zip(&column[first..][..PANEL]) {
            for (entry, &value) in tile.iter_mut().zip(values) {
                *entry = simd.negate_mul_add_e_f64s(simd.splat_f64s(multiplier), value, *entry);
            }
        }
        earlier = rest;
    }
    for (column, tile) in (first..).zip(&tile) {
        S::as_mut_simd_f64s(factor.column_mut(column)).0[row..][..R].copy_from_slice(tile);
    }
}

/// Finishes the panel below its corner, and takes the corner's unknowns out of the rest of `x`.
#[inline(always)]
fn divide_by_corner<S: Simd>(
    simd: S,
    factor: &mut Columns,
    x: &mut Columns,
    first: usize,
    corner: &Corner,
) {
    let x = S::as_mut_simd_f64s(x.all_mut()).0;
    let vectors = x.len();
    let panel = &mut S::as_mut_simd_f64s(factor.all_mut()).0[first * vectors..][..PANEL * vectors];
    for row in (first + PANEL) / S::F64_LANES..vectors {
        let mut entries: [_; PANEL] = from_fn(|column| panel[column * vectors + row]);
        for k in 0..PANEL {
            entries[k] = simd.mul_f64s(entries[k], simd.splat_f64s(corner.factor[k][k]));
            for later in k + 1..PANEL {
                let multiplier = simd.splat_f64s(corner.factor[later][k]);
                entries[later] = simd.negate_mul_add_e_f64s(multiplier, entries[k], entries[later]);
            }
            panel[k * vectors + row] = entries[k];
            x[row] =
                simd.negate_mul_add_e_f64s(simd.splat_f64s(corner.halfway[k]), entries[k], x[row]);
        }
    }
}

/// Solves for one panel's unknowns. `x` holds those of the later panels, and zeros before them.
#[inline(always)]
fn substitute_backwards<S: Simd>(
    simd: S,
    factor: &Columns,
    x: &mut Columns,
    first: usize,
    corner: &Corner,
) {
    let below = (first + PANEL) / S::F64_LANES;
    let known = &S::as_simd_f64s(x.all()).0[below..];
    let mut unknowns = corner.halfway;
    for (column, unknown) in (first..).zip(&mut unknowns) {
        let mut sum = simd.splat_f64s(0.0);
        for (&entry, &known) in
            S::as_simd_f64s(factor.column(column)).0[below..].iter().zip(known).rev()
        {
            sum = simd.mul_add_e_f64s(entry, known, sum);
        }
        *unknown -= simd.reduce_sum_f64s(sum);
    }
    for k in (0..PANEL).rev() {
        unknowns[k] *= corner.factor[k][k];
        for earlier in 0..k {
            unknowns[earlier] -= corner.factor[k][earlier] * unknowns[k];
        }
    }
    x.all_mut()[first..][..PANEL].copy_from_slice(&unknowns);
}
