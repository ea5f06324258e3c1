//! The parts of the forecaster, each against an oracle.

use interval_core::Interval;
use nalgebra::DVector;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::clean::outliers;
use super::distribution::{Distribution, KNOT_SCORES};
use super::head::{Choices, Head, OUTPUTS, Quantiles, SCORES};
use super::running::Windows;
use super::{normal, whole};

fn uniform(seed: u64) -> impl FnMut() -> f64 {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    move || random.random_range(-1.0..1.0)
}

#[test]
fn windows_give_the_quantiles_of_their_newest_values() {
    let (mut draw, mut windows, mut values) = (uniform(0), Windows::default(), Vec::new());
    for _ in 0..700 {
        values.insert(0, (5.0 * draw()).round());
        windows.push(values[0]);
    }
    let oracle = [21, 100, 500].map(|length| DVector::from_column_slice(&values[..length]));
    assert_eq!(windows.quantiles(1.0), oracle.each_ref().map(|window| window.max()));
    values[..21].sort_by(f64::total_cmp);
    assert_eq!(windows.quantiles(0.5)[0], values[10]);
}

#[test]
fn the_heads_gradient_matches_finite_differences() {
    let mut draw = uniform(0);
    for outward in [-1.0, 1.0] {
        let choices = Choices {
            outward,
            experts: std::array::from_fn(|_| [draw() as f32, draw() as f32]),
            candidates: std::array::from_fn(|_| [0.5 + draw() as f32, draw() as f32]),
        };
        let slopes = Quantiles {
            median: draw(),
            outer: SCORES.map(|_| draw()),
            inner: SCORES.map(|_| draw()),
        };
        let outputs: Vec<_> = (0..OUTPUTS).map(|_| draw()).collect();
        let loss = |place: usize, change: f64| {
            let mut outputs = outputs.clone();
            outputs[place] += change;
            let Quantiles { median, outer, inner } = Head::new(&outputs, &choices).quantiles;
            let sides = outer.iter().zip(slopes.outer).chain(inner.iter().zip(slopes.inner));
            median * slopes.median + sides.map(|(quantile, slope)| quantile * slope).sum::<f64>()
        };
        let mut gradient = vec![0.0; OUTPUTS];
        Head::new(&outputs, &choices).backward(&slopes, &mut gradient);
        for (place, slope) in gradient.into_iter().enumerate() {
            // The softmax runs in single precision, which sets the step and the tolerance.
            let difference = (loss(place, 3e-3) - loss(place, -3e-3)) / 6e-3;
            assert!(
                (slope - difference).abs() < 2e-4,
                "output {place}: {slope} against {difference}"
            );
        }
    }
}

#[test]
fn normal_scores_invert_the_tail() {
    for (chance, score) in
        [0.25, 0.1, 0.05, 0.02, 0.005, 0.001].into_iter().zip(SCORES).chain([(0.5, 0.0)])
    {
        assert!((normal::score(chance) - score).abs() < 1e-12, "{chance}");
        assert!((normal::tail(score) / chance - 1.0).abs() < 1e-12, "{chance}");
    }
}

/// Single normal values with mean 0.
fn normal(deviation: f64, correlation: f64) -> Distribution {
    let curve = KNOT_SCORES.map(|score| deviation * score);
    Distribution::new([curve; 2], [correlation; 2], true, [f64::MIN, f64::MAX])
}

#[test]
fn chances_and_enclosures_are_those_of_the_curve() {
    let distribution = normal(2.0, 0.0);
    assert!((distribution.enclosure(0.95).upper() - 2.0 * 1.959_964).abs() < 1e-5);
    assert!((distribution.chance_above(2.0) - 0.158_655).abs() < 1e-6);
    assert!((distribution.chance_below(1.0) - 0.691_462).abs() < 1e-6);
    assert_eq!([distribution.chance_above(-99.0), distribution.chance_above(99.0)], [1.0, 0.0]);
}

#[test]
fn the_whole_period_is_right_for_noise_and_for_a_random_walk() {
    let noise = whole(&[normal(1.0, 0.0); 7]);
    let exact = normal::score(1.0 - 0.95_f64.powf(1.0 / 7.0));
    assert_eq!(noise[0], normal(1.0, 0.0));
    assert!((noise[6].enclosure(0.9).upper() - exact).abs() < 0.05, "{:?}", noise[6]);

    // The reflection principle, with Siegmund's correction of 0.583 for discrete steps.
    let step = |step: u32| normal(f64::from(step).sqrt(), (1.0 - 1.0 / f64::from(step)).sqrt());
    let walk = whole(&(1..=25).map(step).collect::<Vec<_>>());
    let exact = 5.0 * normal::score(0.025) - 0.583;
    assert!((walk[24].enclosure(0.9).lower() + exact).abs() < 0.45, "{:?}", walk[24]);
}

#[test]
fn only_a_lone_absurd_reading_is_set_aside() {
    let check = |changes: &[(usize, f64)], expected: &[usize]| {
        let mut draw = uniform(0);
        let mut values: Vec<_> = (0..100).map(|_| 100.0 + draw()).collect();
        changes.iter().for_each(|&(row, value)| values[row] = value);
        let ranges: Vec<_> =
            values.iter().map(|&value| Interval::new(value, value + 1.0).unwrap()).collect();
        assert_eq!(outliers(&ranges), expected, "{changes:?}");
    };
    check(&[], &[]);
    check(&[(40, 110.0)], &[]);
    check(&[(99, 1000.0)], &[99]);
    check(&[(5, 1e6), (50, 1000.0), (70, 0.0)], &[5, 50, 70]);
    check(&[(5, 900.0), (50, 1000.0)], &[]);
    let sparse = [0, 0, 1, 0, 0, 0, 1, 0, 9, 0].map(|count| Interval::point(count.into()).unwrap());
    assert_eq!(outliers(&sparse), [0; 0]);
}
