use std::ops::ControlFlow;

use inn_train_global::Extension;
use inn_train_global::inn_model::StopReason;

use super::*;

/// Algorithm 2 word for word, on the whole network.
fn plain_loop(network: &Network, data: &Dataset, n: f64, increment: f64) -> Network {
    let mut best = network.clone();
    for [down, up] in [[increment, 0.0], [0.0, increment]] {
        let mut kept = true;
        while std::mem::take(&mut kept) {
            for index in 0..last_weights(network).len() {
                let weights = best.layers().last().unwrap().weights();
                let (mut lower, mut upper) = (weights.lower().clone(), weights.upper().clone());
                lower[index] -= down;
                upper[index] += up;
                let layer =
                    Layer::new(IntervalMatrix::new(lower, upper).unwrap(), Activation::Linear);
                let trial = best.with_last_layer(layer.unwrap()).unwrap();
                if inclusion_loss(&trial, data, n) < inclusion_loss(&best, data, n) {
                    (best, kept) = (trial, true);
                }
            }
        }
    }
    best
}

#[test]
fn leaps_end_where_the_plain_loop_does() {
    for seed in 0..12 {
        let width = [0.0, 0.1, 0.4][seed as usize % 3];
        let activation = if width == 0.0 { Activation::Tanh } else { Activation::Logistic };
        let data = random_data(seed, 25, 1 + seed as usize % 2, width);
        let network = random_network(&data, &[4], activation, false, seed);
        let trained = Extension { tolerance: tolerance(0.01), increment: 0.003 }
            .train(&network, &data)
            .unwrap();
        let plain = plain_loop(&network, &data, 0.01, 0.003);
        for (ours, plain) in last_weights(&trained.network).into_iter().zip(last_weights(&plain)) {
            assert!(ours.hausdorff(plain) < 1e-9, "seed {seed}: {ours} is not {plain}");
        }
        assert!(trained.report.history.is_sorted_by(|before, after| after <= &(before + 1e-9)));
    }
}

#[test]
fn a_billion_increments_take_few_passes() {
    let data = Dataset::from_points(DMatrix::zeros(2, 1), DMatrix::from_vec(2, 1, vec![-1e6, 1e6]))
        .unwrap();
    let trained = Extension::default().train(&linear(&[0.0, 0.0]), &data).unwrap();
    let bias = last_weights(&trained.network)[1];
    assert!(bias.hausdorff(Interval::new(-1e6, 1e6).unwrap()) < 0.002, "{bias}");
    assert!(trained.report.epochs < 300, "{}", trained.report.epochs);
}

#[test]
fn the_callback_can_cancel() {
    let stop_at_three = |progress: inn_train_global::inn_model::Progress| match progress.epoch {
        3 => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    };
    let trained =
        Extension::default().train_with(&linear(&[0.0; 4]), &reference(), stop_at_three).unwrap();
    assert_eq!((trained.report.stop, trained.report.history.len()), (StopReason::Cancelled, 4));
}
