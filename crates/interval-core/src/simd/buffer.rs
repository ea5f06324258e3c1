//! Storage that a kernel can read and write in whole registers.

/// Spare values after the end: two of the widest registers.
const SLACK: usize = 2 * AlignedBuffer::LINE;

/// An array of `f64` that starts on a cache line, for SIMD kernels: a load that straddles two lines
/// costs twice. It dereferences to a slice.
///
/// ```
/// let mut values = interval_core::AlignedBuffer::zeros(2);
/// values[1] = 7.0;
/// values.grow_to(3);
/// assert_eq!(values[..], [0.0, 7.0, 0.0]);
/// assert_eq!(values.clone().as_ptr().addr() % 64, 0);
/// ```
#[derive(Debug, Default)]
pub struct AlignedBuffer {
    storage: Vec<f64>,
    /// Where the first cache line begins in `storage`.
    start: usize,
}

impl AlignedBuffer {
    /// The values in a cache line, and in the widest register.
    pub const LINE: usize = 8;

    /// A buffer of `len` zeros.
    pub fn zeros(len: usize) -> Self {
        let mut storage = vec![0.0; len + Self::LINE];
        let start = storage.as_ptr().addr().wrapping_neg() / size_of::<f64>() % Self::LINE;
        storage.truncate(start + len);
        Self { storage, start }
    }

    /// Appends zeros until there are at least `len` values.
    #[inline]
    pub fn grow_to(&mut self, len: usize) {
        if self.storage.len() < self.start + len {
            *self = self.padded_to(len);
        }
    }

    /// Makes room for `len` values, and for a last register that runs past them.
    #[inline]
    pub(crate) fn reserve(&mut self, len: usize) {
        self.grow_to(len + SLACK);
    }

    #[cold]
    fn padded_to(&self, len: usize) -> Self {
        let mut copy = Self::zeros(len);
        copy[..self.len()].copy_from_slice(self);
        copy
    }
}

impl Clone for AlignedBuffer {
    fn clone(&self) -> Self {
        self.padded_to(self.len())
    }
}

impl std::ops::Deref for AlignedBuffer {
    type Target = [f64];

    #[inline(always)]
    fn deref(&self) -> &[f64] {
        &self.storage[self.start..]
    }
}

impl std::ops::DerefMut for AlignedBuffer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f64] {
        &mut self.storage[self.start..]
    }
}
