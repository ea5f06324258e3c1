//! A network that follows an upper quantile of its target.

use std::ops::ControlFlow;

use inn_model::{Activation, Dataset, Layer, Log, Network, Progress, Rule, StopReason};
use interval_core::approximate;
use nalgebra::{DMatrix, DVector};

use crate::algebra::{Cholesky, Columns, add_gram, dot, hadamard, multiply, vectorized};
use crate::{Error, Trained};

/// The output can reach this many times the constant quantile.
const HEADROOM: f64 = 8.0;
/// The loss is rounded off within this share of the constant quantile from its kink.
const SMOOTHING: f64 = 0.1;
/// Steps end once one gains less than this share of the loss.
const LEAST_GAIN: f64 = 1e-3;
const MAX_STEPS: usize = 12;
const MAX_HALVINGS: usize = 10;
/// Rows that are weighted and summed together, which keeps them in the cache.
const BLOCK: usize = 128;

/// Fits a positive upper quantile of one target, such as a margin for errors, on point data.
///
/// The network is b·logistic(w·x + c), with b fixed at eight times the constant quantile. The unit
/// works in its lower, nearly exponential part, so each input multiplies the result by a factor,
/// yet no input can take it to 0 or past b. The loss of an error e is the quantile loss smoothed to
/// (τ − ½)e + ½√(e² + s²), and Gauss-Newton steps minimise it. Inputs should have mean 0 and
/// variance about 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Quantile {
    /// τ: the share of targets that should lie below the output. By default 0.95.
    pub share: f64,
    /// The loss gains `weight_decay`·Σw², which draws the output towards a constant. By default 3.
    pub weight_decay: f64,
    /// The least that the constant quantile is taken to be, in the target's units. By default 1e-9.
    pub least: f64,
}

impl Default for Quantile {
    fn default() -> Self {
        Self { share: 0.95, weight_decay: 3.0, least: 1e-9 }
    }
}

impl Quantile {
    /// Trains the network from the constant quantile. The report's losses include the decay, and
    /// are in units of that quantile.
    ///
    /// # Errors
    /// [`Error::Setting`], [`Error::Shape`] unless there is one target, [`Error::IntervalData`].
    pub fn train(&self, data: &Dataset) -> Result<Trained, Error> {
        self.train_with(data, |_| ControlFlow::Continue(()))
    }

    /// [`train`](Self::train), calling `callback` after each step. If that breaks, training ends.
    ///
    /// # Errors
    /// As [`train`](Self::train).
    pub fn train_with(
        &self,
        data: &Dataset,
        mut callback: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Trained, Error> {
        Rule::Fraction.check("share", self.share)?;
        Rule::Positive.check("weight_decay", self.weight_decay)?;
        Rule::Positive.check("least", self.least)?;
        Error::check_shape("outputs", 1, data.targets().ncols())?;
        Error::check_points(data)?;

        let mut sorted = data.targets().lower().as_slice().to_vec();
        let rank = (self.share * sorted.len() as f64) as usize;
        let constant = sorted.select_nth_unstable_by(rank, f64::total_cmp).1.max(self.least);
        let problem = Problem::new(*self, data, constant);
        let inputs = data.inputs().ncols();
        let mut start = DVector::zeros(inputs + 1);
        start[inputs] = -(HEADROOM - 1.0).ln();

        let mut point = problem.evaluate(start);
        let mut log = Log::new(point.loss, &mut callback);
        while log.epochs() < MAX_STEPS && !log.cancelled() {
            let Some(step) = problem.step(&point) else { break };
            let along =
                |halvings| problem.evaluate(&point.weights - &step * 0.5_f64.powi(halvings as i32));
            let Some(next) = (0..MAX_HALVINGS).map(along).find(|next| next.loss < point.loss)
            else {
                break;
            };
            let gain = point.loss - next.loss;
            point = next;
            log.record(point.loss);
            if gain < LEAST_GAIN * point.loss {
                break;
            }
        }
        let hidden = DMatrix::from_column_slice(inputs + 1, 1, point.weights.as_slice());
        let output = DMatrix::from_column_slice(2, 1, &[HEADROOM * constant, 0.0]);
        let network = Network::new(vec![
            Layer::real(hidden, Activation::Logistic)?,
            Layer::real(output, Activation::Linear)?,
        ])?;
        let stop =
            if log.epochs() < MAX_STEPS { StopReason::Converged } else { StopReason::Epochs };
        Ok(Trained { network, report: log.finish(stop, point.loss), validation_loss: None })
    }
}

/// The samples in blocks: the inputs, a 1 for the bias, then the target over the constant quantile.
struct Problem {
    settings: Quantile,
    blocks: Vec<(usize, Columns)>,
}

/// Weights, their loss and its gradient, and the root of each sample's share of the curvature.
struct Point {
    weights: DVector<f64>,
    loss: f64,
    gradient: DVector<f64>,
    curvatures: Vec<[f64; BLOCK]>,
}

impl Problem {
    fn new(settings: Quantile, data: &Dataset, constant: f64) -> Self {
        let (inputs, targets) = (data.inputs().lower(), data.targets().lower().as_slice());
        let block = |start: usize| {
            let rows = start..targets.len().min(start + BLOCK);
            let mut block = Columns::zeros(BLOCK, inputs.ncols() + 2);
            for (index, column) in inputs.column_iter().enumerate() {
                block.column_mut(index)[..rows.len()]
                    .copy_from_slice(&column.as_slice()[rows.clone()]);
            }
            block.column_mut(inputs.ncols())[..rows.len()].fill(1.0);
            let scaled =
                block.column_mut(inputs.ncols() + 1).iter_mut().zip(&targets[rows.clone()]);
            scaled.for_each(|(scaled, target)| *scaled = target / constant);
            (rows.len(), block)
        };
        Self { settings, blocks: (0..targets.len()).step_by(BLOCK).map(block).collect() }
    }

    fn evaluate(&self, weights: DVector<f64>) -> Point {
        let Quantile { share, weight_decay, .. } = self.settings;
        let size = weights.len();
        let mut gradient = &weights * (2.0 * weight_decay);
        gradient[size - 1] = 0.0;
        let mut loss = 0.5 * gradient.dot(&weights);
        let mut curvatures = vec![[0.0; BLOCK]; self.blocks.len()];
        let column = faer::MatRef::from_column_major_slice(weights.as_slice(), size, 1);
        let (mut units, mut losses, mut slopes) = ([0.0; BLOCK], [0.0; BLOCK], [0.0; BLOCK]);
        for ((rows, block), curvatures) in self.blocks.iter().zip(&mut curvatures) {
            multiply(&mut units, block.first(size), BLOCK, column);
            approximate::logistic(&mut units);
            vectorized(
                #[inline(always)]
                || {
                    let targets = &block.column(size)[..BLOCK];
                    for row in 0..BLOCK {
                        let output = HEADROOM * units[row];
                        let (error, rise) = (targets[row] - output, output * (1.0 - units[row]));
                        let size = (error * error + SMOOTHING * SMOOTHING).sqrt();
                        let inverse = 1.0 / size;
                        losses[row] = (share - 0.5) * error + 0.5 * size;
                        slopes[row] = -rise * (share - 0.5 + 0.5 * error * inverse);
                        curvatures[row] = rise * SMOOTHING * inverse * (0.5 * inverse).sqrt();
                    }
                    // The padding has inputs of 0, so only its loss must be left out.
                    loss += dot(&losses[..*rows], &block.column(size - 1)[..*rows]);
                    for (input, gradient) in gradient.iter_mut().enumerate() {
                        *gradient += dot(block.column(input), &slopes);
                    }
                },
            );
        }
        Point { weights, loss, gradient, curvatures }
    }

    /// The Gauss-Newton step, to be subtracted.
    fn step(&self, point: &Point) -> Option<DVector<f64>> {
        let size = point.weights.len();
        let (mut matrix, mut scaled) = (Columns::zeros(size, size), Columns::zeros(BLOCK, size));
        for ((_, block), curvatures) in self.blocks.iter().zip(&point.curvatures) {
            vectorized(
                #[inline(always)]
                || {
                    (0..size).for_each(|input| {
                        hadamard(scaled.column_mut(input), block.column(input), curvatures)
                    })
                },
            );
            add_gram(matrix.view_mut(size), &scaled);
        }
        // The bias has no decay in the loss; in the matrix the same shift only damps its step.
        let mut step = point.gradient.clone();
        let shift = 2.0 * self.settings.weight_decay;
        Cholesky::new(size).solve(&matrix, shift, step.as_mut_slice()).then_some(step)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Targets that are uniform within ±exp(x₀/2), so the 0.9 quantile is 0.8·exp(x₀/2).
    fn funnel(rows: usize) -> Dataset {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
        let x = DMatrix::from_fn(rows, 2, |_, _| rng.random_range(-1.7..1.7_f64));
        let y =
            DMatrix::from_fn(rows, 1, |row, _| (x[row] / 2.0).exp() * rng.random_range(-1.0..1.0));
        Dataset::from_points(x, y).unwrap()
    }

    #[test]
    fn it_follows_the_quantile() {
        let data = funnel(3000);
        let network = Quantile { share: 0.9, ..Quantile::default() }.train(&data).unwrap().network;
        let outputs = network.predict(data.inputs()).unwrap();
        for (output, x) in outputs.iter().zip(data.inputs().column(0)) {
            let ratio = output.mid() / (0.8 * (x.mid() / 2.0).exp());
            assert!((0.85..1.2).contains(&ratio), "{ratio} at {x}");
        }
    }

    #[test]
    fn it_reports_and_can_be_cancelled() {
        let (trainer, data) = (Quantile::default(), funnel(300));
        let whole = trainer.train(&data).unwrap().report;
        assert!(whole.epochs > 1 && whole.history.is_sorted_by(|a, b| a > b));
        let cut = trainer.train_with(&data, |_| ControlFlow::Break(())).unwrap().report;
        assert_eq!((cut.stop, &cut.history[..]), (StopReason::Cancelled, &whole.history[..2]));
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let problem = Problem::new(Quantile::default(), &funnel(200), 1.0);
        let weights = DVector::from_vec(vec![0.3, -0.2, -2.0]);
        for (index, slope) in problem.evaluate(weights.clone()).gradient.iter().enumerate() {
            let loss =
                |nudge: f64| {
                    problem
                        .evaluate(weights.map_with_location(|row, _, w| {
                            if row == index { w + nudge } else { w }
                        }))
                        .loss
                };
            assert!(((loss(1e-5) - loss(-1e-5)) / 2e-5 - slope).abs() < 1e-6);
        }
    }
}
