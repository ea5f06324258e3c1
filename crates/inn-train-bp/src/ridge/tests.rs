use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

/// Three inputs of different sizes, and a target 2x₀ − 0.01x₁ + 5 plus `noise(x₀, uniform)`.
fn plane(rows: usize, noise: impl Fn(f64, f64) -> f64) -> (DMatrix<f64>, DMatrix<f64>) {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let x = DMatrix::from_fn(rows, 3, |_, input| {
        [1.0, 100.0, 1e-3][input] * rng.random_range(-1.0..1.0)
    });
    let y = DMatrix::from_fn(rows, 1, |row, _| {
        2.0 * x[(row, 0)] - 0.01 * x[(row, 1)]
            + 5.0
            + noise(x[(row, 0)], rng.random_range(-1.0..1.0))
    });
    (x, y)
}

fn data((x, y): (DMatrix<f64>, DMatrix<f64>)) -> Dataset {
    Dataset::from_points(x, y).unwrap()
}

#[test]
fn added_samples_give_the_penalised_least_squares_solution() {
    let (x, y) = plane(300, |_, noise| 3.0 * noise);
    let ridge = Ridge { reweightings: 0, ..Ridge::default() };
    let mut equations =
        ridge.train(&data((x.rows(0, 200).into(), y.rows(0, 200).into()))).unwrap().equations;
    for row in 200..300 {
        equations.add(x.row(row).transpose().as_slice(), &[y[row]], &[0.0], 1.0).unwrap();
    }
    // Without reweighting every sample has weight 2. The penalties follow the shape, the three
    // centres, the typical error and the target's number.
    let design = x.insert_column(3, 1.0);
    let mut matrix = design.tr_mul(&design) * 2.0;
    (0..3).for_each(|input| matrix[(input, input)] += equations.to_numbers()[8 + input]);
    let wanted = matrix.lu().solve(&(design.tr_mul(&y) * 2.0)).unwrap();
    for (found, wanted) in equations.solve().unwrap().parameters().iter().zip(&wanted) {
        assert!((found / wanted - 1.0).abs() < 1e-9, "{found} against {wanted}");
    }
}

#[test]
fn reweighting_resists_outliers() {
    let samples = data(plane(400, |_, noise| if noise > 0.9 { 50.0 } else { 0.1 * noise }));
    let bias = |reweightings| {
        Ridge { reweightings, ..Ridge::default() }.train(&samples).unwrap().network.parameters()[3]
    };
    assert!((bias(2) - 5.0).abs() < 0.1 && bias(0) > 6.0, "{} and {}", bias(2), bias(0));
}

#[test]
fn a_fold_is_predicted_without_its_own_targets() {
    let (x, y) = plane(200, |_, _| 0.0);
    let shifted = DMatrix::from_fn(200, 1, |row, _| y[row] + f64::from(row < 50));
    let held_out =
        Ridge { reweightings: 0, ..Ridge::default() }.train(&data((x, shifted))).unwrap().held_out;
    assert!((held_out - y).rows(0, 50).mean().abs() < 0.05);
}

#[test]
fn priors_leave_inputs_out() {
    let prior = |penalties: [f64; 3]| Prior { target: 0, penalties: penalties.into() };
    let priors = vec![prior([1.0, f64::INFINITY, 1.0]), prior([f64::INFINITY; 3])];
    let weights = Ridge { priors, ..Ridge::default() }
        .train(&data(plane(300, |_, _| 0.0)))
        .unwrap()
        .network
        .parameters();
    assert!(
        (weights[0] - 2.0).abs() < 0.2 && weights[1] == 0.0 && weights[4..7] == [0.0; 3],
        "{weights:?}"
    );
}

#[test]
fn equations_survive_as_numbers_and_damage_is_refused() {
    let equations = Ridge::default().train(&data(plane(50, |_, noise| noise))).unwrap().equations;
    let mut numbers = equations.to_numbers();
    assert_eq!(NormalEquations::from_numbers(&numbers), Some(equations));
    assert_eq!(NormalEquations::from_numbers(&numbers[..numbers.len() - 1]), None);
    numbers[7] = 1.0;
    assert_eq!(NormalEquations::from_numbers(&numbers), None);
}

#[test]
fn bad_settings_are_named() {
    let samples = data(plane(3, |_, _| 0.0));
    assert_eq!(
        Ridge::default().train(&samples).unwrap_err().to_string(),
        "folds must be from 2 to the number of rows, but is 4"
    );
    let noisy = Ridge { folds: 2, ..Ridge::default() }.train_with_noise(&samples, &[1.0, 0.0, 1.0]);
    assert_eq!(noisy.unwrap_err().to_string(), "noise must be finite and above 0, but is 0");
}
