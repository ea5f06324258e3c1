use inn_train_global::inn_model::StopReason;
use inn_train_global::{Bisection, Coordinate, Scope};

use super::*;

/// The target [0.25, 0.5] at the input 1, from the weights 0 ± 1.
#[test]
fn follows_a_run_worked_by_hand() {
    let target = IntervalMatrix::from_fn(1, 1, |_, _| Interval::new(0.25, 0.5).unwrap());
    let data = Dataset::new(IntervalMatrix::from_fn(1, 1, |_, _| Interval::ONE), target).unwrap();
    let trained = Bisection { radius: 1.0, epochs: 4, ..Bisection::default() }
        .train(&linear(&[0.0, 0.0]), &data)
        .unwrap();
    // Each cut takes the width of one half off the loss, while the target stays inside.
    for (loss, expected) in trained.report.history.iter().zip([3.75, 2.75, 1.75, 1.25, 0.75]) {
        assert!((loss - expected).abs() < 1e-12, "{:?}", trained.report);
    }
    assert_eq!((trained.report.stop, trained.report.epochs), (StopReason::Epochs, 4));
}

#[test]
fn starts_from_an_including_box_and_only_narrows_it() {
    let data = random_data(1, 40, 2, 0.05);
    let network = random_network(&data, &[3], Activation::Logistic, true, 1);
    for scope in [Scope::LastLayer, Scope::Throughout] {
        for coordinate in [Coordinate::Rotation, Coordinate::Widest] {
            let settings = Bisection { scope, coordinate, radius: 0.01, ..Bisection::default() };
            let start = Bisection { epochs: 0, ..settings }.train(&network, &data).unwrap();
            assert!(includes_all(&start.network, &data));

            let trained = settings.train(&network, &data).unwrap();
            let mut weights =
                last_weights(&trained.network).into_iter().zip(last_weights(&start.network));
            assert!(weights.all(|(weight, start)| weight.subset(start)));
            assert_eq!(trained.network.layers()[0].is_real(), scope == Scope::LastLayer);
            assert_eq!(trained.report.stop, StopReason::Converged);
            assert!(trained.report.loss < 0.7 * start.report.loss, "{:?}", trained.report);
            assert!(
                (trained.report.loss - inclusion_loss(&trained.network, &data, 0.001)).abs() < 1e-9
            );
        }
    }
}

#[test]
fn stops_at_the_goal_and_at_the_least_width() {
    let train =
        |settings: Bisection| settings.train(&linear(&[0.0; 4]), &reference()).unwrap().report;
    let whole = train(Bisection::default());
    let goal = train(Bisection { goal: whole.history[2], ..Bisection::default() });
    assert_eq!((goal.stop, goal.epochs), (StopReason::Goal, 2));
    let narrow = train(Bisection { min_width: 100.0, ..Bisection::default() });
    assert_eq!((narrow.stop, narrow.epochs), (StopReason::Converged, 0));
}
