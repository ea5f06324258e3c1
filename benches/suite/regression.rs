use dpnn::regression::{Enclose, Regression};
use xtask::inputs::Inputs;

use crate::Suite;

pub(crate) fn run(suite: &mut Suite) {
    for (inputs, rows) in [(1, 100), (4, 1500)] {
        let data = Inputs::default().problem(&[inputs, 1], rows, 0.1).1;
        let (x, y, size) = (data.inputs(), data.targets(), format!("{rows} by {inputs}"));
        for (name, enclose) in [("fit", Enclose::Level(0.9)), ("fit enclosing all", Enclose::All)] {
            let settings = Regression { enclose, ..Default::default() };
            suite.time_ok("regression", name, &size, || settings.fit(x, y));
        }
        let model = Regression::default().fit(x, y).unwrap();
        suite.time_ok("regression", "predict", &size, || model.predict(x));
    }
}
