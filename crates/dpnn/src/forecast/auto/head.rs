//! From the network's outputs to the quantiles of one bound, and the gradient back.
//!
//! The median is a softmax-weighted mean of the experts, plus an offset. The outer 5% quantile is
//! such a mean of the candidates, whose distance from the median the network may stretch. The other
//! quantiles lie at cumulative sums of positive steps, so they are nested by construction.

use super::experts;
use super::record::{AROUND_BASE, CANDIDATES};

/// The normal scores of the quantiles on each side of the median, which leave out 25%, 10%, 5%, 2%,
/// 0.5% and 0.1%.
pub(super) const SCORES: [f64; SIDE] = [
    0.674_489_750_196_081_7,
    1.281_551_565_544_600_4,
    1.644_853_626_951_472_7,
    2.053_748_910_631_823,
    2.575_829_303_548_901,
    3.090_232_306_167_813,
];
pub(super) const SIDE: usize = 6;
/// The place of the 5% quantile.
const ANCHOR: usize = 2;
/// The median's offset, the outer stretch, and the steps of each side.
const FREE: usize = 2 + 2 * SIDE;
pub(super) const OUTPUTS: usize = experts::COUNT + CANDIDATES + FREE;

/// What an output of 1 adds to a logit, and to the median.
const LOGIT: f64 = 2.0;
const OFFSET: f64 = 0.2;
/// The margin bends smoothly to 0 over about this many scales.
const SOFTNESS: f64 = 0.1;
/// The largest logarithm of a stretch or a step.
const LARGEST: f64 = 4.0;

/// What the network weighs: each choice's distance from the base in scales, and the logit that its
/// record earns it. The candidates' distances are outward.
#[derive(Clone, Debug)]
pub(super) struct Choices {
    /// −1 for the low, and 1 for the high.
    pub(super) outward: f32,
    pub(super) experts: [[f32; 2]; experts::COUNT],
    pub(super) candidates: [[f32; 2]; CANDIDATES],
}

/// A number for each quantile of a bound: its outward distance from the base in scales, or a loss's
/// derivative with respect to that.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Quantiles {
    pub(super) median: f64,
    /// Outwards from the median.
    pub(super) outer: [f64; SIDE],
    /// Inwards from the median.
    pub(super) inner: [f64; SIDE],
}

/// The quantiles, and what their gradient needs.
#[cfg_attr(
    not(feature = "pretrain"),
    allow(dead_code, reason = "only the gradient reads some fields")
)]
pub(super) struct Head {
    pub(super) quantiles: Quantiles,
    outward: f64,
    experts: Mixture<{ experts::COUNT }>,
    candidates: Mixture<CANDIDATES>,
    /// From the median to the outer 5% quantile, and its derivative by the candidates' mean.
    margin: f64,
    margin_slope: f64,
    steps: [[f64; SIDE]; 2],
    /// The derivative of each free output's factor, over that factor.
    bends: [f64; FREE],
}

#[cfg_attr(
    not(feature = "pretrain"),
    allow(dead_code, reason = "only the gradient reads some fields")
)]
struct Mixture<const N: usize> {
    mean: f64,
    weights: [f64; N],
    /// The mean's derivative by each output.
    slopes: [f64; N],
}

impl<const N: usize> Mixture<N> {
    /// `shift` gives what to add to each choice's distance.
    fn new(outputs: &[f64], choices: &[[f32; 2]; N], shift: impl Fn(usize) -> f64) -> Self {
        let logits: [f32; N] = std::array::from_fn(|k| (LOGIT * outputs[k]) as f32 + choices[k][1]);
        let largest = logits.into_iter().fold(f32::MIN, f32::max);
        let weights = logits.map(|logit| f64::from((logit - largest).max(-60.0).exp()));
        let unit = 1.0 / weights.iter().sum::<f64>();
        let weights = weights.map(|weight| unit * weight);
        let distance = |k: usize| f64::from(choices[k][0]) + shift(k);
        let mean = (0..N).map(|k| weights[k] * distance(k)).sum::<f64>();
        Self {
            mean,
            weights,
            slopes: std::array::from_fn(|k| LOGIT * weights[k] * (distance(k) - mean)),
        }
    }
}

impl Head {
    pub(super) fn new(outputs: &[f64], choices: &Choices) -> Self {
        let outward = f64::from(choices.outward);
        let experts = Mixture::new(outputs, &choices.experts, |_| 0.0);

        let free = &outputs[OUTPUTS - FREE..];
        let factors: [_; FREE] = std::array::from_fn(|i| factor(free[i]));

        let median = outward * (experts.mean + OFFSET * free[0]);
        let shift = |candidate: usize| if candidate < AROUND_BASE { median } else { 0.0 };
        let candidates = Mixture::new(&outputs[experts::COUNT..], &choices.candidates, shift);
        let apart = candidates.mean - median;
        let root = apart.hypot(SOFTNESS);
        let margin = factors[1].0 * apart.midpoint(root);
        let steps = [2, 2 + SIDE].map(|start| {
            let normal = |i: usize| SCORES[i] - i.checked_sub(1).map_or(0.0, |i| SCORES[i]);
            std::array::from_fn(|i| normal(i) * factors[start + i].0)
        });
        let [outer, inner] = steps.map(cumulative);
        let quantiles = Quantiles {
            median,
            outer: outer.map(|sum| {
                median
                    + margin * sum.min(outer[ANCHOR]) / outer[ANCHOR]
                    + tail_unit(margin) * (sum - outer[ANCHOR]).max(0.0)
            }),
            inner: inner.map(|sum| median - sum),
        };
        Self {
            quantiles,
            outward,
            experts,
            candidates,
            margin,
            margin_slope: margin / root,
            steps,
            bends: factors.map(|(_, bend)| bend),
        }
    }

    /// Writes a loss's `gradient` by the outputs, from its `slopes` by the quantiles.
    #[cfg(any(test, feature = "pretrain"))]
    pub(super) fn backward(&self, slopes: &Quantiles, gradient: &mut [f64]) {
        let sums = cumulative(self.steps[0]);
        let within = (0..ANCHOR).map(|i| slopes.outer[i] * sums[i]).sum::<f64>() / sums[ANCHOR];
        let beyond = (ANCHOR..SIDE)
            .map(|i| slopes.outer[i] * (1.0 + (sums[i] - sums[ANCHOR]) / SCORES[ANCHOR]));
        let by_margin = within + beyond.sum::<f64>();
        let by_candidates = by_margin * self.margin_slope;
        let by_median = slopes.median + slopes.outer.iter().chain(&slopes.inner).sum::<f64>();
        let fixed: f64 = self.candidates.weights[AROUND_BASE..].iter().sum();
        let by_experts = self.outward * (by_median - fixed * by_candidates);

        let (experts, rest) = gradient.split_at_mut(experts::COUNT);
        let (candidates, free) = rest.split_at_mut(CANDIDATES);
        experts.copy_from_slice(&self.experts.slopes.map(|slope| by_experts * slope));
        candidates.copy_from_slice(&self.candidates.slopes.map(|slope| by_candidates * slope));
        free[0] = OFFSET * by_experts;
        free[1] = by_margin * self.margin;
        for i in 0..SIDE {
            // A step moves the quantiles beyond it. Those up to the anchor only share out the margin.
            free[2 + i] = self.steps[0][i]
                * match i {
                    ..=ANCHOR => {
                        self.margin / sums[ANCHOR]
                            * (slopes.outer[i..ANCHOR].iter().sum::<f64>() - within)
                    }
                    _ => tail_unit(self.margin) * slopes.outer[i..].iter().sum::<f64>(),
                };
            free[2 + SIDE + i] = -self.steps[1][i] * slopes.inner[i..].iter().sum::<f64>();
        }
        free.iter_mut().zip(self.bends).skip(1).for_each(|(slope, bend)| *slope *= bend);
    }
}

/// A positive factor whose logarithm is `output`, bent to stay within [`LARGEST`], and that
/// logarithm's derivative.
fn factor(output: f64) -> (f64, f64) {
    let shrink = 1.0 / (1.0 + (output / LARGEST).powi(2)).sqrt();
    ((output * shrink).exp(), shrink.powi(3))
}

/// The unit of the steps beyond the 5% quantile. It stays positive where the margin is 0, as it is
/// for values that are nearly always 0.
fn tail_unit(margin: f64) -> f64 {
    (margin + 0.3) / SCORES[ANCHOR]
}

fn cumulative(steps: [f64; SIDE]) -> [f64; SIDE] {
    let mut sum = 0.0;
    steps.map(|step| {
        sum += step;
        sum
    })
}
