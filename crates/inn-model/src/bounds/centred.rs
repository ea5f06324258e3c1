//! The mean value form: f(X) ⊆ f(c) + ∇f(X)·(X − c), for a box X with centre c.
//!
//! Its excess falls with the square of the box's size, and that of a forward pass only in
//! proportion to it. The pass is better on large boxes, so the two are intersected. Both hold for
//! each choice of weights, and so for interval weights.

use std::ops::Range;

use interval_core::{Affine, Batch, Interval, IntervalMatrix};
use nalgebra::DMatrix;

use crate::activation::row_sums;
use crate::{Error, Layer, Network};

pub(super) struct CentredForm<'a> {
    network: &'a Network,
    /// For each layer, the map from a gradient by its sums to one by what the layer before gives.
    backward: Vec<Affine>,
    /// The same from the last layer to the inputs, along the direct links.
    direct: Option<Affine>,
}

/// What is known of some boxes, one a row.
pub(super) struct Enclosures {
    pub(super) outputs: Vec<Vec<Interval>>,
    /// The outputs at the boxes' centres.
    pub(super) centres: IntervalMatrix,
    /// How far each side can move the outputs from there.
    pub(super) effects: DMatrix<f64>,
}

/// A layer's sums and values.
type Step = (Batch, Batch);

impl<'a> CentredForm<'a> {
    pub(super) fn new(network: &'a Network) -> Self {
        let transposed = |layer: &Layer, rows: Range<usize>| {
            let entry = |unit, row| layer.weights().get(rows.start + row, unit).unwrap_or_default();
            Affine::linear(&IntervalMatrix::from_fn(layer.units(), rows.len(), entry))
        };
        let (layers, last) = (network.layers(), network.last_layer());
        let widths = [network.inputs()].into_iter().chain(layers.iter().map(Layer::units));
        let backward = layers.iter().zip(widths).map(|(layer, width)| transposed(layer, 0..width));
        let links = last.inputs().saturating_sub(network.inputs())..last.inputs();
        let direct = network.has_direct_links().then(|| transposed(last, links));
        Self { network, backward: backward.collect(), direct }
    }

    pub(super) fn enclose(&self, boxes: &IntervalMatrix) -> Result<Enclosures, Error> {
        let points = IntervalMatrix::from_points(boxes.mid())?;
        let centres = self.network.predict(&points)?;
        let (boxes, mut offsets, mut moves) =
            (Batch::from(boxes), Batch::default(), Batch::default());
        boxes.sub_to(&Batch::from(&points), &mut offsets)?;
        let steps = self.forward(&boxes)?;
        let passed = IntervalMatrix::from(&steps[steps.len() - 1].1);

        let mut outputs = vec![Vec::new(); points.nrows()];
        let mut effects = DMatrix::zeros(points.nrows(), points.ncols());
        for output in 0..self.network.outputs() {
            self.gradient(output, &steps)?.mul_to(&offsets, &mut moves)?;
            effects.iter_mut().zip(moves.iter()).for_each(|(effect, x)| *effect += x.mag());
            let centred = centres.column(output).zip(row_sums(&moves)).map(|(at, by)| at + by);
            for ((row, centred), passed) in
                outputs.iter_mut().zip(centred).zip(passed.column(output))
            {
                row.push(centred.intersection(passed));
            }
        }
        Ok(Enclosures { outputs, centres, effects })
    }

    /// The forward pass, keeping what the gradients need.
    fn forward(&self, boxes: &Batch) -> Result<Vec<Step>, Error> {
        let mut steps: Vec<Step> = Vec::new();
        for layer in self.network.layers() {
            let mut inputs = steps.last().map_or(boxes, |step| &step.1).clone();
            if inputs.shape().1 < layer.inputs() {
                inputs.append_columns(boxes)?;
            }
            let mut sums = Batch::default();
            layer.sums.apply_to(&inputs, &mut sums)?;
            let mut values = sums.clone();
            layer.activation().enclose_batch(&mut values, &mut Vec::new());
            steps.push((sums, values));
        }
        Ok(steps)
    }

    /// Encloses one output's gradient by the inputs, over each box.
    fn gradient(&self, output: usize, steps: &[Step]) -> Result<Batch, Error> {
        let seed = |_, unit| if unit == output { Interval::ONE } else { Interval::ZERO };
        let (rows, outputs) = steps[steps.len() - 1].1.shape();
        let mut gradient = Batch::from(&IntervalMatrix::from_fn(rows, outputs, seed));
        let (mut next, mut linked, mut direct) =
            (Batch::default(), Batch::default(), self.direct.as_ref());
        let layers = self.network.layers().iter().zip(&self.backward);
        for ((layer, backward), (sums, values)) in layers.zip(steps).rev() {
            layer.activation().pull_back(sums, values, &mut gradient)?;
            if let Some(links) = direct.take() {
                links.apply_to(&gradient, &mut linked)?;
            }
            backward.apply_to(&gradient, &mut next)?;
            std::mem::swap(&mut gradient, &mut next);
        }
        if self.direct.is_none() {
            return Ok(gradient);
        }
        gradient.add_to(&linked, &mut next)?;
        Ok(next)
    }
}
