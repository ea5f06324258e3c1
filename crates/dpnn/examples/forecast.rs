//! Forecasts Seattle's daily temperatures from a file, and draws the forecast.
//!
//! The series is NOAA's, and in the public domain.
#![allow(clippy::print_stdout, reason = "an example shows its result")]

use dpnn::plot::Chart;
use dpnn::table::{Selection, Table};
use dpnn::{Error, Forecaster};

fn main() -> Result<(), Error> {
    let table =
        Table::open(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/seattle_temperature.csv"))?;
    let (series, _) = table.series(&Selection::default())?;
    let forecasts = Forecaster::default().fit(&series)?.forecast()?;
    for day in &forecasts {
        println!("{}: {:.1} within {:.1}", day.time, day.expected, day.enclosure);
    }

    let path = std::env::temp_dir().join("seattle.svg");
    dpnn::file::write_atomically(
        &path,
        Chart::forecast("Seattle", &series, &forecasts).to_svg()?.as_bytes(),
    )?;
    println!("drawn in {}", path.display());
    Ok(())
}
