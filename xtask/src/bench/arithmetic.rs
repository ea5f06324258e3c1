//! Interval operations on a batch that fits the second-level cache.

use anyhow::Result;
use interval_core::{Batch, IntervalMatrix};
use xtask::inputs::Inputs;
use xtask::timing::least_seconds;

use super::case::Case;
use super::peers::{Peer, Peers, agree};
use super::table::Row;

const COUNT: usize = 4096;

pub(super) fn measure(case: Case, peers: &mut Peers) -> Result<Row> {
    let mut inputs = Inputs::default();
    let first = inputs.intervals(COUNT, 1);
    let second =
        if case == Case::Divide { inputs.divisors(COUNT) } else { inputs.intervals(COUNT, 1) };
    let (x, y, mut z) = (Batch::from(&first), Batch::from(&second), Batch::default());

    // Every peer writes its results beside its operands, so the functions pay for a copy.
    let mut copy_and = |function: fn(&mut Batch)| {
        least_seconds(|| {
            z.clone_from(&x);
            function(&mut z);
        })
    };
    let seconds = match case {
        Case::Exp => copy_and(Batch::exp_mut),
        Case::Tanh => copy_and(Batch::tanh_mut),
        Case::Add => least_seconds(|| x.add_to(&y, &mut z)),
        Case::Multiply => least_seconds(|| x.mul_to(&y, &mut z)),
        Case::Divide => least_seconds(|| x.div_to(&y, &mut z)),
        _ => {
            z.set_row(&[x.dot(&y)?]);
            least_seconds(|| x.dot(&y))
        }
    };

    let ours = IntervalMatrix::from(&z);
    let tolerance = if case == Case::Dot { 1e-10 } else { 1e-14 };
    // inari's exp and tanh are MPFR's, which are far slower than Boost's.
    let rivals: &[Peer] = if matches!(case, Case::Exp | Case::Tanh) {
        &[Peer::Boost]
    } else {
        &[Peer::Boost, Peer::Inari]
    };
    let input = [first.lower(), first.upper(), second.lower(), second.upper()].map(Clone::clone);
    let peer = peers.fastest(case, rivals, &input, |_, answer| {
        agree(&[ours.lower(), ours.upper()], answer, tolerance)
    })?;
    Ok(Row { case, shape: format!("{COUNT} intervals"), seconds, peer })
}
