//! Algorithm 2: widening the last layer's weights, one increment at a time.
//!
//! On data in large units the paper's loop takes millions of passes, nearly all of which keep the
//! same moves as the pass before. These can be skipped. Every move widens the output, and the cost
//! of a deviation is convex, so each move gains less the later it comes. Hence a move that fails
//! once fails for good, and a pass that keeps every move shows that all earlier ones would have.
//! So we leap ahead, check with one ordinary pass, and double or halve the leap.
//!
//! A bound that crosses zero starts to multiply the other end of its unit, so no leap crosses zero.
//! The result is then that of the plain loop, unless a unit's output straddles zero.

use std::ops::ControlFlow;

use inn_model::{Dataset, Log, Network, Progress, Rule, StopReason, Tolerance, loss};

use crate::cost::Cost;
use crate::last_layer::{Ends, LIMIT, LOWER, LastLayer, OUTWARD, Output, UPPER, with_weights};
use crate::{Error, Optimality, Trained};

/// The effect of an increment below this share of the targets would drown in rounding.
const LEAST_INCREMENT: f64 = 1e-12;

/// The paper's Algorithm 2: extends the last layer's weights into intervals.
///
/// It lowers each weight's lower bound by the increment and keeps the move if (3.6) falls, pass
/// after pass until none is kept. Then it raises the upper bounds in the same way. Runs of like
/// passes are skipped, so the time grows only with the logarithm of the distance. No weight goes
/// beyond the default [`Exact::limit`](crate::Exact::limit).
///
/// (3.6) lets some targets stick out. [`Exact::minimax`](crate::Exact::minimax) includes all.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Extension {
    /// The n of (3.6), in the targets' units. Default: 0.001.
    pub tolerance: Tolerance,
    /// How far a bound moves at a time, in the targets' units. One below 10⁻¹² of the targets'
    /// magnitude is raised to that. Default: 0.001.
    pub increment: f64,
}

impl Default for Extension {
    fn default() -> Self {
        Self { tolerance: Tolerance::default(), increment: 0.001 }
    }
}

impl Extension {
    /// Trains the last layer, starting from its present weights.
    ///
    /// # Errors
    ///
    /// If the increment is not above zero, the last layer is not linear, the data set does not fit
    /// the network, or values overflow.
    pub fn train(&self, network: &Network, data: &Dataset) -> Result<Trained, Error> {
        self.train_with(network, data, |_| ControlFlow::Continue(()))
    }

    /// As [`train`](Self::train), with a callback after each pass or leap that can cancel the run.
    ///
    /// # Errors
    ///
    /// As for [`train`](Self::train).
    pub fn train_with(
        &self,
        network: &Network,
        data: &Dataset,
        mut callback: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Trained, Error> {
        Rule::Positive.check("increment", self.increment)?;
        let layer = LastLayer::new(network, data)?;
        let outputs = layer.outputs()?;
        let mut states =
            outputs.iter().map(|output| State::new(self, output)).collect::<Result<Vec<_>, _>>()?;

        let total =
            |states: &[State]| states.iter().map(|state| state.loss() * state.output.scale).sum();
        let mut log = Log::new(total(&states), &mut callback);
        for index in 0..states.len() {
            for end in [LOWER, UPPER] {
                let mut moving: Vec<usize> = (0..states[index].weights.len()).collect();
                let mut leap = 0.0;
                while !moving.is_empty() && !log.cancelled() {
                    if leap == 0.0 {
                        moving.retain(|&weight| states[index].try_move(weight, end));
                    } else if let Some(state) = states[index].leap(&moving, end, leap) {
                        states[index] = state;
                    } else {
                        leap = (leap / 4.0).floor();
                        continue;
                    }
                    leap = 2.0 * leap + 1.0;
                    log.record(total(&states));
                }
            }
        }

        let weights: Vec<_> = states.into_iter().map(|state| state.weights).collect();
        let network = with_weights(network, &weights)?;
        let loss =
            loss::inclusion(&network.predict(data.inputs())?, data.targets(), self.tolerance)?;
        Ok(Trained {
            network,
            report: log.finish(StopReason::Converged, loss),
            optimality: Optimality::Unproved,
        })
    }
}

/// One output's weights, and its deviations under them.
#[derive(Clone)]
struct State<'a> {
    output: &'a Output<'a>,
    cost: Cost,
    increment: f64,
    weights: Vec<Ends>,
    deviations: Vec<f64>,
}

impl<'a> State<'a> {
    fn new(settings: &Extension, output: &'a Output<'a>) -> Result<Self, Error> {
        let magnitude = output.origin(output.start.len() - 1).abs() + output.scale;
        Ok(Self {
            output,
            cost: Cost::inclusion(settings.tolerance.get() / output.scale),
            increment: settings.increment.max(LEAST_INCREMENT * magnitude),
            weights: output.start.clone(),
            deviations: output.deviations(&output.start)?,
        })
    }

    /// (3.6) over the output's scale.
    fn loss(&self) -> f64 {
        self.output.total(self.cost, &self.deviations)
    }

    /// Moves one end of a weight outward if the loss falls by it.
    fn try_move(&mut self, weight: usize, end: usize) -> bool {
        let (moved, deviations) = self.moved(weight, end, 1.0);
        // Summing the changes, not the costs, keeps a small gain visible beside a large loss.
        let pairs = deviations.iter().zip(&self.deviations);
        let shrink = self.output.scale.recip();
        let cost = |deviation: f64| self.cost.of(shrink * deviation);
        let change: f64 = pairs.map(|(&new, &old)| cost(new) - cost(old)).sum();
        let allowed =
            (moved[end] - self.output.origin(weight)).abs() <= LIMIT * self.output.steps[weight];
        let kept = change < 0.0 && allowed;
        if kept {
            (self.weights[weight], self.deviations) = (moved, deviations);
        }
        kept
    }

    /// The state after `passes` + 1 passes, if each keeps the move of every `moving` weight.
    fn leap(&self, moving: &[usize], end: usize, passes: f64) -> Option<Self> {
        let mut state = self.clone();
        for &weight in moving {
            (state.weights[weight], state.deviations) = state.moved(weight, end, passes);
        }
        let kept = moving.iter().all(|&weight| {
            state.try_move(weight, end)
                && (self.output.unit(weight).is_none()
                    || (state.weights[weight][end] > 0.0) == (self.weights[weight][end] > 0.0))
        });
        (kept && state.loss() <= self.loss()).then_some(state)
    }

    /// A weight with one end moved outward by some increments, and the deviations that follow.
    fn moved(&self, weight: usize, end: usize, increments: f64) -> (Ends, Vec<f64>) {
        let old = self.weights[weight];
        let mut new = old;
        new[end] += OUTWARD[end] * increments * self.increment;

        let mut deviations = self.deviations.clone();
        for (side, deviations) in deviations.chunks_mut(self.output.samples()).enumerate() {
            let growth = |unit| reach(new, unit, side) - reach(old, unit, side);
            match self.output.unit(weight) {
                Some([p, q]) => {
                    deviations
                        .iter_mut()
                        .zip(p)
                        .zip(q)
                        .for_each(|((d, &p), &q)| *d += growth([p, q]));
                }
                None => deviations.iter_mut().for_each(|d| *d += growth([1.0; 2])),
            }
        }
        (new, deviations)
    }
}

/// How far out that `side` of `weight`·`unit` lies: its upper bound, or minus its lower bound.
fn reach(weight: Ends, [p, q]: Ends, side: usize) -> f64 {
    let [a, b] = weight.map(|end| OUTWARD[side] * end);
    (a * p).max(a * q).max((b * p).max(b * q))
}
