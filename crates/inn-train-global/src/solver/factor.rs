//! The normal equations of a Newton step.

use faer::linalg::matmul::triangular::{BlockStructure, matmul};
use faer::{Accum, MatMut, MatRef, Par};
use nalgebra::{DMatrix, DVector};

/// A Cholesky pivot below this share of its diagonal entry is mostly rounding.
const LEAST_PIVOT: f64 = 1e-14;

/// A lower triangle L with LLᵀ = Aᵀ·diag(weights)·A + diag(ridge).
pub(super) struct Factor(DMatrix<f64>);

impl Factor {
    /// Takes Cholesky's factor where it is sound. Hidden units are often nearly collinear, and
    /// forming the product squares their condition number; then QR, which does not, takes over.
    pub(super) fn new(rows: &DMatrix<f64>, weights: &DVector<f64>, ridge: &DVector<f64>) -> Self {
        let roots = weights.map(f64::sqrt);
        let mut weighted = rows.clone();
        for column in weighted.as_mut_slice().chunks_exact_mut(roots.len()) {
            column.iter_mut().zip(roots.as_slice()).for_each(|(entry, root)| *entry *= root);
        }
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
    let (height, width) = weighted.shape();
    let view = MatRef::from_column_major_slice(weighted.as_slice(), height, width);
    let mut product = DMatrix::from_diagonal(ridge);
    matmul(
        MatMut::from_column_major_slice_mut(product.as_mut_slice(), width, width),
        BlockStructure::TriangularLower,
        Accum::Add,
        view.transpose(),
        BlockStructure::Rectangular,
        view,
        BlockStructure::Rectangular,
        1.0,
        Par::Seq,
    );
    let diagonal = product.diagonal();
    let factor = product.cholesky()?.unpack_dirty();
    (0..width).all(|j| factor[(j, j)].powi(2) >= LEAST_PIVOT * diagonal[j]).then_some(factor)
}

fn orthogonal(weighted: DMatrix<f64>, ridge: &DVector<f64>) -> DMatrix<f64> {
    let (height, width) = weighted.shape();
    let mut stacked = weighted.resize_vertically(height + width, 0.0);
    stacked.rows_mut(height, width).set_diagonal(&ridge.map(f64::sqrt));
    stacked.qr().unpack_r().transpose()
}
