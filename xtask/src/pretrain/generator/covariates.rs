//! Covariates, and their effect on a generated series.

use super::frame::{Frame, Row};
use super::random::{Random, add, moments};

/// Draws a covariate, and adds its effect to the rows that come `delay` rows later. It may be a flag
/// or a quantity, and its effect may be straight, bent or absent.
pub(super) fn drive(
    random: &mut Random,
    frame: &Frame,
    rows: &mut [Row],
    delay: usize,
) -> Vec<f64> {
    let mut values = random.wander(frame.rows, 0.2, 8.0);
    if random.chance(0.35) {
        let threshold = random.between(0.0, 2.0);
        values.iter_mut().for_each(|value| *value = f64::from(*value > threshold));
    } else {
        add(&mut values, random.maybe(0.6, 0.3, 2.0), &frame.yearly(random, 3.0));
    }
    let (form, knee, cold) = (random.below(4), 0.7 * random.normal(), random.between(0.0, 1.0));
    let shape = |value: &f64| match form {
        0 => (value - knee).powi(2),
        1 => (value - knee).max(0.0) + cold * (knee - 0.5 - value).max(0.0),
        _ => *value,
    };
    let effects: Vec<_> = values.iter().map(shape).collect();
    let (mean, spread) = moments(&effects);

    let changes: Vec<_> = rows.windows(2).map(|pair| pair[1][1] - pair[0][1]).collect();
    let level = rows.iter().map(|row| row[1].abs()).sum::<f64>() / frame.rows as f64 + 1e-12;
    let size = random.maybe(0.8, 0.3, 10.0) * random.sign(0.7) * moments(&changes).1 / spread;
    let is_positive = rows.iter().all(|row| row[0] >= 0.0);
    let on_low = if frame.readings == 1 { 1.0 } else { random.between(0.2, 1.0) };
    for (row, effect) in rows.iter_mut().skip(delay).zip(effects) {
        for (value, share) in row.iter_mut().zip([on_low, 1.0, 1.0]) {
            let effect = share * size * (effect - mean);
            *value = if is_positive {
                *value * (effect / (level + size.abs() * spread)).asinh().exp()
            } else {
                *value + effect
            };
        }
    }
    values
}
