use inn_model::{Activation, Interval, Layer, Network, Refinement, Scratch};

use crate::support::{Random, interval, matrix};

/// tanh(x + 1) − tanh(x − 1), whose peak is 2 tanh 1 at x = 0.
fn bump() -> Network {
    let hidden = Layer::real(matrix([[1.0, 1.0], [1.0, -1.0]]), Activation::Tanh).unwrap();
    let output = Layer::real(matrix([[1.0], [-1.0], [0.0]]), Activation::Linear).unwrap();
    Network::new(vec![hidden, output]).unwrap()
}

#[test]
fn bisection_closes_in_on_the_true_range() {
    let inputs = [interval(-2.0, 3.0)];
    let truth = interval(4_f64.tanh() - 2_f64.tanh(), 2.0 * 1_f64.tanh());
    let plain = bump().predict_one(&inputs, &mut Scratch::default()).unwrap()[0];
    let bounds =
        bump().bounds(&inputs, Refinement { tolerance: 1e-5, ..Default::default() }).unwrap();
    assert!(plain.hausdorff(truth) > 0.4 && bounds.boxes < 200, "{bounds:?}");
    assert!(bounds.converged && truth.subset(bounds.outputs[0]), "{bounds:?}");
    assert!(bounds.outputs[0].hausdorff(truth) <= 1e-5, "{bounds:?}");
}

#[test]
fn a_spent_budget_is_reported_and_still_encloses() {
    for seed in 0..1500 {
        let mut random = Random::new(seed);
        // On small boxes the mean value form decides, and on large ones the forward pass.
        let width = random.pick(&[0.01, 0.1, 1.0]);
        let (network, inputs) = (random.network(3), random.matrix(1, 3, 1.0, width));
        let inputs: Vec<Interval> = inputs.iter().collect();
        let settings = Refinement { tolerance: 0.01, max_boxes: random.pick(&[1, 10, 60]) };
        let bounds = network.bounds(&inputs, settings).unwrap();
        assert!(bounds.boxes <= settings.max_boxes);
        let mut gaps = bounds.outputs.iter().zip(&bounds.reached).map(|(a, b)| a.hausdorff(*b));
        assert_eq!(bounds.converged, gaps.all(|gap| gap <= 0.01), "seed {seed}");
        for _ in 0..30 {
            let mut pairs = bounds.outputs.iter().zip(random.draw_output(&network, &inputs));
            assert!(pairs.all(|(bound, value)| bound.contains(value)), "seed {seed}");
        }
    }
}

#[test]
fn bad_boxes_and_settings_are_refused() {
    let refused = |inputs: &[Interval], tolerance| {
        bump()
            .bounds(inputs, Refinement { tolerance, ..Default::default() })
            .unwrap_err()
            .to_string()
    };
    assert_eq!(refused(&[], 0.1), "the number of inputs must be 1, but is 0");
    assert_eq!(
        refused(&[Interval::ENTIRE], 0.1),
        "inputs must be finite, but entry (0, 0) is [-inf, inf]"
    );
    assert_eq!(
        refused(&[Interval::UNIT], f64::NAN),
        "the tolerance must be finite and above 0, but is NaN"
    );
}
