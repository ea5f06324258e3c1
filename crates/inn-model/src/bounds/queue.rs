//! The pieces that wait to be halved, in a few flat arrays whose slots are reused.

use std::collections::BinaryHeap;

use interval_core::Interval;

use super::piece::Piece;

#[derive(Default)]
pub(super) struct Queue {
    /// Each piece's excess, slot and side. The bits of positive floats are in their order.
    order: BinaryHeap<(u64, usize, usize)>,
    free: Vec<usize>,
    inputs: Vec<Interval>,
    peaks: Vec<f64>,
    segments: Vec<u8>,
}

impl Queue {
    pub(super) fn len(&self) -> usize {
        self.order.len()
    }

    /// The greatest excess with which a waiting piece was pushed.
    pub(super) fn excess(&self) -> f64 {
        self.order.peek().map_or(0.0, |entry| f64::from_bits(entry.0))
    }

    /// Keeps a copy of `piece`, which is to be halved at `side`. `excess` is positive.
    pub(super) fn push(&mut self, piece: &Piece, side: usize, excess: f64) {
        let slot = self.free.pop().unwrap_or(self.order.len());
        store(&mut self.inputs, slot, &piece.inputs);
        store(&mut self.peaks, slot, &piece.peaks);
        store(&mut self.segments, slot, &piece.segments);
        self.order.push((excess.to_bits(), slot, side));
    }

    /// Moves the piece with the greatest excess into `piece`, and returns its side.
    pub(super) fn pop(&mut self, piece: &mut Piece) -> Option<usize> {
        let (_, slot, side) = self.order.pop()?;
        load(&self.inputs, slot, &mut piece.inputs);
        load(&self.peaks, slot, &mut piece.peaks);
        load(&self.segments, slot, &mut piece.segments);
        self.free.push(slot);
        Some(side)
    }
}

/// `slot` is one that `table` has, or the next.
fn store<T: Copy>(table: &mut Vec<T>, slot: usize, row: &[T]) {
    match table.chunks_exact_mut(row.len()).nth(slot) {
        Some(place) => place.copy_from_slice(row),
        None => table.extend(row),
    }
}

fn load<T: Copy>(table: &[T], slot: usize, row: &mut [T]) {
    row.copy_from_slice(&table[slot * row.len()..][..row.len()]);
}
