//! Products with A, and the normal equations of a Newton step.

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::cholesky::llt::factor::{cholesky_in_place, cholesky_in_place_scratch};
use faer::linalg::matmul::triangular::BlockStructure::{Rectangular, TriangularLower};
use faer::linalg::matmul::{matmul, triangular};
use faer::{Accum, MatMut, MatRef, Par};
use nalgebra::{DMatrix, DVector};

/// A Cholesky pivot below this share of its diagonal entry is mostly rounding.
const LEAST_PIVOT: f64 = 1e-14;

/// Ax.
pub(super) fn times(rows: &DMatrix<f64>, x: &DVector<f64>) -> DVector<f64> {
    product(view(rows), x)
}

/// Aᵀy.
pub(super) fn transposed_times(rows: &DMatrix<f64>, y: &DVector<f64>) -> DVector<f64> {
    product(view(rows).transpose(), y)
}

fn product(matrix: MatRef<f64>, vector: &DVector<f64>) -> DVector<f64> {
    let mut result = DVector::zeros(matrix.nrows());
    let target = MatMut::from_column_major_slice_mut(result.as_mut_slice(), matrix.nrows(), 1);
    let vector = MatRef::from_column_major_slice(vector.as_slice(), vector.len(), 1);
    matmul(target, Accum::Add, matrix, vector, 1.0, Par::Seq);
    result
}

/// A lower triangle L with LLᵀ = Aᵀ·diag(weights)·A + diag(ridge).
pub(super) struct Factor(DMatrix<f64>);

impl Factor {
    /// Takes Cholesky's factor where it is sound. Hidden units are often nearly collinear, and
    /// forming the product squares their condition number; then QR, which does not, takes over.
    pub(super) fn new(rows: &DMatrix<f64>, weights: &DVector<f64>, ridge: &DVector<f64>) -> Self {
        let roots = weights.map(f64::sqrt);
        let mut weighted = Vec::with_capacity(rows.len());
        for column in rows.as_slice().chunks_exact(roots.len()) {
            weighted.extend(column.iter().zip(roots.as_slice()).map(|(entry, root)| entry * root));
        }
        let weighted = DMatrix::from_vec(rows.nrows(), rows.ncols(), weighted);
        Self(cholesky(&weighted, ridge).unwrap_or_else(|| orthogonal(weighted, ridge)))
    }

    /// Solves LLᵀx = `right`.
    pub(super) fn solve(&self, mut right: DVector<f64>) -> DVector<f64> {
        self.0.solve_lower_triangular_unchecked_mut(&mut right);
        self.0.tr_solve_lower_triangular_unchecked_mut(&mut right);
        right
    }
}

fn cholesky(weighted: &DMatrix<f64>, ridge: &DVector<f64>) -> Option<DMatrix<f64>> {
    let (left, right, size) = (view(weighted).transpose(), view(weighted), ridge.len());
    let mut factor = DMatrix::from_diagonal(ridge);
    let square = view_mut(&mut factor);
    triangular::matmul(
        square,
        TriangularLower,
        Accum::Add,
        left,
        Rectangular,
        right,
        Rectangular,
        1.0,
        Par::Seq,
    );
    let diagonal = factor.diagonal();

    let mut scratch =
        MemBuffer::new(cholesky_in_place_scratch::<f64>(size, Par::Seq, Default::default()));
    let (square, stack) = (view_mut(&mut factor), MemStack::new(&mut scratch));
    cholesky_in_place(square, Default::default(), Par::Seq, stack, Default::default()).ok()?;
    (0..size).all(|j| factor[(j, j)].powi(2) >= LEAST_PIVOT * diagonal[j]).then_some(factor)
}

fn orthogonal(weighted: DMatrix<f64>, ridge: &DVector<f64>) -> DMatrix<f64> {
    let (height, width) = weighted.shape();
    let mut stacked = weighted.resize_vertically(height + width, 0.0);
    stacked.rows_mut(height, width).set_diagonal(&ridge.map(f64::sqrt));
    stacked.qr().unpack_r().transpose()
}

fn view(matrix: &DMatrix<f64>) -> MatRef<'_, f64> {
    MatRef::from_column_major_slice(matrix.as_slice(), matrix.nrows(), matrix.ncols())
}

fn view_mut(matrix: &mut DMatrix<f64>) -> MatMut<'_, f64> {
    let (height, width) = matrix.shape();
    MatMut::from_column_major_slice_mut(matrix.as_mut_slice(), height, width)
}
