//! Finds every root of sin x − x/10 by discarding the intervals that cannot hold one.
#![allow(clippy::print_stdout, reason = "an example shows its results")]

use interval_core::{Error, Interval};

fn main() -> Result<(), Error> {
    let mut pending = vec![Interval::new(-100.0, 100.0)?];
    let mut candidates: Vec<Interval> = Vec::new();
    while let Some(x) = pending.pop() {
        if !(x.sin() - x / 10.0).contains(0.0) {
            continue;
        }
        if x.width() > 1e-10 {
            let (left, right) = x.bisect();
            pending.extend([right, left]);
        } else if let Some(last) = candidates.last_mut().filter(|last| !last.disjoint(x)) {
            *last = last.hull(x);
        } else {
            candidates.push(x);
        }
    }
    println!("There is no root outside these:");
    for candidate in candidates {
        println!("{candidate:.9}");
    }
    Ok(())
}
