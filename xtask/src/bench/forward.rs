//! The interval forward pass through tanh networks with real weights.

use std::hint::black_box;

use anyhow::Result;
use inn_model::{Interval, Scratch};
use xtask::inputs::{Inputs, shape};
use xtask::timing::least_seconds;

use super::case::Case;
use super::peers::{Peer, Peers, agree};
use super::table::Row;

const SHAPES: [&[usize]; 3] = [&[9, 3, 1], &[32, 16, 1], &[64, 128, 128, 1]];
const BATCH: usize = 4096;

pub(super) fn measure(case: Case, peers: &mut Peers) -> Result<Vec<Row>> {
    SHAPES.into_iter().map(|widths| measure_shape(case, widths, peers)).collect()
}

fn measure_shape(case: Case, widths: &[usize], peers: &mut Peers) -> Result<Row> {
    let mut inputs = Inputs::default();
    let network = inputs.network(widths, 0.0);
    let centres = inputs.points(if case == Case::ForwardOne { 1 } else { BATCH }, widths[0]);
    let samples = inputs.around(&centres, 0.05);
    let ours = network.predict(&samples)?;

    let seconds = if case == Case::ForwardOne {
        let (sample, mut scratch) = (samples.iter().collect::<Vec<Interval>>(), Scratch::default());
        least_seconds(|| {
            network.predict_one(black_box(&sample), &mut scratch).map(|output| output[0])
        })
    } else {
        least_seconds(|| network.predict(&samples))
    };

    let weights = network.layers().iter().map(|layer| layer.weights().lower());
    let input: Vec<_> =
        [samples.lower(), samples.upper()].into_iter().chain(weights).cloned().collect();
    let peer =
        peers.fastest(case, &[Peer::PyTorch, Peer::NumPy, Peer::Inari], &input, |_, answer| {
            agree(&[ours.lower(), ours.upper()], answer, 1e-10)
        })?;
    Ok(Row { case, shape: shape(widths), seconds, peer })
}
