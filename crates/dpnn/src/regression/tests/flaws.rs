//! Tables with the flaws that real ones have.

use std::ops::ControlFlow;

use interval_core::Interval;
use nalgebra::DMatrix;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::regression::{
    Enclose, Note, Place, Predictions, Regression, RegressionError, Regressor, ToVariables,
    Variables,
};

fn truth([x, z]: [f64; 2]) -> f64 {
    2.0 * (1.5 * x).cos() + 0.5 * z * z
}

/// Rows of [`truth`] for x from 0 to 5, with noise whose mean size is 0.15.
fn rows(count: usize, seed: u64) -> (Vec<[f64; 2]>, Vec<f64>) {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let row = |_| {
        let inputs = [random.random_range(0.0..5.0), random.random_range(-2.0..2.0)];
        (inputs, truth(inputs) + random.random_range(-0.3..0.3))
    };
    (0..count).map(row).unzip()
}

fn fit(settings: Regression, inputs: &impl ToVariables, targets: &[f64]) -> (Regressor, Vec<Note>) {
    settings.fit_with_notes(inputs, targets, |_| ControlFlow::Continue(())).unwrap()
}

/// The mean error, the share enclosed and the mean width.
fn scores(predictions: &Predictions, targets: &[f64]) -> [f64; 3] {
    let measures: [fn(Interval, Interval, f64) -> f64; 3] = [
        |expected, _, actual| (expected.mid() - actual).abs(),
        |_, enclosure, actual| enclosure.contains(actual).into(),
        |_, enclosure, _| enclosure.width(),
    ];
    measures.map(|measure| {
        let rows = predictions.expected.iter().zip(predictions.enclosure.iter()).zip(targets);
        rows.map(|((expected, enclosure), &actual)| measure(expected, enclosure, actual))
            .sum::<f64>()
            / targets.len() as f64
    })
}

fn on_new_rows(model: &Regressor) -> [f64; 3] {
    let (inputs, targets) = rows(3000, 99);
    scores(&model.predict(&inputs).unwrap(), &targets)
}

#[test]
fn repeated_rows_keep_the_level_whether_or_not_their_targets_match() {
    let (inputs, targets) = rows(150, 0);
    for jitter in [0.0, 1e-4] {
        let copies = (0..600)
            .map(|row| (inputs[row % 150], targets[row % 150] + jitter * (row / 150) as f64));
        let (inputs, targets): (Vec<_>, Vec<_>) = copies.unzip();
        let [error, rate, _] = on_new_rows(&fit(Regression::default(), &inputs, &targets).0);
        assert!(error < 0.2 && (0.84..0.98).contains(&rate), "{error}, {rate}");
    }
}

#[test]
fn replicates_of_a_few_settings_are_all_learnt() {
    let effect = |row: usize| [3.0, -1.0, 4.0, 0.0, 9.0, 2.0, 6.0][row % 7];
    let inputs = Variables::category("dose", (0..210).map(|row| (row % 7).to_string()));
    let targets: Vec<_> =
        (0..210).map(|row| effect(row) + 0.3 * (row as f64).powi(2).sin()).collect();
    let [error, rate, width] = scores(
        &fit(Regression::default(), &inputs, &targets).0.predict(&inputs).unwrap(),
        &targets,
    );
    assert!(error < 0.22 && rate > 0.85 && width < 0.8, "{error}, {rate}, {width}");
}

#[test]
fn a_wild_value_is_named_and_does_no_harm_and_all_still_holds_it() {
    let (inputs, targets) = rows(300, 1);
    let clean = fit(Regression::default(), &inputs, &targets);
    assert_eq!(clean.1, []);
    let damages: [fn(&mut [f64; 2], &mut f64); 6] = [
        |_, y| *y += 12.0,
        |_, y| *y = 1000.0,
        |_, y| *y = -1e30,
        |x, _| x[0] = 40.0,
        |x, _| x[1] = -9999.0,
        |x, _| x[0] = 1e30,
    ];
    for (case, damage) in damages.into_iter().enumerate() {
        let (mut inputs, mut targets) = (inputs.clone(), targets.clone());
        damage(&mut inputs[41], &mut targets[41]);
        let (model, notes) = fit(Regression::default(), &inputs, &targets);
        let [error, rate, _] = on_new_rows(&model);
        assert!(
            error < 1.05 * on_new_rows(&clean.0)[0] && (0.85..0.96).contains(&rate),
            "{case}: {error}, {rate}"
        );
        let [Note::SetAside(wild)] = &notes[..] else { panic!("{case}: {notes:?}") };
        assert_eq!(Vec::from_iter(wild.iter().map(|wild| wild.place)), [Place::Row(42)]);

        let all =
            fit(Regression { enclose: Enclose::All, ..Regression::default() }, &inputs, &targets).0;
        assert_eq!(scores(&all.predict(&inputs).unwrap(), &targets)[1], 1.0, "{case}");
    }
}

#[test]
fn a_wild_value_is_found_among_few_rows_but_rare_values_are_not_wild() {
    let x = Vec::from_iter((0..14).map(f64::from));
    let y = x.iter().map(|&x| if x == 5.0 { 5000.0 } else { 2.0 * x + 0.1 * (x * x).sin() });
    let (model, notes) = fit(Regression::default(), &x, &y.collect::<Vec<_>>());
    assert!(matches!(notes[..], [Note::SetAside(_)]), "{notes:?}");
    assert!((model.predict_one(&[5.0]).unwrap()[0].expected.mid() - 10.0).abs() < 0.2);

    let (inputs, targets) = rows(400, 11);
    let mostly_zero =
        (0..400).map(|row| if row % 14 == 0 { 50.0 + 10.0 * targets[row] } else { 0.0 });
    let notes = fit(Regression::default(), &inputs, &mostly_zero.collect::<Vec<_>>()).1;
    assert!(!notes.iter().any(|note| matches!(note, Note::SetAside(_))), "{notes:?}");

    let flagged = (0..400).map(|row| {
        ([inputs[row][0], f64::from(row % 70 == 0)], inputs[row][0] + targets[row] / 9.0)
    });
    let (inputs, targets): (Vec<_>, Vec<_>) = flagged.map(|(x, y)| (x, y + 300.0 * x[1])).unzip();
    assert_eq!(fit(Regression::default(), &inputs, &targets).1, []);
}

#[test]
fn heavy_tails_widen_the_enclosure() {
    let cauchy = |seed| {
        let (inputs, targets) = rows(2000, seed);
        let noise = |(&x, y): (&[f64; 2], f64)| {
            truth(x) + 0.1 * ((y - truth(x)) / 0.3 * std::f64::consts::FRAC_PI_2).tan()
        };
        let targets: Vec<_> = inputs.iter().zip(targets).map(noise).collect();
        (inputs, targets)
    };
    let ((inputs, targets), (new_inputs, new_targets)) = (cauchy(2), cauchy(3));
    let model =
        fit(Regression::default(), &inputs, &targets).0.with_levels(&[0.99, 0.5, 0.9]).unwrap();
    let all = model.predict_levels(&new_inputs).unwrap();
    for (predictions, level) in all.iter().zip([0.5_f64, 0.9, 0.99]) {
        let rate = scores(predictions, &new_targets)[1];
        // Four standard deviations of the difference between two rates on 2,000 rows.
        assert!(
            (rate - level).abs() < 4.0 * (level * (1.0 - level) / 1000.0).sqrt(),
            "{rate} at {level}"
        );
    }
    assert!(
        all[0]
            .enclosure
            .iter()
            .zip(all[1].enclosure.iter())
            .all(|(inner, outer)| inner.subset(outer))
    );
    assert!(matches!(model.with_levels(&[0.9999]), Err(RegressionError::TooFewRows { .. })));
}

#[test]
fn a_sharp_feature_without_noise_is_not_wild() {
    let x: Vec<_> = (0..300).map(|row| f64::from(row) / 300.0).collect();
    let peak: Vec<_> = x.iter().map(|x| (-(40.0 * (x - 0.3)).powi(2)).exp()).collect();
    let (model, notes) = fit(Regression::default(), &x, &peak);
    assert_eq!(notes, []);
    assert!((model.predict_one(&[0.3]).unwrap()[0].expected.mid() - 1.0).abs() < 0.02);
}

#[test]
fn the_enclosure_widens_with_the_distance_from_the_training_inputs() {
    let (inputs, targets) = rows(400, 4);
    let model = fit(Regression::default(), &inputs, &targets).0;
    assert!(!model.predict(&inputs).unwrap().extrapolated.contains(&true));
    let along = [4.9, 5.1, 6.0, 8.0, 20.0].map(|x| [x, 0.0]);
    let predictions = model.predict(&along).unwrap();
    assert_eq!(predictions.extrapolated, [false, true, true, true, true]);
    assert!(predictions.enclosure.iter().map(Interval::width).is_sorted_by(|a, b| a < b));
    for (row, inputs) in along.iter().enumerate() {
        assert!(predictions.row(row).eq(model.predict_one(inputs).unwrap()));
    }

    let beyond: Vec<_> = rows(500, 5).0.into_iter().map(|[x, z]| [x + 5.0, z]).collect();
    let targets: Vec<_> = beyond.iter().copied().map(truth).collect();
    assert!(scores(&model.predict(&beyond).unwrap(), &targets)[1] > 0.9);
}

#[test]
fn a_fit_to_noise_says_so_and_keeps_its_level() {
    let mut random = ChaCha8Rng::seed_from_u64(6);
    let mut noise = |rows| {
        (
            DMatrix::from_fn(rows, 60, |_, _| random.random::<f64>()),
            Vec::from_iter((0..rows).map(|_| random.random::<f64>().powi(3))),
        )
    };
    let ((inputs, targets), (new_inputs, new_targets)) = (noise(300), noise(2000));
    let (model, notes) = fit(Regression::default(), &inputs, &targets);
    assert_eq!(notes, [Note::NoBetterThanBaseline { target: "target 1".into() }]);
    let rate = scores(&model.predict(&new_inputs).unwrap(), &new_targets)[1];
    assert!((0.85..0.96).contains(&rate), "{rate}");
}

#[test]
fn irrelevant_inputs_cost_no_accuracy_on_any_number_of_threads() {
    let mut random = ChaCha8Rng::seed_from_u64(7);
    let mut table = |count, seed| {
        let (inputs, targets) = rows(count, seed);
        let entry = |row: usize, column: usize| {
            if column % 20 == 7 { inputs[row][column / 20] } else { random.random() }
        };
        (DMatrix::from_fn(count, 40, entry), targets)
    };
    let ((inputs, targets), (new_inputs, new_targets)) = (table(800, 8), table(2000, 9));
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| fit(Regression::default(), &inputs, &targets).0)
    });
    assert!(one == three);
    let [error, rate, _] = scores(&one.predict(&new_inputs).unwrap(), &new_targets);
    assert!(error < 0.165 && (0.86..0.95).contains(&rate), "{error}, {rate}");
}

#[test]
fn the_floor_and_the_cap_bound_every_prediction() {
    let (inputs, targets) = rows(200, 10);
    let settings = Regression { floor: Some(-1.0), cap: Some(3.0), ..Regression::default() };
    let (model, notes) = fit(settings.clone(), &inputs, &targets);
    assert!(matches!(notes[..], [Note::BeyondLimits { .. }]));
    let hull = model.predict(&inputs).unwrap().enclosure.iter().reduce(Interval::hull);
    assert_eq!(hull, Interval::new(-1.0, 3.0).ok());
    let all = Regression { enclose: Enclose::All, ..settings.clone() }.fit(&inputs, &targets);
    assert!(matches!(all, Err(RegressionError::BeyondLimits { .. })));
    assert!(Regression { cap: Some(-2.0), ..settings }.validate().is_err());
}
