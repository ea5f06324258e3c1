use inn_model::nalgebra::DMatrix;
use inn_model::{Activation, IntervalMatrix, Layer, Network};

use crate::support::{Random, matrix};

fn layer(inputs: usize, units: usize) -> Layer {
    Layer::real(DMatrix::zeros(inputs + 1, units), Activation::Linear).unwrap()
}

#[test]
fn parameters_go_unit_by_unit_and_direct_links_come_after_the_hidden_units() {
    let shape = Network::with_direct_links(vec![layer(1, 2), layer(3, 1)]).unwrap();
    let parameters = [1.0, 2.0, 3.0, 4.0, 1.0, 10.0, 1000.0, 0.5];
    let network = shape.with_parameters(&parameters).unwrap();
    assert_eq!(network.parameters(), parameters);
    let output = network.predict(&IntervalMatrix::from_points(matrix([[2.0]])).unwrap()).unwrap();
    let output = output.get(0, 0).unwrap();
    assert!(output.contains(4.0 + 100.0 + 2000.0 + 0.5) && output.width() < 1e-10);
}

#[test]
fn no_sample_gives_no_output() {
    let network = Random::new(0).network(2);
    let outputs = network.predict(&IntervalMatrix::from_points(DMatrix::zeros(0, 2)).unwrap());
    assert_eq!(outputs.unwrap().shape(), (0, network.outputs()));
}

#[test]
fn parts_that_do_not_fit_are_named() {
    let network = Network::new(vec![layer(2, 3), layer(3, 1)]).unwrap();
    let errors = [
        Network::new(Vec::new()).err(),
        Network::with_direct_links(network.layers().to_vec()).err(),
        network.with_last_layer(layer(2, 1)).err(),
        network.with_parameters(&[0.0]).err(),
        network.predict(&Random::new(0).matrix(4, 3, 1.0, 0.0)).err(),
        Layer::real(matrix([[1.0]]), Activation::Tanh).err(),
    ];
    let expected = [
        "there must be at least one layer",
        "layer 1 takes 3 inputs, but is given 5",
        "layer 1 takes 2 inputs, but is given 3",
        "the number of parameters must be 13, but is 1",
        "the number of inputs must be 2, but is 3",
        "there must be at least one input to a layer",
    ];
    assert_eq!(errors.map(|error| error.unwrap().to_string()), expected);
}

#[cfg(feature = "serde")]
#[test]
fn serde_restores_a_network_and_refuses_a_broken_one() {
    use serde_json::{from_str, to_string};

    for seed in 0..20 {
        let mut random = Random::new(seed);
        let (network, inputs) = (random.network(2), random.matrix(3, 2, 1.0, 1.0));
        let restored: Network = from_str(&to_string(&network).unwrap()).unwrap();
        assert_eq!(restored.predict(&inputs), network.predict(&inputs));
    }
    let text = to_string(&Network::new(vec![layer(2, 3), layer(3, 1)]).unwrap()).unwrap();
    assert!(from_str::<Network>(&text.replace("false", "true")).is_err());
    assert!(from_str::<inn_model::Scale>(r#"{"centre":0.0,"radius":0.0}"#).is_err());
    assert!(from_str::<inn_model::Tolerance>("-1.0").is_err());
}

#[cfg(feature = "serde")]
#[test]
fn json_with_plain_numbers_is_read() {
    let weights = r#"{"nrows":2,"ncols":1,"entries":[[0.1,0.1],[-2.0,-2.0]]}"#;
    let text = format!(
        r#"{{"layers":[{{"weights":{weights},"activation":"Tanh"}}],"direct_links":false}}"#
    );
    assert_eq!(serde_json::from_str::<Network>(&text).unwrap().parameters(), [0.1, -2.0]);
}
