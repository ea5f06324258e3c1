//! The mean value form: f(X) ⊆ f(c) + ∇f(X)·(X − c), for a box X with centre c.
//!
//! Its excess falls with the square of the box's size. So does that of linear relaxation, which is
//! mostly the tighter, except through softmax or interval weights. The form holds for each choice
//! of weights, and so for interval weights.

use interval_core::{Batch, Error, Interval};

use super::pass::Step;
use super::segments::segments;
use crate::{Activation, Network};

/// Memory for the gradients, each with one row for each output.
#[derive(Clone, Default)]
pub(super) struct CentredForm {
    gradient: Batch,
    by_sums: Batch,
    /// The gradient by what the last layer reads, which ends with any direct links.
    by_last: Batch,
    slopes: Vec<Interval>,
    /// For each input, how far it can move the outputs from the centre's.
    pub(super) effects: Vec<f64>,
}

impl CentredForm {
    /// Narrows `outputs` on the box `inputs`, given each layer's `steps` there and the outputs at
    /// its midpoint.
    pub(super) fn narrow(
        &mut self,
        network: &Network,
        (inputs, steps): (&[Interval], &[Step]),
        at_centre: &[Interval],
        outputs: &mut [Interval],
    ) -> Result<(), Error> {
        self.differentiate(network, steps)?;
        let links =
            network.has_direct_links().then(|| network.last_layer().inputs() - inputs.len());
        self.effects.clear();
        self.effects.resize(inputs.len(), 0.0);
        for (row, (output, &centre)) in outputs.iter_mut().zip(at_centre).enumerate() {
            let mut centred = centre;
            for (input, (&x, effect)) in inputs.iter().zip(&mut self.effects).enumerate() {
                let direct =
                    links.map_or(Interval::ZERO, |at| entry(&self.by_last, row, at + input));
                let change = (entry(&self.gradient, row, input) + direct) * (x - x.mid());
                centred += change;
                *effect += change.mag();
            }
            *output = output.intersection(centred);
        }
        Ok(())
    }

    /// Encloses the gradients by the inputs over the box, leaving out the direct links.
    fn differentiate(&mut self, network: &Network, steps: &[Step]) -> Result<(), Error> {
        let outputs = network.outputs();
        let identity = |row, unit| if row == unit { Interval::ONE } else { Interval::ZERO };
        self.gradient.set_from_fn(outputs, outputs, identity);
        for (depth, (layer, step)) in network.layers().iter().zip(steps).enumerate().rev() {
            self.pull_back(layer.activation(), step);
            layer.sums.apply_transposed_to(&self.by_sums, &mut self.gradient)?;
            if depth + 1 == steps.len() {
                self.by_last.clone_from(&self.gradient);
            }
        }
        Ok(())
    }

    /// The chain rule: turns the gradients by a layer's values into those by its sums.
    fn pull_back(&mut self, activation: Activation, Step { sums, values }: &Step) {
        let (gradient, rows, units) = (&self.gradient, self.gradient.shape().0, sums.len());
        self.slopes.clear();
        if activation == Activation::Softmax {
            // The Jacobian is diag(a) − aaᵀ, so the result is a(g − Σ ag).
            let total = |row| -> Interval {
                values.iter().enumerate().map(|(unit, a)| a * entry(gradient, row, unit)).sum()
            };
            self.slopes.extend((0..rows).map(total));
            self.by_sums.set_from_fn(rows, units, |row, unit| {
                entry(values, 0, unit) * (entry(gradient, row, unit) - self.slopes[row])
            });
        } else {
            self.slopes
                .extend(sums.iter().zip(values.iter()).map(|(z, a)| slopes(activation, z, a)));
            let product = |row, unit| entry(gradient, row, unit) * self.slopes[unit];
            self.by_sums.set_from_fn(rows, units, product);
        }
    }
}

/// Holds every slope between two points of `z`, where the activation has the values `a`.
#[inline]
fn slopes(activation: Activation, z: Interval, a: Interval) -> Interval {
    match activation {
        Activation::Tanh => 1.0 - a.square(),
        Activation::Logistic => 0.25 - (a - 0.5).square(),
        Activation::Gaussian => -2.0 * z * a,
        Activation::Step if !a.is_point() => Interval::ENTIRE,
        _ => {
            let met = segments(activation).iter().filter(|segment| !segment.part_of(z).is_empty());
            met.fold(Interval::EMPTY, |all, segment| all.hull(Interval::ZERO + segment.line.slope))
        }
    }
}

#[inline]
fn entry(batch: &Batch, row: usize, column: usize) -> Interval {
    batch.get(row, column).unwrap_or(Interval::ENTIRE)
}
