//! Bounds on a network over a box of inputs, tightened by bisection.
//!
//! One forward pass overestimates, because it lets every unit pick its own point from the box. The
//! excess shrinks with the box. So this is branch and bound: outputs at the boxes' centres show what
//! is reached, and the boxes whose bounds go furthest beyond that are halved first.

mod centred;

use std::collections::BinaryHeap;

use interval_core::{Interval, IntervalMatrix};

use self::centred::CentredForm;
use crate::{Error, Network};

/// The most boxes halved in one round, whose halves then go through the network as one batch.
const ROUND: usize = 128;

/// When [`Network::bounds`] stops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Refinement {
    /// Stop when no bound is further than this from an output that is reached. Default 0.001.
    pub tolerance: f64,
    /// Stop after this many boxes at the latest; time and memory grow with it. Default 200,000.
    pub max_boxes: usize,
}

impl Default for Refinement {
    fn default() -> Self {
        Self { tolerance: 0.001, max_boxes: 200_000 }
    }
}

/// What [`Network::bounds`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bounds {
    /// For each output, an interval guaranteed to hold every value that it takes on the box.
    pub outputs: Vec<Interval>,
    /// For each output, the hull of the predictions at the points tried. No amount of bisection can
    /// narrow `outputs` further than to this.
    pub reached: Vec<Interval>,
    /// The number of boxes that were bounded.
    pub boxes: usize,
    /// Whether `outputs` is within the tolerance of `reached`. It is a guarantee either way.
    pub converged: bool,
}

impl Network {
    /// Encloses each output over the whole box `inputs`, more tightly than one
    /// [`predict`](Self::predict) does. The boxes needed grow exponentially with the number of
    /// inputs that have width.
    ///
    /// # Errors
    /// [`Error::Size`] for the wrong number of `inputs`; [`Error::Unbounded`] if one is not finite;
    /// [`Error::Setting`] unless the tolerance is positive and finite.
    pub fn bounds(&self, inputs: &[Interval], settings: Refinement) -> Result<Bounds, Error> {
        Error::check_positive("the tolerance", settings.tolerance)?;
        let whole = IntervalMatrix::from_fn(1, inputs.len(), |_, input| inputs[input]);
        Error::check_bounded("inputs", &whole)?;
        let mut search = Search::new(self, inputs, settings.tolerance);
        search.bound(vec![inputs.to_vec()])?;
        loop {
            let halves =
                search.halve((settings.max_boxes.saturating_sub(search.boxes) / 2).min(ROUND));
            if halves.is_empty() {
                return Ok(search.finish());
            }
            search.bound(halves)?;
        }
    }
}

struct Search<'a> {
    form: CentredForm<'a>,
    whole: &'a [Interval],
    tolerance: f64,
    /// Boxes that may need halving, the furthest beyond `reached` first.
    open: BinaryHeap<Piece>,
    /// The hull of the outputs of all other boxes.
    closed: Vec<Interval>,
    reached: Vec<Interval>,
    boxes: usize,
}

#[derive(PartialEq)]
struct Piece {
    /// How far `outputs` went beyond what had been reached when the box was bounded.
    excess: f64,
    inputs: Vec<Interval>,
    outputs: Vec<Interval>,
    /// The side to halve, unless all are too short.
    side: Option<usize>,
}

impl<'a> Search<'a> {
    fn new(network: &'a Network, whole: &'a [Interval], tolerance: f64) -> Self {
        let closed = vec![Interval::EMPTY; network.outputs()];
        let (open, reached) = (BinaryHeap::new(), closed.clone());
        Self { form: CentredForm::new(network), whole, tolerance, open, closed, reached, boxes: 0 }
    }

    /// Sends `boxes` and their centres through the network, and queues them.
    fn bound(&mut self, boxes: Vec<Vec<Interval>>) -> Result<(), Error> {
        let inputs = IntervalMatrix::from_fn(boxes.len(), self.whole.len(), |i, j| boxes[i][j]);
        let found = self.form.enclose(&inputs)?;
        for (output, reached) in self.reached.iter_mut().enumerate() {
            *reached = found.centres.column(output).fold(*reached, Interval::hull);
        }
        self.boxes += boxes.len();
        for (row, (inputs, outputs)) in boxes.into_iter().zip(found.outputs).enumerate() {
            let side = self.side_to_halve(&inputs, |side| found.effects[(row, side)]);
            self.open.push(Piece { excess: self.excess(&outputs), inputs, outputs, side });
        }
        Ok(())
    }

    /// The side with the most effect. Where a jump makes effects infinite, the one halved least.
    fn side_to_halve(&self, inputs: &[Interval], effect: impl Fn(usize) -> f64) -> Option<usize> {
        let can_halve = |x: Interval| x.lower() < x.mid() && x.mid() < x.upper();
        let share = |side: usize| inputs[side].rad() / self.whole[side].rad();
        (0..inputs.len()).filter(|&side| can_halve(inputs[side])).max_by(|&a, &b| {
            effect(a).total_cmp(&effect(b)).then_with(|| share(a).total_cmp(&share(b)))
        })
    }

    /// Takes up to `count` open boxes that are still beyond the tolerance, and returns their halves.
    fn halve(&mut self, count: usize) -> Vec<Vec<Interval>> {
        let mut halves = Vec::new();
        while halves.len() < 2 * count
            && let Some(piece) = self.open.pop()
        {
            match piece.side.filter(|_| self.excess(&piece.outputs) > self.tolerance) {
                Some(side) => {
                    let (mut left, mut right) = (piece.inputs.clone(), piece.inputs);
                    (left[side], right[side]) = left[side].bisect();
                    halves.extend([left, right]);
                }
                None => self.close(&piece),
            }
        }
        halves
    }

    fn excess(&self, outputs: &[Interval]) -> f64 {
        let beyond = |(output, &reached): (&Interval, _)| output.hull(reached).hausdorff(reached);
        outputs.iter().zip(&self.reached).map(beyond).fold(0.0, f64::max)
    }

    fn close(&mut self, piece: &Piece) {
        self.closed.iter_mut().zip(&piece.outputs).for_each(|(all, own)| *all = all.hull(*own));
    }

    fn finish(mut self) -> Bounds {
        std::mem::take(&mut self.open).iter().for_each(|piece| self.close(piece));
        let converged = self.excess(&self.closed) <= self.tolerance;
        Bounds { outputs: self.closed, reached: self.reached, boxes: self.boxes, converged }
    }
}

impl Eq for Piece {}

impl PartialOrd for Piece {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Piece {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.excess.total_cmp(&other.excess)
    }
}
