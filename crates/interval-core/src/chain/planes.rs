//! What back-substitution finds: for each sum, two planes over the box of inputs.

use crate::Interval;

/// Linear bounds on some sums of a [`Chain`](crate::Chain), in the order asked for.
#[derive(Clone, Debug, Default)]
pub struct Planes {
    pub(super) inputs: usize,
    /// For each sum, first for its negative and then for itself.
    pub(super) peaks: Vec<f64>,
    pub(super) slopes: Vec<f64>,
}

/// A linear upper bound on a quantity f over the box of inputs:
/// f(x) ≤ `peak` − Σ |`slopes`ⱼ| · |xⱼ − vⱼ| in exact arithmetic, where v is the corner of the box
/// that the slopes point to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane<'a> {
    /// The bound at that corner, and so on the whole box. If it is +∞, the slopes mean nothing.
    pub peak: f64,
    /// One for each input.
    pub slopes: &'a [f64],
}

impl Planes {
    /// For each sum z, the plane above −z and the plane above z.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = [Plane<'_>; 2]> {
        (0..self.peaks.len() / 2).map(|index| self.pair(index))
    }

    /// The pair that [`iter`](Self::iter) gives at `index`. Past the end, two that say nothing.
    #[inline]
    pub fn pair(&self, index: usize) -> [Plane<'_>; 2] {
        if index >= self.peaks.len() / 2 {
            return [Plane { peak: f64::INFINITY, slopes: &[] }; 2];
        }
        let plane = |at: usize| Plane {
            peak: self.peaks[at],
            slopes: &self.slopes[at * self.inputs..][..self.inputs],
        };
        [plane(2 * index), plane(2 * index + 1)]
    }

    /// For each sum, an interval that holds its values on the whole box.
    #[inline]
    pub fn ranges(&self) -> impl ExactSizeIterator<Item = Interval> {
        self.peaks.chunks_exact(2).map(|peaks| Interval::or_empty(-peaks[0], peaks[1]))
    }
}
