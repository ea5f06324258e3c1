//! Tests against higher precision. They live inside the crate so that they can pick the SIMD level.

mod arithmetic;
mod chains;
mod functions;
mod matrices;
mod oracle;
mod products;
mod random;
#[cfg(feature = "serde")]
mod serial;
mod sets;
mod text;

use crate::simd::Level;
use crate::{Batch, Interval};

fn interval(lower: f64, upper: f64) -> Interval {
    Interval::new(lower, upper).unwrap()
}

/// What `work` gives, which must be the same on every SIMD level.
fn on_every_level<T: PartialEq + std::fmt::Debug>(work: impl Fn() -> T) -> T {
    let [scalar, others @ ..] = Level::on_each(work);
    others.iter().for_each(|other| assert_eq!(*other, scalar));
    scalar
}

/// What `operation` makes of `entries`, on every level.
fn in_batches(entries: &[Interval], operation: impl Fn(&mut Batch)) -> Vec<Interval> {
    on_every_level(|| {
        let mut batch = entries.iter().copied().collect();
        operation(&mut batch);
        batch.iter().collect()
    })
}
