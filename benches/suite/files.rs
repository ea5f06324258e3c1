use std::fmt::Write;

use dpnn::jiff::{ToSpan, civil};
use dpnn::plot::Chart;
use dpnn::table::{Selection, Table};
use dpnn::{Forecaster, Model};
use xtask::inputs::Inputs;

use crate::Suite;

pub(crate) fn run(suite: &mut Suite) {
    let folder = tempfile::tempdir().unwrap();
    let (table, saved) = (folder.path().join("series.csv"), folder.path().join("model.dpnn"));
    for rows in [100, 100_000] {
        let ranges = Inputs::default().ranges(rows);
        let mut text = "date,low,high\n".to_owned();
        for (time, range) in civil::datetime(2000, 1, 1, 0, 0, 0, 0).series(1.hour()).zip(&ranges) {
            writeln!(text, "{time},{:.3},{:.3}", range.lower(), range.upper()).unwrap();
        }
        std::fs::write(&table, text).unwrap();
        let read = || Table::open(&table)?.series(&Selection::default());
        suite.time_ok("files", "read a series", rows, read);
        suite.time_ok("files", "read numbers", rows, || Table::open(&table)?.numbers(&[1, 2]));

        let model = Forecaster::default().fit(&read().unwrap().0).unwrap();
        model.save(&saved).unwrap();
        suite.time_ok("files", "save a model", rows, || model.save(&saved));
        suite.time_ok("files", "load a model", rows, || Model::load(&saved));

        let band = || (0_u32..).map(f64::from).zip(ranges.iter().copied());
        suite
            .time_ok("files", "plot", rows, || Chart::new("Ranges").band("range", band()).to_svg());
    }
}
