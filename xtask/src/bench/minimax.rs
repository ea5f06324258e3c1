//! The output layer that includes every target with the least largest deviation.
//!
//! On point inputs that is one linear program, with two variables for each weight and four rows for
//! each sample.

use anyhow::Result;
use inn_model::{Dataset, Interval, IntervalMatrix, Network};
use inn_train_global::Exact;
use xtask::exchange::number;
use xtask::inputs::Inputs;
use xtask::timing::least_seconds;

use super::case::Case;
use super::peers::{Peer, Peers, agree};
use super::table::Row;

/// Variables and rows.
const SHAPES: [(usize, usize); 4] = [(10, 4000), (10, 40_000), (40, 4000), (40, 40_000)];

pub(super) fn measure(peers: &mut Peers) -> Result<Vec<Row>> {
    SHAPES.into_iter().map(|(variables, rows)| measure_shape(variables, rows, peers)).collect()
}

fn measure_shape(variables: usize, rows: usize, peers: &mut Peers) -> Result<Row> {
    // The program's columns are a hidden layer's outputs, as they are in use.
    let (whole, data) = Inputs::default().problem(&[4, variables / 2 - 1, 1], rows / 4, 0.2);
    let units = IntervalMatrix::from_points(whole.last_layer_inputs(data.inputs())?.mid())?;
    let data = Dataset::new(units, data.targets().clone())?;
    let network = Network::new(vec![whole.last_layer().clone()])?;

    let deviation = Exact::minimax().train(&network, &data)?.report.loss;
    let seconds = least_seconds(|| Exact::minimax().train(&network, &data));

    let targets = data.targets();
    let limit = Exact::minimax().limit * targets.iter().fold(Interval::EMPTY, Interval::hull).rad();
    let input =
        [&number(limit), data.inputs().lower(), targets.lower(), targets.upper()].map(Clone::clone);
    let peer = peers.fastest(Case::Minimax, &[Peer::Highs], &input, |_, answer| {
        agree(&[&number(deviation)], answer, 1e-6)
    })?;
    Ok(Row {
        case: Case::Minimax,
        shape: format!("{variables} variables by {rows} rows"),
        seconds,
        peer,
    })
}
