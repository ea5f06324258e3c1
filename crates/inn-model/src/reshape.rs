//! New networks from trained ones. Their weights are real: an interval weight gives its midpoint.

use nalgebra::DMatrix;

use crate::{Activation, Error, Layer, Network, Scaler};

impl Network {
    /// The network that works in the data's own units, from one that was trained on data scaled by
    /// `inputs` and `targets`. The two agree but for rounding.
    ///
    /// # Errors
    /// [`Error::Size`] if a scaler has the wrong number of columns; [`Error::Reshape`] unless the
    /// last layer is linear; [`Error::Interval`] if a weight overflows.
    pub fn unscaled(&self, inputs: &Scaler, targets: &Scaler) -> Result<Self, Error> {
        Error::check_size("the number of input scales", self.inputs(), inputs.columns().len())?;
        Error::check_size("the number of target scales", self.outputs(), targets.columns().len())?;
        self.check_linear_outputs()?;
        self.map_weights(|index, mut weights| {
            let bias = weights.nrows() - 1;
            if index + 1 == self.layers().len() {
                for (mut unit, scale) in weights.column_iter_mut().zip(targets.columns()) {
                    unit *= scale.radius();
                    unit[bias] += scale.centre();
                }
            }
            if let Some(first) = self.first_input_row(index) {
                for mut unit in weights.column_iter_mut() {
                    for (row, scale) in (first..).zip(inputs.columns()) {
                        unit[row] /= scale.radius();
                        unit[bias] -= unit[row] * scale.centre();
                    }
                }
            }
            weights
        })
    }

    /// The same function of `width` inputs, of which it reads those at `places` and ignores the rest.
    ///
    /// # Errors
    /// [`Error::Size`] unless there is a place for each input; [`Error::Reshape`] if one is too high.
    pub fn reading(&self, places: &[usize], width: usize) -> Result<Self, Error> {
        Error::check_size("the number of places", self.inputs(), places.len())?;
        check(places.iter().all(|&place| place < width), "each place must be below the width")?;
        self.map_weights(|index, weights| {
            let Some(first) = self.first_input_row(index) else { return weights };
            let rows = (0..first).chain(places.iter().map(|place| first + place));
            let mut wider = DMatrix::zeros(first + width + 1, weights.ncols());
            for (row, own) in rows.chain([first + width]).zip(weights.row_iter()) {
                wider.set_row(row, &(wider.row(row) + own));
            }
            wider
        })
    }

    /// One network whose output is the mean of those of `networks`: their hidden units side by side.
    ///
    /// # Errors
    /// [`Error::Empty`] without a network; [`Error::Reshape`] unless all have one shape, with a
    /// linear last layer and no softmax.
    pub fn mean(networks: &[Self]) -> Result<Self, Error> {
        Error::check_some("network", networks.len())?;
        let (first, count) = (&networks[0], networks.len());
        first.check_linear_outputs()?;
        let shape = |layer: &Layer| (layer.inputs(), layer.units(), layer.activation());
        let alike =
            |other: &Self| other.layers().iter().map(shape).eq(first.layers().iter().map(shape));
        check(networks.iter().all(alike), "the networks must have one shape")?;
        let apart = first.layers().iter().all(|layer| layer.activation() != Activation::Softmax);
        check(apart, "softmax units cannot share a layer with others")?;

        first.map_weights(|index, weights| {
            // A layer reads hidden units of its own network, and then what all networks share.
            let own = first.first_input_row(index).unwrap_or(weights.nrows() - 1);
            let (shared, units) = (weights.nrows() - own, weights.ncols());
            let last = index + 1 == first.layers().len();
            let mut joined =
                DMatrix::zeros(count * own + shared, if last { units } else { count * units });
            for (place, network) in networks.iter().enumerate() {
                let weights = network.layers()[index].weights().mid();
                let column = if last { 0 } else { place * units };
                joined
                    .view_mut((place * own, column), (own, units))
                    .copy_from(&weights.rows(0, own));
                let mut sums = joined.view_mut((count * own, column), (shared, units));
                sums += weights.rows(own, shared);
            }
            if last { joined / count as f64 } else { joined }
        })
    }

    /// Where a layer's weights from the network's inputs begin, if it reads them.
    fn first_input_row(&self, layer: usize) -> Option<usize> {
        let reads = layer == 0 || (layer + 1 == self.layers().len() && self.has_direct_links());
        reads.then(|| self.layers()[layer].inputs() - self.inputs())
    }

    fn check_linear_outputs(&self) -> Result<(), Error> {
        check(self.last_layer().activation() == Activation::Linear, "the last layer must be linear")
    }

    fn map_weights(
        &self,
        map: impl Fn(usize, DMatrix<f64>) -> DMatrix<f64>,
    ) -> Result<Self, Error> {
        let layer = |(index, layer): (usize, &Layer)| {
            Layer::real(map(index, layer.weights().mid()), layer.activation())
        };
        let layers = self.layers().iter().enumerate().map(layer);
        Self::linked(layers.collect::<Result<_, _>>()?, self.has_direct_links())
    }
}

fn check(kept: bool, rule: &'static str) -> Result<(), Error> {
    if kept { Ok(()) } else { Err(Error::Reshape { rule }) }
}
