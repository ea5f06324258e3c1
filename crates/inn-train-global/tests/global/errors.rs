use inn_train_global::{Bisection, Error, Exact, Extension, Trained};

use super::*;

fn check(result: Result<Trained, Error>, message: &str) {
    assert_eq!(result.unwrap_err().to_string(), message);
}

#[test]
fn settings_are_checked() {
    let (network, data) = (linear(&[0.0; 4]), reference());
    check(
        Extension { increment: f64::NAN, ..Extension::default() }.train(&network, &data),
        "increment must be finite and above 0, but is NaN",
    );
    check(
        Bisection { radius: 0.0, ..Bisection::default() }.train(&network, &data),
        "radius must be finite and above 0, but is 0",
    );
    check(
        Exact::quantile(1.0).train(&network, &data),
        "level must be above 0 and below 1, but is 1",
    );
    check(
        Exact { limit: 0.5, ..Exact::default() }.train(&network, &data),
        "limit must be finite and at least 1, but is 0.5",
    );
}

#[test]
fn the_network_must_fit_the_data() {
    let two_targets = random_data(0, 5, 2, 0.0);
    check(
        Exact::minimax().train(&linear(&[0.0; 3]), &two_targets),
        "the network has 1 outputs, but the data has 2",
    );
    let squashed =
        Network::new(vec![Layer::real(DMatrix::zeros(4, 1), Activation::Tanh).unwrap()]).unwrap();
    check(
        Bisection::default().train(&squashed, &reference()),
        "the last layer must be linear, but its activation is tanh",
    );
    assert!(matches!(
        Extension::default().train(&linear(&[0.0; 2]), &reference()),
        Err(Error::Model(_))
    ));
}

#[test]
fn overflow_gives_an_error_or_a_true_guarantee() {
    for (input, weight, target) in
        [(1e300, 1e300, 1.0), (1.0, 0.0, f64::MAX), (1e-300, 1e300, 1e300)]
    {
        let column = |value: f64| DMatrix::from_vec(3, 1, vec![value, -value, 0.0]);
        let data = Dataset::from_points(column(input), column(target)).unwrap();
        let network = linear(&[weight, 0.0]);
        match Exact::minimax().train(&network, &data) {
            Ok(trained) => assert!(includes_all(&trained.network, &data)),
            Err(error) => assert!(matches!(error, Error::Overflow), "{error}"),
        }
        for result in [
            Extension::default().train(&network, &data),
            Bisection::default().train(&network, &data),
        ] {
            assert!(result.is_err() || !result.unwrap().report.loss.is_nan());
        }
    }
}
