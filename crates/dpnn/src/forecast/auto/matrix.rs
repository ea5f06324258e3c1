//! Filling a matrix row by row.

use nalgebra::DMatrix;

/// A matrix with a row for each of `items`, which `fill` writes.
///
/// Columns are what lies together in memory, so rows are gathered until they fill a cache line of
/// each.
#[inline(always)]
pub(crate) fn matrix_of<T>(
    mut items: impl ExactSizeIterator<Item = T>,
    columns: usize,
    mut fill: impl FnMut(T, &mut [f64]),
) -> DMatrix<f64> {
    const LINE: usize = 8;
    let rows = items.len();
    let (mut cells, mut tile) = (vec![0.0; rows * columns], vec![0.0; LINE * columns]);
    for start in (0..rows).step_by(LINE) {
        tile.chunks_exact_mut(columns).zip(&mut items).for_each(|(row, item)| fill(item, row));
        let tile: [&[f64]; LINE] = std::array::from_fn(|row| &tile[row * columns..][..columns]);
        for (index, column) in (0..columns).zip(cells.chunks_exact_mut(rows)) {
            let line = tile.map(|row| row[index]);
            match column[start..].first_chunk_mut() {
                Some(cells) => *cells = line,
                None => column[start..].copy_from_slice(&line[..rows - start]),
            }
        }
    }
    DMatrix::from_vec(rows, columns, cells)
}
