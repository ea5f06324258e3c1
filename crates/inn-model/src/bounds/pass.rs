//! One pass of backward linear relaxation over a box: CROWN, with `interval-core`'s rounding.
//!
//! Layer by layer, the forward pass encloses the sums. Back-substitution narrows those that do not
//! stay on one straight segment of their activation, and each activation is then held between two
//! lines over what is left.

use interval_core::{Batch, Chain, Error, Interval, Line, Plane, Relaxation};

use super::lines::{lines, relaxation};
use super::segments::{UNSETTLED, segment_of, segments};
use crate::{Layer, Network};

/// The forward pass widens from layer to layer, and the allowance for rounding grows with it. So in
/// each layer at this distance every sum is narrowed, settled or not.
const NARROW_ALL_EVERY: usize = 8;

/// A layer's sums and values on the box, as one row each.
#[derive(Clone, Default)]
pub(super) struct Step {
    pub(super) sums: Batch,
    pub(super) values: Batch,
}

#[derive(Clone)]
pub(super) struct Pass<'a> {
    layers: &'a [Layer],
    /// The allowance for interval weights grows with the values that they multiply.
    narrows_all: bool,
    pub(super) steps: Vec<Step>,
    /// For each input, its shares in the widths of the unsettled sums and of the last, added up.
    pub(super) shares: Vec<f64>,
    chain: Chain<'a>,
    /// Those of the newest layer.
    sums: Vec<Interval>,
    lines: Vec<[Line; 2]>,
    relaxations: Vec<Relaxation>,
    radii: Vec<f64>,
    inputs: Batch,
    linked: Batch,
    columns: Vec<usize>,
    spare: Vec<Interval>,
}

impl<'a> Pass<'a> {
    pub(super) fn new(network: &'a Network) -> Self {
        let layers = network.layers();
        Self {
            layers,
            narrows_all: !layers.iter().all(Layer::is_real),
            steps: vec![Step::default(); layers.len()],
            shares: vec![0.0; network.inputs()],
            chain: Chain::default(),
            sums: Vec::new(),
            lines: Vec::new(),
            relaxations: Vec::new(),
            radii: Vec::new(),
            inputs: Batch::default(),
            linked: Batch::default(),
            columns: Vec::new(),
            spare: Vec::new(),
        }
    }

    /// Bounds every layer on `inputs`. `settled` has each unit's segment, and gains the new ones.
    pub(super) fn run(&mut self, inputs: &[Interval], mut settled: &mut [u8]) -> Result<(), Error> {
        self.chain.start(inputs);
        self.inputs.set_row(inputs);
        self.radii.clear();
        self.radii.extend(inputs.iter().map(|x| x.rad()));
        self.shares.fill(0.0);
        for (depth, layer) in self.layers.iter().enumerate() {
            let own;
            (own, settled) = settled.split_at_mut(layer.units());
            self.forward(depth)?;
            self.narrow(depth, own)?;
            self.activate(depth, own);
            if depth + 1 < self.layers.len() {
                self.chain.relax(&self.relaxations)?;
            }
        }
        Ok(())
    }

    /// The enclosure of each output.
    pub(super) fn outputs(&self) -> impl Iterator<Item = Interval> {
        self.relaxations.iter().map(|output| output.range)
    }

    /// A line and a plane such that the goal is at most the line's value at the plane's. The line
    /// does not fall, and the plane is above the output's sum or above minus that.
    pub(super) fn plane(&self, goal: usize) -> (Line, Plane<'_>) {
        let output = self.relaxations[goal / 2];
        let line = [-output.lower, output.upper][goal % 2];
        let plane = self.chain.planes().pair(goal / 2)[usize::from(line.slope.is_sign_positive())];
        (Line { slope: line.slope.abs(), ..line }, plane)
    }

    /// Encloses a layer's sums from the values before it.
    fn forward(&mut self, depth: usize) -> Result<(), Error> {
        let (layer, (before, after)) = (&self.layers[depth], self.steps.split_at_mut(depth));
        let mut operands = before.last().map_or(&self.inputs, |step| &step.values);
        if operands.len() < layer.inputs() {
            self.linked.clone_from(operands);
            self.linked.append_columns(&self.inputs)?;
            operands = &self.linked;
        }
        layer.sums.apply_to(operands, &mut after[0].sums)?;
        self.sums.clear();
        self.sums.extend(after[0].sums.iter());
        self.chain.push(&layer.sums)
    }

    /// Narrows a layer's sums, and settles those that then lie on one segment.
    fn narrow(&mut self, depth: usize, settled: &mut [u8]) -> Result<(), Error> {
        let segments = segments(self.layers[depth].activation());
        let is_last = depth + 1 == self.layers.len();
        let takes_all = is_last || self.narrows_all || (depth + 1).is_multiple_of(NARROW_ALL_EVERY);
        self.columns.clear();
        for (unit, (z, settled)) in self.sums.iter_mut().zip(&mut *settled).enumerate() {
            match segments.get(usize::from(*settled)) {
                Some(segment) => *z = segment.confine(*z),
                None => *settled = segment_of(segments, *z),
            }
            if takes_all || *settled == UNSETTLED {
                self.columns.push(unit);
            }
        }
        let planes = self.chain.bound(&self.columns)?;
        for ((&unit, range), pair) in self.columns.iter().zip(planes.ranges()).zip(planes.iter()) {
            self.sums[unit] = self.sums[unit].intersection(range);
            settled[unit] = segment_of(segments, self.sums[unit]);
            if is_last || settled[unit] == UNSETTLED {
                add_shares(&mut self.shares, pair, &self.radii);
            }
        }
        Ok(())
    }

    /// Encloses a layer's values, and relaxes its activation.
    fn activate(&mut self, depth: usize, settled: &[u8]) {
        let (activation, step) = (self.layers[depth].activation(), &mut self.steps[depth]);
        step.sums.set_row(&self.sums);
        step.values.clone_from(&step.sums);
        activation.enclose_batch(&mut step.values, &mut self.spare);
        lines(activation, &step.sums, settled, &mut self.lines);
        let units = self.lines.iter().zip(&self.sums).zip(step.values.iter());
        self.relaxations.clear();
        self.relaxations.extend(units.map(|((&lines, &z), range)| relaxation(lines, z, range)));
    }
}

/// Adds each input's share in the width of a sum that lies between these planes.
fn add_shares(shares: &mut [f64], [first, second]: [Plane<'_>; 2], radii: &[f64]) {
    let slopes = first.slopes.iter().zip(second.slopes);
    let parts = slopes.zip(radii).map(|((a, b), radius)| (a.abs() + b.abs()) * radius);
    let scale = parts.clone().sum::<f64>().recip();
    if scale.is_normal() {
        shares.iter_mut().zip(parts).for_each(|(share, part)| *share += part * scale);
    }
}
