//! The running ridge regression, against least squares.

use inn_train_bp::RunningRidge;
use nalgebra::{DMatrix, DVector};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn uniform(seed: u64) -> impl FnMut() -> f64 {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    move || random.random_range(-1.0..1.0)
}

#[test]
fn without_a_prior_it_is_weighted_least_squares() {
    let mut draw = uniform(0);
    for size in [1, 3, 4, 7, 8, 21] {
        let inputs =
            DMatrix::from_fn(size, 80, |input, _| draw() * 10.0_f64.powi(input as i32 % 5));
        let (targets, roots) =
            (DVector::from_fn(80, |_, _| draw()), DVector::from_fn(80, |_, _| 1.5 + draw()));
        let mut ridge = RunningRidge::new(vec![0.0; size], usize::MAX);
        for (sample, column) in inputs.column_iter().enumerate() {
            ridge.add(column.as_slice(), targets[sample], roots[sample].powi(2));
        }
        let weighted = DMatrix::from_diagonal(&roots) * inputs.transpose();
        let exact = weighted.svd(true, true).solve(&targets.component_mul(&roots), 0.0).unwrap();
        assert!(
            (DVector::from_column_slice(ridge.weights()) - &exact).amax() < 1e-8 * exact.amax(),
            "{size}"
        );
    }
}

#[test]
fn a_prior_shrinks_noise_and_leaves_an_exact_relation() {
    let weight = |noise: f64| {
        let (mut draw, mut ridge) = (uniform(0), RunningRidge::new(vec![30.0, 30.0], usize::MAX));
        for _ in 0..60 {
            let input = draw();
            ridge.add(&[input, 0.0], 2.0 * input + noise * draw(), 1.0);
        }
        assert_eq!(ridge.weights()[1], 0.0);
        ridge.weights()[0]
    };
    assert!(
        (weight(0.0) - 2.0).abs() < 1e-5 && weight(4.0) < 1.8,
        "{} {}",
        weight(0.0),
        weight(4.0)
    );
}

#[test]
fn a_commensurate_input_that_has_been_tiny_gets_no_huge_weight() {
    let weight = |commensurate: usize| {
        let (mut draw, mut ridge) =
            (uniform(0), RunningRidge::new(vec![1.0], 10).with_commensurate(commensurate));
        (0..50).for_each(|_| ridge.add(&[1e-9 * draw()], draw(), 1.0));
        ridge.weights()[0].abs()
    };
    assert!(weight(0) > 1e5 && weight(1) < 1e-5);
}
