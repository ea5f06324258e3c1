//! The last step of a guarantee: asking the network itself whether it includes every target.

use inn_model::{Dataset, Network, Scratch};
use interval_core::IntervalMatrix;
use rayon::prelude::*;

use crate::Error;
use crate::last_layer::{self, Ends, LOWER, UPPER, column, deviations, extremes};

/// The widening doubles each round, so this many cover any rounding that `f64` can need.
const ROUNDS: i32 = 60;

/// Samples that one thread checks at a time.
const BLOCK: usize = 2048;

/// Widens the last layer's bias until the network includes every target, both in a batch and one
/// sample at a time. Returns that network and its outputs.
pub(crate) fn enclose(
    mut network: Network,
    data: &Dataset,
) -> Result<(Network, IntervalMatrix), Error> {
    for round in 0..ROUNDS {
        let outputs = network.predict(data.inputs())?;
        let mut missing = shortfalls(&outputs, data.targets());
        if none_short(&missing) {
            missing = shortfalls_singly(&network, data)?;
        }
        if none_short(&missing) {
            return Ok((network, outputs));
        }
        let mut weights = last_layer::weights(&network);
        for (weights, missing) in weights.iter_mut().zip(missing) {
            move_bias(weights, missing.map(|missing| missing.max(0.0) * 2_f64.powi(round)));
        }
        network = last_layer::with_weights(&network, &weights)?;
    }
    Err(Error::NotIncluded)
}

/// Moves each end of the bias outward by at least its amount. A negative amount moves it inward, at
/// most as far as the other end.
pub(crate) fn move_bias(weights: &mut [Ends], amounts: Ends) {
    let bias = &mut weights[weights.len() - 1];
    let lower = (bias[LOWER] - amounts[LOWER]).next_down();
    let upper = (bias[UPPER] + amounts[UPPER]).next_up();
    let lower = lower.min(upper.max(bias[UPPER]));
    *bias = [lower, upper.max(lower)];
}

/// How far the worst target sticks out on each side, given an output's deviations. It is
/// negative where all targets are inside with room to spare.
pub(crate) fn shortfall(deviations: &[f64]) -> Ends {
    let (lower, upper) = deviations.split_at(deviations.len() / 2);
    [lower, upper].map(|side| -extremes(side)[LOWER])
}

/// Whether each output holds its target. A difference of two floats has the sign of the true
/// difference, so this is exact.
pub(crate) fn includes(outputs: &IntervalMatrix, targets: &IntervalMatrix) -> bool {
    none_short(&shortfalls(outputs, targets))
}

fn shortfalls(outputs: &IntervalMatrix, targets: &IntervalMatrix) -> Vec<Ends> {
    let output = |index| shortfall(&deviations(column(outputs, index), column(targets, index)));
    (0..targets.ncols()).map(output).collect()
}

fn shortfalls_singly(network: &Network, data: &Dataset) -> Result<Vec<Ends>, Error> {
    let none = || vec![[0.0; 2]; network.outputs()];
    let worse = |left: Ends, right: Ends| [LOWER, UPPER].map(|end| left[end].max(right[end]));
    let block = |block: usize| {
        let (mut worst, mut scratch) = (none(), Scratch::default());
        let mut inputs = Vec::new();
        for sample in block * BLOCK..data.len().min((block + 1) * BLOCK) {
            inputs.clear();
            inputs.extend(data.inputs().row(sample));
            let outputs = network.predict_one(&inputs, &mut scratch)?;
            for ((worst, output), target) in
                worst.iter_mut().zip(outputs).zip(data.targets().row(sample))
            {
                let missing = [output.lower() - target.lower(), target.upper() - output.upper()];
                *worst = worse(*worst, missing);
            }
        }
        Ok(worst)
    };
    (0..data.len().div_ceil(BLOCK)).into_par_iter().map(block).try_reduce(none, |left, right| {
        Ok(left.into_iter().zip(right).map(|(left, right)| worse(left, right)).collect())
    })
}

fn none_short(shortfalls: &[Ends]) -> bool {
    shortfalls.as_flattened().iter().all(|&shortfall| shortfall <= 0.0)
}
