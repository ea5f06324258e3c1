//! The last steps that several kinds share.

use super::super::frame::{Frame, Row};
use super::super::random::{Random, add, moments};

/// Adds a swing within each row, such as day and night. It follows the short season by `chance`.
pub(super) fn widen(random: &mut Random, frame: &Frame, rows: &mut [Row], size: f64, chance: f64) {
    let mut logarithms = vec![size.ln(); frame.rows];
    add(&mut logarithms, random.between(0.1, 0.45), &random.wander(frame.rows, 0.4, 3.0));
    add(&mut logarithms, random.between(0.0, 0.2), &random.wander(frame.rows, 10.0, 200.0));
    add(&mut logarithms, random.maybe(0.7, 0.05, 0.35), &frame.yearly(random, 2.5));
    add(&mut logarithms, random.maybe(chance, 0.05, 0.4), &frame.pattern(random));
    let (below, last) = (random.between(0.1, 0.7), random.between(0.0, 0.7));
    for (row, logarithm) in rows.iter_mut().zip(logarithms).filter(|_| frame.readings > 1) {
        for (value, share) in row.iter_mut().zip([-below, 1.0 - below, last - below]) {
            *value += share * logarithm.exp();
        }
    }
}

/// Standardises the rows, and maps them by one of these, drawn by the `weights`: far above 0, around
/// 0, log-normal, cut off at 0, between 0 and 1, or pressed softly against 0.
pub(super) fn reshape(random: &mut Random, rows: &mut [Row], weights: [f64; 6]) {
    let (mean, spread) = moments(rows.as_flattened());
    let (shift, far) = (random.normal(), random.size(3.0, 100.0));
    let (skew, steep) = (random.size(0.05, 1.3), random.size(0.6, 2.5));
    let shapes: [&dyn Fn(f64) -> f64; 6] = [
        &|x| x + far,
        &|x| x + 0.8 + shift,
        &|x| (skew * x).clamp(-12.0, 12.0).exp(),
        &|x| (x + 0.6 + 0.7 * shift).max(0.0),
        &|x| 1.0 / (1.0 + (-steep * x - shift).exp()),
        &|x| (steep * x + 1.0 + shift).min(500.0).exp().ln_1p(),
    ];
    let shape = shapes[random.pick(&[0, 1, 2, 3, 4, 5].map(|index| (weights[index], index)))];
    rows.as_flattened_mut().iter_mut().for_each(|value| *value = shape((*value - mean) / spread));
}
