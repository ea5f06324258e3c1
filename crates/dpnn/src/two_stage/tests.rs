use inn_model::{Activation, Architecture, Dataset, loss};
use inn_train_bp::{Adam, ConjugateGradient, LevenbergMarquardt, Stopping, Trainer};
use inn_train_global::Optimality;
use interval_core::{Interval, IntervalMatrix};
use nalgebra::DMatrix;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::units::Units;
use super::*;

/// A noisy wave of ranges, times `unit`.
fn wave(rows: usize, unit: f64) -> Vec<Interval> {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let range = |row: usize| {
        let low = (0.5 * row as f64).sin() + random.random_range(-0.05..0.05);
        Interval::new(unit * low, unit * (low + random.random_range(0.4..0.5))).unwrap()
    };
    (0..rows).map(range).collect()
}

fn recursive(stage2: Stage2) -> Recursive {
    Recursive { stage2, lags: 4, ..Recursive::default() }
}

/// Two steps of a staircase, with noise, far from the origin.
fn staircase(seed: u64) -> Dataset {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let x = DMatrix::from_fn(300, 1, |_, _| random.random_range(990.0..1010.0));
    let y =
        x.map(|x: f64| (x - 995.0).tanh() + (x - 1005.0).tanh() + random.random_range(-0.1..0.1));
    Dataset::from_points(x, y).unwrap()
}

#[test]
fn windows_hold_the_lags_before_each_target() {
    let ranges = wave(6, 1.0);
    let data = lag_windows(&ranges, 4).unwrap();
    assert_eq!(data.inputs().row(1).collect::<Vec<_>>(), ranges[1..5]);
    assert_eq!(data.targets().iter().collect::<Vec<_>>(), ranges[4..]);
}

#[test]
fn absorbing_the_scales_keeps_the_function() {
    let inputs =
        IntervalMatrix::from_fn(9, 2, |row, column| wave(9, 30.0)[row] + 100.0 * column as f64);
    let targets = IntervalMatrix::from_fn(9, 2, |row, column| wave(9, 0.01)[row] - column as f64);
    let data = Dataset::new(inputs, targets).unwrap();
    let units = Units::of(&data).unwrap();
    let scaled = units.scale(&data).unwrap();
    for (hidden, direct_links) in [(vec![], false), (vec![3], false), (vec![3, 2], true)] {
        let shape = Architecture { hidden, activation: Activation::Tanh, direct_links };
        let network = shape.nguyen_widrow(&scaled, 0).unwrap();
        let targets = inn_model::Scaler::fit(data.targets()).unwrap();
        let expected = targets.unscale(&network.predict(scaled.inputs()).unwrap()).unwrap();
        let outputs = units.absorb(&network).unwrap().predict(data.inputs()).unwrap();
        assert!(loss::squared(&outputs, &expected).unwrap() < 1e-24);
    }
}

#[test]
fn any_trainer_goes_with_any_second_stage() {
    let data = staircase(0);
    let stopping = Stopping::after(30);
    let trainers: [Trainer; 3] = [
        LevenbergMarquardt { stopping, ..Default::default() }.into(),
        ConjugateGradient { stopping, ..Default::default() }.into(),
        Adam { stopping, ..Default::default() }.into(),
    ];
    for trainer in trainers {
        for stage2 in Stage2::ALL {
            let fitted = TwoStage { trainer, stage2, seed: u64::MAX, ..TwoStage::default() }
                .fit(&data)
                .unwrap();
            assert!(fitted.stage1.loss < fitted.stage1.history[0]);
            assert_eq!(fitted.network.last_layer().is_real(), stage2 == Stage2::None);
            assert_eq!(fitted.network.layers()[0], fitted.real.layers()[0]);
            assert_eq!(
                fitted.optimality == Optimality::Proved,
                matches!(stage2, Stage2::Exact | Stage2::Minimax)
            );
        }
    }
}

#[test]
fn identification_finds_the_two_units_of_a_staircase() {
    let settings = TwoStage { starts: 6, ..TwoStage::default() };
    let found = settings.identify(&staircase(1), Some(&staircase(2)), Growth::default()).unwrap();
    assert_eq!((found.units, found.errors.len()), (2, 3), "{:?}", found.errors);
    assert_eq!(found.fitted.network.layers()[0].units(), 2);

    let capped =
        settings.identify(&staircase(1), None, Growth { max_units: 1, ..Growth::default() });
    assert_eq!(capped.unwrap().errors.len(), 1);
}

#[test]
fn every_method_forecasts_in_any_units() {
    for unit in [1e-150, 1e-4, 1.0, 3e4, 1e150] {
        let ranges = wave(81, unit);
        for stage2 in Stage2::ALL {
            let model = recursive(stage2).fit(&ranges[..80], 1).unwrap();
            let forecasts = model.forecast(30).unwrap();
            assert!(forecasts.iter().all(|next| next.enclosure.is_bounded()));
            assert!(forecasts.iter().all(|next| next.expected.subset(next.enclosure)));
            match stage2 {
                Stage2::None => {
                    assert!(forecasts.iter().all(|next| next.expected == next.enclosure));
                    assert!(forecasts[0].expected.hausdorff(ranges[80]) < 0.25 * unit);
                }
                Stage2::Minimax => assert_eq!(model.enclosed(), 76),
                Stage2::Extension | Stage2::Exact if unit > 1.0 => {
                    assert!(model.enclosed() > 60, "{unit}: {model}")
                }
                _ => {}
            }
        }
    }
}

#[test]
fn constant_series_are_continued() {
    for range in [Interval::ZERO, Interval::new(-3.0, 5.0).unwrap()] {
        for stage2 in Stage2::ALL {
            let next = recursive(stage2).fit(&[range; 20], 0).unwrap().forecast(1).unwrap()[0];
            assert!(next.expected.hausdorff(range) < 0.01, "{stage2}: {next:?}");
        }
    }
}

#[test]
fn a_forecast_is_its_own_next_input() {
    let mut model = recursive(Stage2::Extension).fit(&wave(40, 1.0), 0).unwrap();
    let forecasts = model.forecast(2).unwrap();
    model.push(forecasts[0].enclosure);
    assert_eq!(model.forecast(1).unwrap()[0].enclosure, forecasts[1].enclosure);
}

#[test]
fn a_model_says_what_was_fitted() {
    assert_eq!(
        recursive(Stage2::Minimax).fit(&wave(40, 1.0), 0).unwrap().to_string(),
        "minimax, 4-3-1 logistic network, encloses 36 of 36 training ranges, optimum proved"
    );
}

#[test]
fn bad_input_is_named() {
    let check = |settings: Recursive, ranges: &[Interval], message: &str| {
        assert_eq!(settings.fit(ranges, 0).unwrap_err().to_string(), message);
    };
    let (default, mut ranges) = (Recursive::default(), wave(20, 1.0));
    check(default, &ranges[..10], "9 lags need at least 11 rows, but the series has 10");
    check(Recursive { hidden: 0, ..default }, &ranges, "hidden must be from 1 to 1000, but is 0");
    check(
        Recursive { increment: -1.0, ..default },
        &ranges,
        "increment must be finite and above 0, but is -1",
    );
    let long = vec![Interval::ZERO; 30_000];
    let message = "30000 rows times 1000 lags is above the limit of 25000000; use fewer of either";
    check(Recursive { lags: 1000, ..default }, &long, message);
    ranges[2] = Interval::ENTIRE;
    assert!(matches!(default.fit(&ranges, 0), Err(TwoStageError::Unbounded { row: 3, .. })));
}

#[test]
fn a_linear_network_that_explodes_says_so() {
    let doubling: Vec<_> = (0..20).map(|row| Interval::ONE * 2_f64.powi(row)).collect();
    let model =
        Recursive { activation: Activation::Linear, ..recursive(Stage2::None) }.fit(&doubling, 0);
    assert!(matches!(model.unwrap().forecast(5000), Err(TwoStageError::Diverged { .. })));
}
