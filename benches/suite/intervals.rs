use std::hint::black_box;

use interval_core::{Batch, Error, Interval, IntervalMatrix, approximate};
use xtask::inputs::Inputs;

use crate::Suite;

pub(crate) fn run(suite: &mut Suite) {
    for count in [16, 4096] {
        one_at_a_time(suite, count);
        batches(suite, count);
    }
    for side in [8, 256] {
        let mut inputs = Inputs::default();
        let intervals = inputs.intervals(side, side);
        let points = IntervalMatrix::from_points(inputs.points(side, side)).unwrap();
        suite.time_ok("matrix", "times points", side, || intervals.matmul(&points));
        suite.time_ok("matrix", "times intervals", side, || intervals.matmul(&intervals));
    }
}

fn one_at_a_time(suite: &mut Suite, count: usize) {
    let mut inputs = Inputs::default();
    let pairs: Vec<_> =
        inputs.intervals(count, 1).iter().zip(inputs.divisors(count).iter()).collect();
    type Operation = fn(Interval, Interval) -> Interval;
    let operations: [(&str, Operation); 11] = [
        ("add", |x, y| x + y),
        ("multiply", |x, y| x * y),
        ("divide", |x, y| x / y),
        ("hull", Interval::hull),
        ("sqrt", |x, _| x.abs().sqrt()),
        ("powi", |x, _| x.powi(5)),
        ("exp", |x, _| x.exp()),
        ("ln", |x, _| x.abs().ln()),
        ("tanh", |x, _| x.tanh()),
        ("sin", |x, _| x.sin()),
        ("print and parse", |x, _| x.to_string().parse().unwrap()),
    ];
    for (name, operation) in operations {
        suite.time("interval", name, count, || {
            for &(x, y) in &pairs {
                black_box(operation(x, y));
            }
        });
    }
}

fn batches(suite: &mut Suite, count: usize) {
    let mut inputs = Inputs::default();
    let (x, y) = (Batch::from(&inputs.intervals(count, 1)), Batch::from(&inputs.divisors(count)));
    let mut z = Batch::default();
    type Operation = fn(&Batch, &Batch, &mut Batch) -> Result<(), Error>;
    let operations: [(&str, Operation); 3] =
        [("add", Batch::add_to), ("multiply", Batch::mul_to), ("divide", Batch::div_to)];
    for (name, operation) in operations {
        suite.time_ok("batch", name, count, || operation(&x, &y, &mut z));
    }
    suite.time("batch", "sum", count, || x.sum());
    suite.time_ok("batch", "dot", count, || x.dot(&y));

    let functions = [Batch::exp_mut, Batch::tanh_mut, Batch::logistic_mut, Batch::square_mut];
    for (name, function) in ["exp", "tanh", "logistic", "square"].into_iter().zip(functions) {
        suite.time("batch", name, count, || {
            z.clone_from(&x);
            function(&mut z);
        });
    }
    let points = inputs.points(count, 1);
    let mut values = points.as_slice().to_vec();
    suite.time("batch", "unrounded tanh", count, || {
        values.copy_from_slice(points.as_slice());
        approximate::tanh(&mut values);
    });
}
