//! Training on scaled data, for a network that works in the data's own units.

use inn_model::{Dataset, Layer, Network, Scaler};

use super::TwoStageError;

/// The maps that take a data set's columns onto [−1, 1].
pub(super) struct Units {
    inputs: Scaler,
    targets: Scaler,
}

impl Units {
    pub(super) fn of(data: &Dataset) -> Result<Self, TwoStageError> {
        Ok(Self { inputs: Scaler::fit(data.inputs())?, targets: Scaler::fit(data.targets())? })
    }

    pub(super) fn scale(&self, data: &Dataset) -> Result<Dataset, TwoStageError> {
        let inputs = self.inputs.scale_nearest(data.inputs())?;
        Ok(Dataset::new(inputs, self.targets.scale_nearest(data.targets())?)?)
    }

    /// Moves both maps into the real weights of a network that was trained on scaled data. Stage 2
    /// then runs in the data's units, so what it checks is the very network that is used.
    pub(super) fn absorb(&self, network: &Network) -> Result<Network, TwoStageError> {
        let last = network.layers().len() - 1;
        let mut layers = Vec::new();
        for (index, layer) in network.layers().iter().enumerate() {
            let mut weights = layer.weights().lower().clone();
            let bias = layer.inputs();
            if index == last {
                for (mut unit, scale) in weights.column_iter_mut().zip(self.targets.columns()) {
                    unit *= scale.radius();
                    unit[bias] += scale.centre();
                }
            }
            if index == 0 || (index == last && network.has_direct_links()) {
                // The network's inputs are the last that the layer reads.
                let rows = bias - network.inputs()..bias;
                for mut unit in weights.column_iter_mut() {
                    for (row, scale) in rows.clone().zip(self.inputs.columns()) {
                        unit[row] /= scale.radius();
                        unit[bias] -= unit[row] * scale.centre();
                    }
                }
            }
            layers
                .push(Layer::real(weights, layer.activation()).map_err(|_| TwoStageError::Units)?);
        }
        let link =
            if network.has_direct_links() { Network::with_direct_links } else { Network::new };
        Ok(link(layers)?)
    }
}
