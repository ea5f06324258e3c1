//! Layers put together, and the rigorous forward pass.

use interval_core::{Batch, Interval, IntervalMatrix};
use nalgebra::DMatrix;

use crate::{Error, Layer};

/// An activation costs a unit about as much as this many weights.
const ACTIVATION_COST: usize = 24;

/// A feed-forward network of any depth, whose layers have real or interval weights.
///
/// Its output is guaranteed to contain the exact output for every choice of points from the inputs
/// and the weights. A sample's output has the same bits alone, in any batch, and on any number of
/// threads.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "NetworkParts"))]
pub struct Network {
    /// Never empty, and each fits onto the one before.
    layers: Vec<Layer>,
    direct_links: bool,
}

impl Network {
    /// A network in which each layer reads the one before.
    ///
    /// # Errors
    /// [`Error::Empty`] without a layer; [`Error::Link`] if a layer has the wrong number of inputs.
    pub fn new(layers: Vec<Layer>) -> Result<Self, Error> {
        Self::linked(layers, false)
    }

    /// A network whose last layer reads the last hidden layer's outputs, followed by the network's
    /// inputs. A single layer reads the inputs anyway, so that is the same as [`new`](Self::new).
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn with_direct_links(layers: Vec<Layer>) -> Result<Self, Error> {
        Self::linked(layers, true)
    }

    pub(crate) fn linked(layers: Vec<Layer>, direct_links: bool) -> Result<Self, Error> {
        Error::check_some("layer", layers.len())?;
        for layer in 1..layers.len() {
            let linked = direct_links && layer + 1 == layers.len();
            let given = layers[layer - 1].units() + if linked { layers[0].inputs() } else { 0 };
            let inputs = layers[layer].inputs();
            if inputs != given {
                return Err(Error::Link { layer, inputs, given });
            }
        }
        Ok(Self { direct_links: direct_links && layers.len() > 1, layers })
    }

    /// The layers, from the inputs to the outputs.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The layer that gives the outputs.
    #[inline]
    pub fn last_layer(&self) -> &Layer {
        &self.layers[self.layers.len() - 1]
    }

    #[inline]
    fn hidden_layers(&self) -> &[Layer] {
        &self.layers[..self.layers.len() - 1]
    }

    /// The number of inputs.
    #[inline]
    pub fn inputs(&self) -> usize {
        self.layers[0].inputs()
    }

    /// The number of outputs.
    pub fn outputs(&self) -> usize {
        self.last_layer().units()
    }

    /// Whether the last layer reads the inputs as well as a hidden layer.
    pub fn has_direct_links(&self) -> bool {
        self.direct_links
    }

    /// Encloses the outputs for each row of `inputs`. Large batches use rayon's threads.
    ///
    /// A weighted sum that overflows, or reads an unbounded or empty input, is taken to be any real
    /// number, so outputs can be unbounded.
    ///
    /// # Errors
    /// [`Error::Size`] if `inputs` has the wrong number of columns.
    pub fn predict(&self, inputs: &IntervalMatrix) -> Result<IntervalMatrix, Error> {
        self.predict_through(&self.layers, self.outputs(), inputs)
    }

    /// [`predict`](Self::predict) for one sample. Once `scratch` has served, it allocates nothing.
    ///
    /// # Errors
    /// [`Error::Size`] if there are not as many `inputs` as the network takes.
    pub fn predict_one<'a>(
        &self,
        inputs: &[Interval],
        scratch: &'a mut Scratch,
    ) -> Result<&'a [Interval], Error> {
        Error::check_size("the number of inputs", self.inputs(), inputs.len())?;
        scratch.inputs.set_row(inputs);
        let result = self.forward(&self.layers, &scratch.inputs, &mut scratch.buffers)?;
        scratch.outputs.clear();
        scratch.outputs.extend(result.iter());
        Ok(&scratch.outputs)
    }

    /// Encloses what the last layer reads for each row of `inputs`, without the bias's 1.
    ///
    /// # Errors
    /// As [`predict`](Self::predict).
    pub fn last_layer_inputs(&self, inputs: &IntervalMatrix) -> Result<IntervalMatrix, Error> {
        if self.layers.len() == 1 {
            Error::check_size("the number of inputs", self.inputs(), inputs.ncols())?;
            return Ok(inputs.clone());
        }
        self.predict_through(self.hidden_layers(), self.last_layer().inputs(), inputs)
    }

    fn predict_through(
        &self,
        layers: &[Layer],
        width: usize,
        inputs: &IntervalMatrix,
    ) -> Result<IntervalMatrix, Error> {
        Error::check_size("the number of inputs", self.inputs(), inputs.ncols())?;
        let cost = layers.iter().map(|layer| layer.len() + ACTIVATION_COST * layer.units()).sum();
        Ok(inputs.map_rows(width, cost, |block, buffers: &mut Buffers| {
            let result = self.forward(layers, block, buffers)?;
            std::mem::swap(block, result);
            Ok(())
        })?)
    }

    /// Runs the leading `layers`, at least one, and returns what the next would read.
    #[inline]
    fn forward<'a>(
        &self,
        layers: &[Layer],
        inputs: &Batch,
        Buffers { first, second, spare }: &'a mut Buffers,
    ) -> Result<&'a mut Batch, interval_core::Error> {
        let (mut current, mut next) = (first, second);
        for (index, layer) in layers.iter().enumerate() {
            layer.forward(if index == 0 { inputs } else { current }, next, spare)?;
            if self.direct_links && index + 2 == self.layers.len() {
                next.append_columns(inputs)?;
            }
            std::mem::swap(&mut current, &mut next);
        }
        Ok(current)
    }

    /// The same network with another last layer.
    ///
    /// # Errors
    /// [`Error::Link`] if `layer` takes another number of inputs than the one it replaces.
    pub fn with_last_layer(&self, layer: Layer) -> Result<Self, Error> {
        let (inputs, given) = (layer.inputs(), self.last_layer().inputs());
        if inputs != given {
            return Err(Error::Link { layer: self.layers.len() - 1, inputs, given });
        }
        let layers = self.hidden_layers().iter().cloned().chain([layer]).collect();
        Ok(Self { layers, direct_links: self.direct_links })
    }

    /// The number of weights, biases included.
    pub fn parameter_count(&self) -> usize {
        self.layers.iter().map(Layer::len).sum()
    }

    /// The weights as real numbers, layer by layer and unit by unit, each unit's bias last.
    /// An interval weight gives its midpoint.
    pub fn parameters(&self) -> Vec<f64> {
        self.layers.iter().flat_map(|layer| layer.weights().iter().map(Interval::mid)).collect()
    }

    /// The same architecture with real weights, in the order of [`parameters`](Self::parameters).
    ///
    /// # Errors
    /// [`Error::Size`] for the wrong number of them; [`Error::Interval`] if one is not finite.
    pub fn with_parameters(&self, mut parameters: &[f64]) -> Result<Self, Error> {
        Error::check_size("the number of parameters", self.parameter_count(), parameters.len())?;
        let layers = self.layers.iter().map(|layer| {
            let own;
            (own, parameters) = parameters.split_at(layer.len());
            let weights = DMatrix::from_column_slice(layer.inputs() + 1, layer.units(), own);
            Layer::real(weights, layer.activation())
        });
        Ok(Self { layers: layers.collect::<Result<_, _>>()?, direct_links: self.direct_links })
    }
}

/// Memory that [`Network::predict_one`] reuses. One serves any network.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    inputs: Batch,
    buffers: Buffers,
    outputs: Vec<Interval>,
}

/// The layers write to `first` and `second` in turn.
#[derive(Clone, Debug, Default)]
struct Buffers {
    first: Batch,
    second: Batch,
    spare: Vec<Interval>,
}

/// What serde reads, which then goes through the constructor.
#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct NetworkParts {
    layers: Vec<Layer>,
    direct_links: bool,
}

#[cfg(feature = "serde")]
impl TryFrom<NetworkParts> for Network {
    type Error = Error;

    fn try_from(parts: NetworkParts) -> Result<Self, Error> {
        Self::linked(parts.layers, parts.direct_links)
    }
}
