use inn_model::{
    Activation, Architecture, Interval, Property, Refinement, Scaler, Scratch, Tolerance, loss,
};
use xtask::inputs::{Inputs, shape};

use crate::Suite;

pub(crate) fn run(suite: &mut Suite) {
    forward(suite);
    for samples in [32, 10_000] {
        let mut inputs = Inputs::default();
        let (sums, targets) = (inputs.intervals(samples, 8), inputs.intervals(samples, 8));
        for activation in Activation::ALL {
            suite.time("activation", activation.name(), samples, || activation.enclose(&sums));
        }
        suite.time_ok("data", "squared loss", samples, || loss::squared(&sums, &targets));
        suite.time_ok("data", "inclusion loss", samples, || {
            loss::inclusion(&sums, &targets, Tolerance::default())
        });
        suite.time_ok("data", "scale", samples, || Scaler::fit(&sums)?.scale(&sums));

        let data = inputs.problem(&[8, 16, 1], samples, 0.0).1;
        let architecture = Architecture { hidden: vec![16], ..Default::default() };
        suite.time_ok("data", "Nguyen-Widrow", samples, || architecture.nguyen_widrow(&data, 0));
    }
    for widths in [[2, 8, 1], [4, 16, 1]] {
        let network = Inputs::default().problem(&widths, 100, 0.0).0;
        let inputs = vec![Interval::new(-1.0, 1.0).unwrap(); widths[0]];
        suite.time_ok("network", "bounds", shape(&widths), || {
            network.bounds(&inputs, Refinement::default())
        });
        let limit = network.bounds(&inputs, Refinement::default()).unwrap().outputs[0].upper();
        suite.time_ok("network", "verify", shape(&widths), || {
            network.verify(&inputs, Property::AtMost { output: 0, limit: limit + 0.01 }, 10_000)
        });
    }
}

/// Odd widths and batch sizes are here to show up any cliff between the sizes that fit registers.
fn forward(suite: &mut Suite) {
    let cases: [(&[usize], &[usize]); 3] =
        [(&[9, 3, 1], &[7, 4096]), (&[33, 17, 5], &[7, 100_000]), (&[64, 128, 128, 1], &[7, 4096])];
    for (name, radius) in [("real weights", 0.0), ("interval weights", 0.01)] {
        for (widths, batches) in cases {
            let mut inputs = Inputs::default();
            let (network, mut scratch) = (inputs.network(widths, radius), Scratch::default());
            let sample: Vec<Interval> = inputs.intervals(1, widths[0]).iter().collect();
            suite.time_ok("forward", name, format!("{}, one", shape(widths)), || {
                network.predict_one(&sample, &mut scratch).map(|outputs| outputs[0])
            });
            for &batch in batches {
                let samples = inputs.intervals(batch, widths[0]);
                suite.time_ok("forward", name, format!("{}, {batch}", shape(widths)), || {
                    network.predict(&samples)
                });
            }
        }
    }
}
