//! Weighing members by their recent losses, which follows a change of regime with no refit.

use interval_core::approximate;

use super::running::{Pair, gain};

/// How far back a set of weights looks, and how sharply it prefers the best member.
#[derive(Clone, Copy)]
pub(super) struct Memory {
    pub(super) half_life: f64,
    pub(super) sharpness: f64,
}

/// Steps share their weights in bands that double in width: 1, 2 to 3, 4 to 7, and so on.
fn band(step: usize) -> usize {
    step.ilog2() as usize
}

/// For each band and bound, the members' weights are the mean over the memories of weights
/// ∝ exp(−sharpness·(loss/best loss − 1)).
#[derive(Clone, Debug)]
pub(super) struct Mixture {
    members: usize,
    /// The current row's losses, by band and member.
    row: Vec<Pair>,
    /// The discounted losses, by memory, band and member.
    pub(super) losses: Vec<Pair>,
    /// The running size of a row's losses.
    pub(super) size: Pair,
}

impl Mixture {
    pub(super) fn new(members: usize, horizon: usize, memories: &[Memory]) -> Self {
        let row = vec![Pair::zeros(); members * (band(horizon) + 1)];
        Self { members, losses: row.repeat(memories.len()), row, size: Pair::zeros() }
    }

    /// The number of weights.
    pub(super) fn len(&self) -> usize {
        self.row.len()
    }

    /// The weighted mean of the `members`' values at `step`.
    pub(super) fn mix(weights: &[Pair], step: usize, members: &[Pair]) -> Pair {
        // Measured from the first member, so that members that agree give exactly their value.
        let shares = weights[band(step) * members.len()..].iter().zip(members);
        shares.fold(members[0], |mean, (weight, member)| {
            mean + weight.component_mul(&(member - members[0]))
        })
    }

    /// Counts each member's loss on the current row, forecast `step` rows before.
    pub(super) fn charge(&mut self, step: usize, losses: impl Iterator<Item = Pair>) {
        self.row[band(step) * self.members..]
            .iter_mut()
            .zip(losses)
            .for_each(|(sum, loss)| *sum += loss);
    }

    /// Ends the current row, and returns the weights for forecasts from it.
    pub(super) fn close_row(&mut self, memories: &[Memory]) -> Vec<Pair> {
        // Dividing by the root of their size keeps a stormy stretch from ruling long after it.
        self.size += (self.row.iter().sum::<Pair>() - self.size) * 0.1;
        let calm = self.size.map(|size| 1.0 / (size.sqrt() + 1e-150));
        let mut weights = vec![Pair::zeros(); self.row.len()];
        let mut shares = Vec::with_capacity(2 * self.losses.len());
        for (memory, losses) in memories.iter().zip(self.losses.chunks_exact_mut(self.row.len())) {
            let kept = 1.0 - gain(memory.half_life);
            losses
                .iter_mut()
                .zip(&self.row)
                .for_each(|(sum, loss)| *sum = *sum * kept + loss.component_mul(&calm));
            exponents(losses, self.members, memory.sharpness, &mut shares);
        }
        approximate::exp(&mut shares);
        for shares in shares.chunks_exact(2 * weights.len()) {
            for (weights, shares) in
                weights.chunks_exact_mut(self.members).zip(shares.chunks_exact(2 * self.members))
            {
                let shares = shares.as_chunks().0.iter().map(|&share| Pair::from(share));
                let scale =
                    shares.clone().sum::<Pair>().map(|total| 1.0 / (total * memories.len() as f64));
                weights
                    .iter_mut()
                    .zip(shares)
                    .for_each(|(weight, share)| *weight += share.component_mul(&scale));
            }
        }
        self.row.fill(Pair::zeros());
        weights
    }
}

/// Appends the exponent of each weight. A band's loss is half its own, and half that of all bands.
fn exponents(losses: &[Pair], members: usize, sharpness: f64, exponents: &mut Vec<f64>) {
    const MOST: usize = 16;
    let least = |losses: &[Pair]| losses.iter().fold(losses[0], |least, loss| least.inf(loss));
    let inverse = |loss: Pair| loss.map(|loss| 1.0 / (loss + 1e-150));
    let mut all = [Pair::zeros(); MOST];
    for band in losses.chunks_exact(members) {
        all.iter_mut().zip(band).for_each(|(sum, loss)| *sum += loss);
    }
    let all_scale = inverse(least(&all[..members])) * 0.5;
    for band in losses.chunks_exact(members) {
        let (mut relative, scale) = (all, inverse(least(band)) * 0.5);
        for (relative, own) in relative.iter_mut().zip(band) {
            *relative = relative.component_mul(&all_scale) + own.component_mul(&scale);
        }
        let best = least(&relative[..members]);
        exponents.extend(
            relative[..members].iter().flat_map(|loss| <[f64; 2]>::from((best - loss) * sharpness)),
        );
    }
}
