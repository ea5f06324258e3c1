//! Seeded inputs of any size.

use inn_model::{Activation, Architecture, Dataset, Layer, Network};
use interval_core::{Interval, IntervalMatrix};
use nalgebra::DMatrix;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const VALID: &str = "generated inputs are finite and fit together";

/// Makes inputs. Each new one makes the same ones, in the same order.
#[derive(Debug)]
pub struct Inputs(ChaCha8Rng);

impl Default for Inputs {
    fn default() -> Self {
        Self(ChaCha8Rng::seed_from_u64(0))
    }
}

impl Inputs {
    /// Numbers uniform on ±1.
    pub fn points(&mut self, rows: usize, columns: usize) -> DMatrix<f64> {
        DMatrix::from_fn(rows, columns, |_, _| self.0.random_range(-1.0..1.0))
    }

    /// Intervals around ±2, up to 1 wide: positive, negative and straddling zero.
    pub fn intervals(&mut self, rows: usize, columns: usize) -> IntervalMatrix {
        let centres = 2.0 * self.points(rows, columns);
        self.around(&centres, 0.5)
    }

    /// A column of intervals of both signs, none of which holds zero.
    pub fn divisors(&mut self, rows: usize) -> IntervalMatrix {
        let centres = self.points(rows, 1).map(|x| x + x.signum());
        self.around(&centres, 0.5)
    }

    /// Intervals with these centres, and radii up to `radius`.
    pub fn around(&mut self, centres: &DMatrix<f64>, radius: f64) -> IntervalMatrix {
        let radii = radius * self.points(centres.nrows(), centres.ncols()).abs();
        IntervalMatrix::new(centres - &radii, centres + &radii).expect(VALID)
    }

    /// A network with these widths, from inputs to outputs: tanh, then a linear layer. Its weights
    /// have radii up to `radius`, and are small enough not to saturate the units.
    pub fn network(&mut self, widths: &[usize], radius: f64) -> Network {
        let layers = widths.windows(2).enumerate().map(|(depth, pair)| {
            let centres = self.points(pair[0] + 1, pair[1]) / (pair[0] as f64).sqrt();
            let last = depth + 2 == widths.len();
            let activation = if last { Activation::Linear } else { Activation::Tanh };
            Layer::new(self.around(&centres, radius), activation).expect(VALID)
        });
        Network::new(layers.collect()).expect(VALID)
    }

    /// Noisy waves of point inputs, and a network of these widths to start fitting them from.
    /// The targets have radii up to `radius`.
    pub fn problem(&mut self, widths: &[usize], samples: usize, radius: f64) -> (Network, Dataset) {
        let (inputs, outputs) = (widths[0], widths[widths.len() - 1]);
        let x = self.points(samples, inputs);
        let direction = self.points(inputs, outputs).normalize();
        let waves = (&x * direction).map(|sum| (4.0 * sum).sin());
        let noisy = waves + 0.05 * self.points(samples, outputs);
        let x = IntervalMatrix::from_points(x).expect(VALID);
        let data = Dataset::new(x, self.around(&noisy, radius)).expect(VALID);
        let hidden = widths[1..widths.len() - 1].to_vec();
        let network = Architecture { hidden, ..Architecture::default() }.nguyen_widrow(&data, 0);
        (network.expect(VALID), data)
    }

    /// Ranges around a persistent level, with a cycle of 24 steps.
    pub fn ranges(&mut self, rows: usize) -> Vec<Interval> {
        let mut level = 0.0;
        let centres = DMatrix::from_fn(rows, 1, |row, _| {
            level = 0.9 * level + self.0.random_range(-1.0..1.0);
            20.0 + level + 5.0 * (row as f64 * std::f64::consts::TAU / 24.0).sin()
        });
        self.around(&centres, 2.0).iter().collect()
    }
}

/// Widths as people write them: `9-3-1`.
pub fn shape(widths: &[usize]) -> String {
    widths.iter().map(usize::to_string).collect::<Vec<_>>().join("-")
}
