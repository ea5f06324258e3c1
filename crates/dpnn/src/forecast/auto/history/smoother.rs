//! Seasonal indices, levels and trends of one sequence of values.

use super::super::layout::Slot;
use super::super::running::{follow, follow_each, gain, shift_in};

/// The newest rows, which are seasonally adjusted afresh at each new one.
pub(crate) const RECENT: usize = 32;
/// How fast each level and each trend line forgets.
const GAINS: [f64; 4] = [0.5, 0.25, 0.12, 0.05];

/// A classical decomposition, kept up to date row by row.
#[derive(Clone, Debug)]
pub(crate) struct Smoother {
    rows: usize,
    /// The newest values first, each with its slot and its phase.
    recent: [(f64, i64, usize); RECENT],
    phases: Vec<Phase>,
    /// The phases that have had a value, and the sum of their last ones.
    seen: usize,
    cycle_sum: f64,
    /// Running means of index × detrended value, of the index's square, and of the residual's.
    moments: [f64; 3],
    checks: usize,
    drifts: usize,
    /// The share of the seasonal indices that has held out of sample.
    pub(crate) strength: f64,
    /// The newest values less their seasonal indices. The oldest fills the places that are left.
    pub(crate) adjusted: [f64; RECENT],
    /// Exponentially weighted means of the adjusted values, fastest first.
    pub(crate) levels: [f64; 4],
    /// Discounted least-squares lines through the adjusted values, fastest first.
    pub(crate) lines: [Line; 4],
    /// Means over some hundred and some thousand rows.
    pub(crate) means: [f64; 2],
    /// The mean change per slot, over some ten and some hundred rows.
    pub(crate) drift: [f64; 2],
    /// The least and the greatest value so far.
    pub(crate) extremes: [f64; 2],
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Line {
    /// Its height at the newest row.
    pub(crate) level: f64,
    pub(crate) slope: f64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Phase {
    /// The last value, and its slot.
    last: Option<(f64, i64)>,
    /// The seasonal index with a long memory, and with a short one.
    indices: [f64; 2],
    /// The number of values that the indices rest on.
    weight: f64,
}

impl Smoother {
    pub(super) fn new(cycle: usize) -> Self {
        Self {
            rows: 0,
            recent: [(0.0, 0, 0); RECENT],
            phases: vec![Phase::default(); cycle],
            seen: 0,
            cycle_sum: 0.0,
            moments: [0.0; 3],
            checks: 0,
            drifts: 0,
            strength: 0.7,
            adjusted: [0.0; RECENT],
            levels: [0.0; 4],
            lines: [Line::default(); 4],
            means: [0.0; 2],
            drift: [0.0; 2],
            extremes: [f64::INFINITY, f64::NEG_INFINITY],
        }
    }

    pub(super) fn push(&mut self, value: f64, slot: &Slot) {
        self.rows += 1;
        shift_in(&mut self.recent, (value, slot.number, slot.phase));
        self.extremes = [self.extremes[0].min(value), self.extremes[1].max(value)];
        let before = self.phases[slot.phase].last.replace((value, slot.number));
        self.cycle_sum += value - before.map_or(0.0, |(value, _)| value);
        match before {
            Some((earlier, number)) => {
                self.drifts += 1;
                let change = (value - earlier) / (slot.number - number).max(1) as f64;
                follow_each(&mut self.drift, change, [0.08, 0.008], self.drifts);
            }
            None => self.seen += 1,
        }
        if self.phases.len() > 1 {
            self.learn_season(slot.number, before.is_none());
        }
        self.smooth();
        follow_each(&mut self.means, self.adjusted[0], [0.01, 0.001], self.rows);
    }

    /// Compares the value of half a cycle ago with the moving average that is centred on it.
    fn learn_season(&mut self, slot: i64, is_new_phase: bool) {
        let cycle = self.phases.len();
        let average = self.cycle_sum / self.seen as f64;
        if is_new_phase && self.seen == cycle {
            // The first cycle cannot tell a trend from a season, so it counts for little.
            for phase in &mut self.phases {
                let index = phase.last.map_or(0.0, |(value, _)| value - average);
                (phase.indices, phase.weight) = ([index; 2], 0.4);
            }
        }
        let centre = slot - cycle as i64 / 2;
        let phase = &mut self.phases[centre.rem_euclid(cycle as i64) as usize];
        let Some((value, _)) = phase.last.filter(|&(_, number)| number == centre) else { return };
        if is_new_phase {
            return;
        }
        let (detrended, index) = (value - average, phase.indices[0]);
        // Once the residuals have a size, a holiday or a spike moves the slow index only so far.
        let limit = if self.checks > cycle { 2.0 * self.moments[2].sqrt() } else { f64::INFINITY };
        phase.weight += 1.0;
        phase.indices[0] +=
            (1.0 / phase.weight).max(0.07) * (detrended - index).clamp(-limit, limit);
        follow(&mut phase.indices[1], detrended, (1.0 / phase.weight).max(0.35));
        self.checks += 1;
        let terms = [index * detrended, index * index, (detrended - index).powi(2)];
        let gain = gain(0.08 / cycle as f64, self.checks);
        self.moments.iter_mut().zip(terms).for_each(|(mean, term)| follow(mean, term, gain));
        // The regression of new values on the old indices, drawn towards 0.7. Indices that have
        // held are not shrunk at all.
        let prior = 3.0 * self.moments[2] * gain + f64::MIN_POSITIVE;
        let slope = (self.moments[0] + 0.7 * prior) / (self.moments[1] + prior);
        self.strength = (1.15 * slope).clamp(0.0, 1.0);
    }

    /// Adjusts the recent rows by the newest indices, so that no level recalls an outdated one.
    fn smooth(&mut self) {
        let rows = self.rows.min(RECENT);
        for row in 0..rows {
            let (value, _, phase) = self.recent[row];
            self.adjusted[row] = value - self.index(phase);
        }
        let (newest, oldest) = (self.adjusted[0], self.adjusted[rows - 1]);
        self.adjusted[rows..].fill(oldest);

        let mut weights = [1.0; 4];
        let [mut total, mut sum_x, mut sum_y, mut sum_xx, mut sum_xy] = [[0.0; 4]; 5];
        for (&(_, slot, _), value) in self.recent[..rows].iter().zip(self.adjusted) {
            let (x, y) = ((slot - self.recent[0].1) as f64, value - newest);
            for lane in 0..4 {
                let (weight, weighted_x) = (weights[lane], weights[lane] * x);
                total[lane] += weight;
                sum_x[lane] += weighted_x;
                sum_y[lane] += weight * y;
                sum_xx[lane] += weighted_x * x;
                sum_xy[lane] += weighted_x * y;
                weights[lane] *= 1.0 - GAINS[lane];
            }
        }
        for lane in 0..4 {
            let (x, y) = (sum_x[lane] / total[lane], sum_y[lane] / total[lane]);
            let spread = sum_xx[lane] - x * sum_x[lane];
            let slope = if spread > 0.0 { (sum_xy[lane] - x * sum_y[lane]) / spread } else { 0.0 };
            self.levels[lane] = newest + y;
            self.lines[lane] = Line { level: newest + y - slope * x, slope };
        }
    }

    /// The seasonal index of `phase`.
    pub(crate) fn index(&self, phase: usize) -> f64 {
        self.strength * self.phases[phase].indices[0]
    }

    /// The seasonal index of `phase`, by its last few values and not shrunk.
    pub(crate) fn recent_index(&self, phase: usize) -> f64 {
        self.phases[phase].indices[1]
    }

    /// A level from the recent rows whose seasonal index is like that of `phase`: weekdays for a
    /// weekday, nights for a night. It follows a season whose size changes.
    pub(crate) fn level_of_like_phases(&self, phase: usize) -> f64 {
        let (index, bandwidth) = (self.index(phase), 0.1 * self.moments[1] + f64::MIN_POSITIVE);
        let (mut sum, mut total, mut recency) = (0.0, f64::MIN_POSITIVE, 1.0);
        for (&(value, ..), adjusted) in
            self.recent.iter().zip(self.adjusted).take(self.rows.min(self.phases.len() + 7))
        {
            let likeness = bandwidth / (bandwidth + (value - adjusted - index).powi(2));
            let weight = recency * likeness * likeness;
            (sum, total) = (sum + weight * (adjusted - self.adjusted[0]), total + weight);
            recency *= 0.72;
        }
        self.adjusted[0] + sum / total
    }

    /// The last value in the phase of `target`, and how many slots before it that was. A phase
    /// that has had none takes the newest value.
    pub(crate) fn last_in_phase(&self, target: &Slot) -> (f64, f64) {
        let (newest, now, _) = self.recent[0];
        let (value, slot) = self.phases[target.phase].last.unwrap_or((newest, now));
        (value, (target.number - slot) as f64)
    }
}
