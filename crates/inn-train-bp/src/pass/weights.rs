//! A real network as one flat vector.

use std::ops::Range;

use faer::MatRef;
use inn_model::{Activation, Dataset, Network};

use super::sides::MIDPOINTS;
use crate::Error;

/// One layer's size, and its place in the flat vector.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    /// The bias counts as the last input.
    pub(crate) inputs: usize,
    pub(crate) units: usize,
    pub(crate) activation: Activation,
    offset: usize,
}

impl Shape {
    /// The place of the weight from `input` to `unit`.
    #[inline(always)]
    pub(crate) fn index(&self, input: usize, unit: usize) -> usize {
        self.offset + unit * self.inputs + input
    }

    pub(crate) fn range(&self) -> Range<usize> {
        self.offset..self.offset + self.inputs * self.units
    }
}

/// The weights in the order of [`Network::parameters`], for use on one data set.
#[derive(Clone)]
pub(crate) struct Weights {
    layers: Vec<Shape>,
    direct_links: bool,
    values: Vec<f64>,
    /// The absolute values, which only interval inputs need.
    magnitudes: Option<Vec<f64>>,
}

impl Weights {
    /// Checks that the network is real and fits the data.
    pub(crate) fn new(network: &Network, data: &Dataset) -> Result<Self, Error> {
        let sizes = [
            ("inputs", network.inputs(), data.inputs().ncols()),
            ("outputs", network.outputs(), data.targets().ncols()),
        ];
        if let Some((what, network, data)) = sizes.into_iter().find(|(_, a, b)| a != b) {
            return Err(Error::Shape { what, network, data });
        }
        Self::for_inputs(network, data.inputs().is_point())
    }

    /// Checks that the network is real. Its inputs will be `points`, or else intervals.
    pub(crate) fn for_inputs(network: &Network, points: bool) -> Result<Self, Error> {
        let mut layers: Vec<Shape> = Vec::new();
        for layer in network.layers() {
            if !layer.is_real() {
                return Err(Error::IntervalWeights { layer: layers.len() + 1 });
            }
            layers.push(Shape {
                inputs: layer.inputs() + 1,
                units: layer.units(),
                activation: layer.activation(),
                offset: layers.last().map_or(0, |previous| previous.range().end),
            });
        }
        let values = network.parameters();
        let magnitudes = (!points).then(|| values.iter().map(|value| value.abs()).collect());
        let direct_links = network.has_direct_links() && layers.len() > 1;
        Ok(Self { layers, direct_links, values, magnitudes })
    }

    pub(crate) fn layers(&self) -> &[Shape] {
        &self.layers
    }

    pub(crate) fn outputs(&self) -> usize {
        self.layers.last().map_or(0, |layer| layer.units)
    }

    /// One for point inputs, two for intervals.
    pub(crate) fn sides(&self) -> usize {
        1 + usize::from(self.magnitudes.is_some())
    }

    /// The number of squares in the loss that depend on the weights.
    pub(crate) fn errors(&self, data: &Dataset) -> usize {
        data.len() * self.outputs() * self.sides()
    }

    pub(crate) fn values(&self) -> &[f64] {
        &self.values
    }

    pub(crate) fn set(&mut self, values: &[f64]) {
        self.values.copy_from_slice(values);
        for (magnitude, value) in self.magnitudes.iter_mut().flatten().zip(values) {
            *magnitude = value.abs();
        }
    }

    /// The first of the last layer's inputs that is an input of the network, with direct links.
    pub(super) fn first_direct_link(&self) -> Option<usize> {
        self.direct_links.then(|| self.layers[self.layers.len() - 2].units)
    }

    /// What a layer multiplies one side by: W for midpoints, |W| for radii.
    pub(super) fn matrix(&self, layer: Shape, side: usize) -> MatRef<'_, f64> {
        let values = match &self.magnitudes {
            Some(magnitudes) if side != MIDPOINTS => magnitudes,
            _ => &self.values,
        };
        MatRef::from_column_major_slice(&values[layer.range()], layer.inputs, layer.units)
    }
}
