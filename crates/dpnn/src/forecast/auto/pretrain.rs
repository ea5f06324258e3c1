//! Trains the default forecaster's shared network. `cargo xtask pretrain` calls this with generated
//! series, and writes the weights that this crate compiles in.
//!
//! The network's inputs come from the same fit and the same updates that users run.

use std::ops::ControlFlow;

use inn_model::{Architecture, Network, Progress};
use inn_train_bp::{AdamW, Samples};
use rand::{Rng, RngExt};

use super::engine::{Auto, MIN_ROWS, Options, STEPS, neighbours};
use super::head::{Head, Quantiles, SIDE};
use super::history::Observation;
use super::network::{ACTIVATION, WIDTHS};
use super::state::Case;
use crate::{Calendar, Series};

/// The steps that are drawn for each series, beside step 1, and the most origins.
const STEPS_DRAWN: usize = 2;
const ORIGINS: usize = 50;
/// The share of each quantile's tail, as in the head's scores.
const TAILS: [f64; SIDE] = [0.25, 0.1, 0.05, 0.02, 0.005, 0.001];
/// The weights of the quantiles' losses. A far quantile's loss is small, and an inner one matters
/// only to chances.
const MEDIAN_WEIGHT: f64 = 2.0;
const OUTER_WEIGHTS: [f64; SIDE] = [0.6, 1.2, 3.0, 1.5, 2.0, 2.0];
const INNER_WEIGHTS: [f64; SIDE] = [0.25, 0.3, 0.3, 0.4, 0.6, 0.6];
/// A quantile that should be 0 is trained to lie this many scales under it, where it is cut off.
const UNDERSHOOT: f64 = 0.3;

/// One bound of one forecast, and what came.
#[derive(Clone, Debug)]
pub struct Example {
    case: Case,
    /// The actual value, as the head measures quantiles.
    actual: f64,
    weight: f64,
}

/// Examples from `series`, at origins and steps that `random` draws.
pub fn examples(series: &Series, random: &mut impl Rng) -> Vec<Example> {
    let rows = series.len();
    if rows <= MIN_ROWS + 1 {
        return Vec::new();
    }
    let calendar = Calendar::infer(series.times());
    let slots: Vec<_> = series.times().iter().map(|&time| calendar.position(time)).collect();
    let mut asked = vec![(1, 1)];
    asked.extend((0..STEPS_DRAWN).map(|_| draw_step(rows, random)));
    let mut tracked: Vec<_> = asked.iter().map(|&(_, tracked)| tracked).collect();
    tracked.sort_unstable();
    tracked.dedup();

    let options = Options { horizon: 1, season: None, floor: None, cap: None };
    let (mut fitted, mut examples) = (None::<Auto>, Vec::new());
    for origin in draw_origins(rows, random) {
        let window = series.head(origin);
        let auto =
            fitted.get_or_insert_with(|| Auto::tracking(&window, &calendar, options, &tracked));
        auto.extend(&window);
        let (state, now) = (&auto.state, auto.state.history.now.number);
        for &(step, track) in asked.iter().filter(|_| !state.history.is_constant()) {
            let Ok(row) = slots.binary_search(&(now + step as i64)) else { continue };
            // Step 1 is asked of every series, and needs only some of its origins.
            if row < origin || step == 1 && random.random_bool(0.45) {
                continue;
            }
            let actual = Observation::new(&state.layout, series, row);
            let place = tracked.partition_point(|&other| other < track);
            let cases = state.cases(place, step, &actual.terms);
            // A score adds up the losses of both bounds and of all times, so large scales matter more.
            let scale = cases[0].scale.midpoint(cases[1].scale);
            let [low, high] = state.tracks[place].each_ref().map(|track| track.record.errors[2]);
            let unrest =
                if low + high > 0.0 { (scale / low.midpoint(high)).clamp(0.8, 2.5) } else { 1.0 };
            for (case, actual) in cases.into_iter().zip(actual.bounds) {
                let is_cut_off = actual == 0.0 && state.layout.offsets.is_some();
                let distance =
                    (actual - case.base) / case.scale - f64::from(is_cut_off) * UNDERSHOOT;
                let weight = unrest * (0.3 + 0.7 * case.scale / scale);
                let actual = f64::from(case.choices.outward) * distance.clamp(-100.0, 100.0);
                examples.push(Example { case, actual, weight });
            }
        }
    }
    examples
}

/// A step ahead, near as often as far, and a tracked step beside it.
fn draw_step(rows: usize, random: &mut impl Rng) -> (usize, usize) {
    let longest = (0.45 * rows as f64).clamp(3.0, 400.0);
    let step = match random.random_bool(0.42) {
        true => random.random_range(2..=5),
        false => (3.0 * (longest / 3.0).powf(random.random())).round() as usize,
    };
    let places: Vec<_> = neighbours(step).collect();
    (step, STEPS[places[random.random_range(0..places.len())].0])
}

/// Numbers of rows known, rising. Most are spread evenly, and some by their logarithms, which
/// favours short histories.
fn draw_origins(rows: usize, random: &mut impl Rng) -> Vec<usize> {
    let (first, last) = (MIN_ROWS as f64, rows as f64);
    let draw = |_| match (random.random_bool(0.8), random.random::<f64>()) {
        (true, share) => (first + share * (last - first)) as usize,
        (false, share) => (first * (last / first).powf(share)) as usize,
    };
    let mut origins: Vec<_> = (0..(rows / 3).clamp(4, ORIGINS)).map(draw).collect();
    origins.sort_unstable();
    origins.dedup();
    origins
}

/// Trains the network on `examples` by the quantile loss at all levels at once.
///
/// # Errors
/// If there are no examples, or a setting of `trainer` is not valid.
pub fn train(
    examples: &[Example],
    trainer: &AdamW,
    on_epoch: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Network, inn_train_bp::Error> {
    let [inputs, hidden @ .., outputs] = WIDTHS;
    let shape =
        Architecture { hidden: hidden.to_vec(), activation: ACTIVATION, direct_links: false };
    let start = shape.he(inputs, outputs, trainer.seed)?;
    // A small last layer starts the network at the plain mix by track record.
    let mut parameters = start.parameters();
    let last = start.last_layer();
    let first = parameters.len() - last.units() * (last.inputs() + 1);
    parameters[first..].iter_mut().for_each(|weight| *weight *= 0.02);
    Ok(trainer
        .train_with(&start.with_parameters(&parameters)?, &Lessons(examples), on_epoch)?
        .network)
}

/// The bytes of `weights.bin`.
pub fn to_bytes(network: &Network) -> Vec<u8> {
    network.parameters().into_iter().flat_map(|weight| (weight as f32).to_le_bytes()).collect()
}

struct Lessons<'a>(&'a [Example]);

impl Samples for Lessons<'_> {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn inputs(&self, sample: usize, into: &mut [f64]) {
        into.copy_from_slice(&self.0[sample].case.inputs.map(f64::from));
    }

    fn weight(&self, sample: usize) -> f64 {
        self.0[sample].weight
    }

    fn loss(&self, sample: usize, outputs: &[f64], gradient: &mut [f64]) -> f64 {
        let Example { case, actual, .. } = &self.0[sample];
        let head = Head::new(outputs, &case.choices);
        let mut loss = 0.0;
        // The quantile loss of a quantile with `tail` beyond it. Returns its weighted derivative.
        let mut slope = |quantile: f64, tail: f64, weight: f64| {
            let slope = weight * (tail - f64::from(*actual > quantile));
            loss += slope * (quantile - actual);
            slope
        };
        let Quantiles { median, outer, inner } = head.quantiles;
        let slopes = Quantiles {
            median: slope(median, 0.5, MEDIAN_WEIGHT),
            outer: std::array::from_fn(|i| slope(outer[i], TAILS[i], OUTER_WEIGHTS[i])),
            inner: std::array::from_fn(|i| slope(inner[i], 1.0 - TAILS[i], INNER_WEIGHTS[i])),
        };
        head.backward(&slopes, gradient);
        loss
    }
}
