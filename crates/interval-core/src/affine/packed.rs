//! W and b, laid out for the kernels that apply them.

use super::rule::{Endpoints, MidpointRadius, Rule};
use crate::Interval;
use crate::simd::{AlignedBuffer, Lanes, Level, TINY, sum_error};

/// Registers across a panel of weights. Their eight sums hide the latency of a multiply-add.
pub(super) const PANEL_REGISTERS: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Packed {
    pub(super) inputs: usize,
    pub(super) outputs: usize,
    pub(super) point_weights: bool,
    /// The share by which the rule widens each operand.
    pub(super) error: f64,
    /// Each weight's pair, column by column.
    pub(super) columns: Vec<[f64; 2]>,
    /// The two halves of those pairs, in panels of columns, each panel row by row.
    pub(super) panels: [AlignedBuffer; 2],
    /// The two halves of b as the rule prepares it: where each sum starts.
    pub(super) starts: [AlignedBuffer; 2],
    /// The level whose registers the panels fit.
    pub(super) level: Level,
}

impl Packed {
    /// `weights(column)` gives the `inputs` weights of each column, and `offsets` is b.
    pub(super) fn new<Column: Iterator<Item = Interval>>(
        inputs: usize,
        weights: impl Fn(usize) -> Column + Copy,
        offsets: impl ExactSizeIterator<Item = Interval>,
    ) -> Self {
        let outputs = offsets.len();
        let level = Level::for_len(outputs);
        let mut map = Self {
            inputs,
            outputs,
            point_weights: (0..outputs).flat_map(weights).all(Interval::is_point),
            error: sum_error(inputs),
            columns: Vec::with_capacity(inputs * outputs),
            panels: Default::default(),
            starts: Default::default(),
            level,
        };
        let panel = PANEL_REGISTERS * level.lanes();
        let panelled = inputs * outputs.next_multiple_of(panel);
        map.panels[0].reserve(panelled);
        map.panels[1].reserve(if map.point_weights { 0 } else { panelled });
        map.starts.iter_mut().for_each(|half| half.reserve(outputs));
        for (column, offset) in offsets.enumerate() {
            map.set_start(column, offset, weights(column));
            let top = column / panel * panel * inputs + column % panel;
            weights(column)
                .enumerate()
                .for_each(|(row, weight)| map.push(top + row * panel, weight));
        }
        map
    }

    /// Appends the next weight, whose place in the panels is `at`.
    fn push(&mut self, at: usize, weight: Interval) {
        self.panels[0][at] = weight.lower;
        if self.point_weights {
            self.columns.push([weight.lower, weight.lower.abs()]);
        } else {
            self.columns.push([weight.lower, weight.upper]);
            self.panels[1][at] = weight.upper;
        }
    }

    fn set_start(&mut self, column: usize, b: Interval, weights: impl Iterator<Item = Interval>) {
        // Underflow costs each term at most 3η·|w| in preparing x, and 2η in its products. For
        // fewer than 2⁴⁰ terms, `TINY` × (1 + the largest |w|) covers them all. A weight that is
        // unbounded or empty makes this infinite, and so the sum.
        let largest = weights.map(|w| w.lower.abs().max(w.upper.abs())).fold(0.0, f64::max);
        let underflow = TINY * (1.0 + largest);
        let b = b + Interval::between(-underflow, underflow);
        let lanes = |bound| Lanes::<_, 1>::splat(pulp::Scalar, bound);
        let prepare = if self.point_weights { MidpointRadius::prepare } else { Endpoints::prepare };
        let (first, second) = prepare((lanes(b.lower), lanes(b.upper)), self.error);
        (self.starts[0][column], self.starts[1][column]) = (first.values()[0], second.values()[0]);
    }
}
