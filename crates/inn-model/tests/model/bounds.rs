use std::ops::ControlFlow;

use inn_model::nalgebra::{DMatrix, DVector};
use inn_model::{Activation, Interval, Layer, Network, Refinement, Scratch};

use crate::support::{Random, interval, matrix};

/// Real weights, `activation` in each hidden layer, and a linear last one.
pub(crate) fn stack(random: &mut Random, widths: &[usize], activation: Activation) -> Network {
    let layers = widths.windows(2).enumerate().map(|(depth, pair)| {
        let weights = random.matrix(pair[0] + 1, pair[1], (6.0 / pair[0] as f64).sqrt(), 0.0);
        let is_last = depth + 2 == widths.len();
        Layer::new(weights, if is_last { Activation::Linear } else { activation }).unwrap()
    });
    Network::new(layers.collect()).unwrap()
}

/// tanh(x + 1) − tanh(x − 1), whose peak is 2 tanh 1 at x = 0.
pub(crate) fn bump() -> Network {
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
        // On small boxes the lines decide, and on large ones the forward pass.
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
fn deep_networks_of_every_activation_stay_inside_and_converge() {
    let mut random = Random::new(1);
    for activation in Activation::ALL.into_iter().cycle().take(60) {
        let network = stack(&mut random, &[2, 9, 7, 8, 2], activation);
        let inputs: Vec<Interval> = random.matrix(1, 2, 1.0, 1.0).iter().collect();
        let outputs: Vec<_> = (0..300).map(|_| random.draw_output(&network, &inputs)).collect();
        for max_boxes in [1, 9, 3000] {
            let bounds =
                network.bounds(&inputs, Refinement { tolerance: 1e-3, max_boxes }).unwrap();
            let mut pairs = outputs.iter().flat_map(|values| bounds.outputs.iter().zip(values));
            assert!(pairs.all(|(bound, &value)| bound.contains(value)), "{activation}");
            // Boxes that lie across a jump never close.
            let may_stay_open = max_boxes < 3000 || activation == Activation::Step;
            assert!(bounds.converged || may_stay_open, "{activation}: {bounds:?}");
        }
    }
}

/// The greatest values of minus each output and of each output on ±`radius`, by CROWN as published:
/// plain floating point, ReLU, and no forward pass.
fn crown(network: &Network, radius: f64) -> DVector<f64> {
    let parts = |layer: &Layer| {
        let weights = layer.weights().lower().transpose();
        (
            weights.columns(0, layer.inputs()).into_owned(),
            weights.column(layer.inputs()).into_owned(),
        )
    };
    let layers: Vec<_> = network.layers().iter().map(parts).collect();
    let mut peaks: Vec<DVector<f64>> = Vec::new();
    for depth in 0..layers.len() {
        let units = layers[depth].1.len();
        let sign = |row: usize, unit| f64::from(row == unit + units) - f64::from(row == unit);
        let (mut a, mut constant) =
            (DMatrix::from_fn(2 * units, units, sign), DVector::zeros(2 * units));
        for before in (0..=depth).rev() {
            constant += &a * &layers[before].1;
            a *= &layers[before].0;
            let Some(sums) = before.checked_sub(1).map(|index| &peaks[index]) else { break };
            for (row, unit) in (0..a.len()).map(|at| (at % (2 * units), at / (2 * units))) {
                let (below, above) = (sums[unit].max(0.0), sums[unit + a.ncols()].max(0.0));
                let chord = above / (above + below);
                constant[row] += a[(row, unit)].max(0.0) * chord * below;
                a[(row, unit)] *=
                    if a[(row, unit)] > 0.0 { chord } else { f64::from(above > below) };
            }
        }
        peaks.push(constant + a.abs().column_sum() * radius);
    }
    peaks.swap_remove(layers.len() - 1)
}

#[test]
fn one_pass_is_as_tight_as_crown() {
    let mut random = Random::new(2);
    for radius in [0.003, 0.03, 0.3].into_iter().cycle().take(30) {
        let network = stack(&mut random, &[4, 20, 20, 20, 20, 3], Activation::Relu);
        let one_pass = Refinement { max_boxes: 1, ..Default::default() };
        let bounds = network.bounds(&[interval(-radius, radius); 4], one_pass).unwrap();
        let (ours, theirs) =
            (bounds.outputs.iter().map(|x| x.width()).sum::<f64>(), crown(&network, radius).sum());
        assert!(ours <= theirs + 1e-9, "{ours} against {theirs}");
    }
}

#[test]
fn rounding_does_not_pile_up_in_a_very_deep_network() {
    let widths: Vec<usize> = [2].into_iter().chain([30; 60]).chain([1]).collect();
    let network = stack(&mut Random::new(3), &widths, Activation::Relu);
    let settings = Refinement { tolerance: 1e-7, max_boxes: 1000 };
    let bounds = network.bounds(&[interval(0.5, 0.501); 2], settings).unwrap();
    assert!(bounds.converged, "{bounds:?}");
}

#[test]
fn huge_boxes_and_points_are_bounded_too() {
    for seed in 0..300 {
        let mut random = Random::new(seed);
        let network = random.network(2);
        let inputs = [(); 2].map(|()| {
            random.pick(&[
                interval(f64::MIN, f64::MAX),
                interval(0.0, 1e300),
                Interval::ONE,
                interval(0.0, 5e-324),
            ])
        });
        let bounds =
            network.bounds(&inputs, Refinement { max_boxes: 15, ..Default::default() }).unwrap();
        let point = inputs.map(|x| x.clamp(0.0, 0.0).max(interval(x.lower(), x.lower())));
        let outputs = network.predict_one(&point, &mut Scratch::default()).unwrap().to_vec();
        assert!(outputs.iter().zip(&bounds.outputs).all(|(a, &b)| !a.disjoint(b)), "seed {seed}");
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let network = stack(&mut Random::new(4), &[4, 30, 30, 30, 2], Activation::Relu);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let settings = Refinement { max_boxes: 601, ..Default::default() };
        pool.install(|| network.bounds(&[interval(-1.0, 1.0); 4], settings).unwrap())
    });
    assert_eq!((one.boxes, &one), (601, &three));
}

#[test]
fn a_cancelled_search_returns_the_bounds_so_far() {
    let inputs = [interval(-2.0, 3.0)];
    let stop_at_five = |progress: inn_model::SearchProgress| {
        if progress.boxes < 5 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let cancelled = bump().bounds_with(&inputs, Refinement::default(), stop_at_five).unwrap();
    let spent = bump().bounds(&inputs, Refinement { max_boxes: 5, ..Default::default() }).unwrap();
    assert!(cancelled == spent && !spent.converged, "{cancelled:?}");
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
