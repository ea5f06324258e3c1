//! Dips and peaks that come back each year, by date as Christmas does or by weekday as Thanksgiving does.

use super::super::running::{follow, gain};

/// An effect counts from this many times the usual distance from the moving median.
const THRESHOLD: f64 = 2.5;

#[derive(Clone, Debug)]
pub(super) struct Holidays {
    /// By date and by weekday: how far the last three years lay from their moving medians.
    years: [Vec<[f32; 3]>; 2],
    /// The mean of such distances.
    usual: f64,
    rows: usize,
    /// Over the rows that had an effect foreseen: the weighted sum of the shares that came, and its weight.
    came: f64,
    foreseen: f64,
}

impl Holidays {
    pub(super) fn new(phases: [usize; 2]) -> Self {
        Self {
            years: phases.map(|count| vec![[0.0; 3]; count]),
            usual: 0.0,
            rows: 0,
            came: 0.35,
            foreseen: 1.0,
        }
    }

    /// The effect to expect, shrunk by how much of earlier ones came.
    pub(super) fn effect(&self, phases: [usize; 2]) -> f64 {
        self.recurring(phases) * (2.0 * self.came / self.foreseen - 0.4).clamp(0.0, 1.0)
    }

    /// The larger of the two medians, if it stands out. One odd year cannot move a median.
    fn recurring(&self, phases: [usize; 2]) -> f64 {
        let median = |[a, b, c]: [f32; 3]| f64::from(a.min(b).max(a.max(b).min(c)));
        let [by_date, by_weekday] = [0, 1].map(|way| median(self.years[way][phases[way]]));
        let effect = if by_date.abs() > by_weekday.abs() { by_date } else { by_weekday };
        if effect.abs() > THRESHOLD * self.usual { effect } else { 0.0 }
    }

    /// Scores the effect that was foreseen for a row, which lay `unusual` above its moving median.
    pub(super) fn score(&mut self, phases: [usize; 2], unusual: f64) {
        let effect = self.recurring(phases);
        if effect != 0.0 {
            // A large effect is seldom chance, so it counts for more.
            let weight =
                (effect.abs() / (THRESHOLD * self.usual + f64::MIN_POSITIVE)).min(5.0).powi(2);
            self.came = 0.98 * self.came + weight * (unusual / effect).clamp(-0.5, 1.2);
            self.foreseen = 0.98 * self.foreseen + weight;
        }
        self.rows += 1;
        follow(&mut self.usual, unusual.abs(), gain(0.003, self.rows));
    }

    pub(super) fn learn(&mut self, way: usize, phase: usize, unusual: f64) {
        let [last, before, _] = self.years[way][phase];
        self.years[way][phase] = [unusual as f32, last, before];
    }
}
