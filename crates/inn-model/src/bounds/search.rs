//! The branch and bound that both questions share.
//!
//! It goes in rounds. A round's pieces are bounded independently of each other, against the floors
//! of the round before, and then merged in order. So the number of threads changes nothing.

use std::ops::ControlFlow;
use std::sync::Mutex;

use interval_core::{Interval, IntervalMatrix};
use rayon::prelude::*;

use super::bounder::Bounder;
use super::goals::{Goals, raise};
use super::piece::Piece;
use super::queue::Queue;
use crate::{Error, Network};

/// The most pieces halved in one round.
const ROUND: usize = 64;
/// A round adds at most an eighth to the boxes so far, so that it stays close to best first.
const BOXES_PER_HALVING: usize = 16;
/// Pieces × weights from which a round is worth sharing among threads: some tens of microseconds.
const SHARED_WORK: usize = 1 << 12;

/// What the callback of [`Network::bounds_with`] or [`Network::verify_with`] is told before each
/// round of at most 128 boxes. It cancels the search by returning `Break`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SearchProgress {
    /// The boxes bounded so far.
    pub boxes: usize,
    /// The boxes that wait to be halved.
    pub open: usize,
    /// The most by which their bounds go beyond what is reached, or beyond the limit.
    pub excess: f64,
}

/// How a search ended.
pub(super) struct Outcome {
    /// For each goal, a bound on the whole box. It is at least the goal's floor.
    pub(super) peaks: Vec<f64>,
    pub(super) reached: Vec<Interval>,
    pub(super) counterexample: Option<(Vec<f64>, Interval)>,
    pub(super) boxes: usize,
}

/// Bounds `inputs`, and then its pieces until none is open, a limit is broken, `max_boxes` are
/// spent or `watch` breaks.
pub(super) fn search(
    network: &Network,
    inputs: &[Interval],
    goals: Goals,
    max_boxes: usize,
    mut watch: impl FnMut(SearchProgress) -> ControlFlow<()>,
) -> Result<Outcome, Error> {
    Error::check_size("the number of inputs", network.inputs(), inputs.len())?;
    Error::check_bounded("inputs", &IntervalMatrix::from_fn(1, inputs.len(), |_, at| inputs[at]))?;
    let mut search = Search::new(network, inputs, goals);
    let mut count = 1;
    while count > 0 {
        search.bound(count)?;
        search.merge(count);
        let (boxes, open) = (search.found.boxes, search.queue.len());
        let progress = SearchProgress { boxes, open, excess: search.queue.excess() };
        if open == 0 || search.found.counterexample.is_some() || watch(progress).is_break() {
            break;
        }
        let affordable = max_boxes.saturating_sub(boxes) / 2;
        count = search.halve((boxes / BOXES_PER_HALVING).clamp(1, ROUND).min(affordable));
    }
    Ok(search.finish())
}

struct Search<'a> {
    goals: Goals,
    queue: Queue,
    /// The pieces of this round come first. The others are spare memory.
    round: Vec<Piece>,
    /// One for each thread that has taken part.
    bounders: Vec<Bounder<'a>>,
    weights: usize,
    /// Its peaks cover the goals that are closed on a piece.
    found: Outcome,
}

impl<'a> Search<'a> {
    fn new(network: &'a Network, inputs: &'a [Interval], goals: Goals) -> Self {
        let whole = Piece::new(network, inputs);
        let found = Outcome {
            peaks: goals.floors.clone(),
            reached: whole.reached.clone(),
            counterexample: None,
            boxes: 0,
        };
        let bounders = vec![Bounder::new(network, inputs, goals.clone())];
        let weights = network.parameter_count();
        Self { goals, queue: Queue::default(), round: vec![whole], bounders, weights, found }
    }

    /// Bounds the first `count` pieces of the round.
    fn bound(&mut self, count: usize) -> Result<(), Error> {
        let (pieces, goals) = (&mut self.round[..count], &self.goals);
        if count == 1 || count * self.weights < SHARED_WORK || rayon::current_num_threads() == 1 {
            return pieces.iter_mut().try_for_each(|piece| self.bounders[0].bound(piece, goals));
        }
        while self.bounders.len() < rayon::current_num_threads().min(count) {
            self.bounders.push(self.bounders[0].clone());
        }
        let waiting = Mutex::new(pieces.iter_mut());
        self.bounders.par_iter_mut().try_for_each(|bounder| {
            let next = || waiting.lock().ok()?.next();
            std::iter::from_fn(next).try_for_each(|piece| bounder.bound(piece, goals))
        })
    }

    /// Takes in what the first `count` pieces reached, and queues those that are still open.
    fn merge(&mut self, count: usize) {
        self.found.boxes += count;
        for piece in &mut self.round[..count] {
            self.goals.raise(&piece.reached);
            for (all, &own) in self.found.reached.iter_mut().zip(&piece.reached) {
                *all = all.hull(own);
            }
            if self.found.counterexample.is_none() {
                self.found.counterexample = piece.counterexample.take();
            }
        }
        for piece in &mut self.round[..count] {
            match (close_goals(piece, &self.goals, &mut self.found.peaks), piece.side) {
                (Some(excess), Some(side)) => self.queue.push(piece, side, excess),
                _ => raise(&mut self.found.peaks, piece.peaks.iter().copied()),
            }
        }
    }

    /// Makes the round the halves of up to `most` open pieces, and returns how many halves that is.
    fn halve(&mut self, most: usize) -> usize {
        while self.round.len() < 2 * most {
            self.round.push(self.round[0].clone());
        }
        let mut count = 0;
        while let [first, second, ..] = &mut self.round[count..2 * most]
            && let Some(side) = self.queue.pop(first)
        {
            // The floors may have risen since it was queued.
            if close_goals(first, &self.goals, &mut self.found.peaks).is_some() {
                first.halve(side, second);
                count += 2;
            }
        }
        count
    }

    fn finish(mut self) -> Outcome {
        let piece = &mut self.round[0];
        while self.queue.pop(piece).is_some() {
            raise(&mut self.found.peaks, piece.peaks.iter().copied());
        }
        // What was clipped off the pieces is at most the floors.
        raise(&mut self.found.peaks, self.goals.floors.into_iter());
        self.found
    }
}

/// Moves each peak that is within the tolerance from `piece` to `closed`, and returns the greatest
/// excess of the others.
fn close_goals(piece: &mut Piece, goals: &Goals, closed: &mut [f64]) -> Option<f64> {
    let pairs = piece.peaks.iter_mut().zip(closed).enumerate();
    let excesses = pairs.filter_map(|(goal, (peak, closed))| {
        let excess = goals.excess(goal, *peak);
        if excess.is_none() {
            *closed = closed.max(std::mem::replace(peak, f64::NEG_INFINITY));
        }
        excess
    });
    excesses.reduce(f64::max)
}
