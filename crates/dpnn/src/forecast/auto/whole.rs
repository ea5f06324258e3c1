//! The distribution of a whole period's lowest low and highest high.
//!
//! The steps' errors are joined by a Gaussian copula: their normal scores form a Markov chain, with
//! the correlations that the track records measured. That is exact for noise, for a random walk and
//! for any first-order autoregression. Paths of the chain are simulated from fixed draws.

use std::sync::LazyLock;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::distribution::{Curve, Distribution, KNOT_SCORES, KNOTS, at};
use super::normal;

const PATHS: usize = 2048;
/// Step k reads the draws from k·(k + 1)/2 times this on. So no two steps start alike, and two paths
/// seldom share more than one draw.
const STRIDE: usize = 1237;
/// The outermost knots on each side, which too few paths pass.
const UNRESOLVED: usize = 2;

/// Evenly spaced quantiles of the normal distribution, shuffled.
static DRAWS: LazyLock<Vec<f64>> = LazyLock::new(|| {
    let scores = (0..PATHS / 2).map(|rank| normal::score((rank as f64 + 0.5) / PATHS as f64));
    let mut draws: Vec<_> = scores.flat_map(|score| [score, -score]).collect();
    draws.shuffle(&mut ChaCha8Rng::seed_from_u64(0));
    draws
});

/// For each k, the distribution of the hull of the first k `steps`.
pub(crate) fn whole(steps: &[Distribution]) -> Vec<Distribution> {
    let mirrored =
        |curve: &Curve| -> Curve { std::array::from_fn(|place| -curve[KNOTS - 1 - place]) };
    let lows = maxima(steps.iter().map(|step| (mirrored(&step.curves[0]), step.correlations[0])));
    let highs = maxima(steps.iter().map(|step| (step.curves[1], step.correlations[1])));
    let hull = |((low, high), step)| Distribution { curves: [mirrored(&low), high], ..step };
    lows.zip(highs).zip(steps.iter().copied()).map(hull).collect()
}

/// The curves of the running maximum of steps, each given with its correlation to the one before.
fn maxima(steps: impl Iterator<Item = (Curve, f64)>) -> impl Iterator<Item = Curve> {
    let ranks = KNOT_SCORES.map(|score| (normal::tail(-score) * PATHS as f64) as usize);
    let (mut scores, mut highest) = (vec![0.0; PATHS], vec![f64::MIN; PATHS]);
    // The highest of the steps' own quantiles, and the last result. No result lies below either.
    let (mut single, mut result) = ([f64::MIN; KNOTS], [f64::MIN; KNOTS]);
    steps.enumerate().map(move |(step, (curve, correlation))| {
        let kept = if step == 0 { 0.0 } else { correlation };
        let fresh = (1.0 - kept * kept).sqrt();
        let (later, first) = DRAWS.split_at(step * (step + 1) / 2 % PATHS * STRIDE % PATHS);
        for ((score, highest), draw) in
            scores.iter_mut().zip(&mut highest).zip(first.iter().chain(later))
        {
            *score = kept * *score + fresh * draw;
            *highest = at(&curve, *score).max(*highest);
        }
        single = std::array::from_fn(|place| single[place].max(curve[place]));
        if step == 0 {
            result = curve;
            return result;
        }
        let mut sorted = highest.clone();
        sorted.sort_unstable_by(f64::total_cmp);
        for place in 0..KNOTS {
            // Far in a tail, the maximum lies as far above the single steps as where paths end.
            let resolved = place.clamp(UNRESOLVED, KNOTS - 1 - UNRESOLVED);
            let simulated = sorted[ranks[resolved]] + (single[place] - single[resolved]);
            let below = result[place.saturating_sub(1)];
            result[place] =
                simulated.min(single[KNOTS - 1]).max(single[place]).max(result[place]).max(below);
        }
        result
    })
}
