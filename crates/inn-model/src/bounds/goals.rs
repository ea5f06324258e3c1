//! What a search is after.
//!
//! A *goal* is to bound one output from one side. Goal 2i is the greatest value of minus output i,
//! and goal 2i + 1 that of output i, so every bound is an upper one, called a *peak*.

use interval_core::Interval;

#[derive(Clone)]
pub(super) struct Goals {
    /// For each goal, the value up to which nothing is of interest: what is known to be reached, or
    /// a limit, or +∞ if the goal is not asked for.
    pub(super) floors: Vec<f64>,
    /// How far above its floor a peak may stay.
    pub(super) tolerance: f64,
    /// Whether the floors are limits, which stay as they are.
    pub(super) are_limits: bool,
}

impl Goals {
    /// The range of every output.
    pub(super) fn ranges(outputs: usize, tolerance: f64) -> Self {
        Self { floors: vec![f64::NEG_INFINITY; 2 * outputs], tolerance, are_limits: false }
    }

    /// Whether one goal passes a limit.
    pub(super) fn limit(outputs: usize, goal: usize, limit: f64) -> Self {
        let mut floors = vec![f64::INFINITY; 2 * outputs];
        floors[goal] = limit;
        Self { floors, tolerance: 0.0, are_limits: true }
    }

    /// How far `peak` is above the goal's floor, if that is beyond the tolerance.
    #[inline]
    pub(super) fn excess(&self, goal: usize, peak: f64) -> Option<f64> {
        Some(peak - self.floors[goal]).filter(|&excess| excess > self.tolerance)
    }

    /// Takes note of outputs that are reached.
    #[inline]
    pub(super) fn raise(&mut self, reached: &[Interval]) {
        if !self.are_limits {
            raise(&mut self.floors, peaks(reached));
        }
    }

    /// An output whose whole enclosure passes a limit.
    #[inline]
    pub(super) fn broken_by(&self, outputs: &[Interval]) -> Option<Interval> {
        let passes =
            |(y, limits): &(&Interval, &[f64])| -y.upper() > limits[0] || y.lower() > limits[1];
        let mut pairs = outputs.iter().zip(self.floors.chunks_exact(2));
        pairs.find(passes).filter(|_| self.are_limits).map(|pair| *pair.0)
    }
}

/// The peak of each goal, given an enclosure of each output.
#[inline]
pub(super) fn peaks(outputs: &[Interval]) -> impl Iterator<Item = f64> {
    outputs.iter().flat_map(|output| [-output.lower(), output.upper()])
}

/// Raises each of `values` to at least the matching one of `others`.
#[inline]
pub(super) fn raise(values: &mut [f64], others: impl Iterator<Item = f64>) {
    values.iter_mut().zip(others).for_each(|(value, other)| *value = value.max(other));
}
