//! A part of the box, and what is known on it.

use interval_core::Interval;

use super::segments::UNSETTLED;
use crate::{Layer, Network};

#[derive(Clone)]
pub(super) struct Piece {
    pub(super) inputs: Vec<Interval>,
    /// For each goal a bound, or −∞ once the goal is closed on this piece.
    pub(super) peaks: Vec<f64>,
    /// For each unit, layer by layer, the straight segment of its activation on which its sum is
    /// known to stay. The halves inherit it, and need not bound that sum again.
    pub(super) segments: Vec<u8>,
    /// The input to halve, unless all are too narrow.
    pub(super) side: Option<usize>,
    /// For each output, the hull of the predictions at the points tried.
    pub(super) reached: Vec<Interval>,
    /// A point at which an output passes its limit, and that output.
    pub(super) counterexample: Option<(Vec<f64>, Interval)>,
}

impl Piece {
    /// A box on which nothing is known yet.
    pub(super) fn new(network: &Network, inputs: &[Interval]) -> Self {
        Self {
            inputs: inputs.to_vec(),
            peaks: vec![f64::INFINITY; 2 * network.outputs()],
            segments: vec![UNSETTLED; network.layers().iter().map(Layer::units).sum()],
            side: None,
            reached: vec![Interval::EMPTY; network.outputs()],
            counterexample: None,
        }
    }

    /// Keeps the lower half of input `side`, and makes `other` the upper half.
    pub(super) fn halve(&mut self, side: usize, other: &mut Self) {
        other.inputs.copy_from_slice(&self.inputs);
        other.peaks.copy_from_slice(&self.peaks);
        other.segments.copy_from_slice(&self.segments);
        (self.inputs[side], other.inputs[side]) = self.inputs[side].bisect();
    }
}
