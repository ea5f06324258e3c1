//! Levenberg-Marquardt against reference values and against the textbook formula.

use std::f64::consts::{PI, TAU};

use inn_model::{Activation, Dataset, Layer, Network, StopReason};
use inn_train_bp::{Error, LevenbergMarquardt, Stopping, Train, gradient, jacobian, revise_decay};
use nalgebra::{DMatrix, DVector};

use crate::samples::{Problem, assert_near, curve, rigorous_loss};

/// Trains from the weights in tables 2 and 4 of Tawfiq and Jabber. The expected mean squared
/// errors, before training and after each epoch, come from a separate NumPy program.
#[track_caller]
fn check_first_epochs(data: &Dataset, output: [f64; 6], expected: [f64; 4]) {
    let w = 7.0 / PI;
    let hidden = [w, -14.0, w, -10.5, -w, 7.0, -w, 3.5, w, 0.0];
    let network = Network::new(vec![
        Layer::real(DMatrix::from_column_slice(2, 5, &hidden), Activation::Tanh).unwrap(),
        Layer::real(DMatrix::from_column_slice(6, 1, &output), Activation::Linear).unwrap(),
    ]);
    let trainer = LevenbergMarquardt { stopping: Stopping::after(3), ..Default::default() };
    let history = trainer.train(&network.unwrap(), data).unwrap().report.history;
    let ratios: Vec<_> =
        history.iter().zip(expected).map(|(loss, mse)| loss / 101.0 / mse).collect();
    assert_near(&ratios, &[1.0; 4], 5e-6);
}

#[test]
fn bayesian_regularization_counts_its_epochs_through_and_does_not_overfit() {
    use inn_train_bp::inn_model::{Architecture, Dataset};

    let x = inn_train_bp::nalgebra::DMatrix::from_fn(40, 1, |row, _| row as f64 / 20.0 - 1.0);
    let (truth, noise) = (x.map(|x| (3.0 * x).sin()), x.map(|x| 0.2 * (4e4 * x * x * x).sin()));
    let data = Dataset::from_points(x, &truth + &noise).unwrap();
    let start =
        Architecture { hidden: vec![20], ..Default::default() }.nguyen_widrow(&data, 0).unwrap();
    let mut epochs = Vec::new();
    let watch = |progress: inn_train_bp::inn_model::Progress| {
        epochs.push(progress.epoch);
        std::ops::ControlFlow::Continue(())
    };
    let trained =
        inn_train_bp::BayesianRegularization::default().train_with(&start, &data, watch).unwrap();
    assert!(epochs.len() > 10 && epochs.into_iter().eq(1..=trained.report.epochs));
    let plain = LevenbergMarquardt::default().train(&start, &data).unwrap();
    let [regularized, plain] = [trained, plain]
        .map(|trained| (trained.network.predict(data.inputs()).unwrap().mid() - &truth).norm());
    assert!(regularized < 0.8 * plain, "{regularized} against {plain}");
}

#[test]
fn the_first_epochs_of_both_periodic_problems_match_the_reference() {
    check_first_epochs(
        &curve(TAU, |x| 3.0 * (2.0 * x).sin()),
        [-0.86937099, -0.53140053, 0.86619684, -0.87374421, 0.47156467, 0.99906335],
        [14.42531, 1.80679, 1.20062, 0.683315],
    );
    check_first_epochs(
        &curve(TAU, |x| (x + 5.0).cos() - 10.0),
        [-0.65523339, -0.92603403, -0.374891, 0.63456135, 0.5307266, 0.1748828],
        [131.5568, 0.0599915, 0.0157911, 0.00337857],
    );
}

/// The second step, so that sums left over from the first would show, against nalgebra's solution
/// of the normal equations. The damping is high enough for both steps to succeed at once.
fn check_step(problem: &Problem) {
    let (network, data) = problem.build();
    for weight_decay in [0.0, 3.0] {
        let damping = 1000.0 * problem.samples as f64;
        let [first, second] = [1, 2].map(|epochs| {
            let stopping = Stopping::after(epochs);
            let trainer =
                LevenbergMarquardt { stopping, weight_decay, damping, ..Default::default() };
            trainer.train(&network, &data).unwrap().network
        });
        let weights = DVector::from_vec(first.parameters());
        let j = jacobian(&first, &data).unwrap();
        let shift =
            DMatrix::identity(weights.len(), weights.len()) * (weight_decay + damping / 10.0);
        let matrix =
            (j.lower.transpose() * &j.lower + j.upper.transpose() * &j.upper) / 2.0 + shift;
        let right =
            DVector::from_vec(gradient(&first, &data).unwrap()) / 2.0 + &weights * weight_decay;
        let expected = &weights - matrix.cholesky().unwrap().solve(&right);
        assert_near(&second.parameters(), expected.as_slice(), 1e-12);
    }
}

#[test]
fn steps_solve_the_normal_equations_with_more_errors_than_weights() {
    for sizes in [&[4, 3][..], &[1, 5, 1], &[9, 3, 1], &[7, 6, 2], &[3, 17, 5, 3], &[20, 7, 1]] {
        for direct_links in [false, true] {
            check_step(&Problem { direct_links, ..Problem::new(sizes, 301) });
        }
        check_step(&Problem::new(sizes, 150).on_intervals());
    }
    check_step(&Problem {
        hidden: Activation::Softmax,
        radii: (0.0, 0.2),
        ..Problem::new(&[5, 4, 2], 60)
    });
    check_step(&Problem::new(&[5, 4, 2], 4_200));
    check_step(&Problem::new(&[20, 10, 1], 120).on_intervals());
    check_step(&Problem::new(&[2, 3, 1], 4_200).on_intervals());
}

#[test]
fn steps_solve_the_normal_equations_with_fewer_errors_than_weights() {
    check_step(&Problem::new(&[18, 3, 2], 30));
    check_step(&Problem::new(&[2, 9, 1], 1));
    check_step(&Problem::new(&[20, 9, 1], 141));
    check_step(&Problem::new(&[20, 11, 1], 205));
    check_step(&Problem { direct_links: true, ..Problem::new(&[6, 5, 4, 3], 7) });
    check_step(&Problem::new(&[9, 6, 2], 13).on_intervals());
}

#[test]
fn a_step_of_every_small_size_is_right() {
    for inputs in 1..20 {
        check_step(&Problem::new(&[inputs, 1], 25));
    }
}

#[test]
fn the_revised_decay_follows_the_singular_values() {
    for samples in [6, 90] {
        let (network, data) = Problem::new(&[3, 4, 2], samples).build();
        let singular = jacobian(&network, &data).unwrap().lower.singular_values();
        let determined = singular.map(|value| value * value / (value * value + 0.5)).sum();
        let noise = rigorous_loss(&network, &data) / (2.0 * samples as f64 - determined);
        let expected = noise * determined / DVector::from_vec(network.parameters()).norm_squared();
        assert_near(&[revise_decay(&network, &data, 0.5).unwrap()], &[expected], 1e-9);
    }
}

#[test]
fn it_stops_on_a_flat_gradient_or_when_no_damping_helps() {
    let (network, data) = Problem::new(&[3, 1], 20).build();
    let stop = |trainer: LevenbergMarquardt| trainer.train(&network, &data).unwrap().report.stop;
    assert_eq!(stop(LevenbergMarquardt::default()), StopReason::Gradient);
    assert_eq!(
        stop(LevenbergMarquardt { min_gradient: 0.0, ..Default::default() }),
        StopReason::Damping
    );
}

#[test]
fn a_singular_system_is_damped_until_it_can_be_solved() {
    let x = DMatrix::from_fn(20, 3, |row, _| 1e6 * row as f64);
    let data = Dataset::from_points(x.clone(), x.columns(0, 1).into_owned()).unwrap();
    let trainer = LevenbergMarquardt { damping: 1e-20, ..Default::default() };
    let report = trainer.train(&Problem::new(&[3, 1], 1).build().0, &data).unwrap().report;
    assert!(report.loss < 1e-6, "{report:?}");
}

#[test]
fn too_large_a_matrix_is_refused() {
    let (network, data) = Problem::new(&[1, 2_000, 1], 6_000).build();
    let error = LevenbergMarquardt::default().train(&network, &data).unwrap_err();
    assert_eq!(error, Error::TooLarge { weights: 6_001, errors: 6_000, limit: 1 << 25 });
}
