use dpnn::two_stage::Recursive;
use dpnn::{Forecaster, Method, Row, Series};
use xtask::inputs::Inputs;

use crate::Suite;

pub(crate) fn run(suite: &mut Suite) {
    let paper = Forecaster { method: Method::Paper(Recursive::default()), ..Default::default() };
    for (method, settings, sizes) in
        [("auto", Forecaster::default(), [100, 20_000]), ("paper", paper, [50, 1000])]
    {
        for rows in sizes {
            let series = Series::numbered(Inputs::default().ranges(rows)).unwrap();
            let size = format!("{method}, {rows}");
            suite.time_ok("forecast", "fit and forecast", &size, || {
                settings.fit(&series)?.forecast()
            });
            suite.time_ok("forecast", "backtest", &size, || settings.backtest(&series, None));

            let mut model = settings.fit(&series).unwrap();
            suite.time_ok("forecast", "forecast", &size, || model.forecast());
            let mut ranges = series.ranges().iter().cycle();
            suite.time_ok("forecast", "update", &size, || {
                let (time, range) =
                    (model.calendar().next(model.last_time())?, *ranges.next().unwrap());
                model.push(&Row { time, range, past: Vec::new(), known: Vec::new() })
            });
        }
    }
    for count in [4, 100] {
        let mut inputs = Inputs::default();
        let series: Vec<_> = (0..count)
            .map(|id| (id.to_string(), Series::numbered(inputs.ranges(300)).unwrap()))
            .collect();
        suite.time("forecast", "fit and forecast many", count, || {
            let (panel, failures) = Forecaster::default().fit_many(&series, || ());
            assert!(failures.is_empty());
            panel.answer(&dpnn::Query::default(), || std::ops::ControlFlow::Continue(()))
        });
    }
}
