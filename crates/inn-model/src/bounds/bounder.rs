//! Everything that is done to one piece: bound it, try points in it, clip it, and choose its side.

use interval_core::{Interval, Line, Plane};

use super::centred::CentredForm;
use super::goals::{Goals, peaks};
use super::pass::Pass;
use super::piece::Piece;
use crate::{Activation, Error, Network, Scratch};

/// One thread's memory. Once it has served, bounding a piece allocates nothing.
#[derive(Clone)]
pub(super) struct Bounder<'a> {
    network: &'a Network,
    whole: &'a [Interval],
    /// Whether the network has parts that lines fit badly, so that every piece needs the mean
    /// value form. Otherwise only the whole box gets it.
    needs_centred: bool,
    /// The search's, with the floors raised by this piece.
    goals: Goals,
    pass: Pass<'a>,
    centred: CentredForm,
    scratch: Scratch,
    point: Vec<Interval>,
    outputs: Vec<Interval>,
    clipped: Vec<Interval>,
}

impl<'a> Bounder<'a> {
    pub(super) fn new(network: &'a Network, whole: &'a [Interval], goals: Goals) -> Self {
        let mut layers = network.layers().iter();
        Self {
            network,
            whole,
            needs_centred: layers
                .any(|each| !each.is_real() || each.activation() == Activation::Softmax),
            goals,
            pass: Pass::new(network),
            centred: CentredForm::default(),
            scratch: Scratch::default(),
            point: whole.to_vec(),
            outputs: Vec::new(),
            clipped: whole.to_vec(),
        }
    }

    /// Lowers the piece's peaks. It may also shrink the piece, by parts on which each goal that is
    /// still open is at most its floor.
    pub(super) fn bound(&mut self, piece: &mut Piece, goals: &Goals) -> Result<(), Error> {
        self.goals.floors.copy_from_slice(&goals.floors);
        self.pass.run(&piece.inputs, &mut piece.segments)?;
        self.outputs.clear();
        self.outputs.extend(self.pass.outputs());

        piece.reached.fill(Interval::EMPTY);
        set_corner(&mut self.point, &piece.inputs, std::iter::repeat(0.0))?;
        self.try_point(piece)?;
        if self.needs_centred || piece.inputs == self.whole {
            let on_box = (&piece.inputs[..], &self.pass.steps[..]);
            self.centred.narrow(self.network, on_box, &piece.reached, &mut self.outputs)?;
        }
        piece.peaks.iter_mut().zip(peaks(&self.outputs)).for_each(|(old, new)| *old = old.min(new));

        // A goal is likely to be greatest where its plane is.
        for goal in 0..piece.peaks.len() {
            if self.goals.excess(goal, piece.peaks[goal]).is_some() {
                let slopes = self.pass.plane(goal).1.slopes.iter().copied();
                set_corner(&mut self.point, &piece.inputs, slopes)?;
                self.try_point(piece)?;
            }
        }
        if self.clip(piece) {
            piece.side = self.side_to_halve(&piece.inputs);
            piece.inputs.copy_from_slice(&self.clipped);
        }
        Ok(())
    }

    /// Predicts at `self.point`.
    fn try_point(&mut self, piece: &mut Piece) -> Result<(), Error> {
        let outputs = self.network.predict_one(&self.point, &mut self.scratch)?;
        piece.reached.iter_mut().zip(outputs).for_each(|(all, &own)| *all = all.hull(own));
        self.goals.raise(outputs);
        if let Some(output) = self.goals.broken_by(outputs) {
            piece.counterexample = Some((self.point.iter().map(|x| x.lower()).collect(), output));
        }
        Ok(())
    }

    /// Makes `clipped` a box that holds every point of the piece where an open goal is above its
    /// floor. Returns whether there is an open goal.
    fn clip(&mut self, piece: &Piece) -> bool {
        self.clipped.fill(Interval::EMPTY);
        for (goal, &peak) in piece.peaks.iter().enumerate() {
            if self.goals.excess(goal, peak).is_some() {
                let (line, plane) = self.pass.plane(goal);
                let parts = above_floor(&piece.inputs, line, plane, self.goals.floors[goal]);
                self.clipped.iter_mut().zip(parts).for_each(|(all, part)| *all = all.hull(part));
            }
        }
        !self.clipped[0].is_empty()
    }

    /// The side of `clipped` with the most effect, and among equals the one that is halved least.
    /// The effects were found on `inputs`.
    fn side_to_halve(&self, inputs: &[Interval]) -> Option<usize> {
        let effects = &self.centred.effects;
        let has_effects = self.needs_centred && effects.iter().all(|effect| effect.is_finite());
        let effects = if has_effects { effects } else { &self.pass.shares };
        let score = |(side, x): (usize, &Interval)| {
            let (mid, radius) = (x.mid(), x.rad());
            let effect = effects[side] * (radius / inputs[side].rad());
            (x.lower() < mid && mid < x.upper())
                .then(|| ((effect, radius / self.whole[side].rad()), side))
        };
        let scores = self.clipped.iter().enumerate().filter_map(score);
        scores.reduce(|best, other| if other.0 > best.0 { other } else { best }).map(|best| best.1)
    }
}

/// Makes `point` the corner of `inputs` that `slopes` point to, and the midpoint where one is zero.
fn set_corner(
    point: &mut [Interval],
    inputs: &[Interval],
    slopes: impl Iterator<Item = f64>,
) -> Result<(), Error> {
    for ((value, x), slope) in point.iter_mut().zip(inputs).zip(slopes) {
        *value = Interval::point(match slope {
            _ if slope > 0.0 => x.upper(),
            _ if slope < 0.0 => x.lower(),
            _ => x.mid(),
        })?;
    }
    Ok(())
}

/// The part of each input on which a goal that is at most `line` of `plane` can be above `floor`.
///
/// The bound falls from the plane's corner at a known rate along each input. Once that has used up
/// the room between its peak and the floor, no other input can bring it back. No part is empty.
fn above_floor(
    inputs: &[Interval],
    line: Line,
    plane: Plane<'_>,
    floor: f64,
) -> impl Iterator<Item = Interval> {
    let room = (line.at(Interval::ZERO + plane.peak) - floor).hull(Interval::ZERO);
    inputs.iter().zip(plane.slopes).map(move |(&x, &slope)| {
        let corner = if slope > 0.0 { x.upper() } else { x.lower() };
        let distance = room.checked_div(Interval::ONE * line.slope * slope);
        distance.map_or(x, |distance| x.intersection(corner - distance))
    })
}
