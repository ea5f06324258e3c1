use inn_model::nalgebra::DMatrix;
use inn_model::{Activation, Architecture, Dataset, Error, Folds, IntervalMatrix, Network, Scaler};

use crate::support::Random;

fn outputs(network: &Network, inputs: &DMatrix<f64>) -> DMatrix<f64> {
    network.predict(&IntervalMatrix::from_points(inputs.clone()).unwrap()).unwrap().mid()
}

#[test]
fn reshaped_networks_compute_what_they_should() {
    let mut random = Random::new(0);
    let data = Dataset::new(random.matrix(9, 3, 5.0, 0.0), random.matrix(9, 2, 70.0, 0.0)).unwrap();
    let x = data.inputs().lower();
    for hidden in [vec![], vec![4], vec![3, 5]] {
        for direct_links in [false, true] {
            let shape =
                Architecture { hidden: hidden.clone(), activation: Activation::Tanh, direct_links };
            let [a, b] = [0, 1].map(|seed| shape.small_random(&data, seed).unwrap());
            let mean = Network::mean(&[a.clone(), b.clone()]).unwrap();
            assert!((outputs(&mean, x) - (outputs(&a, x) + outputs(&b, x)) / 2.0).amax() < 1e-12);

            let wide = random.matrix(9, 6, 1.0, 0.0).mid();
            let read = outputs(&a.reading(&[4, 0, 3], 6).unwrap(), &wide);
            assert!((read - outputs(&a, &wide.select_columns(&[4, 0, 3]))).amax() < 1e-12);

            let [inputs, targets] =
                [data.inputs(), data.targets()].map(|all| Scaler::fit(all).unwrap());
            let scaled = a.predict(&inputs.scale(data.inputs()).unwrap()).unwrap();
            let own = outputs(&a.unscaled(&inputs, &targets).unwrap(), x);
            assert!((own - targets.unscale(&scaled).unwrap().mid()).amax() < 1e-10);

            let other = Architecture { hidden: vec![7], ..shape }.small_random(&data, 0).unwrap();
            assert!(matches!(a.reading(&[0, 1, 6], 6), Err(Error::Reshape { .. })));
            assert!(matches!(Network::mean(&[a, other]), Err(Error::Reshape { .. })));
        }
    }
}

#[test]
fn folds_part_the_rows_evenly() {
    let folds = Folds::shuffled(23, 5, 1).unwrap();
    assert!(!folds.rows().is_sorted());
    for fold in 0..5 {
        assert!((4..=5).contains(&folds.held_out(fold).len()));
        let mut all = [folds.held_out(fold), &folds.kept(fold)].concat();
        all.sort_unstable();
        assert!(all.into_iter().eq(0..23));
    }
    assert!(folds.held_out(5).is_empty() && Folds::consecutive(3, 4).is_err());
}
