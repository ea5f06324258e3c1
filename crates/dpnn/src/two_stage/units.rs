//! Training on scaled data, for a network that works in the data's own units.

use inn_model::{Dataset, Network, Scaler};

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
        network.unscaled(&self.inputs, &self.targets).map_err(|_| TwoStageError::Units)
    }
}
