use std::ops::ControlFlow;

use inn_model::{Activation, Interval, Property, Refinement, Scratch, Verdict};

use crate::bounds::{bump, stack};
use crate::support::{Random, interval};

#[test]
fn limits_either_side_of_the_true_extremes_are_proved_and_refuted() {
    let (least, most) = (4_f64.tanh() - 2_f64.tanh(), 2.0 * 1_f64.tanh());
    let verdict = |property| bump().verify(&[interval(-2.0, 3.0)], property, 500).unwrap().verdict;
    assert_eq!(verdict(Property::AtMost { output: 0, limit: most + 1e-9 }), Verdict::Proved);
    assert_eq!(verdict(Property::AtLeast { output: 0, limit: least - 1e-9 }), Verdict::Proved);
    let too_low = verdict(Property::AtMost { output: 0, limit: most - 1e-9 });
    assert!(matches!(too_low, Verdict::Refuted { inputs, .. } if inputs[0].abs() < 1e-4));
    let too_high = verdict(Property::AtLeast { output: 0, limit: least + 1e-9 });
    assert!(matches!(too_high, Verdict::Refuted { inputs, .. } if inputs == [3.0]));
    let exact = verdict(Property::AtMost { output: 0, limit: most });
    assert!(matches!(exact, Verdict::Unknown { bound, .. } if bound - most < 1e-9), "{exact:?}");
}

#[test]
fn no_sample_contradicts_a_verdict() {
    let mut counts = [0; 3];
    for seed in 0..1500 {
        let mut random = Random::new(seed);
        let width = random.pick(&[0.1, 1.0]);
        let (network, inputs) = (random.network(3), random.matrix(1, 3, 1.0, width));
        let inputs: Vec<Interval> = inputs.iter().collect();
        let (output, sign) = (network.outputs() - 1, random.pick(&[-1.0, 1.0]));
        let samples = (0..40).map(|_| sign * random.draw_output(&network, &inputs)[output]);
        let furthest = samples.fold(f64::NEG_INFINITY, f64::max);
        let limit = sign * (furthest + random.pick(&[-1e-3, -1e-9, 1e-3, 0.1]));
        let property = if sign > 0.0 {
            Property::AtMost { output, limit }
        } else {
            Property::AtLeast { output, limit }
        };
        match network.verify(&inputs, property, 41).unwrap().verdict {
            Verdict::Proved => {
                assert!(furthest <= sign * limit, "seed {seed}");
                counts[0] += 1;
            }
            Verdict::Refuted { inputs: point, output: value } => {
                assert!(inputs.iter().zip(&point).all(|(x, &at)| x.contains(at)), "seed {seed}");
                let point: Vec<_> = point.iter().map(|&at| interval(at, at)).collect();
                assert_eq!(
                    network.predict_one(&point, &mut Scratch::default()).unwrap()[output],
                    value
                );
                assert!(sign * random.draw_output(&network, &point)[output] > sign * limit);
                counts[1] += 1;
            }
            Verdict::Unknown { bound, reached } => {
                assert!(sign * bound >= furthest && sign * bound > sign * limit, "seed {seed}");
                assert!(reached.is_finite(), "seed {seed}");
                counts[2] += 1;
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 150), "{counts:?}");
}

#[test]
fn a_search_can_be_cancelled_and_does_not_allocate_for_each_box() {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for activation in [Activation::Relu, Activation::Softmax] {
        let network = stack(&mut Random::new(5), &[12, 14, 14, 14, 1], activation);
        let inputs = [interval(-3.0, 3.0); 12];
        let loose =
            network.bounds(&inputs, Refinement { max_boxes: 8000, ..Default::default() }).unwrap();
        let property = Property::AtMost {
            output: 0,
            limit: loose.reached[0].upper().midpoint(loose.outputs[0].upper()),
        };
        let allocations = |boxes: usize| {
            let watch = |progress: inn_model::SearchProgress| {
                if progress.boxes < boxes {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            };
            let run = || {
                let found = network.verify_with(&inputs, property, usize::MAX, watch).unwrap();
                assert!((boxes..boxes + 128).contains(&found.boxes), "{activation}: {found:?}");
                assert!(matches!(found.verdict, Verdict::Unknown { .. }));
            };
            one_thread.install(|| allocation_counter::measure(run).count_total)
        };
        let (short, long) = (allocations(1500), allocations(4500));
        assert!(short > 0 && long < short + 20, "{activation}: {short} and {long}");
    }
}

#[test]
fn bad_properties_are_refused() {
    let refused = |output, limit| {
        bump()
            .verify(&[Interval::UNIT], Property::AtMost { output, limit }, 1)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(refused(1, 0.0), "the output's index must be below the number of outputs, but is 1");
    assert_eq!(refused(0, f64::NAN), "the limit must be finite, but is NaN");
}

#[cfg(feature = "serde")]
#[test]
fn a_counterexample_reads_back_to_the_bit() {
    let inputs = Random::new(8).matrix(1, 200, 1.0, 0.0).iter().map(Interval::lower).collect();
    let verdict = Verdict::Refuted { inputs, output: Interval::PI };
    let text = serde_json::to_string(&verdict).unwrap();
    assert_eq!(serde_json::from_str::<Verdict>(&text).unwrap(), verdict);
}
