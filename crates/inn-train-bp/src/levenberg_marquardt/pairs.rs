//! JᵀJ for point inputs, without forming J.
//!
//! The derivative of output o by the weight from input i to unit j is δ_oj·x_i. So the entry of JᵀJ
//! for that weight and the one from input l to unit k is
//!
//! ```text
//! Σ over samples of (Σ_o δ_oj·δ_ok) · (x_i·x_l)
//! ```
//!
//! an inner product of a *pair of units* with a *pair of inputs*. The outputs are summed before the
//! costly product, and within one layer neither pair has an order, which halves the work again.
//! A 28-8-2 network takes 20,000 multiplications a sample this way, against 63,000.

use faer::MatMut;

use crate::algebra::{Columns, Entries, add_inner_products, add_scaled, hadamard, vectorized};
use crate::pass::{Batch, Weights};

/// Pairs of units and of inputs that are formed at a time, so that they stay in the cache.
const UNIT_PAIRS: usize = 96;
const INPUT_PAIRS: usize = 12;
/// Forming an element of a pair takes as long as this many multiplications of an inner product.
const FORMING_COST: usize = 4;

/// The pairs for every two layers of a network.
pub(super) struct Pairs {
    blocks: Vec<Block>,
}

/// The entries of JᵀJ between two layers, the first of which is not the earlier.
struct Block {
    layers: (usize, usize),
    units: Vec<(usize, usize)>,
    inputs: Vec<(usize, usize)>,
}

impl Pairs {
    /// The pairs, unless the inputs are intervals or the plain product is as cheap.
    pub(super) fn if_cheaper(weights: &Weights) -> Option<Self> {
        if weights.sides() > 1 {
            return None;
        }
        let (layers, outputs, count) =
            (weights.layers(), weights.outputs(), weights.values().len());
        let block = |(a, b): (usize, usize)| Block {
            layers: (a, b),
            units: pairs(layers[a].units, layers[b].units, a == b),
            inputs: pairs(layers[a].inputs, layers[b].inputs, a == b),
        };
        let blocks: Vec<_> =
            pairs(layers.len(), layers.len(), true).into_iter().map(block).collect();
        let cost = |Block { units, inputs, .. }: &Block| {
            let formed = outputs * units.len() + units.len().div_ceil(UNIT_PAIRS) * inputs.len();
            units.len() * inputs.len() + FORMING_COST * formed
        };
        let plain = outputs * count * (count / 2 + FORMING_COST);
        (blocks.iter().map(cost).sum::<usize>() < plain).then_some(Self { blocks })
    }

    /// Adds the parts' sums up, and writes each to its places in the lower triangle of JᵀJ.
    pub(super) fn unfold(&self, parts: &mut [PairSums], weights: &Weights, matrix: &mut Columns) {
        let [total, others @ ..] = parts else { return };
        for (index, (block, sums)) in self.blocks.iter().zip(&mut total.sums).enumerate() {
            others.iter().for_each(|other| add_scaled(sums, 1.0, &other.sums[index]));
            let (a, b) = (weights.layers()[block.layers.0], weights.layers()[block.layers.1]);
            for (&(j, k), sums) in block.units.iter().zip(sums.chunks_exact(block.inputs.len())) {
                for (&(i, l), &sum) in block.inputs.iter().zip(sums) {
                    matrix.column_mut(b.index(l, k))[a.index(i, j)] = sum;
                    if block.layers.0 == block.layers.1 {
                        matrix.column_mut(b.index(i, k))[a.index(l, j)] = sum;
                    }
                }
            }
        }
    }
}

/// All `(a, b)` below the two counts; of unordered pairs, the one with `a ≥ b`.
fn pairs(first: usize, second: usize, unordered: bool) -> Vec<(usize, usize)> {
    let partners = |b| (if unordered { b } else { 0 }..first).map(move |a| (a, b));
    (0..second).flat_map(partners).collect()
}

/// One part's inner products, and its room to form them.
pub(super) struct PairSums {
    /// For each block, a row for each pair of inputs and a column for each pair of units.
    sums: Vec<Vec<f64>>,
    /// δ, by output and then by layer.
    deltas: Vec<Vec<Columns>>,
    unit_pairs: Columns,
    input_pairs: Columns,
}

impl PairSums {
    pub(super) fn new(pairs: &Pairs, weights: &Weights, height: usize) -> Self {
        let layers = |_| weights.layers().iter().map(|l| Columns::zeros(height, l.units)).collect();
        let most_units = pairs.blocks.iter().map(|block| block.units.len()).max().unwrap_or(0);
        Self {
            sums: pairs.blocks.iter().map(|b| vec![0.0; b.units.len() * b.inputs.len()]).collect(),
            deltas: (0..weights.outputs()).map(layers).collect(),
            unit_pairs: Columns::zeros(height, most_units.min(UNIT_PAIRS)),
            input_pairs: Columns::zeros(height, INPUT_PAIRS),
        }
    }

    pub(super) fn clear(&mut self) {
        self.sums.iter_mut().for_each(|sums| sums.fill(0.0));
    }

    pub(super) fn add(&mut self, pairs: &Pairs, batch: &mut Batch, weights: &Weights) {
        for (output, layers) in self.deltas.iter_mut().enumerate() {
            batch.differentiate_output(weights, 0, output);
            for (layer, deltas) in layers.iter_mut().enumerate() {
                deltas.all_mut().copy_from_slice(batch.deltas(layer).all());
            }
        }
        for (Block { layers: (a, b), units, inputs }, sums) in
            pairs.blocks.iter().zip(&mut self.sums)
        {
            for (units, sums) in
                units.chunks(UNIT_PAIRS).zip(sums.chunks_mut(UNIT_PAIRS * inputs.len()))
            {
                form(&mut self.unit_pairs, units, self.deltas.iter().map(|d| (&d[*a], &d[*b])));
                let mut sums = MatMut::from_column_major_slice_mut(sums, inputs.len(), units.len());
                for inputs in inputs.chunks(INPUT_PAIRS) {
                    form(&mut self.input_pairs, inputs, [(batch.inputs(*a), batch.inputs(*b))]);
                    let (these, rest) = sums.split_at_row_mut(inputs.len());
                    let (x, deltas) =
                        (self.input_pairs.first(inputs.len()), self.unit_pairs.first(units.len()));
                    add_inner_products(these, Entries::All, x, deltas, batch.height());
                    sums = rest;
                }
            }
        }
    }
}

/// Gives `out` a column for each pair: the product of its two columns, summed over the `terms`.
fn form<'a>(
    out: &mut Columns,
    pairs: &[(usize, usize)],
    terms: impl IntoIterator<Item = (&'a Columns, &'a Columns)>,
) {
    vectorized(
        #[inline(always)]
        || {
            for (term, (first, second)) in terms.into_iter().enumerate() {
                for (column, &(a, b)) in pairs.iter().enumerate() {
                    let (out, a, b) = (out.column_mut(column), first.column(a), second.column(b));
                    if term == 0 {
                        hadamard(out, a, b);
                    } else {
                        out.iter_mut().zip(a).zip(b).for_each(|((out, a), b)| *out += a * b);
                    }
                }
            }
        },
    );
}
