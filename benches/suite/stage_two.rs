use dpnn::two_stage::{Growth, TwoStage};
use inn_model::{Dataset, Tolerance};
use inn_train_bp::{LevenbergMarquardt, Stopping, Train};
use inn_train_global::{Bisection, Exact, Extension, Scope};
use xtask::inputs::{Inputs, shape};

use crate::Suite;

pub(crate) fn run(suite: &mut Suite) {
    let marquardt = LevenbergMarquardt { stopping: Stopping::after(30), ..Default::default() };
    for (widths, samples) in [([9, 3, 1], 26), ([4, 8, 1], 1000)] {
        let mut inputs = Inputs::default();
        let (start, points) = inputs.problem(&widths, samples, 0.1);
        let data =
            Dataset::new(inputs.around(points.inputs().lower(), 0.02), points.targets().clone())
                .unwrap();
        let network = marquardt.train(&start, &data).unwrap().network;
        let size = format!("{}, {samples}", shape(&widths));

        for (name, scope) in
            [("bisection", Scope::LastLayer), ("bisection throughout", Scope::Throughout)]
        {
            let bisection = Bisection { scope, ..Default::default() };
            suite.time_ok("stage 2", name, &size, || bisection.train(&network, &data));
        }
        suite
            .time_ok("stage 2", "extension", &size, || Extension::default().train(&network, &data));
        let objectives = [
            ("exact", Exact::inclusion(Tolerance::default())),
            ("minimax", Exact::minimax()),
            ("quantile", Exact::quantile(0.9)),
        ];
        for (name, exact) in objectives {
            suite.time_ok("stage 2", name, &size, || exact.train(&network, &data));
        }

        let both = TwoStage { trainer: marquardt.into(), ..Default::default() };
        suite.time_ok("two stages", "fit", samples, || both.fit(&data));
        suite.time_ok("two stages", "identify", samples, || {
            both.identify(&data, None, Growth::default())
        });
    }
}
