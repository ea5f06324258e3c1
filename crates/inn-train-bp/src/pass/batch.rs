//! A block of samples on its way through the layers.

use std::ops::Range;

use faer::MatMut;
use inn_model::{Activation, Dataset};
use interval_core::IntervalMatrix;

use super::neurons::Neurons;
use super::sides::{MIDPOINTS, RADII, sign, zeros};
use super::weights::Weights;
use crate::algebra::{Columns, Entries, add_inner_products, dot, hadamard, multiply, vectorized};

/// The samples of a data set that make up a batch.
pub(crate) enum Rows<'a> {
    Run(Range<usize>),
    Picked(&'a [usize]),
}

impl Rows<'_> {
    fn len(&self) -> usize {
        match self {
            Self::Run(run) => run.len(),
            Self::Picked(picked) => picked.len(),
        }
    }
}

/// Room for both passes over a fixed number of samples.
///
/// Rows past the loaded samples hold leftovers. Their errors and derivatives are zero.
pub(crate) struct Batch {
    len: usize,
    /// The inputs of each layer, ending in the bias's 1 ± 0, and last the network's outputs.
    values: Vec<Vec<Columns>>,
    neurons: Vec<Neurons>,
    /// The derivatives by each layer's sums, from the latest backward pass.
    deltas: Vec<Vec<Columns>>,
    /// Always both sides, as point inputs may come with interval targets.
    targets: Vec<Columns>,
    errors: Vec<Columns>,
    /// The squared radii of the targets, where the outputs are points and cannot match them.
    fixed_loss: f64,
    differentiated: bool,
    /// The radii's share of the gradient, before the signs of the weights are applied.
    by_magnitudes: Vec<f64>,
}

impl Batch {
    pub(crate) fn new(weights: &Weights, rows: usize) -> Self {
        let (layers, sides, outputs) = (weights.layers(), weights.sides(), weights.outputs());
        let mut values: Vec<_> = layers.iter().map(|l| zeros(sides, rows, l.inputs)).collect();
        for (layer, inputs) in layers.iter().zip(&mut values) {
            inputs[MIDPOINTS].column_mut(layer.inputs - 1).fill(1.0);
        }
        values.push(zeros(sides, rows, outputs));
        Self {
            len: 0,
            values,
            neurons: layers.iter().map(|&layer| Neurons::new(layer, sides, rows)).collect(),
            deltas: layers.iter().map(|layer| zeros(sides, rows, layer.units)).collect(),
            targets: zeros(2, rows, outputs),
            errors: zeros(sides, rows, outputs),
            fixed_loss: 0.0,
            differentiated: false,
            by_magnitudes: vec![0.0; (sides - 1) * weights.values().len()],
        }
    }

    /// The length of every column, padding included.
    pub(crate) fn height(&self) -> usize {
        self.errors[MIDPOINTS].height()
    }

    pub(crate) fn load(&mut self, weights: &Weights, data: &Dataset, rows: &Rows<'_>) {
        self.len = rows.len();
        gather(data.inputs(), rows, &mut self.values[0], 0);
        if let Some(first) = weights.first_direct_link() {
            gather(data.inputs(), rows, &mut self.values[self.neurons.len() - 1], first);
        }
        let sides = if data.targets().is_point() { 1 } else { 2 };
        gather(data.targets(), rows, &mut self.targets[..sides], 0);
        if sides > weights.sides() {
            let radii = (0..weights.outputs()).map(|o| &self.targets[RADII].column(o)[..self.len]);
            self.fixed_loss = radii.map(|radii| dot(radii, radii)).sum();
        }
    }

    /// Loads real inputs that lie one sample after another, for a loss of the caller's own.
    pub(crate) fn load_points(&mut self, weights: &Weights, inputs: &[f64]) {
        let width = weights.layers()[0].inputs - 1;
        self.len = inputs.len() / width;
        let direct = weights.first_direct_link().map(|first| (self.neurons.len() - 1, first));
        for (layer, first) in [(0, 0)].into_iter().chain(direct) {
            self.values[layer][MIDPOINTS].set_rows(first..first + width, inputs);
        }
    }

    /// Writes the real outputs of the latest forward pass, one sample after another.
    pub(crate) fn read_outputs(&self, outputs: &mut [f64]) {
        self.values[self.neurons.len()][MIDPOINTS].read_rows(outputs);
    }

    /// Puts derivatives by the outputs, one sample after another, in the place of the errors.
    pub(crate) fn set_errors(&mut self, derivatives: &[f64]) {
        let errors = &mut self.errors[MIDPOINTS];
        errors.all_mut().fill(0.0);
        errors.set_rows(0..errors.count(), derivatives);
    }

    /// Runs the loaded samples through the network and returns their loss (2.1).
    pub(crate) fn forward(&mut self, weights: &Weights) -> f64 {
        self.propagate(weights);
        self.fixed_loss + self.measure_errors()
    }

    /// Runs the loaded samples through the network.
    pub(crate) fn propagate(&mut self, weights: &Weights) {
        let height = self.height();
        for (index, (&layer, neurons)) in weights.layers().iter().zip(&mut self.neurons).enumerate()
        {
            let (before, after) = self.values.split_at_mut(index + 1);
            let (inputs, outputs) = (&before[index], &mut after[0]);
            let linear = layer.activation == Activation::Linear;
            let sums = if linear { &mut *outputs } else { &mut neurons.sums };
            for (side, (sums, inputs)) in sums.iter_mut().zip(inputs).enumerate() {
                let matrix = weights.matrix(layer, side);
                multiply(sums.first_mut(layer.units), inputs.all(), height, matrix);
            }
            if !linear {
                neurons.fire(outputs);
            }
        }
        self.differentiated = false;
    }

    fn measure_errors(&mut self) -> f64 {
        let pairs = self.values[self.neurons.len()].iter().zip(&self.targets);
        vectorized(
            #[inline(always)]
            || {
                let mut loss = 0.0;
                for (errors, (outputs, targets)) in self.errors.iter_mut().zip(pairs) {
                    let pairs = outputs.all().iter().zip(targets.all());
                    for (error, (output, target)) in errors.all_mut().iter_mut().zip(pairs) {
                        *error = output - target;
                    }
                    for output in 0..errors.count() {
                        errors.column_mut(output)[self.len..].fill(0.0);
                    }
                    loss += dot(errors.all(), errors.all());
                }
                loss
            },
        )
    }

    /// The errors in one side of one output, a sample at a time and then zeros.
    pub(crate) fn errors(&self, side: usize, output: usize) -> &[f64] {
        self.errors[side].column(output)
    }

    /// Adds Jᵀe, which is half the gradient of the loss, to `sum`: equations (2.4) and (2.5).
    pub(crate) fn add_half_gradient(&mut self, weights: &Weights, sum: &mut [f64]) {
        for (deltas, errors) in self.deltas[self.neurons.len() - 1].iter_mut().zip(&self.errors) {
            deltas.all_mut().copy_from_slice(errors.all());
        }
        self.backward(weights);
        self.by_magnitudes.fill(0.0);
        let height = self.height();
        for ((layer, inputs), deltas) in weights.layers().iter().zip(&self.values).zip(&self.deltas)
        {
            let sums = [&mut *sum, &mut self.by_magnitudes];
            for ((sum, inputs), deltas) in sums.into_iter().zip(inputs).zip(deltas) {
                let sum = &mut sum[layer.range()];
                let sum = MatMut::from_column_major_slice_mut(sum, layer.inputs, layer.units);
                add_inner_products(sum, Entries::All, inputs.all(), deltas.all(), height);
            }
        }
        for ((sum, share), &weight) in sum.iter_mut().zip(&self.by_magnitudes).zip(weights.values())
        {
            *sum += sign(weight) * share;
        }
    }

    /// Finds the derivatives of one side of one output by every weighted sum.
    pub(crate) fn differentiate_output(&mut self, weights: &Weights, side: usize, output: usize) {
        let deltas = &mut self.deltas[self.neurons.len() - 1];
        deltas.iter_mut().for_each(|deltas| deltas.all_mut().fill(0.0));
        deltas[side].column_mut(output)[..self.len].fill(1.0);
        self.backward(weights);
    }

    /// Writes the derivatives of one side of one output, a sample to a row and a weight to a
    /// column, into `rows` of `jacobian`.
    pub(crate) fn write_jacobian(
        &mut self,
        weights: &Weights,
        (side, output): (usize, usize),
        jacobian: &mut Columns,
        rows: Range<usize>,
    ) {
        self.differentiate_output(weights, side, output);
        let layers = weights.layers().iter().zip(&self.values).zip(&self.deltas);
        vectorized(
            #[inline(always)]
            || {
                for ((layer, inputs), deltas) in layers {
                    for unit in 0..layer.units {
                        for input in 0..layer.inputs {
                            let index = layer.index(input, unit);
                            let out = &mut jacobian.column_mut(index)[rows.clone()];
                            let weight = weights.values()[index];
                            by_weight(out, weight, (inputs, input), (deltas, unit));
                        }
                    }
                }
            },
        );
    }

    /// The midpoints of a layer's inputs, ending in the bias's 1.
    pub(crate) fn inputs(&self, layer: usize) -> &Columns {
        &self.values[layer][MIDPOINTS]
    }

    /// The derivatives by the midpoints of a layer's sums, from the latest backward pass.
    pub(crate) fn deltas(&self, layer: usize) -> &Columns {
        &self.deltas[layer][MIDPOINTS]
    }

    /// Carries the derivatives by the outputs, found in the last layer's deltas, to every sum.
    fn backward(&mut self, weights: &Weights) {
        let height = self.height();
        for (index, &layer) in weights.layers().iter().enumerate().rev() {
            let (before, from_here) = self.deltas.split_at_mut(index);
            let (deltas, outputs) = (&mut from_here[0], &self.values[index + 1]);
            if layer.activation != Activation::Linear {
                if !self.differentiated {
                    self.neurons[index].differentiate(outputs);
                }
                self.neurons[index].pull_back(outputs, deltas);
            }
            let Some(previous) = before.last_mut() else { break };
            for (side, (previous, deltas)) in previous.iter_mut().zip(&*deltas).enumerate() {
                let matrix = weights.matrix(layer, side).subrows(0, previous.count()).transpose();
                multiply(previous.all_mut(), deltas.all(), height, matrix);
            }
        }
        self.differentiated = true;
    }
}

/// The derivative by one weight: δ_m·m + sign(w)·δ_r·r, from its input and its unit's deltas.
#[inline(always)]
fn by_weight(
    out: &mut [f64],
    weight: f64,
    (inputs, input): (&[Columns], usize),
    (deltas, unit): (&[Columns], usize),
) {
    hadamard(out, inputs[MIDPOINTS].column(input), deltas[MIDPOINTS].column(unit));
    if let ([_, radii], [_, deltas]) = (inputs, deltas) {
        for ((out, radius), delta) in
            out.iter_mut().zip(radii.column(input)).zip(deltas.column(unit))
        {
            *out += sign(weight) * radius * delta;
        }
    }
}

/// Copies rows of `matrix` into `sides`, from column `first` on. One side takes a point matrix.
fn gather(matrix: &IntervalMatrix, rows: &Rows<'_>, sides: &mut [Columns], first: usize) {
    let height = matrix.nrows();
    for (side, bounds) in sides.iter_mut().zip([matrix.lower(), matrix.upper()]) {
        for (column, bounds) in bounds.as_slice().chunks_exact(height).enumerate() {
            let out = side.column_mut(first + column);
            match rows {
                Rows::Run(run) => out[..run.len()].copy_from_slice(&bounds[run.clone()]),
                Rows::Picked(picked) => {
                    out.iter_mut().zip(*picked).for_each(|(out, &row)| *out = bounds[row]);
                }
            }
        }
    }
    if let [lower, upper] = sides {
        for column in first..first + matrix.ncols() {
            let pairs = lower.column_mut(column).iter_mut().zip(upper.column_mut(column));
            for (lower, upper) in pairs.take(rows.len()) {
                (*lower, *upper) = (0.5 * *upper + 0.5 * *lower, 0.5 * *upper - 0.5 * *lower);
            }
        }
    }
}
