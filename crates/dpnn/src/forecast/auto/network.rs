//! The shared network and its shipped weights.

use std::sync::LazyLock;

use inn_model::{Activation, Architecture, Network, PointNetwork, PointScratch};

use super::head::{Head, OUTPUTS, Quantiles};
use super::inputs::INPUTS;
use super::state::Case;

/// What `cargo xtask pretrain` writes: the network's parameters as little-endian `f32`.
const WEIGHTS: &[u8] = include_bytes!("weights.bin");
const STALE: &str = "the weights fit the network; if not, run `cargo xtask pretrain`";

static SHIPPED: LazyLock<PointNetwork> = LazyLock::new(|| {
    let weights = WEIGHTS.as_chunks().0.iter().map(|&bytes| f64::from(f32::from_le_bytes(bytes)));
    let network =
        untrained(0).and_then(|shape| shape.with_parameters(&weights.collect::<Vec<_>>()));
    PointNetwork::new(&network.expect(STALE))
});

/// The network with random weights.
pub(super) fn untrained(seed: u64) -> Result<Network, inn_model::Error> {
    let shape = Architecture {
        hidden: vec![96, 64, 64],
        activation: Activation::Relu,
        direct_links: false,
    };
    shape.he(INPUTS, OUTPUTS, seed)
}

/// The quantiles of the low and of the high.
pub(super) fn quantiles(cases: &[Case; 2], scratch: &mut PointScratch) -> [Quantiles; 2] {
    let inputs = cases.each_ref().map(|case| case.inputs.map(f64::from));
    let outputs = SHIPPED.predict(inputs.as_flattened(), scratch).expect(STALE);
    [0, 1].map(|side| {
        Head::new(&outputs[side * OUTPUTS..][..OUTPUTS], &cases[side].choices).quantiles
    })
}
