//! Tests against higher precision. They live inside the crate so that they can pick the SIMD level.

mod arithmetic;
mod functions;
mod matrices;
mod oracle;
mod products;
mod random;
#[cfg(feature = "serde")]
mod serial;
mod sets;
mod text;

use pulp::Arch;

use crate::{Batch, Interval};

fn interval(lower: f64, upper: f64) -> Interval {
    Interval::new(lower, upper).unwrap()
}

/// The batch once for each SIMD level that this machine can run, scalar first.
fn on_each_level(batch: &Batch) -> [Batch; 2] {
    [Arch::Scalar, Arch::new()].map(|arch| {
        let mut copy = batch.clone();
        copy.arch = arch;
        copy
    })
}

/// What `operation` makes of `entries`, which must be the same on every level.
fn in_batches(entries: &[Interval], operation: impl Fn(&mut Batch)) -> Vec<Interval> {
    let [scalar, widest] = on_each_level(&entries.iter().copied().collect()).map(|mut batch| {
        operation(&mut batch);
        batch.iter().collect::<Vec<_>>()
    });
    assert_eq!(scalar, widest);
    widest
}
