//! Random numbers, and the random sequences that series are built from.

use std::f64::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::{Exp1, Poisson, StandardNormal};

pub(crate) struct Random(ChaCha8Rng);

impl Random {
    /// Each series has its own stream, so it does not depend on the others or on threads.
    pub(crate) fn new(seed: u64, series: u64) -> Self {
        let mut source = ChaCha8Rng::seed_from_u64(seed);
        source.set_stream(series);
        Self(source)
    }

    pub(crate) fn source(&mut self) -> &mut ChaCha8Rng {
        &mut self.0
    }

    pub(super) fn chance(&mut self, chance: f64) -> bool {
        self.0.random::<f64>() < chance
    }

    pub(super) fn between(&mut self, least: f64, most: f64) -> f64 {
        least + (most - least) * self.0.random::<f64>()
    }

    /// A size whose logarithm is uniform.
    pub(super) fn size(&mut self, least: f64, most: f64) -> f64 {
        self.between(least.ln(), most.ln()).exp()
    }

    /// A [`size`](Self::size) with this `chance`, and otherwise 0.
    pub(super) fn maybe(&mut self, chance: f64, least: f64, most: f64) -> f64 {
        if self.chance(chance) { self.size(least, most) } else { 0.0 }
    }

    pub(super) fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count.max(1))
    }

    /// One of `choices`, by their weights.
    pub(super) fn pick<T: Copy>(&mut self, choices: &[(f64, T)]) -> T {
        let mut left = self.between(0.0, choices.iter().map(|(weight, _)| weight).sum());
        let chosen = choices.iter().find(|(weight, _)| {
            left -= weight;
            left < 0.0
        });
        chosen.unwrap_or(&choices[0]).1
    }

    /// 1 with this `chance`, and otherwise −1.
    pub(super) fn sign(&mut self, chance: f64) -> f64 {
        if self.chance(chance) { 1.0 } else { -1.0 }
    }

    pub(super) fn normal(&mut self) -> f64 {
        self.0.sample(StandardNormal)
    }

    pub(super) fn exponential(&mut self) -> f64 {
        self.0.sample(Exp1)
    }

    pub(super) fn poisson(&mut self, mean: f64) -> f64 {
        Poisson::new(mean).map_or(0.0, |poisson| self.0.sample(poisson))
    }

    /// Independent shocks with mean 0 and a size near 1: normal, bounded, heavy-tailed or skewed.
    pub(super) fn shocks(&mut self, count: usize) -> Vec<f64> {
        let (weight, skew) = (self.maybe(0.45, 0.2, 0.7), self.maybe(0.22, 0.2, 0.9));
        let (side, is_bounded) = (self.sign(0.7), self.chance(0.35));
        let shock = |_| match self.normal() {
            normal if skew > 0.0 => side * ((skew * normal - skew * skew / 2.0).exp() - 1.0) / skew,
            normal if weight > 0.0 => normal * (weight * (self.normal() - weight)).exp(),
            normal if is_bounded => 1.6 * normal.tanh(),
            normal => normal,
        };
        (0..count).map(shock).collect()
    }

    /// `shocks` as a stationary autoregression that forgets over `memory` steps.
    pub(super) fn remember(&mut self, mut shocks: Vec<f64>, memory: f64) -> Vec<f64> {
        let kept = (-1.0 / memory).exp();
        let (mut state, fresh) = (self.normal(), (1.0 - kept * kept).sqrt());
        for shock in &mut shocks {
            state = kept * state + fresh * *shock;
            *shock = state;
        }
        shocks
    }

    /// A normal autoregression of variance 1, whose memory is a size between the two given.
    pub(super) fn wander(&mut self, count: usize, least: f64, most: f64) -> Vec<f64> {
        let (shocks, memory) =
            ((0..count).map(|_| self.normal()).collect(), self.size(least, most));
        self.remember(shocks, memory)
    }

    /// A smooth periodic curve of variance 1. The larger `decay`, the nearer it is to a sine.
    pub(super) fn wave(&mut self, count: usize, period: f64, decay: f64) -> Vec<f64> {
        let harmonics = ((period / 2.0) as usize).clamp(1, 6);
        let term = |order: usize| {
            let size = if order == 1 { 1.0 } else { self.normal() / (order as f64).powf(decay) };
            (size, TAU * order as f64 / period, self.between(0.0, TAU))
        };
        let terms: Vec<_> = (1..=harmonics).map(term).collect();
        let unit = (terms.iter().map(|(size, ..)| size * size).sum::<f64>() / 2.0).sqrt();
        let at = |row: usize| {
            terms
                .iter()
                .map(|(size, speed, phase)| size * (speed * row as f64 + phase).sin())
                .sum::<f64>()
        };
        (0..count).map(|row| at(row) / unit).collect()
    }
}

/// `sum += size * part`.
pub(super) fn add(sum: &mut [f64], size: f64, part: &[f64]) {
    sum.iter_mut().zip(part).for_each(|(sum, part)| *sum += size * part);
}

/// The running sums of `steps`.
pub(super) fn walk(mut steps: Vec<f64>) -> Vec<f64> {
    (1..steps.len()).for_each(|index| steps[index] += steps[index - 1]);
    steps
}

/// The mean and the standard deviation, which is never 0.
pub(super) fn moments(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (
        mean,
        (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt().max(1e-12),
    )
}
