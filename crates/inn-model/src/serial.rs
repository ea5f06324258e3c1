//! What serde reads for the types that have rules: their parts, which then go to the constructor.

use interval_core::IntervalMatrix;
use serde::Deserialize;

use crate::{Activation, Dataset, Error, Layer, Network, Scale, Tolerance};

#[derive(Deserialize)]
pub(crate) struct LayerParts {
    weights: IntervalMatrix,
    activation: Activation,
}

impl TryFrom<LayerParts> for Layer {
    type Error = Error;

    fn try_from(parts: LayerParts) -> Result<Self, Error> {
        Self::new(parts.weights, parts.activation)
    }
}

#[derive(Deserialize)]
pub(crate) struct NetworkParts {
    layers: Vec<Layer>,
    direct_links: bool,
}

impl TryFrom<NetworkParts> for Network {
    type Error = Error;

    fn try_from(parts: NetworkParts) -> Result<Self, Error> {
        Self::linked(parts.layers, parts.direct_links)
    }
}

#[derive(Deserialize)]
pub(crate) struct DatasetParts {
    inputs: IntervalMatrix,
    targets: IntervalMatrix,
}

impl TryFrom<DatasetParts> for Dataset {
    type Error = Error;

    fn try_from(parts: DatasetParts) -> Result<Self, Error> {
        Self::new(parts.inputs, parts.targets)
    }
}

#[derive(Deserialize)]
pub(crate) struct ScaleParts {
    #[serde(with = "interval_core::exact_f64")]
    centre: f64,
    #[serde(with = "interval_core::exact_f64")]
    radius: f64,
}

impl TryFrom<ScaleParts> for Scale {
    type Error = Error;

    fn try_from(parts: ScaleParts) -> Result<Self, Error> {
        Self::new(parts.centre, parts.radius)
    }
}

#[derive(Deserialize)]
pub(crate) struct ToleranceParts(f64);

impl TryFrom<ToleranceParts> for Tolerance {
    type Error = Error;

    fn try_from(parts: ToleranceParts) -> Result<Self, Error> {
        Self::new(parts.0)
    }
}
