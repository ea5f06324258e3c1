use std::ops::ControlFlow;

use inn_train_bp::inn_model::{Activation, Architecture, Dataset, StopReason};
use inn_train_bp::nalgebra::DMatrix;
use inn_train_bp::{AdamW, Error, Samples};

/// The squared error on two inputs and two outputs.
struct Squares {
    inputs: DMatrix<f64>,
    targets: DMatrix<f64>,
    weights: Vec<f64>,
}

impl Squares {
    fn new(rows: usize) -> Self {
        let inputs = DMatrix::from_fn(rows, 2, |row, column| ((row * (column + 2)) as f64).sin());
        Self { targets: inputs.abs(), inputs, weights: vec![1.0; rows] }
    }
}

impl Samples for Squares {
    fn len(&self) -> usize {
        self.weights.len()
    }

    fn inputs(&self, sample: usize, into: &mut [f64]) {
        into.iter_mut().zip(&self.inputs.row(sample)).for_each(|(to, &x)| *to = x);
    }

    fn weight(&self, sample: usize) -> f64 {
        self.weights[sample]
    }

    fn loss(&self, sample: usize, outputs: &[f64], gradient: &mut [f64]) -> f64 {
        let errors = [0, 1].map(|output| outputs[output] - self.targets[(sample, output)]);
        gradient.copy_from_slice(&errors.map(|error| 2.0 * error));
        errors.iter().map(|error| error * error).sum()
    }
}

fn relu(direct_links: bool) -> Architecture {
    Architecture { hidden: vec![12, 12], activation: Activation::Relu, direct_links }
}

#[test]
fn the_first_step_follows_the_gradient_of_the_built_in_loss() {
    let samples = Squares::new(301);
    let data = Dataset::from_points(samples.inputs.clone(), samples.targets.clone()).unwrap();
    for direct_links in [false, true] {
        let start = relu(direct_links).he(2, 2, 1).unwrap();
        let trainer = AdamW {
            epochs: 1,
            batch_size: 1000,
            warmup: 0.0,
            weight_decay: 0.0,
            max_gradient_norm: Some(1e-14),
            ..AdamW::default()
        };
        let moved = trainer.train(&start, &samples).unwrap().network.parameters();
        let gradient = inn_train_bp::gradient(&start, &data).unwrap();
        let norm = gradient.iter().map(|slope| slope * slope).sum::<f64>().sqrt();
        // A gradient clipped to far below Adam's ε of 1e-8 gives a step in proportion to it.
        let length = 0.5 * trainer.learning_rate * 1e-6;
        for ((before, after), slope) in start.parameters().iter().zip(moved).zip(gradient) {
            assert!(((before - after) / length - slope / norm).abs() < 1e-5);
        }
    }
}

#[test]
fn training_converges_to_the_same_bits_on_any_number_of_threads() {
    let (samples, start) = (Squares::new(1500), relu(false).he(2, 2, 0).unwrap());
    let trainer = AdamW { epochs: 60, batch_size: 400, learning_rate: 0.02, ..AdamW::default() };
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| trainer.train(&start, &samples).unwrap())
    });
    assert_eq!(one, three);
    assert!(one.report.loss < 1e-3, "{}", one.report.loss);
}

#[test]
fn weights_give_the_weighted_mean() {
    let samples = Squares {
        inputs: DMatrix::zeros(3, 2),
        targets: DMatrix::from_fn(3, 2, |row, _| [0.0, 1.0, f64::NAN][row]),
        weights: vec![1.0, 3.0, 0.0],
    };
    let trainer = AdamW { epochs: 500, learning_rate: 0.02, weight_decay: 5.0, ..AdamW::default() };
    let trained = trainer.train(&Architecture::default().he(2, 2, 0).unwrap(), &samples).unwrap();
    let parameters = trained.network.parameters();
    assert!(parameters[0].abs() < 1e-9, "the decay shrinks a weight that has no gradient");
    assert!((parameters[2] - 0.75).abs() < 1e-4, "and spares the bias");
    assert!((trained.report.loss - 0.375).abs() < 1e-6);
}

#[test]
fn the_callback_cancels_and_bad_samples_are_errors() {
    let (mut samples, start) = (Squares::new(50), relu(false).he(2, 2, 0).unwrap());
    let trained =
        AdamW::default().train_with(&start, &samples, |_| ControlFlow::Break(())).unwrap();
    assert_eq!((trained.report.stop, trained.report.epochs), (StopReason::Cancelled, 1));
    samples.inputs[(7, 0)] = f64::NAN;
    assert_eq!(AdamW::default().train(&start, &samples), Err(Error::Overflow));
    samples.weights[3] = -1.0;
    let error = AdamW::default().train(&start, &samples).unwrap_err();
    assert_eq!(error.to_string(), "a sample's weight must be finite and at least 0, but is -1");
}
