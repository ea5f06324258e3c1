//! Series from nature.

use super::super::frame::{Frame, Row, Spacing};
use super::super::random::{Random, add, moments};
use super::shapes::{reshape, widen};

/// Weather: a stable yearly cycle, anomalies that fade within days, and a daily swing.
pub(crate) fn weather(random: &mut Random, frame: &Frame) -> Vec<Row> {
    let (rows, days) = (frame.rows, frame.year / 365.0);
    let mut seasonal = vec![0.0; rows];
    add(&mut seasonal, random.maybe(0.85, 0.08, 0.5), &frame.yearly(random, 2.5));
    add(&mut seasonal, random.maybe(0.6, 0.05, 0.3), &random.wander(rows, 1.0, 30.0));
    let volatility: Vec<_> = seasonal.iter().map(|logarithm| logarithm.exp()).collect();
    let mut fine = frame.noise(random, &volatility, 0.7 * days, 5.0 * days);
    if random.chance(0.5) {
        // Fronts pass smoothly.
        let memory = random.size(0.1, 0.7) * days * frame.readings as f64;
        fine = random.remember(fine, memory);
        let unit = moments(&fine).1;
        fine.iter_mut().for_each(|value| *value /= unit);
    }
    let mut centre = vec![0.0; rows];
    let decay = random.between(2.0, 4.0);
    add(&mut centre, random.maybe(0.92, 0.25, 4.0), &frame.yearly(random, decay));
    add(&mut centre, random.maybe(0.8, 0.1, 0.7), &random.wander(rows, 8.0 * days, 150.0 * days));
    add(
        &mut centre,
        random.maybe(0.25, 0.05, 0.5),
        &random.wander(rows, frame.year, 10.0 * frame.year),
    );
    if let Spacing::Hours(_) = frame.spacing {
        add(&mut centre, random.size(0.2, 2.5), &frame.pattern(random));
    }
    let mut rows = frame.ranges(&centre, &fine);
    if random.chance(0.75) {
        let swing = random.size(0.4, 3.5) / days.max(1.0);
        widen(random, frame, &mut rows, swing, 0.05);
    }
    reshape(random, &mut rows, [3.0, 2.0, 2.5, 0.3, 1.2, 0.7]);
    rows
}

/// Rivers, pollution and attention: bursts that rise at once and then recede.
pub(crate) fn bursts(random: &mut Random, frame: &Frame) -> Vec<Row> {
    let readings = frame.readings as f64;
    let mut activity = vec![0.0; frame.rows];
    add(&mut activity, random.maybe(0.8, 0.2, 1.1), &frame.yearly(random, 1.7));
    add(&mut activity, random.maybe(0.7, 0.15, 0.7), &random.wander(frame.rows, 2.0, 80.0));
    if let Spacing::Hours(_) = frame.spacing {
        add(&mut activity, random.maybe(0.7, 0.2, 0.8), &frame.pattern(random));
    }
    let (rate, tail) = (random.size(0.05, 3.0) / readings, random.between(0.4, 1.3));
    let quick = random.size(0.1, 5.0) * readings;
    let kept = [quick, quick * random.size(4.0, 40.0)].map(|memory| (-1.0 / memory).exp());
    let (seepage, scatter) = (random.size(0.3, 4.0), random.maybe(0.7, 0.01, 0.3));
    let (floor, direct) = (random.size(0.02, 2.0), random.between(0.0, 1.0));
    let mut stores = [rate * quick; 2];
    let reading = |reading: usize| {
        let activity = activity[reading / frame.readings].exp();
        let burst = if random.chance(rate * activity.sqrt()) {
            (tail * random.normal()).exp() * activity.sqrt()
        } else {
            0.0
        };
        stores[0] = kept[0] * stores[0] + burst;
        stores[1] += (1.0 - kept[1]) * (stores[0] - stores[1]);
        (stores[0] + seepage * stores[1] + floor * activity.powf(direct))
            * (scatter * random.normal()).exp()
    };
    let fine: Vec<_> = (0..frame.rows * frame.readings).map(reading).collect();
    let power = if random.chance(0.3) { random.between(0.2, 0.7) } else { 1.0 };
    frame
        .ranges(&vec![0.0; frame.rows], &fine)
        .into_iter()
        .map(|row| row.map(|x| x.powf(power)))
        .collect()
}

/// Epidemics, fashions and bubbles: growth by orders of magnitude, which ends.
pub(crate) fn waves(random: &mut Random, frame: &Frame) -> Vec<Row> {
    let (rows, length) = (frame.rows, random.size(4.0, 0.12 * frame.rows as f64 + 5.0));
    let rough = random.wander(rows, 0.5 * length, 1.5 * length);
    let smooth = random.remember(rough, 0.5 * length);
    let (mut centre, size) = (vec![0.0; rows], random.size(0.3, 1.5));
    add(&mut centre, size / moments(&smooth).1, &smooth);
    let rise = random.size(0.1, 0.6) * rows as f64;
    add(
        &mut centre,
        random.maybe(0.6, 1.0, 8.0),
        &(0..rows).map(|row| -(-(row as f64) / rise).exp()).collect::<Vec<_>>(),
    );
    let scatter = random.size(0.04, 0.3);
    add(&mut centre, random.maybe(0.4, 0.5, 3.0) * scatter, &frame.pattern(random));
    let mut fine = vec![0.0; rows * frame.readings];
    add(&mut fine, scatter, &frame.noise(random, &vec![1.0; rows], 0.3, 6.0));
    frame.ranges(&centre, &fine).into_iter().map(|row| row.map(f64::exp)).collect()
}
