use inn_model::{Interval, PointNetwork, PointScratch};

use crate::support::{Random, interval};

#[test]
fn outputs_follow_the_definitions_and_do_not_depend_on_the_batch() {
    let (mut random, mut scratch) = (Random::new(5), PointScratch::default());
    for _ in 0..200 {
        let network = random.network(3);
        let network = network.with_parameters(&network.parameters()).unwrap();
        let (plain, rows) = (PointNetwork::new(&network), random.pick(&[1, 2, 3, 4, 8]));
        let inputs = random.matrix(3, rows, 1.0, 0.0).mid();
        let batch = plain.predict(inputs.as_slice(), &mut scratch).unwrap().to_vec();
        assert_eq!(batch.len(), rows * network.outputs());
        for (sample, outputs) in inputs.as_slice().chunks(3).zip(batch.chunks(network.outputs())) {
            assert_eq!(plain.predict(sample, &mut scratch).unwrap(), outputs);
            let sample: Vec<Interval> = sample.iter().map(|&x| interval(x, x)).collect();
            for (output, expected) in outputs.iter().zip(random.draw_output(&network, &sample)) {
                assert!((output - expected).abs() <= 1e-9 * (1.0 + expected.abs()));
            }
        }
        assert!(plain.predict(&[0.0; 4], &mut scratch).is_err());
    }
}
