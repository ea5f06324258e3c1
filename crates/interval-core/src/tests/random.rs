//! Seeded operands that reach overflow, underflow and the borders between binades.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::interval;
use crate::{Interval, IntervalMatrix};

pub(super) struct Random(ChaCha8Rng);

impl Random {
    pub(super) fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(0..choices.len())]
    }

    /// Uniform on ±`size`.
    pub(super) fn within(&mut self, size: f64) -> f64 {
        size * self.0.random_range(-1.0..1.0)
    }

    /// Any finite number.
    pub(super) fn number(&mut self) -> f64 {
        let any = f64::from_bits(self.0.random_range(0..f64::INFINITY.to_bits()));
        let border = self.pick(&[0.0, 5e-324, f64::MIN_POSITIVE, 0.5, 1.0, 3.0, f64::MAX]);
        let size = self.pick(&[1e-310, 1e-307, 1e-156, 1.0, 1e154, f64::MAX]);
        let choices = [any, border, border.next_down(), self.within(size), self.within(4.0)];
        self.pick(&choices) * self.pick(&[-1.0, 1.0])
    }

    /// Any bounded interval; a third are points.
    pub(super) fn interval(&mut self) -> Interval {
        let choices = [self.number(), self.number(), self.number()];
        let (a, b) = (choices[0], self.pick(&choices));
        interval(a.min(b), a.max(b))
    }

    /// Any interval, unbounded and empty ones too.
    pub(super) fn special(&mut self) -> Interval {
        let x = self.interval();
        let (below, above) =
            (interval(f64::NEG_INFINITY, x.upper), interval(x.lower, f64::INFINITY));
        self.pick(&[x, x, below, above, Interval::ZERO, Interval::EMPTY, Interval::ENTIRE])
    }

    /// Entries that start within ±`size`, and are up to `spread` × `size` wide.
    pub(super) fn matrix(
        &mut self,
        shape: (usize, usize),
        size: f64,
        spread: f64,
    ) -> IntervalMatrix {
        IntervalMatrix::from_fn(shape.0, shape.1, |_, _| {
            let lower = self.within(size);
            interval(lower, lower + spread * self.within(size).abs())
        })
    }
}
