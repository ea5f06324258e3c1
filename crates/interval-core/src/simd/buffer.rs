//! Storage that a kernel can read and write in whole registers.

/// Spare values after the end: two of the widest registers.
const SLACK: usize = 16;
/// Values in a cache line. A load that straddles two lines costs twice.
const LINE: usize = 8;

/// A growable array that starts on a cache line, and runs on past its length so that the last
/// register needs no special case. What lies past the length means nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Buffer {
    storage: Vec<f64>,
    start: usize,
}

impl Buffer {
    /// Makes room for `len` values and the slack, keeping the values held.
    #[inline]
    pub(crate) fn reserve(&mut self, len: usize) {
        if self.storage.len() < len + SLACK + LINE {
            self.grow(len);
        }
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        let mut storage = vec![0.0; len + SLACK + LINE];
        let start = storage.as_ptr().addr().wrapping_neg() / size_of::<f64>() % LINE;
        let kept = self.len().min(len);
        storage[start..start + kept].copy_from_slice(&self[..kept]);
        *self = Self { storage, start };
    }
}

impl std::ops::Deref for Buffer {
    type Target = [f64];

    #[inline(always)]
    fn deref(&self) -> &[f64] {
        &self.storage[self.start..]
    }
}

impl std::ops::DerefMut for Buffer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f64] {
        &mut self.storage[self.start..]
    }
}
