//! Tables without flaws.

use std::f64::consts::TAU;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use interval_core::{Interval, IntervalMatrix};
use nalgebra::DMatrix;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::regression::*;

/// A wavy range of one input, shifted by a second of another scale, with noise on each bound.
#[derive(Clone, Copy)]
struct Wave {
    periods: f64,
    /// Whether the noise grows with the first input.
    growing: bool,
}

/// The noise is uniform on ± twice this, so this is its mean absolute value.
const NOISE: f64 = 0.05;

impl Default for Wave {
    fn default() -> Self {
        Self { periods: 2.0, growing: false }
    }
}

impl Wave {
    fn rows(self, count: usize, seed: u64) -> (Vec<[f64; 2]>, Vec<Interval>) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let row = |_| {
            let (x, z) = (random.random_range(0.0..1.0), random.random_range(1000.0..5000.0));
            let centre = 3.0 * f64::sin(TAU * self.periods * x) + z / 2000.0;
            let size = if self.growing { 0.2 + 4.0 * x } else { 1.0 };
            let mut noise = || size * NOISE * random.random_range(-2.0..2.0);
            ([x, z], range(centre - 0.5 - x + noise(), centre + 0.5 + x + noise()))
        };
        (0..count).map(row).unzip()
    }
}

fn range(lower: f64, upper: f64) -> Interval {
    Interval::new(lower, upper).unwrap()
}

fn bound_error(expected: impl Iterator<Item = Interval>, actual: &[Interval]) -> f64 {
    let error = |(a, b): (Interval, &Interval)| {
        (a.lower() - b.lower()).abs() + (a.upper() - b.upper()).abs()
    };
    expected.zip(actual).map(error).sum::<f64>() / (2 * actual.len()) as f64
}

fn rate(enclosures: impl Iterator<Item = Interval>, actual: &[Interval]) -> f64 {
    enclosures.zip(actual).filter(|(enclosure, actual)| actual.subset(*enclosure)).count() as f64
        / actual.len() as f64
}

fn with_hidden(hidden: &[usize]) -> Regression {
    Regression { hidden: Some(hidden.to_vec()), ..Regression::default() }
}

#[test]
fn the_defaults_reach_the_noise_and_keep_their_level() {
    for (seed, periods) in [(0, 1.0), (1, 2.0), (2, 5.0)] {
        let wave = Wave { periods, ..Wave::default() };
        let ((inputs, targets), (new_inputs, new_targets)) =
            (wave.rows(1500, seed), wave.rows(4000, 99));
        let model = Regression::default().fit(&inputs, &targets).unwrap();
        let predictions = model.predict(&new_inputs).unwrap();
        let (error, rate) = (
            bound_error(predictions.expected.iter(), &new_targets),
            rate(predictions.enclosure.iter(), &new_targets),
        );
        assert!(error < 1.1 * NOISE && (0.87..0.93).contains(&rate), "{model}: {error}, {rate}");
        assert!((model.held_out()[0].error / error - 1.0).abs() < 0.1);
        assert!(model.spread.is_none());
    }
}

#[test]
fn the_enclosure_follows_growing_noise() {
    let wave = Wave { growing: true, ..Wave::default() };
    let (inputs, targets) = wave.rows(1500, 0);
    let model = with_hidden(&[6]).fit(&inputs, &targets).unwrap();
    let (inputs, targets) = wave.rows(6000, 1);
    for part in [0.0..0.3, 0.7..1.0] {
        let (inputs, targets): (Vec<_>, Vec<_>) = inputs
            .iter()
            .zip(&targets)
            .filter(|(row, _)| part.contains(&row[0]))
            .map(|(a, b)| (*a, *b))
            .unzip();
        let rate = rate(model.predict(&inputs).unwrap().enclosure.iter(), &targets);
        assert!((0.82..0.97).contains(&rate), "{part:?}: {rate}");
    }
}

#[test]
fn all_encloses_every_row_in_any_units_and_singly() {
    let (inputs, targets) = Wave { growing: true, ..Wave::default() }.rows(200, 0);
    for (unit, offset) in [(1.0, 0.0), (1e-200, 0.0), (1e200, 0.0), (1.0, 1e12)] {
        let inputs: Vec<_> = inputs.iter().map(|row| row.map(|x| x * unit)).collect();
        let targets: Vec<_> = targets.iter().map(|&y| y * unit + offset).collect();
        let model = Regression { enclose: Enclose::All, ..with_hidden(&[6]) }
            .fit(&inputs, &targets)
            .unwrap();
        let predictions = model.predict(&inputs).unwrap();
        assert_eq!(rate(predictions.enclosure.iter(), &targets), 1.0);
        assert!(bound_error(predictions.enclosure.iter(), &targets) < unit);
        for (row, inputs) in inputs.iter().enumerate() {
            assert!(predictions.row(row).eq(model.predict_one(inputs).unwrap()));
        }
    }
}

#[test]
fn interval_inputs_explain_widths_in_either_form() {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut interval =
        |_| range(0.0, random.random_range(0.0..1.0)) + random.random_range(0.0..3.0);
    let (inputs, new_inputs): (Vec<_>, Vec<_>) =
        ((0..150).map(&mut interval).collect(), (0..50).map(&mut interval).collect());
    let truth =
        |inputs: &[Interval]| -> Vec<_> { inputs.iter().map(|x| (*x * -0.5).exp()).collect() };
    for input_form in [InputForm::CentreAndRadius, InputForm::Interval] {
        let model =
            Regression { input_form, ..with_hidden(&[3]) }.fit(&inputs, &truth(&inputs)).unwrap();
        let error =
            bound_error(model.predict(&new_inputs).unwrap().expected.iter(), &truth(&new_inputs));
        assert!(error < 0.003, "{input_form:?}: {error}");
    }
}

#[test]
fn named_columns_match_in_any_order_and_targets_keep_their_kind() {
    let rows: Vec<_> = (0..40).map(|row| [f64::from(row % 7), f64::from(row / 7)]).collect();
    let targets: Vec<_> =
        rows.iter().map(|[a, b]| [range(a - b, a - b), range(1e3 * a, 1e3 * (a + b))]).collect();
    let settings = Regression { enclose: Enclose::None, ..Regression::default() };
    let inputs = Variables::named(["a", "b"], &rows).unwrap();
    let model = settings.fit(&inputs, &Variables::named(["p", "q"], &targets).unwrap()).unwrap();
    assert_eq!(model.to_string(), "p, q from a, b on 40 rows: a linear model, with no enclosure");

    let predictions =
        model.predict(&Variables::named(["b", "other", "a"], &[[2.0, 9.0, 5.0]]).unwrap()).unwrap();
    assert_eq!(predictions.expected, predictions.enclosure);
    let [p, q] = [0, 1].map(|target| predictions.expected.get(0, target).unwrap());
    assert!(p.is_point() && (p.mid() - 3.0).abs() < 1e-4);
    assert!(q.hausdorff(range(5e3, 7e3)) < 0.1);
    assert!(matches!(
        model.predict(&inputs.select(&["a"]).unwrap()),
        Err(RegressionError::NoVariable { .. })
    ));
}

#[test]
fn every_trainer_and_activation_fits() {
    let (inputs, targets) = Wave { periods: 0.5, ..Wave::default() }.rows(200, 0);
    let trainers = ["cg", "adam", "bp"]
        .map(|name| Regression { trainer: name.parse().unwrap(), ..with_hidden(&[6]) });
    let activations = inn_model::Activation::ALL
        .map(|activation| Regression { activation, ..with_hidden(&[6, 3]) });
    let linear = with_hidden(&[]).fit(&inputs, &targets).unwrap().held_out()[0].error;
    for settings in trainers.into_iter().chain(activations) {
        let error = settings.fit(&inputs, &targets).unwrap().held_out()[0].error;
        let learns = !matches!(
            settings.activation,
            inn_model::Activation::Step | inn_model::Activation::Linear
        );
        assert!(error < linear * if learns { 0.5 } else { 1.1 }, "{settings:?}: {error}");
    }
}

#[test]
fn constant_repeated_and_tiny_tables_work() {
    let steps: Vec<f64> = (0..120).map(f64::from).collect();
    let cases = [
        (vec![1.0; 120], steps.clone(), 59.5, 1.0),
        (steps.clone(), vec![0.0; 120], 0.0, f64::MIN_POSITIVE),
        (
            steps.iter().map(|x| x % 2.0).collect(),
            steps.iter().map(|x| 7.0 * (x % 2.0)).collect(),
            7.0,
            1e-4,
        ),
        (steps[..9].to_vec(), steps[..9].to_vec(), 1.0, 1e-4),
    ];
    for (inputs, targets, at_one, tolerance) in cases {
        for enclose in [Enclose::default(), Enclose::All] {
            let model =
                Regression { enclose, ..Regression::default() }.fit(&inputs, &targets).unwrap();
            let prediction = model.predict_one(&[1.0]).unwrap()[0];
            assert!(
                (prediction.expected.mid() - at_one).abs() < tolerance,
                "{prediction:?}, not {at_one}"
            );
        }
    }
}

#[test]
fn threads_change_no_bit_and_seeds_do() {
    let (inputs, targets) = Wave { growing: true, ..Wave::default() }.rows(300, 0);
    let fit = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Regression { seed, ..with_hidden(&[5]) }.fit(&inputs, &targets).unwrap())
    };
    assert_eq!(fit(1, 0), fit(3, 0));
    assert_ne!(fit(1, 0), fit(1, 1));
}

#[test]
fn the_callback_can_cut_the_training_short() {
    let (inputs, targets) = Wave::default().rows(50, 0);
    let latest = AtomicUsize::new(0);
    let stop = |progress: inn_model::Progress| {
        latest.fetch_max(progress.epoch, Ordering::Relaxed);
        ControlFlow::Break(())
    };
    Regression::default().fit_with(&inputs, &targets, stop).unwrap();
    assert_eq!(latest.into_inner(), 1);

    let next = AtomicUsize::new(1);
    let count = |progress: inn_model::Progress| {
        assert_eq!(progress.epoch, next.fetch_add(1, Ordering::Relaxed));
        ControlFlow::Continue(())
    };
    Regression::default().fit_with(&inputs, &targets, count).unwrap();
    assert!(next.into_inner() > 100);
}

#[test]
fn bad_input_is_named() {
    let x: Vec<f64> = (0..20).map(|step| f64::from(step) / 100.0).collect();
    let message = |settings: Regression, inputs: &[f64], targets: &[f64]| {
        settings.fit(inputs, targets).unwrap_err().to_string()
    };
    let level = |level| Regression { enclose: Enclose::Level(level), ..Regression::default() };
    assert_eq!(
        message(level(0.9), &x, &x[1..]),
        "the number of rows of targets must be 20, but is 19"
    );
    assert_eq!(message(level(0.9), &[1.0, f64::NAN], &x), "row 2, column 1: NaN is not finite");
    assert_eq!(
        message(level(0.5), &[], &[]),
        "a regression needs at least 5 rows, but there are 0"
    );
    assert_eq!(
        message(level(0.99), &x, &x),
        "an enclosure of level 0.99 needs at least 99 rows, but there are 20"
    );
    assert_eq!(message(level(90.0), &x, &x), "the level must be above 0 and below 1, but is 90");
    assert_eq!(
        message(with_hidden(&[0]), &x, &x),
        "the number of units in a hidden layer must be from 1 to 1024, but is 0"
    );
    assert!(Variables::named(["a", "a"], &[[1.0, 2.0]]).is_err());

    let model = Regression::default().fit(&x, &x).unwrap();
    assert!(matches!(model.predict_one(&[1.0, 2.0]), Err(RegressionError::Size { .. })));
    assert!(matches!(
        model.predict_one(&[range(1.0, 2.0)]),
        Err(RegressionError::RangeForPoint { .. })
    ));
    assert!(matches!(
        model.predict(&[0.0, 1e308]),
        Err(RegressionError::Overflow { place: Place::Row(2) })
    ));
    assert_eq!(
        model.predict(&DMatrix::zeros(0, 1)).unwrap().expected,
        IntervalMatrix::from_points(DMatrix::zeros(0, 1)).unwrap()
    );
}
