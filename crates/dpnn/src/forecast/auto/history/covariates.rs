//! Regression on the known covariates, with errors that follow a level and a season.
//!
//! Exponential smoothing is linear. So the bound and each term of the covariates are smoothed
//! alike, the bound's surprise is regressed on the terms' surprises, and the forecast for any
//! weights β is smoothed(bound) + β·(terms − smoothed(terms)).

use inn_train_bp::RunningRidge;

use super::super::layout::Layout;
use super::super::running::{dot, gain};

/// Each covariate, followed by how far it lies above each of its knots. A weighted sum of these
/// bends at the knots, and goes straight on beyond the values seen.
pub(crate) fn terms(layout: &Layout, known: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut terms = Vec::new();
    for (value, knots) in known.zip(&layout.knots) {
        let value = bounded(value);
        terms.push(value);
        terms.extend(knots.iter().map(|&knot| (value - bounded(knot)).max(0.0)));
    }
    terms
}

/// A covariate's value, kept small enough for sums of its squares.
pub(super) fn bounded(value: f64) -> f64 {
    value.clamp(-1e100, 1e100)
}

/// Without covariates, this is Holt-Winters smoothing with no trend.
#[derive(Clone, Debug)]
pub(crate) struct DynamicRegression {
    /// The gains of the level and of the seasonal indices.
    gains: [f64; 2],
    /// For each term, and last for the bound.
    levels: Vec<f64>,
    /// The same for each phase in turn.
    indices: Vec<f64>,
    visits: Vec<usize>,
    surprises: Vec<f64>,
    ridge: RunningRidge,
    rows: usize,
}

/// What the covariates add to a forecast, once their values at its time are given.
#[derive(Clone, Debug, Default)]
pub(crate) struct Effect {
    weights: Vec<f64>,
    /// What the level and the season already hold of it.
    usual: f64,
    /// The share of the bound's surprises that the covariates have explained.
    pub(crate) explained: f64,
}

impl Effect {
    pub(crate) fn of(&self, terms: &[f64]) -> f64 {
        dot(&self.weights, terms) - self.usual
    }
}

impl DynamicRegression {
    pub(super) fn new(layout: &Layout, gains: [f64; 2]) -> Self {
        let bends = |knots: &Vec<f64>| [1.0].into_iter().chain(vec![3.0; knots.len()]);
        let priors: Vec<_> = layout.knots.iter().flat_map(bends).collect();
        let columns = priors.len() + 1;
        Self {
            gains,
            levels: vec![0.0; columns],
            indices: vec![0.0; columns * layout.cycle],
            visits: vec![0; layout.cycle],
            surprises: vec![0.0; columns],
            ridge: RunningRidge::new(priors, 24),
            rows: 0,
        }
    }

    pub(super) fn push(&mut self, value: f64, terms: &[f64], phase: usize) {
        self.rows += 1;
        self.visits[phase] += 1;
        let level_gain = gain(self.gains[0], self.rows);
        let is_seasonal = f64::from(self.visits.len() > 1);
        let index_gain =
            is_seasonal * (1.0 - level_gain) * gain(self.gains[1], self.visits[phase] + 1);
        let indices = &mut self.indices[phase * self.levels.len()..];
        for (column, &value) in terms.iter().chain([&value]).enumerate() {
            let surprise = value - self.levels[column] - indices[column];
            self.levels[column] += level_gain * surprise;
            indices[column] += index_gain * surprise;
            self.surprises[column] = surprise;
        }
        if self.rows > 1 && !terms.is_empty() {
            self.ridge.add(&self.surprises[..terms.len()], self.surprises[terms.len()], 1.0);
        }
    }

    /// The forecast for `phase` if the covariates are as usual.
    pub(crate) fn forecast(&self, phase: usize) -> f64 {
        let columns = self.levels.len();
        self.levels[columns - 1] + self.indices[(phase + 1) * columns - 1]
    }

    pub(crate) fn effect(&self, phase: usize) -> Effect {
        let weights = self.ridge.weights();
        let indices = &self.indices[phase * self.levels.len()..];
        Effect {
            weights: weights.to_vec(),
            explained: 1.0 - self.ridge.unexplained(),
            usual: dot(weights, &self.levels) + dot(weights, indices),
        }
    }
}
