//! The two problems of Tawfiq and Jabber, and the figures in their tables 1 to 4.

use std::f64::consts::TAU;

use inn_model::Activation::{self, *};
use inn_model::{Dataset, Layer, Network};
use nalgebra::DMatrix;

/// The paper gives no number. With this one, its `purelin` rows agree with ours within 2%.
pub(super) const POINTS: usize = 101;
pub(super) const HIDDEN_UNITS: usize = 5;
pub(super) const TRIALS: usize = 10;

/// Each unit's input weight and bias, the same in tables 2 and 4. Table 2's fourth weight is read
/// as negative, as its bias requires.
pub(super) const HIDDEN_WEIGHTS: [[f64; 2]; HIDDEN_UNITS] = [
    [2.228169203, -14.0],
    [2.228169203, -10.5],
    [-2.228169203, 7.0],
    [-2.228169203, 3.5],
    [2.228169203, 0.0],
];

pub(super) struct Problem {
    /// The experiment's name in results.csv.
    pub(super) name: &'static str,
    pub(super) formula: &'static str,
    pub(super) function: fn(f64) -> f64,
    /// The initial output weights, and last the bias.
    output_weights: [f64; HIDDEN_UNITS + 1],
    /// In the paper's order, tansig first.
    pub(super) rows: [Row; 9],
}

/// A row of table 1 or 3.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) activation: Activation,
    pub(super) error: f64,
    pub(super) seconds: f64,
    pub(super) epochs: usize,
}

const fn row(activation: Activation, error: f64, seconds: f64, epochs: usize) -> Row {
    Row { activation, error, seconds, epochs }
}

pub(super) const PROBLEMS: [Problem; 2] = [
    Problem {
        name: "periodic-1",
        formula: "3 sin 2x",
        function: |x| 3.0 * (2.0 * x).sin(),
        output_weights: [-0.86937099, -0.53140053, 0.86619684, -0.87374421, 0.47156467, 0.99906335],
        rows: [
            row(Tanh, 0.00033561, 0.032, 9),
            row(Logistic, 0.00047319, 0.172, 69),
            row(SaturatingSymmetric, 0.0082778, 0.047, 7),
            row(Gaussian, 0.19392, 0.562, 245),
            row(Step, 0.85046, 0.032, 3),
            row(Saturating, 2.3777, 0.047, 9),
            row(Triangular, 2.9771, 0.047, 10),
            row(Linear, 3.8175, 0.031, 3),
            row(Softmax, 4.2142, 0.094, 4),
        ],
    },
    Problem {
        name: "periodic-2",
        formula: "cos(x + 5) − 10",
        function: |x| (x + 5.0).cos() - 10.0,
        output_weights: [-0.65523339, -0.92603403, -0.374891, 0.63456135, 0.5307266, 0.1748828],
        rows: [
            row(Tanh, 0.00015586, 0.046, 10),
            row(Logistic, 0.00045284, 0.047, 8),
            row(SaturatingSymmetric, 0.011864, 0.047, 13),
            row(Gaussian, 0.00027366, 0.046, 10),
            row(Step, 0.094551, 0.015, 3),
            row(Saturating, 0.011963, 0.047, 17),
            row(Triangular, 0.00040426, 0.032, 7),
            row(Linear, 0.22308, 0.046, 4),
            row(Softmax, 0.24979, 0.031, 3),
        ],
    },
];

impl Problem {
    /// Evenly spaced points on [0, 2π], ends included, unscaled.
    pub(super) fn data(&self) -> anyhow::Result<Dataset> {
        let x = DMatrix::from_fn(POINTS, 1, |row, _| TAU * row as f64 / (POINTS - 1) as f64);
        Ok(Dataset::from_points(x.clone(), x.map(self.function))?)
    }

    /// The tansig network of table 2 or 4.
    pub(super) fn printed_network(&self) -> anyhow::Result<Network> {
        let hidden = DMatrix::from_column_slice(2, HIDDEN_UNITS, HIDDEN_WEIGHTS.as_flattened());
        let output = DMatrix::from_column_slice(HIDDEN_UNITS + 1, 1, &self.output_weights);
        Ok(Network::new(vec![Layer::real(hidden, Tanh)?, Layer::real(output, Linear)?])?)
    }
}
