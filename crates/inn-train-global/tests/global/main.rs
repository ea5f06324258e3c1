//! The three trainers, through the public API.

mod bisection;
mod errors;
mod exact;
mod extension;

use inn_train_global::inn_model::{
    Activation, Architecture, Dataset, Layer, Network, Scratch, Tolerance, loss,
};
use inn_train_global::interval_core::{Interval, IntervalMatrix};
use inn_train_global::nalgebra::DMatrix;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The outputs of three logistic units on 26 samples, and the targets.
fn reference() -> Dataset {
    let lines = include_str!("output_layer.csv").lines().skip(1);
    let cells: Vec<f64> =
        lines.flat_map(|line| line.split(',')).map(|cell| cell.parse().unwrap()).collect();
    let columns = |first: usize, count: usize| {
        let bounds = |end: usize| {
            DMatrix::from_fn(26, count, |row, column| cells[8 * row + 2 * (first + column) + end])
        };
        IntervalMatrix::new(bounds(0), bounds(1)).unwrap()
    };
    Dataset::new(columns(0, 3), columns(3, 1)).unwrap()
}

/// A network of one linear unit, with the bias last.
fn linear(weights: &[f64]) -> Network {
    let weights = DMatrix::from_column_slice(weights.len(), 1, weights);
    Network::new(vec![Layer::real(weights, Activation::Linear).unwrap()]).unwrap()
}

/// A noisy smooth function of two inputs that are up to `width` wide.
fn random_data(seed: u64, samples: usize, outputs: usize, width: f64) -> Dataset {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let x = DMatrix::from_fn(samples, 2, |_, _| random.random_range(-1.0..1.0));
    let y = DMatrix::from_fn(samples, outputs, |row, output| {
        f64::sin(2.0 * x[(row, 0)] + output as f64) * x[(row, 1)] + random.random_range(-0.1..0.1)
    });
    let mut widen = |lower: DMatrix<f64>, width: f64| {
        let upper = lower.map(|value| value + width * random.random::<f64>());
        IntervalMatrix::new(lower, upper).unwrap()
    };
    Dataset::new(widen(x, width), widen(y, 0.2)).unwrap()
}

fn random_network(
    data: &Dataset,
    hidden: &[usize],
    activation: Activation,
    direct_links: bool,
    seed: u64,
) -> Network {
    Architecture { hidden: hidden.to_vec(), activation, direct_links }
        .nguyen_widrow(data, seed)
        .unwrap()
}

fn tolerance(n: f64) -> Tolerance {
    Tolerance::new(n).unwrap()
}

fn inclusion_loss(network: &Network, data: &Dataset, n: f64) -> f64 {
    loss::inclusion(&network.predict(data.inputs()).unwrap(), data.targets(), tolerance(n)).unwrap()
}

fn last_weights(network: &Network) -> Vec<Interval> {
    network.layers().last().unwrap().weights().iter().collect()
}

/// Whether every target is inside the output, both in a batch and singly.
fn includes_all(network: &Network, data: &Dataset) -> bool {
    let batch = network.predict(data.inputs()).unwrap();
    let mut scratch = Scratch::default();
    (0..data.len()).all(|sample| {
        let inputs: Vec<Interval> = data.inputs().row(sample).collect();
        let single = network.predict_one(&inputs, &mut scratch).unwrap();
        let mut outputs = data.targets().row(sample).zip(batch.row(sample)).zip(single);
        outputs.all(|((target, batch), &single)| target.subset(batch) && target.subset(single))
    })
}
