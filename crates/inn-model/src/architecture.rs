//! A network's shape, and its first weights.

use nalgebra::DMatrix;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Activation, Dataset, Error, Layer, Network, Scale, Scaler, SettingError};

/// The shape of a network with linear outputs. The data set gives its numbers of inputs and outputs.
///
/// The default has no hidden layer, which is a linear model.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Architecture {
    /// The number of units in each hidden layer.
    pub hidden: Vec<usize>,
    /// The hidden layers' activation.
    pub activation: Activation,
    /// Whether the output layer reads the inputs too.
    pub direct_links: bool,
}

impl Architecture {
    /// The most weights that a new network may have.
    pub const MAX_PARAMETERS: usize = 50_000_000;

    /// Hidden widths by Tawfiq and Jabber's rule: 2n + 1 units for n inputs, and in each further
    /// layer twice the previous one plus one.
    pub fn width_rule(inputs: usize, depth: usize) -> Vec<usize> {
        let next = |width: &usize| Some(width.saturating_mul(2).saturating_add(1));
        std::iter::successors(Some(inputs), next).skip(1).take(depth).collect()
    }

    /// A network whose hidden units' active regions are spread evenly over the range of `data`'s
    /// inputs, by Nguyen and Widrow's method. Output weights are uniform on ±1, and so are those
    /// of linear and softmax layers, which have no active region.
    ///
    /// # Errors
    /// [`Error::Empty`] for a layer without units; [`Error::Setting`] for more weights than
    /// [`MAX_PARAMETERS`](Self::MAX_PARAMETERS); [`Error::Interval`] if an input's range is so
    /// narrow that a weight overflows.
    pub fn nguyen_widrow(&self, data: &Dataset, seed: u64) -> Result<Network, Error> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut scales = Scaler::fit(data.inputs())?.columns().to_vec();
        self.build(sizes(data), |inputs, units, activation| {
            let Some(active) = active_region(activation) else {
                return Ok(uniform(inputs + 1, units, 1.0, &mut random));
            };
            let weights = spread(&scales, units, active, &mut random);
            // ReLU has no upper limit, but its values start out at about this size too.
            let values = activation.range().clamp(-1.0, 1.0);
            scales = vec![Scale::covering(values)?; units];
            Ok(weights)
        })
    }

    /// A network whose weights are all uniform on ±0.5, as plain backpropagation starts from.
    ///
    /// # Errors
    /// [`Error::Empty`] for a layer without units; [`Error::Setting`] for more weights than
    /// [`MAX_PARAMETERS`](Self::MAX_PARAMETERS).
    pub fn small_random(&self, data: &Dataset, seed: u64) -> Result<Network, Error> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        self.build(sizes(data), |inputs, units, _| Ok(uniform(inputs + 1, units, 0.5, &mut random)))
    }

    /// A network with the initial weights of He et al. (2015), which keep the size of standardised
    /// inputs through any number of ReLU layers. Biases are zero, and a unit with n inputs has
    /// uniform weights of variance 2/n, or 1/n if it is no ReLU.
    ///
    /// # Errors
    /// [`Error::Empty`] without an input or an output, and otherwise as
    /// [`small_random`](Self::small_random).
    pub fn he(&self, inputs: usize, outputs: usize, seed: u64) -> Result<Network, Error> {
        Error::check_some("input", inputs)?;
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        self.build((inputs, outputs), |inputs, units, activation| {
            let variance = if activation == Activation::Relu { 2.0 } else { 1.0 } / inputs as f64;
            Ok(uniform(inputs, units, (3.0 * variance).sqrt(), &mut random).insert_row(inputs, 0.0))
        })
    }

    /// Asks `weights` for each layer's, given its inputs, units and activation.
    fn build(
        &self,
        (inputs, outputs): (usize, usize),
        mut weights: impl FnMut(usize, usize, Activation) -> Result<DMatrix<f64>, Error>,
    ) -> Result<Network, Error> {
        let mut shapes = Vec::new();
        let mut width = inputs;
        for &units in &self.hidden {
            Error::check_some("unit in a layer", units)?;
            shapes.push((std::mem::replace(&mut width, units), units, self.activation));
        }
        if self.direct_links && !self.hidden.is_empty() {
            width = width.saturating_add(inputs);
        }
        shapes.push((width, outputs, Activation::Linear));

        let value =
            shapes.iter().map(|&(inputs, units, _)| (inputs as f64 + 1.0) * units as f64).sum();
        if value > Self::MAX_PARAMETERS as f64 {
            let (name, rule) = ("the number of weights", "at most 50,000,000");
            return Err(SettingError { name, rule, value }.into());
        }
        let layers = shapes.into_iter().map(|(inputs, units, activation)| {
            Layer::real(weights(inputs, units, activation)?, activation)
        });
        Network::linked(layers.collect::<Result<_, _>>()?, self.direct_links)
    }
}

fn sizes(data: &Dataset) -> (usize, usize) {
    (data.inputs().ncols(), data.targets().ncols())
}

/// The centre and radius of the sums over which an activation bends.
fn active_region(activation: Activation) -> Option<(f64, f64)> {
    match activation {
        Activation::Tanh | Activation::Gaussian => Some((0.0, 2.0)),
        Activation::Logistic => Some((0.0, 4.0)),
        Activation::SaturatingSymmetric
        | Activation::Triangular
        | Activation::Step
        | Activation::Relu => Some((0.0, 1.0)),
        Activation::Saturating => Some((0.5, 0.5)),
        Activation::Linear | Activation::Softmax => None,
    }
}

fn uniform(rows: usize, columns: usize, limit: f64, random: &mut ChaCha8Rng) -> DMatrix<f64> {
    DMatrix::from_fn(rows, columns, |_, _| random.random_range(-limit..=limit))
}

/// For S units on R inputs in [−1, 1], each unit's weights are a random direction of length
/// 0.7·S^(1/R). Its bias is that length, times its place among S even steps from −1 to 1, times the
/// sign of its first weight. Both are then mapped to the active region and the inputs' ranges.
fn spread(
    inputs: &[Scale],
    units: usize,
    (centre, radius): (f64, f64),
    random: &mut ChaCha8Rng,
) -> DMatrix<f64> {
    let length = radius * 0.7 * (units as f64).powf(1.0 / inputs.len() as f64);
    let mut weights = uniform(inputs.len(), units, 1.0, random).insert_row(inputs.len(), 0.0);
    for (unit, mut column) in weights.column_iter_mut().enumerate() {
        let place = if units == 1 { 0.0 } else { 2.0 * unit as f64 / (units - 1) as f64 - 1.0 };
        let mut bias = centre + length * place * column[0].signum();
        let stretch = length / column.norm().max(f64::EPSILON);
        for (weight, input) in column.iter_mut().zip(inputs) {
            *weight = *weight * stretch / input.radius();
            bias -= *weight * input.centre();
        }
        column[inputs.len()] = bias;
    }
    weights
}
