//! The kinds of series: each is a small model of how such data comes about.

use std::f64::consts::TAU;

use super::frame::{Frame, Row, Spacing};
use super::random::{Random, add, moments, walk};

pub(super) type Kind = fn(&mut Random, &Frame) -> Vec<Row>;

/// Prices: a random walk in logarithms, whose volatility clusters and rises after falls.
pub(super) fn market(random: &mut Random, frame: &Frame) -> Vec<Row> {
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

/// Weather: a stable yearly cycle, anomalies that fade within days, and a daily swing.
pub(super) fn weather(random: &mut Random, frame: &Frame) -> Vec<Row> {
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

/// People's activity: a weekly or daily pattern, the year, holidays, and a level that wanders.
pub(super) fn demand(random: &mut Random, frame: &Frame) -> Vec<Row> {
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
pub(super) fn business(random: &mut Random, frame: &Frame) -> Vec<Row> {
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

/// Rivers, pollution and attention: bursts that rise at once and then recede.
pub(super) fn bursts(random: &mut Random, frame: &Frame) -> Vec<Row> {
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

/// Counts, often mostly zero, whose rate follows the seasons, wanders, and may die away.
pub(super) fn counts(random: &mut Random, frame: &Frame) -> Vec<Row> {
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
pub(super) fn machine(random: &mut Random, frame: &Frame) -> Vec<Row> {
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

/// Curves with little noise: polynomials, steady growth, saturation and waves.
pub(super) fn smooth(random: &mut Random, frame: &Frame) -> Vec<Row> {
    let rows = frame.rows as f64;
    let curve = |shape: &dyn Fn(f64) -> f64| {
        (0..frame.rows).map(|row| shape(row as f64)).collect::<Vec<_>>()
    };
    let (rate, scatter) = (random.size(0.002, 0.12).min(16.0 / rows), random.size(0.003, 0.1));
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
            let (period, decay) = (random.size(4.0, 60.0), random.size(1.5, 12.0));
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
pub(super) fn dynamics(random: &mut Random, frame: &Frame) -> Vec<Row> {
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

/// Epidemics, fashions and bubbles: growth by orders of magnitude, which ends.
pub(super) fn waves(random: &mut Random, frame: &Frame) -> Vec<Row> {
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

/// Steady processes: noise, short autoregressions and random walks, with at most a fixed season, a
/// straight trend, or a change of level or of noise.
pub(super) fn steady(random: &mut Random, frame: &Frame) -> Vec<Row> {
    let rows = frame.rows;
    // Spells of calm and of noise take turns.
    let (factor, spell, mut is_noisy) =
        (random.maybe(0.12, 0.7, 2.2).exp(), random.size(30.0, 400.0), false);
    let size = |_| {
        is_noisy ^= random.chance(if is_noisy { 3.0 } else { 1.0 } / spell);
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
pub(super) fn mixture(random: &mut Random, frame: &Frame) -> Vec<Row> {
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

/// Adds a swing within each row, such as day and night. It follows the short season by `chance`.
fn widen(random: &mut Random, frame: &Frame, rows: &mut [Row], size: f64, chance: f64) {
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
fn reshape(random: &mut Random, rows: &mut [Row], weights: [f64; 6]) {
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
