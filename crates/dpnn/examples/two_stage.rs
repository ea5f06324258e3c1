//! Picks a hidden layer for a series' lag windows, then forecasts it in the paper's five ways.
#![allow(clippy::print_stdout, reason = "an example reports to the terminal")]

use dpnn::interval_core::Interval;
use dpnn::two_stage::{Growth, Recursive, Stage2, TwoStage, lag_windows};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let range = |step: u32| {
        let t = f64::from(step);
        let low = (0.4 * t).sin() + 0.05 * (t * t).sin();
        Interval::new(low, low + 0.5 + 0.2 * low * low)
    };
    let ranges = (0..201).map(range).collect::<Result<Vec<_>, _>>()?;
    let (history, actual) = (&ranges[..200], ranges[200]);

    let lags = 6;
    let (training, held_out) =
        (lag_windows(&history[..150], lags)?, lag_windows(&history[150..], lags)?);
    let search = TwoStage { starts: 4, ..TwoStage::default() };
    let found = search.identify(&training, Some(&held_out), Growth::default())?;
    println!("held-out errors by width: {:.3?}; keeping {} units", found.errors, found.units);

    println!("the next range is {actual:.3}");
    for stage2 in Stage2::ALL {
        let model = Recursive { stage2, lags, hidden: found.units, ..Recursive::default() }
            .fit(history, 0)?;
        println!("{:.3} by {model}", model.forecast(1)?[0].enclosure);
    }
    Ok(())
}
