//! The running sums of one series: its history, and the track records of some steps.

use std::collections::VecDeque;

use super::experts::{Context, Target};
use super::head::Choices;
use super::history::{History, Observation};
use super::inputs::{self, Inputs};
use super::layout::{Layout, Slot};
use super::track::{Outlook, Track};
use crate::Series;

#[derive(Clone, Debug)]
pub(super) struct State {
    pub(super) layout: Layout,
    pub(super) history: History,
    /// The tracks of the low and of the high, by rising step. The first is that of step 1.
    pub(super) tracks: Vec<[Track; 2]>,
    /// For each track, the forecasts that are not yet due.
    pending: Vec<VecDeque<Pending>>,
    /// The slots after the newest row, up to the longest step.
    upcoming: VecDeque<Slot>,
    /// The rows of the window that have been read, with those that are set aside.
    pub(super) rows: usize,
}

/// The outlooks of the low and the high, and the slot that they are for.
type Pending = (i64, Box<[Outlook; 2]>);

/// What the network reads and weighs for one bound of one row.
#[derive(Clone, Debug)]
pub(super) struct Case {
    pub(super) inputs: Inputs,
    pub(super) choices: Choices,
    /// The network's quantiles are distances from this, in units of the scale.
    pub(super) base: f64,
    pub(super) scale: f64,
}

impl State {
    /// `steps` rise from 1.
    pub(super) fn new(layout: Layout, steps: &[usize]) -> Self {
        let tracks = steps.iter().map(|&step| [(); 2].map(|()| Track::new(&layout, step)));
        Self {
            history: History::new(&layout, steps[steps.len() - 1]),
            tracks: tracks.collect(),
            pending: vec![VecDeque::new(); steps.len()],
            upcoming: VecDeque::new(),
            rows: 0,
            layout,
        }
    }

    /// Reads the rows of `window` that are new.
    pub(super) fn extend(&mut self, window: &Series) {
        for row in self.rows..window.len() {
            if !self.layout.set_aside.contains(&row) {
                self.push(&Observation::new(&self.layout, window, row), row);
            }
        }
        self.rows = window.len();
    }

    fn push(&mut self, row: &Observation, index: usize) {
        let (now, reach) = (row.slot.number, self.reach());
        self.history.push(row);
        if index + reach < self.layout.first_tracked {
            return;
        }
        self.history.iterate();
        while self.upcoming.pop_front_if(|slot| slot.number <= now).is_some() {}
        let slots = now + 1 + self.upcoming.len() as i64..=now + reach as i64;
        self.upcoming.extend(slots.map(|number| self.layout.slot(number)));

        for (place, pending) in self.pending.iter_mut().enumerate() {
            let step = self.tracks[place][0].step;
            let mut spent = None;
            // A forecast for a slot that has no row teaches nothing.
            while let Some((slot, mut outlooks)) = pending.pop_front_if(|(slot, _)| *slot <= now) {
                for (side, outlook) in outlooks.iter_mut().enumerate().filter(|_| slot == now) {
                    outlook.settle(&row.terms);
                    self.tracks[place][side].score(
                        outlook,
                        row.bounds[side],
                        &self.history.bounds[side],
                    );
                }
                spent = Some(outlooks);
            }
            // Rows that show no change give no scale to score a forecast by.
            if !self.history.is_unchanged() && index + step >= self.layout.first_tracked {
                let (target, mut outlooks) =
                    (Target { slot: self.upcoming[step - 1], step }, spent.unwrap_or_default());
                for (side, outlook) in outlooks.iter_mut().enumerate() {
                    let mut context = Context::new(&self.history, side, &target);
                    let first = &self.tracks[0][side].record;
                    self.tracks[place][side].forecast(&self.layout, &mut context, first, outlook);
                }
                pending.push_back((target.slot.number, outlooks));
            }
        }
    }

    /// The longest step that is tracked.
    pub(super) fn reach(&self) -> usize {
        self.tracks[self.tracks.len() - 1][0].step
    }

    /// The cases of the low and the high, `step` slots ahead, by the records of the track at `place`.
    pub(super) fn cases(&self, place: usize, step: usize, terms: &[f64]) -> [Case; 2] {
        let target = Target { slot: self.layout.slot(self.history.now.number + step as i64), step };
        let (tracks, first) = (&self.tracks[place], &self.tracks[0]);
        let mut contexts = [0, 1].map(|side| Context::new(&self.history, side, &target));
        let outlooks = [0, 1].map(|side| {
            let mut outlook = Outlook::default();
            tracks[side].forecast(
                &self.layout,
                &mut contexts[side],
                &first[side].record,
                &mut outlook,
            );
            outlook.settle(terms);
            outlook
        });
        [0, 1].map(|side| {
            let sides = [side, 1 - side].map(|side| inputs::Side {
                outlook: &outlooks[side],
                track: &tracks[side],
                first: &first[side].record,
            });
            let (inputs, choices) = inputs::describe(&self.layout, &contexts[side], sides);
            let forecasts = &outlooks[side].forecasts;
            Case { inputs, choices, base: forecasts.base, scale: forecasts.scale }
        })
    }
}
