use inn_model::{Activation, Interval, IntervalMatrix};

use crate::support::{Random, interval, textbook};

#[test]
fn both_kinds_of_name_parse() {
    for activation in Activation::ALL {
        assert_eq!(activation.to_string().parse(), Ok(activation));
        assert_eq!(activation.matlab_name().to_uppercase().parse(), Ok(activation));
    }
    assert_eq!("satlins".parse(), Ok(Activation::SaturatingSymmetric));
    assert_eq!("poslin".parse(), Ok(Activation::Relu));
    let error = "swish".parse::<Activation>().unwrap_err().to_string();
    assert!(
        error.starts_with("unknown activation \"swish\": choose from tanh, logistic"),
        "{error}"
    );
}

#[test]
fn values_follow_the_definitions() {
    let sums = Random::new(0).matrix(7, 3, 3.0, 0.0).mid();
    for activation in Activation::ALL {
        let mut values = sums.clone();
        activation.apply(values.as_mut_slice(), 3);
        for (row, sums) in values.row_iter().zip(sums.row_iter()) {
            let expected = textbook(activation, sums.transpose().as_slice());
            assert!(row.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-15), "{activation}");
        }
    }
}

#[test]
fn derivatives_match_finite_differences() {
    let sums = [-2.3, -0.7, -0.2, 0.4, 0.9, 1.6];
    for activation in Activation::ALL {
        let mut slopes = [0.0; 6];
        activation.slopes(&sums, &textbook(activation, &sums), &mut slopes);
        for (unit, slope) in slopes.into_iter().enumerate() {
            let [below, above] = [-1e-6, 1e-6].map(|step| {
                let mut moved = sums;
                moved[unit] += step;
                textbook(activation, &moved)[unit]
            });
            assert!(
                (slope - (above - below) / 2e-6).abs() < 1e-8,
                "{activation} at {}",
                sums[unit]
            );
        }
    }
}

#[test]
fn kinks_take_the_sloping_side() {
    let slopes = |activation: Activation| {
        [-1.0, 0.0, 1.0].map(|x| activation.derivative(x, activation.value(x)))
    };
    assert_eq!(slopes(Activation::SaturatingSymmetric), [1.0, 1.0, 1.0]);
    assert_eq!(slopes(Activation::Saturating), [0.0, 1.0, 1.0]);
    assert_eq!(slopes(Activation::Relu), [0.0, 1.0, 1.0]);
    assert_eq!(slopes(Activation::Triangular), [1.0, 0.0, -1.0]);
    assert_eq!((slopes(Activation::Step), Activation::Step.value(0.0)), ([0.0; 3], 1.0));
}

#[test]
fn enclosures_are_the_exact_ranges() {
    let mut random = Random::new(1);
    for (activation, size) in
        Activation::ALL.into_iter().cycle().zip([1.5, 60.0].into_iter().cycle()).take(180)
    {
        let sums = random.matrix(5, 3, size, size);
        let enclosures = activation.enclose(&sums);
        for row in 0..5 {
            // Every extreme lies at a bound of each sum, or at zero.
            let candidates: Vec<[f64; 3]> = sums
                .row(row)
                .map(|x| [x.lower(), x.upper(), 0_f64.clamp(x.lower(), x.upper())])
                .collect();
            let mut ranges = [Interval::EMPTY; 3];
            for choice in 0..27 {
                let point = [
                    candidates[0][choice % 3],
                    candidates[1][choice / 3 % 3],
                    candidates[2][choice / 9],
                ];
                for (range, value) in ranges.iter_mut().zip(textbook(activation, &point)) {
                    *range = range.hull(interval(value, value));
                }
            }
            for (enclosure, range) in enclosures.row(row).zip(ranges) {
                assert!(
                    enclosure.hausdorff(range) < 1e-13,
                    "{activation}: {enclosure:?}, {range:?}"
                );
                assert!(enclosure.subset(activation.range()), "{activation}: {enclosure:?}");
            }
        }
    }
}

#[test]
fn softmax_takes_sums_beyond_the_range_of_exp() {
    let sums = IntervalMatrix::from_fn(1, 2, |_, _| interval(5000.0, 5000.0));
    for output in Activation::Softmax.enclose(&sums).iter() {
        assert!(output.contains(0.5) && output.width() < 1e-14, "{output:?}");
    }
}
