//! What one bound did at each time of a long season, which is mostly the year.

use std::collections::VecDeque;

use inn_train_bp::RunningRidge;

use super::super::layout::{DATES, HARMONICS, LongPeriod, Slot};
use super::super::running::{follow, follow_each, median};

use super::holidays::Holidays;

/// How strongly each harmonic is drawn towards 0, in long seasons' worth of rows.
const HARMONIC_PRIORS: [f64; HARMONICS] = [0.02, 0.7, 2.0];
/// The most rows on each side of the moving average's centre.
const RADIUS: usize = 15;
/// The earlier years that are kept slot by slot.
const YEARS: usize = 3;

/// Earlier years as a moving average, as the details around it, and as harmonics.
#[derive(Clone, Debug)]
pub(crate) struct LongSeason {
    period: LongPeriod,
    /// The rows on each side of the moving average's centre.
    radius: usize,
    recent: VecDeque<Entry>,
    /// For each slot, newest first, the adjusted value and the level then. An absent slot has NaN.
    years: VecDeque<[f64; 2]>,
    first_slot: Option<i64>,
    last_centre: Option<i64>,
    climate: Vec<Option<Climate>>,
    /// What was unusual by date, as for Christmas, and by week and weekday, as for Thanksgiving.
    details: [Vec<f64>; 2],
    holidays: Holidays,
    harmonics: RunningRidge,
    rows: usize,
    compared: usize,
    /// How far the last rows lay above the earlier years' average, fastest mean first.
    pub(crate) anomalies: [f64; 3],
    /// How far they lay above the harmonics.
    pub(crate) residuals: [f64; 1],
    /// Their mean absolute distance from the harmonics.
    pub(crate) scatter: [f64; 1],
}

/// Means over the years, for one time of the year.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Climate {
    pub(crate) average: f64,
    /// The mean absolute change from row to row.
    pub(crate) volatility: f64,
    /// The outermost value of the rows around.
    pub(crate) extreme: f64,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    slot: i64,
    phases: [usize; 2],
    adjusted: f64,
    outward: f64,
    change: f64,
}

impl LongSeason {
    pub(super) fn new(period: LongPeriod) -> Self {
        let dates = if period.is_year { DATES } else { period.phases() };
        let priors = HARMONIC_PRIORS.into_iter().flat_map(|prior| [prior * period.slots; 2]);
        Self {
            period,
            radius: (period.phases() / 24).clamp(1, RADIUS),
            recent: VecDeque::new(),
            years: VecDeque::new(),
            first_slot: None,
            last_centre: None,
            climate: vec![None; period.phases()],
            details: [vec![0.0; dates], vec![0.0; period.aligned]],
            holidays: Holidays::new([dates, period.aligned]),
            harmonics: RunningRidge::new([0.0].into_iter().chain(priors).collect(), 32),
            rows: 0,
            compared: 0,
            anomalies: [0.0; 3],
            residuals: [0.0],
            scatter: [0.0],
        }
    }

    /// Takes a value and its level, both without the short season and the origin, and the bound
    /// itself, positive outwards.
    pub(super) fn push(&mut self, [adjusted, level]: [f64; 2], outward: f64, slot: &Slot) {
        self.rows += 1;
        if let Some(climate) = self.climate(slot) {
            self.compared += 1;
            let anomaly = adjusted - climate.average - self.detail(slot);
            follow_each(&mut self.anomalies, anomaly, [0.5, 0.08, 0.005], self.compared);
        }
        // The weight leans the fit towards the median.
        let (residual, scatter) = (adjusted - self.harmonic(slot), self.scatter[0]);
        let weight = if scatter > 0.0 && self.compared > 0 {
            1.5 * scatter / (0.5 * scatter + residual.abs())
        } else {
            1.0
        };
        self.harmonics.add(&with_constant(slot), adjusted, weight);
        follow_each(&mut self.residuals, residual, [0.15], self.rows);
        follow_each(&mut self.scatter, residual.abs(), [0.01], self.rows);

        let kept = YEARS * self.period.aligned + 1;
        let passed = self.recent.front().map_or(1, |last| slot.number - last.slot);
        (0..passed.min(kept as i64)).for_each(|_| self.years.push_front([f64::NAN; 2]));
        self.years[0] = [adjusted, level];
        self.years.truncate(kept);

        let change = self.recent.front().map_or(0.0, |last| (adjusted - last.adjusted).abs());
        let phases = [slot.date, slot.aligned_phase];
        self.recent.truncate(2 * self.radius);
        self.recent.push_front(Entry { slot: slot.number, phases, adjusted, outward, change });
        if let Some(&centre) = self.recent.get(self.radius) {
            self.learn(centre);
        }
    }

    fn learn(&mut self, centre: Entry) {
        let mut around = Climate { extreme: f64::NEG_INFINITY, ..Climate::default() };
        let share = 1.0 / self.recent.len() as f64;
        for entry in &self.recent {
            around.average += share * entry.adjusted;
            around.volatility += share * entry.change;
            around.extreme = around.extreme.max(entry.outward);
        }
        let first = *self.first_slot.get_or_insert(centre.slot);
        let years = ((centre.slot - first) as f64 / self.period.slots).floor();

        // A short gap is filled, as the moving average spans it.
        let after = self.last_centre.replace(centre.slot).unwrap_or(centre.slot - 1);
        for slot in after.max(centre.slot - self.radius as i64) + 1..=centre.slot {
            let gain = (1.0 / (years + 1.0)).max(0.2);
            let climate = self.climate[self.period.phase(slot)].get_or_insert(around);
            follow(&mut climate.average, around.average, gain);
            follow(&mut climate.volatility, around.volatility, gain);
            follow(&mut climate.extreme, around.extreme, gain);
        }
        let (unusual, gain) = (centre.adjusted - around.average, (1.0 / (years + 1.5)).max(0.25));
        // A spike would make its neighbours stand out from an average, but not from a median.
        let (mut values, count) = ([0.0; 2 * RADIUS + 1], self.recent.len());
        values.iter_mut().zip(&self.recent).for_each(|(value, entry)| *value = entry.adjusted);
        let outstanding =
            centre.adjusted - *values[..count].select_nth_unstable_by(count / 2, f64::total_cmp).1;
        self.holidays.score(centre.phases, outstanding);
        for (way, (details, phase)) in self.details.iter_mut().zip(centre.phases).enumerate() {
            // A weekly row stands for seven dates.
            let (length, reach) =
                (details.len(), (details.len() as f64 / self.period.slots / 2.0) as usize);
            for phase in length + phase - reach..=length + phase + reach {
                follow(&mut details[phase % length], unusual, gain);
                self.holidays.learn(way, phase % length, outstanding);
            }
        }
    }

    /// How far the value `step` slots on lay above the level of this time: last year, and as the
    /// median of the last years, which one odd year cannot move.
    pub(crate) fn changes(&self, step: usize) -> Option<[f64; 2]> {
        let (mut changes, mut count) = ([0.0; YEARS], 0);
        for back in (1..=YEARS).map(|year| year * self.period.aligned).filter(|&back| back >= step)
        {
            let Some([_, level]) = self.years.get(back) else { break };
            let change = self.years[back - step][0] - level;
            if !change.is_nan() {
                changes[count] = change;
                count += 1;
            }
        }
        (count > 0).then(|| [changes[0], median(changes, count)])
    }

    pub(crate) fn climate(&self, slot: &Slot) -> Option<Climate> {
        self.climate[slot.long_phase]
    }

    /// What was unusual on this date, and on this weekday of this week.
    pub(crate) fn details(&self, slot: &Slot) -> [f64; 2] {
        [self.details[0][slot.date], self.details[1][slot.aligned_phase]]
    }

    pub(crate) fn holiday(&self, slot: &Slot) -> f64 {
        self.holidays.effect([slot.date, slot.aligned_phase])
    }

    pub(crate) fn detail(&self, slot: &Slot) -> f64 {
        let [by_date, by_weekday] = self.details(slot);
        (by_date + by_weekday) / 2.0
    }

    pub(crate) fn harmonic(&self, slot: &Slot) -> f64 {
        self.harmonics.predict(&with_constant(slot))
    }
}

fn with_constant(slot: &Slot) -> [f64; 1 + 2 * HARMONICS] {
    let mut inputs = [1.0; 1 + 2 * HARMONICS];
    inputs[1..].copy_from_slice(&slot.waves);
    inputs
}
