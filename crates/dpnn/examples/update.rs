//! Tests a forecaster with a known covariate, then keeps it up to date across a save and a load.
#![allow(clippy::print_stdout, reason = "an example shows its result")]

use dpnn::{Forecaster, Interval, Model, Series};
use rand::{RngExt, SeedableRng};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // A load that is lower at weekends and higher during events, which are planned ahead.
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let events: Vec<f64> = (0..505).map(|_| rng.random_bool(0.2).into()).collect();
    let load = |day: usize| {
        let base = if day % 7 < 5 { 100.0 } else { 70.0 } + 25.0 * events[day];
        Interval::new(0.5 * base + rng.random_range(-3.0..3.0), base + rng.random_range(-5.0..5.0))
    };
    let series = Series::numbered((0..500).map(load).collect::<Result<_, _>>()?)?
        .with_known("event", events)?;

    let forecaster = Forecaster { level: 0.95, floor: Some(0.0), ..Default::default() };
    let test = forecaster.backtest(&series, None)?;
    println!("enclosed {:.1}%", 100.0 * test.overall.enclosed);
    println!("bound error {:.1}, against the naive {:.1}", test.overall.error, test.naive.error);

    let file = tempfile::NamedTempFile::new()?.into_temp_path();
    forecaster.fit(&series.head(450))?.save(&file)?;
    let mut model = Model::load(&file)?;
    let new_rows = model.update(&series)?;
    println!("took in {new_rows} new rows: {model}");
    for day in model.forecast()? {
        println!("day {}: {:.0} within {:.0}", day.time, day.expected, day.enclosure);
    }
    Ok(())
}
