use inn_model::{Architecture, Dataset};
use inn_train_bp::{
    Adam, Backpropagation, ConjugateGradient, LevenbergMarquardt, Quantile, Ridge, Stopping, Train,
    Trainer, gradient, jacobian,
};
use xtask::inputs::{Inputs, shape};

use crate::Suite;

pub(crate) fn run(suite: &mut Suite) {
    let stopping = Stopping::after(10);
    let marquardt = LevenbergMarquardt { stopping, ..Default::default() };
    let trainers: [(&str, Trainer); 4] = [
        ("Levenberg-Marquardt", marquardt.into()),
        ("backpropagation", Backpropagation { stopping, ..Default::default() }.into()),
        ("conjugate gradient", ConjugateGradient { stopping, ..Default::default() }.into()),
        ("Adam", Adam { stopping, ..Default::default() }.into()),
    ];
    for (widths, samples) in [([1, 5, 1], 100), ([28, 8, 1], 2000)] {
        let mut inputs = Inputs::default();
        let (network, points) = inputs.problem(&widths, samples, 0.0);
        let [x, y] =
            [points.inputs(), points.targets()].map(|values| inputs.around(values.lower(), 0.05));
        let intervals = Dataset::new(x, y).unwrap();

        for (kind, data) in [("points", &points), ("intervals", &intervals)] {
            let size = format!("{}, {samples} {kind}", shape(&widths));
            suite.time_ok("derivatives", "gradient", &size, || gradient(&network, data));
            suite.time_ok("derivatives", "Jacobian", &size, || jacobian(&network, data));
            for (name, trainer) in trainers {
                suite.time_ok("ten epochs", name, &size, || trainer.train(&network, data));
            }
        }

        let size = format!("{} inputs, {samples} points", widths[0]);
        let architecture = Architecture { hidden: vec![widths[1]], ..Default::default() };
        suite.time_ok("ten epochs", "eight starts", &size, || {
            marquardt.train_starts(&architecture, &points, None, 0..8)
        });
        suite.time_ok("linear", "ridge", &size, || Ridge::default().train(&points));
        let sizes =
            Dataset::from_points(points.inputs().mid(), points.targets().mid().abs()).unwrap();
        suite.time_ok("linear", "quantile", &size, || Quantile::default().train(&sizes));
    }
}
