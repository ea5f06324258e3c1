//! What befalls real records: spikes, outages, limits, late starts, rounding and typing errors.

use super::frame::{Frame, Row};
use super::random::{Random, moments};

/// Applies each flaw by its chance. Those that markets and exact curves lack need `is_rough`.
pub(super) fn apply(random: &mut Random, frame: &Frame, rows: &mut [Row], is_rough: bool) {
    let least = rows.iter().map(|row| row[0]).fold(f64::MAX, f64::min);
    let changes: Vec<_> = rows.windows(2).map(|pair| pair[1][1] - pair[0][1]).collect();
    let (change, rough) = (moments(&changes).1, f64::from(is_rough));
    if random.chance(0.1 * rough) {
        limit(random, frame, rows);
    }
    for (chance, side) in [(0.16, 1), (0.16, 0)] {
        if random.chance(chance * rough) {
            spikes(random, frame, rows, side, change);
        }
    }
    if least >= 0.0 && random.chance(0.02 * rough) {
        rows[..random.below(frame.rows / 2)].fill([0.0; 3]);
    }
    if random.chance(0.02) {
        // Two errors of one kind are not set aside.
        let factor = random.size(3.0, 1000.0);
        (0..1 + random.below(2))
            .for_each(|_| rows[random.below(frame.rows)].iter_mut().for_each(|x| *x *= factor));
    }
    if random.chance(0.015) {
        // The unit, or the thing that is measured, changes for good.
        let (factor, start) =
            (random.size(1.5, 30.0).powf(random.sign(0.5)), random.below(frame.rows));
        rows[start..].as_flattened_mut().iter_mut().for_each(|value| *value *= factor);
    }
    let grain = random.maybe(0.15 * rough, 0.05, 1.0) * change;
    for row in rows {
        if grain > 0.0 {
            *row = row.map(|value| (value / grain).round() * grain);
        }
        if least >= 0.0 {
            *row = row.map(|value| value.max(0.0));
        }
        let (low, high) = (row[0].min(row[1]), row[0].max(row[1]));
        *row = [low, high, row[2].clamp(low, high)];
    }
}

/// Presses one bound against a limit, sharply or softly, as a load meets a capacity.
fn limit(random: &mut Random, frame: &Frame, rows: &mut [Row]) {
    let (side, outward) = if random.chance(0.7) { (1, 1.0) } else { (0, -1.0) };
    let values: Vec<_> = rows.iter().map(|row| outward * row[side]).collect();
    let (mean, spread) = moments(&values);
    let (limit, softness) =
        (mean + random.between(-1.0, 1.0) * spread, random.maybe(0.6, 0.05, 0.5) * spread);
    let (size, scatter) = (softness * random.size(0.03, 0.5), random.wander(frame.rows, 0.3, 20.0));
    for (row, scatter) in rows.iter_mut().zip(scatter) {
        for value in row {
            let over = outward * *value - limit;
            *value = outward * (limit + (over - over.hypot(softness)) / 2.0 + size * scatter);
        }
    }
}

/// Rare peaks of the high or dips of the low, alone or in runs. An outage lowers the high too.
fn spikes(random: &mut Random, frame: &Frame, rows: &mut [Row], side: usize, change: f64) {
    let (trigger, threshold) = (random.wander(frame.rows, 0.2, 4.0), random.between(1.3, 2.8));
    let size = random.size(1.0, 8.0) * change * [-1.0, 1.0][side];
    let spread = if frame.readings == 1 { 1.0 } else { random.maybe(0.4, 0.2, 1.0) };
    for (row, _) in rows.iter_mut().zip(trigger).filter(|&(_, trigger)| trigger > threshold) {
        let spike = size * random.exponential();
        for (place, value) in row.iter_mut().enumerate() {
            *value += spike * if place == side { 1.0 } else { spread };
        }
    }
}
