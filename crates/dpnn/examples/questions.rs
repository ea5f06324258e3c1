//! Asks one model for several levels, a chance, a whole week, and the effect of a planned event.
#![allow(clippy::print_stdout, reason = "an example shows its result")]

use dpnn::{Forecaster, Interval, Query, Series, Time};
use rand::{RngExt, SeedableRng};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // A load that is lower at weekends and higher during events.
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let events: Vec<f64> = (0..500).map(|_| rng.random_bool(0.2).into()).collect();
    let load = |day: usize| {
        let base = if day % 7 < 5 { 100.0 } else { 70.0 } + 25.0 * events[day];
        Interval::new(0.5 * base + rng.random_range(-3.0..3.0), base + rng.random_range(-5.0..5.0))
    };
    let series = Series::numbered((0..500).map(load).collect::<Result<_, _>>()?)?
        .with_known("event", events)?;
    let mut model = Forecaster::default().fit(&series)?;

    // The next week, with an event on its first day.
    let week: Vec<_> = (501..=507).map(Time::number).collect::<Result<_, _>>()?;
    let planned: Vec<_> = week.iter().map(|&day| (day, f64::from(day == week[0]))).collect();
    model.set_known("event", &planned)?;
    model.set_dates(week)?;

    let query = Query { levels: vec![0.8, 0.95], above: Some(125.0), ..Query::default() };
    let answer = model.answer(&query)?;
    let days = answer.bands[0].forecasts.iter().zip(&answer.bands[1].forecasts);
    for ((day, wider), chance) in days.zip(answer.chances_above.iter().flatten()) {
        println!(
            "day {}: {:.0}, at 80% within {:.0}, at 95% within {:.0}; {:.0}% to pass 125",
            day.time,
            day.expected,
            day.enclosure,
            wider.enclosure,
            100.0 * chance
        );
    }

    let whole = model.answer(&Query { whole: true, ..Query::default() })?;
    println!("all seven days, at 90%: within {:.0}", whole.bands[0].forecasts[6].enclosure);
    Ok(())
}
