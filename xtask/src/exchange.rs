//! Files of matrices, as `benches/peers/README.md` describes them. The Rust peers compile this file too.

use std::io;
use std::path::Path;

use nalgebra::DMatrix;

/// A number as a 1 × 1 matrix.
pub fn number(value: f64) -> DMatrix<f64> {
    DMatrix::from_element(1, 1, value)
}

/// Writes `matrices` to a file.
///
/// # Errors
/// If the file cannot be written.
pub fn write(path: &Path, matrices: &[DMatrix<f64>]) -> io::Result<()> {
    let values = matrices.iter().flat_map(|matrix| {
        [matrix.nrows() as f64, matrix.ncols() as f64].into_iter().chain(matrix.iter().copied())
    });
    std::fs::write(path, values.flat_map(f64::to_le_bytes).collect::<Vec<u8>>())
}

/// Reads all matrices of a file.
///
/// # Errors
/// If the file cannot be read, or ends within a matrix.
pub fn read(path: &Path) -> io::Result<Vec<DMatrix<f64>>> {
    let bytes = std::fs::read(path)?;
    let values: Vec<f64> = bytes.as_chunks().0.iter().copied().map(f64::from_le_bytes).collect();
    let (mut rest, mut matrices) = (values.as_slice(), Vec::new());
    while let Some((&[rows, columns], tail)) = rest.split_first_chunk() {
        let entries;
        (entries, rest) =
            tail.split_at_checked((rows * columns) as usize).ok_or(io::ErrorKind::UnexpectedEof)?;
        matrices.push(DMatrix::from_column_slice(rows as usize, columns as usize, entries));
    }
    Ok(matrices)
}
