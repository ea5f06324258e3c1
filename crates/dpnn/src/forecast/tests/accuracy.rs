//! What the default forecaster finds in a series.

use std::f64::consts::TAU;

use inn_model::Dataset;
use inn_train_bp::Ridge;
use nalgebra::DMatrix;

use super::*;
use crate::{Forecaster, seasons};

#[test]
fn the_papers_series_is_enclosed_closely() {
    let run = |seed| {
        let mut noise = Noise::new(seed);
        let series = numbered(40, |row| {
            let x = row as f64 / 10.0;
            let wave = 0.2 * (TAU * x).sin();
            range(
                wave + 0.1 * x * x + 0.2 + 0.005 * noise.uniform(),
                wave + 0.2 * x * x + 0.3 + 0.005 * noise.uniform(),
            )
        });
        let scores = Forecaster::default().backtest(&series, Some(5)).unwrap().overall;
        (5.0 * scores.enclosed, scores.deviation)
    };
    let (enclosed, mut deviations): (Vec<_>, Vec<_>) = (0..100).map(run).unzip();
    deviations.sort_by(f64::total_cmp);
    let enclosed = enclosed.iter().sum::<f64>() / 100.0;
    assert!(
        enclosed >= 4.3 && deviations[50] <= 0.03,
        "{enclosed} enclosed, deviation {}",
        deviations[50]
    );
}

/// The one-step bound error of a linear model on five lags, on held-out rows.
fn linear_error(series: &Series) -> f64 {
    let bound = |row: usize, side: usize| {
        [series.ranges()[row].lower(), series.ranges()[row].upper()][side]
    };
    let inputs =
        DMatrix::from_fn(series.len() - 5, 10, |row, input| bound(row + input / 2, input % 2));
    let targets = DMatrix::from_fn(series.len() - 5, 2, |row, side| bound(row + 5, side));
    let fit =
        Ridge::default().train(&Dataset::from_points(inputs, targets.clone()).unwrap()).unwrap();
    (fit.held_out - targets).abs().mean()
}

#[test]
fn chaotic_maps_are_forecast() {
    let maps: [fn(f64, f64) -> f64; 2] =
        [|x, _| 3.9 * x * (1.0 - x), |x, before| 1.0 - 1.4 * x * x + 0.3 * before];
    for map in maps {
        let (mut noise, mut state) = (Noise::new(0), (0.3, 0.1));
        let series = numbered(800, |_| {
            state = (map(state.0, state.1), state.0);
            noise.range(state.0, 0.01)
        });
        let error = Forecaster::default().backtest(&series, None).unwrap().steps[0].error;
        assert!(error < linear_error(&series) / 3.0, "{error} against {}", linear_error(&series));
    }
}

#[test]
fn seasons_are_found_and_not_imagined() {
    let mut noise = Noise::new(0);
    assert_eq!(seasons(&weekly(300)).to_string(), "7 rows");
    let year = daily(0..900, |day| noise.range(10.0 * (TAU * day as f64 / 365.25).sin(), 2.0));
    assert_eq!(seasons(&year).to_string(), "yearly");
    for cycle in [2, 3, 4, 12, 17, 60] {
        let wave =
            numbered(600, |row| noise.range(3.0 * (TAU * row as f64 / cycle as f64).cos(), 1.0));
        assert_eq!(seasons(&wave).cycles, [cycle]);
    }
    let (mut walk, mut swing) = (0.0, (0.0, 0.0));
    let walk = numbered(1000, |_| {
        walk += noise.normal();
        noise.range(walk, 0.3)
    });
    let swing = numbered(300, |_| {
        swing = (1.6 * swing.0 - 0.9 * swing.1 + noise.normal(), swing.0);
        noise.range(swing.0, 0.1)
    });
    assert_eq!([seasons(&walk).to_string(), seasons(&swing).to_string()], ["none", "none"]);
}

#[test]
fn skipped_rows_shift_no_season() {
    let (mut noise, mut gaps) = (Noise::new(0), Noise::new(1));
    let level = |day: usize| [10.0, 40.0, 20.0, 60.0, 30.0, 0.0, 5.0][day % 7];
    let series = daily((0..400).filter(|&day| day == 399 || gaps.uniform() < 0.7), |day| {
        noise.range(level(day), 0.5)
    });
    for forecast in
        (Forecaster { horizon: 16, ..Default::default() }).fit(&series).unwrap().forecast().unwrap()
    {
        assert!((forecast.expected.mid() - level(399 + forecast.step)).abs() < 1.0, "{forecast:?}");
    }
}

#[test]
fn holidays_are_foreseen_in_daily_and_weekly_rows() {
    for days_per_row in [1, 7] {
        let date = |day: usize| jiff::civil::date(2018, 1, 1) + jiff::Span::new().days(day as i64);
        let level = |day: usize| {
            let days = (day..day + days_per_row).map(date);
            let closed = days.clone().any(|date| (date.month(), date.day()) == (12, 25));
            let wave = 10.0 * (TAU * day as f64 / 365.25).sin() - 10.0 * f64::from(day % 7 > 4);
            100.0 + wave - 40.0 * f64::from(closed)
        };
        // The rows end on Monday, 16 December 2030.
        let (mut noise, last) = (Noise::new(0), 4732);
        let series = daily((0..=last).step_by(days_per_row), |day| noise.range(level(day), 1.0));
        let model = Forecaster { horizon: 12, ..Default::default() }.fit(&series).unwrap();
        for forecast in model.forecast().unwrap() {
            let error = forecast.expected.mid() - level(last + forecast.step * days_per_row);
            assert!(error.abs() < 15.0, "every {days_per_row} days: {forecast:?}");
        }
    }
}

#[test]
fn a_known_covariate_moves_its_own_step() {
    let mut noise = Noise::new(0);
    let mut drive: Vec<f64> = (0..405).map(|_| noise.normal()).collect();
    let series = numbered(400, |row| noise.range(5.0 * drive[row], 0.2));
    let mut forecast = |third: f64| {
        drive[402] = third;
        Forecaster::default()
            .fit(&series.clone().with_known("drive", drive.clone()).unwrap())
            .unwrap()
            .forecast()
            .unwrap()
    };
    for (low, high) in forecast(-1.0).iter().zip(forecast(1.0)) {
        let moved = high.expected.mid() - low.expected.mid();
        assert!(
            if low.step == 3 { (moved - 10.0).abs() < 0.3 } else { moved == 0.0 },
            "step {}: {moved}",
            low.step
        );
    }
}

#[test]
fn a_past_covariate_tells_as_far_as_it_leads() {
    let mut noise = Noise::new(0);
    let lead: Vec<f64> = (0..503).map(|_| noise.normal()).collect();
    let series = numbered(500, |row| noise.range(5.0 * lead[row], 0.2))
        .with_past("lead", lead[3..].to_vec())
        .unwrap();
    let errors: Vec<_> = Forecaster::default()
        .backtest(&series, None)
        .unwrap()
        .steps
        .iter()
        .map(|step| step.error)
        .collect();
    assert!(errors[..3].iter().all(|&error| error < 0.3) && errors[3] > 3.0, "{errors:?}");
}

#[test]
fn degenerate_series_work() {
    let mut noise = Noise::new(0);
    for value in [range(0.0, 0.0), range(-3.0, 7.0), range(3.0, 5.0), range(f64::MIN, f64::MAX)] {
        for trial in Forecaster::default().backtest(&numbered(100, |_| value), None).unwrap().trials
        {
            assert_eq!(trial.forecast.expected, value);
            assert!(
                trial.forecast.enclosure.hausdorff(value) < 1e-9
                    && value.subset(trial.forecast.enclosure)
            );
        }
    }
    let points = numbered(1000, |_| Interval::point(noise.normal()).unwrap());
    let showers = numbered(1000, |_| range(0.0, (20.0 * noise.uniform() - 17.0).max(0.0)));
    // The best possible scores follow from the distributions' 5% and 95% quantiles.
    for (series, best) in [(points, 4.13), (showers, 1.89)] {
        let backtest = Forecaster::default().backtest(&series, None).unwrap();
        let scores = backtest.overall;
        assert!(scores.enclosed > 0.86 && scores.score < 1.15 * best, "{scores:?}");
    }
}

#[test]
fn a_sudden_fall_does_not_send_far_forecasts_past_all_values_seen() {
    let mut noise = Noise::new(0);
    let series = numbered(900, |row| match row {
        ..890 => range(30.0 + 0.01 * noise.normal(), 90.0 + 10.0 * noise.uniform()),
        _ => range(10.0, 20.0),
    });
    for forecast in (Forecaster { horizon: 100, ..Default::default() })
        .fit(&series)
        .unwrap()
        .forecast()
        .unwrap()
    {
        assert!(forecast.expected.subset(range(-25.0, 105.0)), "{forecast:?}");
    }
}

#[test]
fn units_do_not_matter() {
    let series = weekly(200);
    let scores = |unit: f64| {
        let ranges = series
            .ranges()
            .iter()
            .map(|one| range(one.lower() * unit, one.upper() * unit))
            .collect();
        let scores = Forecaster::default()
            .backtest(&Series::new(series.times().to_vec(), ranges).unwrap(), None)
            .unwrap()
            .overall;
        [scores.score / unit, scores.error / unit, scores.theil_u]
    };
    for unit in [1e-300, 1e-12, 1e12, 1e300] {
        for (scaled, plain) in scores(unit).into_iter().zip(scores(1.0)) {
            assert!((scaled / plain - 1.0).abs() < 1e-3, "unit {unit}: {scaled} against {plain}");
        }
    }
}

#[test]
fn wild_rows_leave_forecasts_sound() {
    let mut noise = Noise::new(0);
    let values = [0.0, 1e-320, 1.0, -1e150, 1e300, f64::MAX, f64::MIN];
    for first_wild in [0, 20, 60] {
        let series =
            numbered(120, |row| match values.get((20.0 * noise.uniform().abs()) as usize) {
                Some(&value) if row >= first_wild => range(value, value.max(1.0)),
                _ => noise.range(10.0 + (row % 4) as f64, 1.0),
            });
        let backtest = Forecaster::default().backtest(&series, Some(70)).unwrap();
        assert!(backtest.trials.iter().all(|trial| trial.forecast.enclosure.is_bounded()));
    }
}
