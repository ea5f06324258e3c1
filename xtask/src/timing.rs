//! The timer. The Rust peers compile this file too, and the others follow it.

use std::hint::black_box;
use std::time::Instant;

/// The least time of one call, over rounds of at least a millisecond that fill a quarter second.
///
/// Whatever else the machine does can only add time, so the least is the steadiest measure.
pub fn least_seconds<T>(mut work: impl FnMut() -> T) -> f64 {
    let (mut least, mut spent, mut calls) = (f64::INFINITY, 0.0, 1);
    while spent < 0.25 {
        let start = Instant::now();
        for _ in 0..calls {
            black_box(work());
        }
        let round = start.elapsed().as_secs_f64();
        least = least.min(round / f64::from(calls));
        spent += round;
        if round < 1e-3 {
            calls *= 2;
        }
    }
    least
}
