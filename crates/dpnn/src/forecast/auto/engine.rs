//! Fitting, updating and forecasting, which are one path.

use inn_model::PointScratch;

use super::distribution::{Curve, Distribution, curve};
use super::history::terms;
use super::layout::{Layout, Survey};
use super::network;
use super::record::Record;
use super::state::State;
use crate::forecast::seasons::Seasons;
use crate::{Calendar, Series, Time};

pub(crate) const MIN_ROWS: usize = 3;

/// The steps that have track records. A step between two is forecast by the records of both, and
/// the results are interpolated. The far ones are prime, so that no season favours an expert there.
pub(super) const STEPS: [usize; 22] =
    [1, 2, 3, 4, 5, 6, 7, 8, 11, 13, 17, 23, 31, 43, 61, 89, 127, 181, 257, 373, 607, 1009];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Options {
    /// The steps to keep track records for. It changes no forecast.
    pub(crate) horizon: usize,
    pub(crate) season: Option<usize>,
    pub(crate) floor: Option<f64>,
    pub(crate) cap: Option<f64>,
}

/// A row to forecast.
#[derive(Clone, Debug)]
pub(crate) struct Ahead {
    pub(crate) time: Time,
    pub(crate) known: Vec<f64>,
}

/// The running sums of a window of at least [`MIN_ROWS`] rows, which the caller keeps.
#[derive(Clone, Debug)]
pub(crate) struct Auto {
    options: Options,
    survey: Survey,
    pub(super) state: State,
}

impl Auto {
    pub(crate) fn fit(window: &Series, calendar: &Calendar, options: Options) -> Self {
        Self::tracking(window, calendar, options, steps_for(options.horizon))
    }

    /// A fit that keeps track records of these `steps`, which rise from 1.
    pub(super) fn tracking(
        window: &Series,
        calendar: &Calendar,
        options: Options,
        steps: &[usize],
    ) -> Self {
        let mut survey = Survey::default();
        let mut state =
            State::new(Layout::new(window, calendar, options.season, &mut survey), steps);
        state.extend(window);
        Self { options, survey, state }
    }

    /// Takes the rows by which `window` has grown, and gives the bits of a fit on it.
    pub(crate) fn extend(&mut self, window: &Series) {
        let layout =
            Layout::new(window, &self.state.layout.calendar, self.options.season, &mut self.survey);
        if layout != self.state.layout {
            let steps: Vec<_> = self.state.tracks.iter().map(|[track, _]| track.step).collect();
            self.state = State::new(layout, &steps);
        }
        self.state.extend(window);
    }

    /// Forecasts rows after `window`. Beyond the horizon it replays the window first.
    pub(crate) fn forecast(&self, window: &Series, ahead: &[Ahead]) -> Vec<Distribution> {
        let (layout, now) = (&self.state.layout, self.state.history.now.number);
        let step = |row: &Ahead| (layout.calendar.position(row.time) - now).max(1) as usize;
        let steps = steps_for(ahead.iter().map(step).max().unwrap_or(1));
        let replayed = (steps.len() > self.state.tracks.len()).then(|| {
            let mut state = State::new(layout.clone(), steps);
            state.extend(window);
            state
        });
        let (state, mut scratch) =
            (replayed.as_ref().unwrap_or(&self.state), PointScratch::default());
        ahead
            .iter()
            .map(|row| self.distribution(state, step(row), &row.known, &mut scratch))
            .collect()
    }

    fn distribution(
        &self,
        state: &State,
        step: usize,
        known: &[f64],
        scratch: &mut PointScratch,
    ) -> Distribution {
        let layout = &state.layout;
        let terms = terms(layout, known.iter().copied());
        let (mut curves, mut correlations) = ([Curve::default(); 2], [0.0; 2]);
        for (place, share) in neighbours(step) {
            let cases = state.cases(place, step, &terms);
            for (side, quantiles) in network::quantiles(&cases, scratch).iter().enumerate() {
                let (case, track) = (&cases[side], &state.tracks[place][side]);
                let curve =
                    curve(quantiles, case.base, f64::from(case.choices.outward) * case.scale);
                curves[side].iter_mut().zip(curve).for_each(|(sum, value)| *sum += share * value);
                correlations[side] += share * correlation(&track.record, track.step);
            }
        }
        let history = &state.history;
        if history.is_constant() {
            curves = history.bounds.each_ref().map(|bound| Curve::default().map(|_| bound.last));
        }
        let least = if layout.offsets.is_some() { 0.0 } else { f64::MIN };
        let curves = curves.map(|curve| curve.map(|value| (value * layout.unit).max(least)));
        let limits = [self.options.floor.unwrap_or(f64::MIN), self.options.cap.unwrap_or(f64::MAX)];
        Distribution::new(curves, correlations, history.widths[3] == 0.0, limits)
    }

    /// The seasons that were given or found.
    pub(crate) fn seasons(&self) -> &Seasons {
        &self.survey.seasons
    }

    /// The rows of the window that are set aside as absurd.
    pub(crate) fn set_aside(&self) -> &[usize] {
        &self.state.layout.set_aside
    }
}

/// The tracked steps that a forecast up to `horizon` needs.
fn steps_for(horizon: usize) -> &'static [usize] {
    &STEPS[..=STEPS.partition_point(|&step| step < horizon).min(STEPS.len() - 1)]
}

/// The places in [`STEPS`] around `step`, each with its share.
pub(super) fn neighbours(step: usize) -> impl Iterator<Item = (usize, f64)> {
    let above = steps_for(step).len() - 1;
    let below = above.saturating_sub(1);
    let share =
        STEPS[above].saturating_sub(step) as f64 / (STEPS[above] - STEPS[below]).max(1) as f64;
    [(below, share), (above, 1.0 - share)].into_iter().filter(|&(_, share)| share > 0.0)
}

/// The correlation of the errors at `step` and at the step before, from one origin.
///
/// For a linear process their covariance is that of successive errors at `step`. Only the variance
/// of the step before is smaller, by up to one part in `step`.
fn correlation(record: &Record, step: usize) -> f64 {
    let (trust, step) = (record.trust(step), step.max(2) as f64);
    let of_walk = (step - 1.0) / step;
    let serial = trust * record.correlation() + (1.0 - trust) * 0.8 * of_walk;
    (serial * (1.0 + (serial / of_walk).min(1.0).powi(2) / (step - 1.0)).sqrt()).clamp(-0.9, 0.999)
}
