//! Random networks, and a plain forward pass to judge them by.

use inn_model::nalgebra::DMatrix;
use inn_model::{Activation, Interval, IntervalMatrix, Layer, Network};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub(crate) fn interval(lower: f64, upper: f64) -> Interval {
    Interval::new(lower, upper).unwrap()
}

pub(crate) fn matrix<const R: usize, const C: usize>(rows: [[f64; C]; R]) -> DMatrix<f64> {
    DMatrix::from_row_slice(R, C, rows.as_flattened())
}

pub(crate) struct Random(ChaCha8Rng);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(0..choices.len())]
    }

    /// Entries that start within ±`size` and are up to `width` wide.
    pub(crate) fn matrix(
        &mut self,
        rows: usize,
        columns: usize,
        size: f64,
        width: f64,
    ) -> IntervalMatrix {
        IntervalMatrix::from_fn(rows, columns, |_, _| {
            let lower = self.0.random_range(-size..=size);
            interval(lower, lower + width * self.0.random::<f64>())
        })
    }

    /// One to three layers of any activation, with real or interval weights.
    pub(crate) fn network(&mut self, inputs: usize) -> Network {
        let (depth, direct_links) = (self.pick(&[1, 2, 3]), self.pick(&[false, true]));
        let mut width = inputs;
        let layers = (1..=depth).map(|layer| {
            let units = self.pick(&[1, 2, 3, 4, 5, 7, 13, 18]);
            let linked = if direct_links && layer == depth && depth > 1 { inputs } else { 0 };
            let rows = std::mem::replace(&mut width, units) + linked + 1;
            let (size, spread) = (self.pick(&[0.3, 2.0, 40.0]), self.pick(&[0.0, 0.0, 1e-9, 0.5]));
            Layer::new(self.matrix(rows, units, size, spread), self.pick(&Activation::ALL)).unwrap()
        });
        let build = if direct_links { Network::with_direct_links } else { Network::new };
        build(layers.collect()).unwrap()
    }

    /// One of the bounds, where the extremes are, or a point between them.
    pub(crate) fn point(&mut self, x: Interval) -> f64 {
        let inside = self.0.random_range(x.lower()..=x.upper());
        self.pick(&[x.lower(), x.upper(), inside])
    }

    /// The network's output for one draw of its inputs and weights, in plain `f64`.
    pub(crate) fn draw_output(&mut self, network: &Network, inputs: &[Interval]) -> Vec<f64> {
        let inputs: Vec<f64> = inputs.iter().map(|&x| self.point(x)).collect();
        network.layers().iter().fold(inputs.clone(), |mut values, layer| {
            if values.len() < layer.inputs() {
                values.extend(&inputs);
            }
            values.push(1.0);
            let sums = (0..layer.units()).map(|unit| {
                layer.weights().column(unit).zip(&values).map(|(w, x)| self.point(w) * x).sum()
            });
            textbook(layer.activation(), &sums.collect::<Vec<f64>>())
        })
    }
}

/// The activation as its definition has it, on the standard library's functions.
pub(crate) fn textbook(activation: Activation, sums: &[f64]) -> Vec<f64> {
    let value = |&x: &f64| match activation {
        Activation::Tanh => x.tanh(),
        Activation::Logistic => 1.0 / (1.0 + (-x).exp()),
        Activation::SaturatingSymmetric => x.clamp(-1.0, 1.0),
        Activation::Saturating => x.clamp(0.0, 1.0),
        Activation::Gaussian => (-x * x).exp(),
        Activation::Triangular => (1.0 - x.abs()).max(0.0),
        Activation::Step => f64::from(x >= 0.0),
        Activation::Linear => x,
        Activation::Relu => x.max(0.0),
        Activation::Softmax => 1.0 / sums.iter().map(|other| (other - x).exp()).sum::<f64>(),
        _ => panic!("{activation} has no definition here"),
    };
    sums.iter().map(value).collect()
}
