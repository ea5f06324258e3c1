//! The theorem: any point drawn from the inputs and the weights lands inside the output.

use inn_model::{Activation, Interval, IntervalMatrix, Layer, Network, Scratch};

use crate::support::{Random, interval};

#[test]
fn drawn_points_land_inside_in_batches_and_singly() {
    let mut scratch = Scratch::default();
    for seed in 0..600 {
        let mut random = Random::new(seed);
        let (rows, columns) = (random.pick(&[1, 2, 7, 8, 9, 70]), random.pick(&[1, 3, 4, 9]));
        let network = random.network(columns);
        let width = random.pick(&[0.0, 1e-12, 1.0]);
        let inputs = random.matrix(rows, columns, 2.0, width);
        let outputs = network.predict(&inputs).unwrap();
        for row in 0..rows {
            let sample: Vec<Interval> = inputs.row(row).collect();
            let single = network.predict_one(&sample, &mut scratch).unwrap();
            assert_eq!(single, outputs.row(row).collect::<Vec<_>>(), "seed {seed}, row {row}");
            for _ in 0..3 {
                for (output, value) in single.iter().zip(random.draw_output(&network, &sample)) {
                    assert!(output.contains(value), "seed {seed}: {value} is outside {output:?}");
                }
            }
        }
    }
}

#[test]
fn the_last_layer_alone_gives_the_same_bits() {
    for seed in 0..60 {
        let mut random = Random::new(seed);
        let (network, inputs) = (random.network(3), random.matrix(11, 3, 2.0, 0.5));
        let last = Network::new(vec![network.last_layer().clone()]).unwrap();
        let reached = network.last_layer_inputs(&inputs).unwrap();
        assert_eq!(last.predict(&reached), network.predict(&inputs), "seed {seed}");
    }
}

#[test]
fn threads_do_not_change_the_bits() {
    let mut random = Random::new(1);
    let (network, inputs) = (random.network(9), random.matrix(20_001, 9, 2.0, 0.5));
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| network.predict(&inputs).unwrap())
    });
    assert!(one == three);
    let last = [20_000];
    assert_eq!(
        network.predict(&inputs.select_rows(&last).unwrap()).unwrap(),
        one.select_rows(&last).unwrap()
    );
}

#[test]
fn interval_weights_give_the_exact_range() {
    // [1, 3] × [2, 4] + [−1, 2] × [−3, 1] + [0, 1] = [2, 12] + [−6, 3] + [0, 1]
    let weights = [interval(1.0, 3.0), interval(-1.0, 2.0), Interval::UNIT];
    let layer =
        Layer::new(IntervalMatrix::from_fn(3, 1, |row, _| weights[row]), Activation::Linear);
    let network = Network::new(vec![layer.unwrap()]).unwrap();
    let inputs = [interval(2.0, 4.0), interval(-3.0, 1.0)];
    let output = network.predict_one(&inputs, &mut Scratch::default()).unwrap()[0];
    assert!(interval(-4.0, 16.0).subset(output) && output.hausdorff(interval(-4.0, 16.0)) < 1e-13);
}

#[test]
fn overflow_and_unbounded_inputs_still_give_intervals() {
    let extremes = [Interval::ENTIRE, Interval::EMPTY, interval(f64::MAX, f64::MAX)];
    for seed in 0..100 {
        let mut random = Random::new(seed);
        let inputs = IntervalMatrix::from_fn(5, 2, |_, _| random.pick(&extremes));
        for output in random.network(2).predict(&inputs).unwrap().iter() {
            assert!(
                Interval::new(output.lower(), output.upper()).is_ok(),
                "seed {seed}: {output:?}"
            );
        }
    }
}
