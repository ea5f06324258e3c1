//! What all four trainers promise.

use std::ops::ControlFlow;

use inn_model::{Activation, Architecture, Dataset, Layer, Network, Progress, StopReason};
use inn_train_bp::{
    Adam, Backpropagation, ConjugateGradient, Error, LevenbergMarquardt, Stopping, Train, Trainer,
    gradient,
};
use interval_core::{Interval, IntervalMatrix};
use nalgebra::DMatrix;

use crate::samples::{Problem, assert_near, curve, rigorous_loss};

fn trainers(stopping: Stopping, weight_decay: f64) -> [Trainer; 4] {
    [
        LevenbergMarquardt { stopping, weight_decay, ..Default::default() }.into(),
        ConjugateGradient { stopping, weight_decay, ..Default::default() }.into(),
        Adam { stopping, weight_decay, batch_size: 16, ..Default::default() }.into(),
        Backpropagation { stopping, weight_decay, momentum: 0.5, ..Default::default() }.into(),
    ]
}

fn tanh_units(units: usize) -> Architecture {
    Architecture { hidden: vec![units], activation: Activation::Tanh, direct_links: false }
}

fn go_on(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

#[test]
fn each_learns_a_teacher_on_points_and_on_intervals() {
    let points = Problem::new(&[2, 3, 2], 60);
    for problem in [points.clone(), points.on_intervals()] {
        let (teacher, data) = problem.build();
        let data =
            Dataset::new(data.inputs().clone(), teacher.predict(data.inputs()).unwrap()).unwrap();
        let start = tanh_units(6).small_random(&data, 0).unwrap();
        let goal = 0.01 * rigorous_loss(&start, &data);
        for trainer in trainers(Stopping { goal, ..Stopping::after(3_000) }, 0.0) {
            let trained = trainer.train(&start, &data).unwrap();
            let report = &trained.report;
            assert_eq!(report.stop, StopReason::Goal, "{trainer}");
            assert_eq!(report.history.len(), report.epochs + 1);
            assert!(report.loss <= goal && report.history[report.epochs - 1] > goal);
            let expected = [rigorous_loss(&start, &data), rigorous_loss(&trained.network, &data)];
            assert_near(&[report.history[0], report.loss], &expected, 1e-10);
        }
    }
}

#[test]
fn the_loss_counts_target_widths_that_points_cannot_match() {
    let (network, data) = Problem { radii: (0.0, 0.5), ..Problem::new(&[2, 3, 2], 700) }.build();
    for trainer in trainers(Stopping::after(2), 0.0) {
        let trained = trainer.train(&network, &data).unwrap();
        assert_eq!((trained.report.stop, trained.report.epochs), (StopReason::Epochs, 2));
        assert_near(&[trained.report.loss], &[rigorous_loss(&trained.network, &data)], 1e-10);
    }
}

#[test]
fn weight_decay_gives_the_ridge_solution() {
    let (network, _) = Problem::new(&[1, 1], 1).build();
    let x = DMatrix::from_column_slice(2, 1, &[-1.0, 1.0]);
    let data = Dataset::from_points(x.clone(), x.map(|x| 3.0 * x + 1.0)).unwrap();
    for trainer in trainers(Stopping::after(3_000), 2.0) {
        // XᵀX = 2I, so a decay of 2 halves both weights.
        assert_near(
            &trainer.train(&network, &data).unwrap().network.parameters(),
            &[1.5, 0.5],
            0.02,
        );
    }
}

#[test]
fn validation_stops_overfitting_and_returns_the_best_network() {
    let (network, noise) = Problem::new(&[2, 8, 1], 20).build();
    let (_, held_out) = Problem { seed: 1, ..Problem::new(&[2, 8, 1], 40) }.build();
    for trainer in trainers(Stopping::after(3_000), 0.0) {
        let trained = trainer.train_with(&network, &noise, Some(&held_out), go_on).unwrap();
        let report = &trained.report;
        assert_eq!(report.stop, StopReason::Validation, "{trainer}");
        assert_eq!(report.loss, report.history[report.epochs - 6]);
        assert_near(
            &[trained.validation_loss.unwrap()],
            &[rigorous_loss(&trained.network, &held_out)],
            1e-10,
        );
    }
}

#[test]
fn the_callback_sees_each_epoch_and_can_cancel() {
    let (network, data) = Problem::new(&[2, 4, 1], 30).build();
    for trainer in trainers(Stopping::default(), 0.0) {
        let mut seen = Vec::new();
        let watch = |Progress { epoch, loss }| {
            seen.push(loss);
            if epoch == 3 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let report = trainer.train_with(&network, &data, None, watch).unwrap().report;
        assert_eq!((report.stop, report.epochs), (StopReason::Cancelled, 3));
        assert_eq!(seen, report.history[1..]);
    }
}

#[test]
fn several_starts_return_the_best_single_one() {
    let (data, held_out) = (curve(6.0, |x| (2.0 * x).sin()), curve(7.0, |x| (2.0 * x).sin()));
    let trainer = LevenbergMarquardt { stopping: Stopping::after(5), ..Default::default() };
    for validation in [None, Some(&held_out)] {
        let singles = (3..9).map(|seed| {
            let start = tanh_units(3).nguyen_widrow(&data, seed).unwrap();
            trainer.train_with(&start, &data, validation, go_on).unwrap()
        });
        let loss = |network: &Network| rigorous_loss(network, validation.unwrap_or(&data));
        let best = singles.min_by(|a, b| loss(&a.network).total_cmp(&loss(&b.network)));
        assert_eq!(trainer.train_starts(&tanh_units(3), &data, validation, 3..9).ok(), best);
    }
}

#[test]
fn the_number_of_threads_changes_no_bit() {
    let points = Problem::new(&[6, 1, 2], 5_000);
    for problem in [points.clone(), points.on_intervals()] {
        let (_, data) = problem.build();
        for trainer in trainers(Stopping::after(2), 0.1) {
            let [one, three] = [1, 3].map(|threads| {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
                pool.install(|| trainer.train_starts(&tanh_units(5), &data, None, 0..2).unwrap())
            });
            assert_eq!(one, three, "{trainer}");
        }
    }
}

#[test]
fn first_steps_follow_the_published_rules() {
    let (network, data) = Problem::new(&[2, 3, 1], 1).on_intervals().build();
    let (weights, slopes) = (network.parameters(), gradient(&network, &data).unwrap());
    let stepped = |step: fn(f64) -> f64| -> Vec<f64> {
        weights.iter().zip(&slopes).map(|(weight, &slope)| weight - step(slope)).collect()
    };
    let stopping = Stopping::after(1);
    let plain = Backpropagation { stopping, ..Default::default() }.train(&network, &data).unwrap();
    assert_near(&plain.network.parameters(), &stepped(|slope| 0.01 * slope), 1e-14);
    let adam = Adam { stopping, ..Default::default() }.train(&network, &data).unwrap();
    assert_near(&adam.network.parameters(), &stepped(|g| 0.003 * g / (g.abs() + 1e-8)), 1e-14);
}

#[test]
fn conjugate_gradient_solves_a_quadratic_in_about_as_many_epochs_as_weights() {
    let (network, data) = Problem::new(&[6, 1], 9).build();
    let trainer = ConjugateGradient { stopping: Stopping::after(14), ..Default::default() };
    let least = LevenbergMarquardt::default().train(&network, &data).unwrap().report.loss;
    assert_near(&[trainer.train(&network, &data).unwrap().report.loss], &[least], 1e-4);
}

#[test]
fn bad_input_is_named() {
    let (network, data) = Problem::new(&[2, 3, 1], 10).build();
    let message = |trainer: Trainer, network: &Network, data: &Dataset| {
        trainer.train(network, data).unwrap_err().to_string()
    };
    let wide = IntervalMatrix::from_fn(3, 1, |_, _| Interval::new(0.0, 1.0).unwrap());
    let wide = Network::new(vec![Layer::new(wide, Activation::Linear).unwrap()]).unwrap();
    let huge = Dataset::from_points(DMatrix::zeros(1, 2), DMatrix::repeat(1, 1, 1e200)).unwrap();
    let (_, other) = Problem::new(&[2, 4], 10).build();
    for trainer in trainers(Stopping::default(), 0.0) {
        assert_eq!(
            message(trainer, &network, &other),
            "the network has 1 outputs, but the data has 4"
        );
        assert!(message(trainer, &wide, &data).starts_with("layer 1 has interval weights"));
        assert_eq!(trainer.train(&network, &huge), Err(Error::Overflow));
        assert!(trainer.train_with(&network, &data, Some(&other), go_on).is_err());
        assert!(trainer.train_starts(&tanh_units(2), &data, None, 4..4).is_err());
    }
    for trainer in trainers(Stopping::default(), f64::NAN) {
        assert_eq!(
            message(trainer, &network, &data),
            "weight_decay must be finite and at least 0, but is NaN"
        );
    }
    let empty = Adam { batch_size: 0, ..Default::default() };
    assert!(message(empty.into(), &network, &data).starts_with("batch_size must be"));
    let reckless = Backpropagation { learning_rate: 1e3, ..Default::default() };
    assert!(matches!(reckless.train(&network, &data), Err(Error::Diverged { .. })));
}

#[test]
fn names_parse_and_print() {
    for name in ["levenberg-marquardt", "conjugate-gradient", "adam", "backpropagation"] {
        assert_eq!(name.parse::<Trainer>().unwrap().to_string(), name);
    }
    assert_eq!("TrainLM".parse(), Ok(Trainer::default()));
    assert_eq!(
        "newton".parse::<Trainer>(),
        Err(inn_train_bp::ParseTrainerError { name: "newton".into() })
    );
}
