//! The spacing and length of a generated series, and the parts that follow from them.

use anyhow::Result;
use dpnn::Time;
use dpnn::jiff::{Span, civil};

use super::random::{Random, add, walk};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Spacing {
    Hours(i64),
    Daily,
    WorkingDays,
    Weekly,
    Months(i64),
    Numbered,
}

/// One row: its low, its high and its last reading.
pub(super) type Row = [f64; 3];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub(super) spacing: Spacing,
    pub(super) rows: usize,
    /// The rows in the short season, or 1.
    pub(super) cycle: usize,
    /// The rows in the long season, if there is one.
    pub(super) long: Option<f64>,
    /// The rows in a year.
    pub(super) year: f64,
    /// The readings in each row. With 1, the series has single values.
    pub(super) readings: usize,
}

impl Frame {
    /// A frame with this `spacing`, of single values with the chance `single`.
    pub(super) fn new(random: &mut Random, spacing: Spacing, single: f64) -> Self {
        let (cycle, long, year, most) = match spacing {
            Spacing::Hours(hours) => (
                24 / hours as usize,
                Some(168.0 / hours as f64),
                8766.0 / hours as f64,
                1300.0 / (hours as f64).sqrt(),
            ),
            Spacing::Daily => (7, Some(365.2425), 365.2425, 1900.0),
            Spacing::WorkingDays => (5, Some(260.8875), 260.8875, 1300.0),
            Spacing::Weekly => (1, Some(52.1775), 52.1775, 600.0),
            Spacing::Months(1) => (12, None, 12.0, 450.0),
            Spacing::Months(3) => (4, None, 4.0, 140.0),
            Spacing::Months(_) => (1, None, 1.0, 90.0),
            // The calendar does not name this cycle, so the forecaster must find it.
            Spacing::Numbered => {
                (random.maybe(0.35, 3.0, 40.0).max(1.0) as usize, None, 100.0, 900.0)
            }
        };
        let rows = random.size(most / 5.0, most) as usize;
        let readings =
            if random.chance(single) { 1 } else { random.pick(&[(1.0, 3), (2.0, 7), (1.0, 16)]) };
        Self { spacing, rows, cycle, long, year, readings }
    }

    /// The times of the rows, from a Monday in January.
    pub(super) fn times(&self) -> Result<Vec<Time>> {
        let start = civil::date(2001, 1, 1);
        let time = |row: i64| {
            let span = match self.spacing {
                Spacing::Numbered => return Ok(Time::number(row + 1)?),
                Spacing::Hours(hours) => {
                    return Ok(Time::date_time(
                        start.at(0, 0, 0, 0) + Span::new().hours(row * hours),
                    )?);
                }
                Spacing::Daily => Span::new().days(row),
                Spacing::WorkingDays => Span::new().days(row / 5 * 7 + row % 5),
                Spacing::Weekly => Span::new().weeks(row),
                Spacing::Months(months) => Span::new().months(row * months),
            };
            Ok(Time::date(start + span)?)
        };
        (0..self.rows as i64).map(time).collect()
    }

    /// The rows of readings that are `fine` values around each row's `centre`.
    pub(super) fn ranges(&self, centre: &[f64], fine: &[f64]) -> Vec<Row> {
        let row = |(readings, centre): (&[f64], &f64)| {
            let (low, high) = readings
                .iter()
                .fold((f64::MAX, f64::MIN), |(low, high), &x| (low.min(x), high.max(x)));
            [low, high, readings[readings.len() - 1]].map(|value| centre + value)
        };
        fine.chunks(self.readings).zip(centre).map(row).collect()
    }

    /// A yearly curve of variance about 1, or zeros if the rows are too far apart or too few to show one.
    pub(super) fn yearly(&self, random: &mut Random, decay: f64) -> Vec<f64> {
        match self.spacing {
            Spacing::Numbered | Spacing::Months(12) => vec![0.0; self.rows],
            _ => random.wave(self.rows, self.year, decay),
        }
    }

    /// A pattern of the short season with a variance about 1, whose size and shape may drift.
    pub(super) fn pattern(&self, random: &mut Random) -> Vec<f64> {
        let (rows, cycle) = (self.rows, self.cycle as f64);
        let mut pattern = self.profile(random);
        if let Spacing::Hours(hours) = self.spacing
            && random.chance(0.55)
        {
            let (weekend, kept, mixed, drop) = (
                self.profile(random),
                random.between(0.1, 0.9),
                random.between(0.0, 0.6),
                random.between(0.0, 1.2),
            );
            for row in (0..rows).filter(|row| row * hours as usize / 24 % 7 > 4) {
                pattern[row] = kept * pattern[row] + mixed * weekend[row] - drop;
            }
        }
        let (swing, size) =
            (random.maybe(0.7, 0.05, 0.4), random.wander(rows, 2.0 * cycle, 60.0 * cycle));
        pattern.iter_mut().zip(size).for_each(|(value, size)| *value *= (swing * size).exp());
        for _ in 0..2 * usize::from(random.chance(0.5)) {
            let (other, share) =
                (self.profile(random), random.wander(rows, 4.0 * cycle, 60.0 * cycle));
            let drifting: Vec<_> =
                other.iter().zip(share).map(|(value, share)| value * share).collect();
            add(&mut pattern, random.size(0.08, 0.5), &drifting);
        }
        pattern
    }

    /// A fixed pattern of the short season.
    pub(super) fn profile(&self, random: &mut Random) -> Vec<f64> {
        let indices: Vec<_> = match self.cycle {
            1 => vec![0.0],
            7 if random.chance(0.7) => {
                let (weekend, scatter) = (2.2 * random.sign(0.25), random.size(0.05, 0.5));
                let days = [0.0, 0.0, 0.0, 0.0, 0.0, random.between(0.5, 1.1), 1.0];
                days.map(|day| weekend * (day - 0.27) + scatter * random.normal()).to_vec()
            }
            ..=12 if random.chance(0.45) => (0..self.cycle).map(|_| random.normal()).collect(),
            _ => {
                let decay = random.between(0.6, 2.2);
                random.wave(self.cycle, self.cycle as f64, decay)
            }
        };
        indices.into_iter().cycle().take(self.rows).collect()
    }

    /// Dips and peaks that come each year, by date or by weekday, with a size about 1.
    pub(super) fn holidays(&self, random: &mut Random) -> Vec<f64> {
        let mut effects = vec![0.0; self.rows];
        if !(20.0..400.0).contains(&self.year) || self.spacing == Spacing::Numbered {
            return effects;
        }
        for _ in 0..2 + random.below(9) {
            let period = if random.chance(0.6) { self.year } else { self.year * 364.0 / 365.2425 };
            let (first, size) = (random.between(0.0, period), 0.6 * random.normal() - 0.7);
            let length = if random.chance(0.75) {
                1
            } else {
                1 + random.below((self.year / 25.0) as usize + 1)
            };
            // Some feasts move, as Easter does.
            let slack = random.maybe(0.15, 0.01, 0.08) * self.year;
            for year in 0..=(self.rows as f64 / period) as usize {
                let start = (first + year as f64 * period + random.between(0.0, slack)) as usize;
                effects.iter_mut().skip(start).take(length).for_each(|effect| *effect += size);
            }
        }
        effects
    }

    /// A sharp yearly pattern with a variance about 1, as of school terms and sales: plateaus, or a
    /// rough curve, the same each year.
    pub(super) fn terms(&self, random: &mut Random) -> Vec<f64> {
        if !(20.0..400.0).contains(&self.year) || self.spacing == Spacing::Numbered {
            return vec![0.0; self.rows];
        }
        let mut weeks = random.wander(53, 0.7, 8.0);
        if random.chance(0.6) {
            weeks.fill(0.0);
            for _ in 0..2 + random.below(4) {
                let (start, length, depth) = (
                    random.below(52),
                    random.size(1.0, 12.0) as usize,
                    random.normal() * 0.8 - 1.6,
                );
                (start..start + length).for_each(|week| weeks[week % 52] += depth);
            }
        }
        (0..self.rows).map(|row| weeks[(row as f64 / self.year * 52.0) as usize % 52]).collect()
    }

    /// Sudden changes of level, with a size about 1, that stay or fade.
    pub(super) fn shifts(&self, random: &mut Random) -> Vec<f64> {
        let rate = random.size(0.7, 5.0) / self.rows as f64;
        let kept = if random.chance(0.4) { 1.0 } else { (-1.0 / random.size(2.0, 120.0)).exp() };
        let mut level = 0.0;
        let shift = |_| {
            level = kept * level + if random.chance(rate) { random.normal() - 0.2 } else { 0.0 };
            level
        };
        (0..self.rows).map(shift).collect()
    }

    /// A trend whose slope wanders, with a variance of 1, over between `least` and `most` rows.
    pub(super) fn bends(&self, random: &mut Random, least: f64, most: f64) -> Vec<f64> {
        walk(random.wander(self.rows, least, most))
    }

    /// A factor for each row's noise: it clusters, follows the seasons, and may jump.
    pub(super) fn volatility(&self, random: &mut Random) -> Vec<f64> {
        let mut logarithms = vec![0.0; self.rows];
        add(&mut logarithms, random.maybe(0.5, 0.1, 0.55), &random.wander(self.rows, 3.0, 200.0));
        add(&mut logarithms, random.maybe(0.4, 0.1, 0.4), &random.wander(self.rows, 0.2, 2.0));
        add(&mut logarithms, random.maybe(0.55, 0.08, 0.5), &self.yearly(random, 2.5));
        add(&mut logarithms, random.maybe(0.2, 0.1, 0.4), &self.profile(random));
        add(&mut logarithms, random.maybe(0.12, 0.4, 1.3), &self.shifts(random));
        logarithms.into_iter().map(|logarithm| logarithm.clamp(-4.0, 4.0).exp()).collect()
    }

    /// Shocks for each reading, times its row's `volatility`.
    pub(super) fn shocks(&self, random: &mut Random, volatility: &[f64]) -> Vec<f64> {
        let shocks = random.shocks(self.rows * self.readings).into_iter().enumerate();
        shocks.map(|(reading, shock)| shock * volatility[reading / self.readings]).collect()
    }

    /// Noise for each reading, with a memory of between `least` and `most` rows.
    pub(super) fn noise(
        &self,
        random: &mut Random,
        volatility: &[f64],
        least: f64,
        most: f64,
    ) -> Vec<f64> {
        let (shocks, memory) = (self.shocks(random, volatility), random.size(least, most));
        random.remember(shocks, memory * self.readings as f64)
    }
}
