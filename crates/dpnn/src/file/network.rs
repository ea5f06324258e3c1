//! A network as both formats store it.

use inn_model::{Layer, Network};
use interval_core::IntervalMatrix;
use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

use super::error::FileError;

#[derive(Serialize, Deserialize)]
pub(crate) struct NetworkRecord {
    layers: Vec<LayerRecord>,
    direct_links: bool,
}

#[derive(Serialize, Deserialize)]
struct LayerRecord {
    activation: String,
    units: usize,
    /// Unit by unit, each unit's bias last.
    lower: Vec<f64>,
    /// Absent for real weights.
    upper: Option<Vec<f64>>,
}

impl From<&Network> for NetworkRecord {
    fn from(network: &Network) -> Self {
        let record = |layer: &Layer| LayerRecord {
            activation: layer.activation().matlab_name().to_owned(),
            units: layer.units(),
            lower: layer.weights().lower().as_slice().to_vec(),
            upper: (!layer.is_real()).then(|| layer.weights().upper().as_slice().to_vec()),
        };
        let layers = network.layers().iter().map(record).collect();
        Self { layers, direct_links: network.has_direct_links() }
    }
}

impl TryFrom<NetworkRecord> for Network {
    type Error = FileError;

    fn try_from(record: NetworkRecord) -> Result<Self, FileError> {
        let layers: Option<Vec<_>> = record.layers.into_iter().map(LayerRecord::layer).collect();
        let rule = "a layer has a known activation and a full matrix of finite weights";
        let layers = layers.ok_or(FileError::Invalid { rule })?;
        let link = if record.direct_links { Self::with_direct_links } else { Self::new };
        link(layers).map_err(|_| FileError::Invalid { rule: "each layer fits the one before" })
    }
}

impl LayerRecord {
    fn layer(self) -> Option<Layer> {
        let rows = self.lower.len().checked_div(self.units).filter(|&rows| rows > 0)?;
        let matrix = |values: Vec<f64>| {
            (values.len() == rows * self.units).then(|| DMatrix::from_vec(rows, self.units, values))
        };
        let weights = match self.upper {
            Some(upper) => IntervalMatrix::new(matrix(self.lower)?, matrix(upper)?),
            None => IntervalMatrix::from_points(matrix(self.lower)?),
        };
        Layer::new(weights.ok()?, self.activation.parse().ok()?).ok()
    }
}
