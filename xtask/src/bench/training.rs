//! A Levenberg-Marquardt epoch.

use anyhow::{Result, ensure};
use inn_train_bp::{LevenbergMarquardt, Stopping, Train};
use nalgebra::DMatrix;
use xtask::exchange::number;
use xtask::inputs::{Inputs, shape};
use xtask::timing::least_seconds;

use super::case::Case;
use super::peers::{Peer, Peers, agree};
use super::table::Row;

/// Few enough that no case converges first, and that rounding does not part the runs' paths.
const EPOCHS: usize = 20;

/// A whole run from the same weights, set-up included, divided by its epochs.
pub(super) fn marquardt(
    case: Case,
    widths: [usize; 3],
    samples: usize,
    peers: &mut Peers,
) -> Result<Row> {
    let (network, data) = Inputs::default().problem(&widths, samples, 0.0);
    let trainer = LevenbergMarquardt {
        stopping: Stopping::after(EPOCHS),
        min_gradient: 0.0,
        ..Default::default()
    };
    let report = trainer.train(&network, &data)?.report;
    ensure!(report.epochs == EPOCHS, "training ended early: {}", report.stop);
    let seconds = least_seconds(|| trainer.train(&network, &data)) / EPOCHS as f64;

    let weights = network.layers().iter().map(|layer| layer.weights());
    let matrices = [data.inputs(), data.targets()].into_iter().chain(weights);
    let input: Vec<_> = [number(EPOCHS as f64)]
        .into_iter()
        .chain(matrices.map(|matrix| matrix.lower().clone()))
        .collect();
    let history = DMatrix::from_row_slice(1, report.history.len(), &report.history);
    let rivals = [Peer::NumPy, Peer::LevenbergMarquardt];
    let peer = peers.fastest(case, &rivals, &input, |peer, answer| {
        if peer == Peer::NumPy {
            return agree(&[&history], answer, 1e-6);
        }
        // MINPACK's trust region takes other steps, so only the start can be the same.
        let losses: Vec<f64> = answer.iter().flatten().copied().collect();
        ensure!(losses.len() > 1 && losses.is_sorted_by(|a, b| a > b), "its loss does not fall");
        agree(&[&number(history[0])], &[number(losses[0])], 1e-12)
    })?;
    Ok(Row { case, shape: format!("{} on {samples} points", shape(&widths)), seconds, peer })
}
