//! Derivatives against finite differences of the rigorous forward pass, and at kinks by hand.

use inn_model::{Activation, Dataset, Layer, Network};
use inn_train_bp::{gradient, jacobian};
use interval_core::{Interval, IntervalMatrix};
use nalgebra::DMatrix;

use crate::samples::{Problem, assert_near, rigorous_loss};

/// Small enough that none of the seeded cases has a kink within reach.
const STEP: f64 = 1e-6;

fn check_against_differences(problem: &Problem) {
    let (network, data) = problem.build();
    let (gradient, jacobian) =
        (gradient(&network, &data).unwrap(), jacobian(&network, &data).unwrap());
    let count = gradient.len();
    for index in (0..count).step_by(count.div_ceil(100)) {
        let [before, after] = [-STEP, STEP].map(|step| {
            let mut weights = network.parameters();
            weights[index] += step;
            network.with_parameters(&weights).unwrap()
        });
        let slope = (rigorous_loss(&after, &data) - rigorous_loss(&before, &data)) / (2.0 * STEP);
        let allowed = 1e-5 * problem.samples as f64 * slope.abs().max(1.0);
        assert!((gradient[index] - slope).abs() < allowed, "weight {index} of {problem:?}");
        let [before, after] =
            [before, after].map(|network| network.predict(data.inputs()).unwrap());
        let lower = (after.lower() - before.lower()) / (2.0 * STEP);
        let upper = (after.upper() - before.upper()) / (2.0 * STEP);
        assert_near(jacobian.lower.column(index).as_slice(), lower.as_slice(), 1e-5);
        assert_near(jacobian.upper.column(index).as_slice(), upper.as_slice(), 1e-5);
    }
}

#[test]
fn every_activation_matches_differences_at_every_depth() {
    let mut seed = 0;
    for hidden in Activation::ALL {
        for sizes in [&[3, 2][..], &[2, 5, 1], &[3, 4, 3, 2]] {
            for radii in [(0.0, 0.0), (0.0, 0.3), (0.3, 0.0), (0.3, 0.3)] {
                for (direct_links, output) in
                    [(false, Activation::Linear), (true, Activation::Linear), (true, hidden)]
                {
                    seed += 1;
                    let base = Problem::new(sizes, 11);
                    check_against_differences(&Problem {
                        hidden,
                        output,
                        direct_links,
                        radii,
                        seed,
                        ..base
                    });
                }
            }
        }
    }
}

#[test]
fn wide_layers_and_many_blocks_match_differences() {
    check_against_differences(&Problem::new(&[200, 200, 9, 1], 5));
    check_against_differences(&Problem::new(&[40, 33, 2], 7).on_intervals());
    check_against_differences(&Problem::new(&[2, 3, 2], 2_101).on_intervals());
}

/// Checks one unit on one input: the derivatives of each bound by the weight and by the bias.
#[track_caller]
fn check_kink(
    activation: Activation,
    weight: f64,
    input: [f64; 2],
    lower: [f64; 2],
    upper: [f64; 2],
) {
    let layer = Layer::real(DMatrix::from_column_slice(2, 1, &[weight, 0.0]), activation).unwrap();
    let input = IntervalMatrix::from_fn(1, 1, |_, _| Interval::new(input[0], input[1]).unwrap());
    let data = Dataset::new(input.clone(), input).unwrap();
    let jacobian = jacobian(&Network::new(vec![layer]).unwrap(), &data).unwrap();
    assert_near(jacobian.lower.as_slice(), &lower, 1e-14);
    assert_near(jacobian.upper.as_slice(), &upper, 1e-14);
}

#[test]
fn bounds_swap_at_a_negative_weight_but_not_at_zero() {
    check_kink(Activation::Linear, -1.0, [2.0, 3.0], [3.0, 1.0], [2.0, 1.0]);
    check_kink(Activation::Linear, 0.0, [2.0, 3.0], [2.0, 1.0], [3.0, 1.0]);
    check_kink(Activation::Linear, -0.0, [2.0, 3.0], [2.0, 1.0], [3.0, 1.0]);
}

#[test]
fn saturating_units_have_slope_one_at_their_ends() {
    check_kink(Activation::SaturatingSymmetric, 1.0, [-1.0, 1.0], [-1.0, 1.0], [1.0, 1.0]);
    check_kink(Activation::Saturating, 1.0, [0.0, 1.5], [0.0, 1.0], [0.0, 0.0]);
    check_kink(Activation::Step, 1.0, [0.0, 0.0], [0.0, 0.0], [0.0, 0.0]);
}

#[test]
fn a_peak_inside_the_interval_fixes_the_upper_bound() {
    check_kink(Activation::Triangular, 1.0, [-0.25, 0.5], [-0.5, -1.0], [0.0, 0.0]);
    check_kink(Activation::Triangular, 1.0, [-0.5, 0.5], [-0.5, 1.0], [0.0, 0.0]);
    check_kink(Activation::Triangular, 1.0, [0.25, 1.0], [-1.0, -1.0], [-0.25, -1.0]);
    let slope = -2.0 * f64::exp(-1.0);
    check_kink(Activation::Gaussian, 1.0, [-0.5, 1.0], [slope, slope], [0.0, 0.0]);
}
