//! Series from mathematical processes.

use std::f64::consts::TAU;

use super::super::frame::{Frame, Row};
use super::super::random::{Random, add, moments, walk};
use super::shapes::{reshape, widen};

/// Curves with little noise: polynomials, steady growth, saturation and waves.
pub(crate) fn smooth(random: &mut Random, frame: &Frame) -> Vec<Row> {
    let rows = frame.rows as f64;
    let curve = |shape: &dyn Fn(f64) -> f64| {
        (0..frame.rows).map(|row| shape(row as f64)).collect::<Vec<_>>()
    };
    let (rate, scatter) = (random.size(0.002, 0.12).min(16.0 / rows), random.size(0.002, 0.08));
    let (middle, pace) = (random.between(0.2, 1.0) * rows, random.size(4.0, 30.0) / rows);
    let (is_growth, sign) = (random.chance(0.35), random.sign(0.8));
    let mut centre = curve(&|row| f64::from(is_growth) * sign * rate * row);
    if is_growth {
        add(&mut centre, random.maybe(0.3, 0.1, 1.0) * scatter, &walk(random.shocks(frame.rows)));
    } else {
        add(&mut centre, random.maybe(0.6, 0.002, 0.2) * sign, &curve(&|row| row));
        add(
            &mut centre,
            random.maybe(0.4, 0.5, 30.0) * random.sign(0.7),
            &curve(&|row| (row / rows).powi(2)),
        );
        add(
            &mut centre,
            random.maybe(0.2, 2.0, 30.0),
            &curve(&|row| ((row - middle) * pace).tanh()),
        );
        for chance in [0.75, 0.25] {
            let (period, decay) = (random.size(4.0, 40.0), random.size(2.0, 30.0));
            add(
                &mut centre,
                random.maybe(chance, 0.2, 2.0),
                &random.wave(frame.rows, period, decay),
            );
        }
    }
    add(&mut centre, random.maybe(0.25, 1.0, 8.0) * scatter, &frame.pattern(random));
    let (width, widening) = (
        f64::from(frame.readings > 1) * random.size(1.0, 20.0) * scatter,
        random.maybe(0.4, 0.2, 4.0),
    );
    let least = centre.iter().copied().fold(0.0, f64::min) - random.size(0.1, 10.0);
    let offset = f64::from(random.chance(0.6)) * least;
    let row = |(row, centre): (usize, f64)| {
        let centre = centre + scatter * random.normal();
        let half =
            if is_growth { width.min(0.15) } else { width * (1.0 + widening * row as f64 / rows) };
        let mut side = || (half + half.min(scatter) * 0.4 * random.normal()).max(0.0);
        [centre - side(), centre + side(), centre]
            .map(|x| if is_growth { x.exp() } else { x - offset })
    };
    centre.into_iter().enumerate().map(row).collect()
}

/// Oscillators that do not keep time, and chaotic maps.
pub(crate) fn dynamics(random: &mut Random, frame: &Frame) -> Vec<Row> {
    let (period, form) = (random.size(4.0, 50.0), random.below(8));
    let kept = (-1.0 / (period * random.size(0.4, 6.0))).exp();
    let (strength, mut state) = (random.between(0.0, 1.0), [random.between(0.1, 0.4); 2]);
    let next = |_| {
        let [x, before] = state;
        let next = match form {
            0 => (3.6 + 0.4 * strength) * x * (1.0 - x),
            1 => x * ((2.6 + 0.6 * strength) * (1.0 - x)).exp(),
            2 => (1.0 - (1.1 + 0.3 * strength) * x * x + 0.25 * before).max(-2.0),
            _ => 2.0 * kept * (TAU / period).cos() * x - kept * kept * before + random.normal(),
        };
        state = [next, x];
        next
    };
    let centre: Vec<_> = (0..frame.rows).map(next).collect();
    let mut fine = vec![0.0; frame.rows * frame.readings];
    add(
        &mut fine,
        random.size(0.01, 0.4) * moments(&centre).1,
        &random.shocks(frame.rows * frame.readings),
    );
    let mut rows = frame.ranges(&centre, &fine);
    if form > 2 {
        reshape(random, &mut rows, [2.0, 2.0, 2.0, 0.5, 0.3, 2.5]);
    }
    rows
}

/// Steady processes: noise, short autoregressions and random walks, with at most a fixed season, a
/// straight trend, or a change of level or of noise.
pub(crate) fn steady(random: &mut Random, frame: &Frame) -> Vec<Row> {
    let rows = frame.rows;
    // Spells of calm and of noise take turns.
    let (factor, spell, mut is_noisy) =
        (random.maybe(0.16, 0.8, 2.2).exp(), random.size(80.0, 700.0), false);
    let size = |_| {
        is_noisy ^= random.chance(if is_noisy { 4.0 } else { 1.0 } / spell);
        if is_noisy { factor } else { 1.0 }
    };
    let volatility: Vec<_> = (0..rows).map(size).collect();
    let shocks =
        random.shocks(rows).iter().zip(&volatility).map(|(shock, size)| shock * size).collect();
    let mut centre = match random.pick(&[(3.0, 0), (4.5, 1), (2.5, 2)]) {
        0 => shocks,
        1 => {
            let memory = random.size(0.5, 10.0);
            random.remember(shocks, memory)
        }
        _ => walk(shocks),
    };
    add(&mut centre, random.maybe(0.3, 0.5, 8.0), &frame.profile(random));
    add(&mut centre, random.maybe(0.2, 0.02, 0.3) * random.sign(0.55), &walk(vec![1.0; rows]));
    add(&mut centre, random.maybe(0.07, 3.0, 30.0), &frame.shifts(random));
    let mut fine = vec![0.0; rows * frame.readings];
    add(&mut fine, random.size(0.03, 0.8), &frame.shocks(random, &volatility));
    let mut ranges = frame.ranges(&centre, &fine);
    let half = f64::from(frame.readings > 1) * random.maybe(0.6, 0.2, 5.0);
    let (least, (_, spread)) = (centre.iter().copied().fold(0.0, f64::min), moments(&centre));
    let offset = if random.chance(0.6) {
        random.size(5.0, 300.0) - least
    } else {
        random.between(-0.5, 1.5) * spread - least / 2.0
    };
    for (row, size) in ranges.iter_mut().zip(volatility) {
        *row = [row[0] + offset - half * size, row[1] + offset + half * size, row[2] + offset];
    }
    ranges
}

/// Anything else: parts of every sort, in any proportion.
pub(crate) fn mixture(random: &mut Random, frame: &Frame) -> Vec<Row> {
    let (rows, volatility) = (frame.rows, frame.volatility(random));
    let mut fine = frame.noise(random, &volatility, 0.05, 8.0);
    add(&mut fine, random.maybe(0.5, 0.1, 1.5), &frame.shocks(random, &volatility));
    add(&mut fine, random.maybe(0.5, 0.2, 5.0), &frame.noise(random, &volatility, 4.0, 200.0));
    let stride = random.maybe(0.4, 0.03, 8.0) / (frame.readings as f64).sqrt();
    add(&mut fine, stride, &walk(frame.shocks(random, &volatility)));
    let mut centre = vec![0.0; rows];
    let slope = random.maybe(0.25, 1.0, 60.0) * random.sign(0.65) / rows as f64;
    add(&mut centre, slope, &walk(vec![1.0; rows]));
    add(&mut centre, random.maybe(0.2, 0.01, 1.5), &frame.bends(random, 2.0, 80.0));
    add(&mut centre, random.maybe(0.3, 1.0, 25.0), &frame.shifts(random));
    add(&mut centre, random.maybe(0.45, 0.2, 8.0), &frame.pattern(random));
    add(&mut centre, random.maybe(0.45, 0.3, 6.0), &frame.yearly(random, 1.5));
    let mut rows = frame.ranges(&centre, &fine);
    if random.chance(0.4) {
        let swing = random.size(0.3, 8.0);
        widen(random, frame, &mut rows, swing, 0.3);
    }
    reshape(random, &mut rows, [2.5, 2.0, 3.0, 0.8, 1.0, 0.7]);
    rows
}
