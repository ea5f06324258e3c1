//! Networks that were trained on different rows, and whose outputs are averaged.

use inn_model::Network;
use interval_core::IntervalMatrix;
use nalgebra::DMatrix;

use super::encoding::Ranges;
use super::{Place, RegressionError};

/// One or more networks of one shape.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Committee {
    pub(super) members: Vec<Network>,
}

impl Committee {
    /// The mean of the members' outputs, all finite.
    pub(super) fn predict(&self, inputs: &IntervalMatrix) -> Result<Ranges, RegressionError> {
        let zeros = DMatrix::zeros(inputs.nrows(), self.members[0].outputs());
        let mut mean = Ranges { centres: zeros.clone(), radii: zeros };
        for member in &self.members {
            let outputs = member.predict(inputs)?;
            check_finite(&outputs)?;
            mean.centres += outputs.mid() / self.members.len() as f64;
            mean.radii += outputs.rad() / self.members.len() as f64;
        }
        Ok(mean)
    }

    /// The units in each hidden layer.
    pub(super) fn hidden(&self) -> Vec<usize> {
        let layers = self.members[0].layers();
        layers[..layers.len() - 1].iter().map(|layer| layer.units()).collect()
    }
}

pub(super) fn check_finite(outputs: &IntervalMatrix) -> Result<(), RegressionError> {
    outputs
        .first_unbounded()
        .map_or(Ok(()), |(row, _)| Err(RegressionError::Overflow { place: Place::Row(row + 1) }))
}
