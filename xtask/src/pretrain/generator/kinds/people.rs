//! Series that people and their machines make.

use super::super::frame::{Frame, Row};
use super::super::random::{Random, add, moments, walk};
use super::shapes::reshape;

/// Prices: a random walk in logarithms, whose volatility clusters and rises after falls.
pub(crate) fn market(random: &mut Random, frame: &Frame) -> Vec<Row> {
    let size = (random.size(0.06, 0.9) / frame.year.min(2000.0).sqrt()).min(0.28);
    let mut logarithms = vec![0.0; frame.rows];
    add(&mut logarithms, random.between(0.1, 0.45), &random.wander(frame.rows, 20.0, 300.0));
    add(&mut logarithms, random.between(0.05, 0.35), &random.wander(frame.rows, 2.0, 15.0));
    add(&mut logarithms, random.between(0.1, 0.35), &random.wander(frame.rows, 0.1, 0.3));
    // A wild market is a young one: it calms down, and its growth slows.
    let ageing = random.maybe(0.15 + 6.0 * size, 0.6, 1.8) / frame.rows as f64;
    add(
        &mut logarithms,
        -ageing,
        &(0..frame.rows).map(|row| row as f64 - 0.2 * frame.rows as f64).collect::<Vec<_>>(),
    );
    let drift = (0.3 + 0.4 * random.normal()) * size / frame.year.min(500.0).sqrt();
    let momentum = random.maybe(0.35, 0.03, 0.3) * size;
    let trends = random.wander(frame.rows, 1.0, 25.0);
    // Commodities, volatility indices and the wildest prices return to a trend, and jump up rather than down.
    let pull = random.maybe(0.25 + 5.0 * size, 0.005 + 0.1 * size, 0.12);
    let leverage = random.maybe(0.6, 0.02, 0.12) * if pull > 0.0 { 1.0 } else { -1.0 };
    let (jumps, overnight) = (random.maybe(0.6, 0.003, 0.04), random.maybe(0.6, 0.2, 0.7));
    let wick = random.between(0.2, 0.8);

    let (mut price, mut trend, mut excess, step) =
        (0.0, 0.0, 0.0, (frame.readings as f64).sqrt().recip());
    let row = |row: usize| {
        let (before, size) = (price, size * (logarithms[row] + excess).exp());
        let jump =
            if random.chance(jumps) { 3.0 * (random.normal() + 6.0 * leverage) } else { 0.0 };
        let drift = drift * (-1.5 * ageing * row as f64).exp();
        trend += drift;
        price += drift + momentum * trends[row] - pull * (price - trend)
            + size * overnight * random.normal();
        let (mut low, mut high, when) = (price, price, random.below(frame.readings));
        for reading in 0..frame.readings {
            price += size * (step * random.normal() + f64::from(reading == when) * jump);
            (low, high) = (low.min(price), high.max(price));
        }
        let surprise = ((price - before) / size).clamp(-4.0, 4.0);
        excess = 0.92 * excess + leverage * surprise + 0.04 * (surprise.abs() - 0.9);
        let mut beyond = || size * step * wick * random.exponential();
        let row =
            if frame.readings == 1 { [price; 3] } else { [low - beyond(), high + beyond(), price] };
        row.map(|logarithm| logarithm.clamp(-25.0, 25.0).exp())
    };
    (0..frame.rows).map(row).collect()
}

/// People's activity: a weekly or daily pattern, the year, holidays, and a level that wanders.
pub(crate) fn demand(random: &mut Random, frame: &Frame) -> Vec<Row> {
    let (rows, volatility) = (frame.rows, frame.volatility(random));
    let mut fine = frame.noise(random, &volatility, 0.1, 4.0);
    add(&mut fine, random.maybe(0.6, 0.2, 1.2), &frame.shocks(random, &volatility));
    let mut centre = vec![0.0; rows];
    let (decay, habit) = (random.between(0.6, 2.5), random.maybe(0.92, 0.4, 10.0));
    add(&mut centre, random.maybe(0.8, 0.3, 5.0), &frame.yearly(random, decay));
    add(&mut centre, random.maybe(0.75, 0.3, 3.0), &random.wander(rows, 5.0, 200.0));
    add(&mut centre, random.maybe(0.35, 0.03, 0.5), &walk(random.shocks(rows)));
    add(&mut centre, random.maybe(0.25, 0.005, 0.15), &frame.bends(random, 5.0, 200.0));
    add(&mut centre, random.maybe(0.25, 1.5, 12.0), &frame.shifts(random));
    let mut habits = vec![0.0; rows];
    add(&mut habits, habit, &frame.pattern(random));
    add(&mut habits, random.maybe(0.65, 0.6, 2.5) * habit.clamp(1.5, 5.0), &frame.holidays(random));
    add(&mut habits, random.maybe(0.55, 0.6, 4.0), &frame.terms(random));
    add(&mut centre, 1.0, &habits);
    let mut rows = frame.ranges(&centre, &fine);
    if frame.readings > 1 && random.chance(0.7) {
        // The night's low follows the day's habits only in part, and has some of its own.
        let (follows, calm, drop) =
            (random.between(0.0, 0.9), random.size(0.15, 1.0), random.size(1.0, 4.0));
        let (mean, spread) = moments(&centre);
        let (own, mut pattern) = (random.wander(frame.rows, 0.3, 20.0), vec![0.0; frame.rows]);
        add(&mut pattern, random.maybe(0.5, 0.05, 0.4) * habit, &frame.pattern(random));
        let share = random.between(0.0, 0.6);
        for (index, row) in rows.iter_mut().enumerate() {
            let low =
                row[0] - mean - (1.0 - follows) * habits[index] + pattern[index] + 0.6 * own[index];
            row[0] = (mean + calm * low - drop * (spread + 1.0)).min(row[1] - 0.1);
            row[2] = row[0] + share * (row[2] - row[0]).max(0.0);
        }
    }
    reshape(random, &mut rows, [3.0, 0.2, 5.0, 0.3, 0.3, 1.0]);
    rows
}

/// Sales, visitors and the economy: growth that changes its pace, with a multiplicative season.
pub(crate) fn business(random: &mut Random, frame: &Frame) -> Vec<Row> {
    let (rows, year) = (frame.rows, frame.year.min(365.0));
    let (growth, unrest) =
        ((0.04 + 0.05 * random.normal()) * random.size(0.4, 1.8), random.size(0.015, 0.2));
    let mut level: Vec<_> = (0..rows).map(|row| growth * row as f64 / year).collect();
    add(
        &mut level,
        random.maybe(0.85, 0.3, 1.2) * unrest / year.sqrt(),
        &walk(random.shocks(rows)),
    );
    add(
        &mut level,
        random.maybe(0.7, 0.2, 1.3) * unrest / year,
        &frame.bends(random, 0.5 * year, 15.0 * year),
    );
    add(
        &mut level,
        random.maybe(0.35, 0.3, 1.5) * unrest,
        &random.wander(rows, 0.3 * year, 3.0 * year),
    );
    add(&mut level, random.maybe(0.25, 1.0, 4.0) * unrest, &frame.shifts(random));
    let mut centre = vec![0.0; rows];
    let scatter = random.maybe(if year > 1.0 { 0.92 } else { 0.5 }, 0.08, 1.2)
        * unrest
        * year.min(12.0).powf(0.2);
    add(
        &mut centre,
        random.maybe(0.75, 0.7, 6.0) * scatter.clamp(0.01, 0.09),
        &frame.pattern(random),
    );
    if frame.long.is_some() {
        add(&mut centre, random.maybe(0.7, 0.02, 0.3), &frame.yearly(random, 1.0));
        add(&mut centre, random.maybe(0.6, 0.02, 0.2), &frame.terms(random));
        add(&mut centre, random.maybe(0.5, 0.05, 0.4), &frame.holidays(random));
    }
    let volatility = if random.chance(0.5) { frame.volatility(random) } else { vec![1.0; rows] };
    let mut fine = vec![0.0; rows * frame.readings];
    add(&mut fine, scatter.max(0.002), &frame.noise(random, &volatility, 0.1, 1.2));
    // Most growth is slower than exponential: a Box-Cox power between 0 and 1 bends the level.
    let power = random.maybe(0.65, 0.15, 1.0);
    let least = level.iter().copied().fold(0.0, f64::min);
    for (centre, level) in centre.iter_mut().zip(level) {
        *centre += if power > 0.0 {
            (power * (level - least)).ln_1p() / power
        } else {
            level.clamp(-20.0, 20.0)
        };
    }
    frame.ranges(&centre, &fine).into_iter().map(|row| row.map(f64::exp)).collect()
}

/// Counts, often mostly zero, whose rate follows the seasons, wanders, and may die away.
pub(crate) fn counts(random: &mut Random, frame: &Frame) -> Vec<Row> {
    let rows = frame.rows;
    let mut logarithms = vec![random.size(0.06, 20.0).ln(); rows];
    add(&mut logarithms, random.maybe(0.55, 0.15, 0.9), &random.wander(rows, 5.0, 150.0));
    add(&mut logarithms, random.maybe(0.4, 0.1, 0.8), &frame.pattern(random));
    add(&mut logarithms, random.maybe(0.4, 0.1, 0.8), &frame.yearly(random, 2.0));
    add(
        &mut logarithms,
        random.maybe(0.35, 0.3, 2.0) / rows as f64,
        &frame.bends(random, rows as f64, 5.0 * rows as f64),
    );
    let (dispersion, lumps) = (random.maybe(0.6, 0.2, 0.9), random.maybe(0.5, 0.3, 8.0));
    let is_amount = random.chance(0.2);
    let reading = |reading: usize| {
        let rate =
            (logarithms[reading / frame.readings] + dispersion * random.normal()).min(8.0).exp();
        let events = random.poisson(rate);
        if is_amount {
            events * random.exponential()
        } else {
            events + (events * lumps * random.exponential()).floor()
        }
    };
    let fine: Vec<_> = (0..rows * frame.readings).map(reading).collect();
    frame.ranges(&vec![0.0; rows], &fine)
}

/// Machines and occupancy: a quiet floor, and a busy state that comes by chance or by the clock and
/// may meet a capacity. The regime changes now and then.
pub(crate) fn machine(random: &mut Random, frame: &Frame) -> Vec<Row> {
    let rows = frame.rows;
    let mut pressure = vec![random.normal(); rows];
    add(&mut pressure, random.maybe(0.7, 0.5, 4.0), &frame.pattern(random));
    add(&mut pressure, random.maybe(0.8, 0.3, 1.5), &random.wander(rows, 3.0, 100.0));
    add(&mut pressure, random.maybe(0.4, 0.3, 1.5), &frame.yearly(random, 0.7));
    add(&mut pressure, random.maybe(0.4, 1.0, 4.0), &frame.holidays(random));
    add(&mut pressure, random.maybe(0.5, 0.5, 2.5), &frame.terms(random));
    add(&mut pressure, random.maybe(0.5, 1.0, 4.0), &frame.shifts(random));
    add(&mut pressure, 1.0, &random.wander(rows, 0.1, 2.0));
    let (steepness, capacity) =
        (random.size(0.7, 8.0), random.pick(&[(1.0, 0.9), (1.0, f64::MAX)]));
    let (floor, calm, rough) =
        (random.size(0.05, 1.5), random.size(0.003, 0.15), random.size(0.01, 0.25));
    let mut floors = vec![0.0; rows];
    add(&mut floors, calm, &random.wander(rows, 0.3, 30.0));
    add(&mut floors, random.maybe(0.4, 1.0, 8.0) * calm, &frame.shifts(random));
    let (shocks, follows) = (random.shocks(rows), random.maybe(0.4, 0.02, 0.5));
    let row = |row: usize| {
        let busy =
            (rough * shocks[row]).min(3.0).exp() / (1.0 + (-steepness * pressure[row]).exp());
        let quiet = floor * (floors[row] + calm * random.normal()).exp();
        let high =
            if busy > capacity { floor + capacity } else { (quiet + busy).min(floor + capacity) };
        let low = if frame.readings == 1 { high } else { (0.7 * quiet + follows * busy).min(high) };
        [low, high, random.between(low, low.midpoint(high))]
    };
    (0..rows).map(row).collect()
}
