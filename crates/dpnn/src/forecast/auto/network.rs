//! The shared network and its shipped weights.

use std::sync::LazyLock;

use inn_model::{Activation, Layer, Network, PointNetwork, PointScratch};
use nalgebra::DMatrix;

use super::head::{Head, OUTPUTS, Quantiles};
use super::inputs::INPUTS;
use super::state::Case;

/// What `cargo xtask pretrain` writes: the network's parameters as little-endian `f32`.
const WEIGHTS: &[u8] = include_bytes!("weights.bin");
const STALE: &str = "the weights fit the network; if not, run `cargo xtask pretrain`";

/// The inputs, the units of each hidden layer, and the outputs.
pub(super) const WIDTHS: [usize; 5] = [INPUTS, 96, 64, 64, OUTPUTS];
pub(super) const ACTIVATION: Activation = Activation::Relu;

static SHIPPED: LazyLock<PointNetwork> =
    LazyLock::new(|| PointNetwork::new(&shipped().expect(STALE)));

fn shipped() -> Option<Network> {
    let (mut left, mut layers) = (WEIGHTS.as_chunks().0, Vec::new());
    for (layer, widths) in WIDTHS.windows(2).enumerate() {
        let own;
        (own, left) = left.split_at_checked((widths[0] + 1) * widths[1])?;
        let weights = own.iter().map(|&bytes| f64::from(f32::from_le_bytes(bytes))).collect();
        let activation = if layer + 2 < WIDTHS.len() { ACTIVATION } else { Activation::Linear };
        layers.push(
            Layer::real(DMatrix::from_vec(widths[0] + 1, widths[1], weights), activation).ok()?,
        );
    }
    Network::new(layers).ok().filter(|_| left.is_empty())
}

/// The quantiles of the low and of the high.
pub(super) fn quantiles(cases: &[Case; 2], scratch: &mut PointScratch) -> [Quantiles; 2] {
    let inputs = cases.each_ref().map(|case| case.inputs.map(f64::from));
    let outputs = SHIPPED.predict(inputs.as_flattened(), scratch).expect(STALE);
    [0, 1].map(|side| {
        Head::new(&outputs[side * OUTPUTS..][..OUTPUTS], &cases[side].choices).quantiles
    })
}
