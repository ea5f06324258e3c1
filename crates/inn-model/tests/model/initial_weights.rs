use std::f64::consts::{PI, TAU};

use inn_model::nalgebra::DMatrix;
use inn_model::{Activation, Architecture, Dataset};

use crate::support::matrix;

fn data(inputs: DMatrix<f64>) -> Dataset {
    let targets = DMatrix::zeros(inputs.nrows(), 1);
    Dataset::from_points(inputs, targets).unwrap()
}

fn architecture(hidden: &[usize], activation: Activation) -> Architecture {
    Architecture { hidden: hidden.to_vec(), activation, direct_links: false }
}

/// Tables 2 and 4 of Tawfiq and Jabber (2014): 1-5-1 with tanh on [0, 2π]. Only the weights' signs
/// are random, so every seed that draws the paper's signs must give the paper's biases.
#[test]
fn nguyen_widrow_gives_the_published_weights() {
    let (shape, data) = (architecture(&[5], Activation::Tanh), data(matrix([[0.0], [TAU]])));
    let mut matches = 0;
    for seed in 0..300 {
        let network = shape.nguyen_widrow(&data, seed).unwrap();
        let hidden = network.layers()[0].weights().lower();
        assert!(hidden.row(0).iter().all(|w| (w.abs() - 7.0 / PI).abs() < 1e-12));
        assert!(network.last_layer().weights().iter().all(|w| w.mag() <= 1.0));
        if hidden.row(0).map(f64::signum) == matrix([[1.0, 1.0, -1.0, -1.0, 1.0]]) {
            assert!((hidden.row(1) - matrix([[-14.0, -10.5, 7.0, 3.5, 0.0]])).amax() < 1e-12);
            matches += 1;
        }
    }
    assert!(matches > 0);
}

#[test]
fn each_layer_is_spread_over_the_range_that_reaches_it() {
    let data = data(matrix([[-1.0, 100.0], [1.0, 300.0]]));
    let network = architecture(&[9, 1], Activation::Logistic).nguyen_widrow(&data, 3).unwrap();
    for unit in network.layers()[0].weights().lower().column_iter() {
        assert!((unit[0].hypot(100.0 * unit[1]) - 4.0 * 0.7 * 3.0).abs() < 1e-12);
    }
    // Logistic outputs have centre and radius ½, and a single unit sits at the centre.
    let second = network.layers()[1].weights().lower();
    assert!((0.5 * second.rows(0, 9).norm() - 4.0 * 0.7).abs() < 1e-12);
    assert!((0.5 * second.rows(0, 9).sum() + second[9]).abs() < 1e-12);
}

#[test]
fn every_activation_and_shape_starts_repeatably() {
    let data = data(matrix([[0.0, 5.0], [1.0, 5.0]]));
    for (activation, hidden) in
        Activation::ALL.into_iter().zip([&[][..], &[3], &[4, 2]].into_iter().cycle())
    {
        let shape = Architecture { direct_links: true, ..architecture(hidden, activation) };
        for start in [Architecture::nguyen_widrow, Architecture::small_random] {
            let network = start(&shape, &data, 1).unwrap();
            assert_eq!(network.last_layer().inputs(), 2 + hidden.last().unwrap_or(&0));
            assert_eq!(start(&shape, &data, 1).unwrap(), network);
            assert_ne!(start(&shape, &data, 2).unwrap(), network);
        }
    }
}

#[test]
fn widths_follow_the_rule_and_have_limits() {
    assert_eq!(Architecture::width_rule(2, 3), [5, 11, 23]);
    for hidden in [0, usize::MAX] {
        assert!(
            architecture(&[hidden], Activation::Tanh)
                .nguyen_widrow(&data(matrix([[0.0]])), 0)
                .is_err()
        );
    }
}

#[test]
fn he_weights_keep_the_size_of_the_inputs() {
    let network = architecture(&[400; 4], Activation::Relu).he(100, 400, 0).unwrap();
    let inputs: Vec<f64> = (0..100).map(|input| if input % 2 == 0 { 1.0 } else { -1.0 }).collect();
    let mut scratch = inn_model::PointScratch::default();
    let outputs = inn_model::PointNetwork::new(&network).predict(&inputs, &mut scratch).unwrap();
    let mean_square = outputs.iter().map(|x| x * x).sum::<f64>() / 400.0;
    assert!((0.5..2.0).contains(&mean_square), "{mean_square}");
}
