//! Networks and data for the tests.

use inn_model::{Activation, Dataset, Layer, Network, loss};
use interval_core::IntervalMatrix;
use nalgebra::DMatrix;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The sizes and kinds of a random network and its random data.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    /// Inputs, hidden layers, outputs.
    pub(crate) sizes: Vec<usize>,
    pub(crate) hidden: Activation,
    pub(crate) output: Activation,
    pub(crate) direct_links: bool,
    pub(crate) samples: usize,
    /// The largest radius among the inputs, and among the targets.
    pub(crate) radii: (f64, f64),
    pub(crate) seed: u64,
}

impl Problem {
    /// Tanh units and a linear output, on points.
    pub(crate) fn new(sizes: &[usize], samples: usize) -> Self {
        Self {
            sizes: sizes.to_vec(),
            hidden: Activation::Tanh,
            output: Activation::Linear,
            direct_links: false,
            samples,
            radii: (0.0, 0.0),
            seed: 0,
        }
    }

    pub(crate) fn on_intervals(self) -> Self {
        Self { radii: (0.3, 0.3), ..self }
    }

    pub(crate) fn build(&self) -> (Network, Dataset) {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        let mut uniform =
            |rows, columns| DMatrix::from_fn(rows, columns, |_, _| random.random_range(-1.0..1.0));
        let last = self.sizes.len() - 1;
        let direct_links = self.direct_links && last > 1;
        let layer = |index: usize| {
            let links = if direct_links && index == last { self.sizes[0] } else { 0 };
            let activation = if index == last { self.output } else { self.hidden };
            Layer::real(uniform(self.sizes[index - 1] + links + 1, self.sizes[index]), activation)
                .unwrap()
        };
        let layers = (1..=last).map(layer).collect();
        let network =
            if direct_links { Network::with_direct_links(layers) } else { Network::new(layers) };
        let mut intervals = |columns, radius: f64| {
            let (mid, rad) =
                (uniform(self.samples, columns), uniform(self.samples, columns).abs() * radius);
            IntervalMatrix::new(&mid - &rad, &mid + &rad).unwrap()
        };
        let (inputs, targets) =
            (intervals(self.sizes[0], self.radii.0), intervals(self.sizes[last], self.radii.1));
        (network.unwrap(), Dataset::new(inputs, targets).unwrap())
    }
}

/// 101 evenly spaced points of `function` from 0 to `end`.
pub(crate) fn curve(end: f64, function: impl Fn(f64) -> f64) -> Dataset {
    let x = DMatrix::from_fn(101, 1, |row, _| row as f64 * end / 100.0);
    Dataset::from_points(x.clone(), x.map(function)).unwrap()
}

/// The loss (2.1) by the rigorous forward pass, which shares no code with the trainers'.
pub(crate) fn rigorous_loss(network: &Network, data: &Dataset) -> f64 {
    loss::squared(&network.predict(data.inputs()).unwrap(), data.targets()).unwrap()
}

#[track_caller]
pub(crate) fn assert_near(actual: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(actual.len(), expected.len());
    for (index, (actual, expected)) in actual.iter().zip(expected).enumerate() {
        let allowed = tolerance * expected.abs().max(1.0);
        assert!((actual - expected).abs() <= allowed, "entry {index}: {actual}, not {expected}");
    }
}
