//! Series with typing errors, zeros, growth and bent effects.

use std::f64::consts::TAU;

use super::*;
use crate::Forecast;

fn forecast(series: &Series, horizon: usize) -> Vec<Forecast> {
    Forecaster { horizon, ..Default::default() }.fit(series).unwrap().forecast().unwrap()
}

#[test]
fn a_typing_error_anywhere_leaves_the_forecast_as_it_was() {
    let with_typo = |typo: Option<usize>| {
        let mut noise = Noise::new(0);
        let series = daily(0..300, |day| {
            let usual = noise.range(100.0, 1.0);
            if Some(day) == typo { range(usual.lower(), 100.0 * usual.upper()) } else { usual }
        });
        forecast(&series, 5)
    };
    for typo in [0, 150, 290, 299] {
        for (forecast, clean) in with_typo(Some(typo)).iter().zip(with_typo(None)) {
            assert!(
                forecast.enclosure.hausdorff(clean.enclosure) < 0.5,
                "row {typo}: {forecast:?}"
            );
        }
    }
}

#[test]
fn a_second_row_of_its_kind_makes_a_leap_real() {
    let mut noise = Noise::new(0);
    let series = daily(0..206, |day| noise.range(if day < 200 { 100.0 } else { 900.0 }, 1.0));
    assert!(forecast(&series.head(201), 1)[0].expected.subset(range(95.0, 105.0)));
    assert!(forecast(&series.head(202), 1)[0].enclosure.upper() > 850.0);
    assert!(forecast(&series, 1)[0].expected.subset(range(800.0, 1000.0)));
}

#[test]
fn sparse_counts_stay_near_what_has_been_sold() {
    for seed in 0..10 {
        let mut noise = Noise::new(seed);
        let series = numbered(60, |_| {
            Interval::point((16.0 * noise.uniform() - 10.0).max(0.0).ceil()).unwrap()
        });
        for forecast in forecast(&series, 12) {
            assert!(forecast.expected.upper() < 0.5, "seed {seed}: {forecast:?}");
            assert_eq!(forecast.enclosure.lower(), 0.0);
            assert!((1.0..10.0).contains(&forecast.enclosure.upper()), "seed {seed}: {forecast:?}");
        }
    }
}

#[test]
fn zeros_are_forecast_as_zeros() {
    for rows in [3, 40] {
        let forecasts = forecast(&daily(0..rows, |_| range(0.0, 0.0)), 5);
        assert!(forecasts.iter().all(|forecast| forecast.enclosure == range(0.0, 0.0)));
    }
}

#[test]
fn steady_growth_is_followed_far_ahead() {
    for (rate, rows, step) in [(0.01, 1000, 90), (0.08, 100, 30)] {
        let level = |day: usize| (rate * day as f64).exp();
        for seed in 0..5 {
            let mut noise = Noise::new(seed);
            let series = daily(0..rows, |day| noise.range(level(day), 0.02 * level(day)));
            let (forecast, actual) = (forecast(&series, step)[step - 1], level(rows - 1 + step));
            assert!(
                (forecast.expected.mid() / actual - 1.0).abs() < 0.15,
                "{actual}: {forecast:?}"
            );
            assert!(
                range(0.98 * actual, 1.02 * actual).subset(forecast.enclosure),
                "{actual}: {forecast:?}"
            );
            assert!(
                forecast.enclosure.subset(range(0.4 * actual, 2.0 * actual)),
                "{actual}: {forecast:?}"
            );
        }
    }
}

#[test]
fn a_bent_effect_is_carried_beyond_the_values_seen() {
    let load = |heat: f64| 100.0 + 4.0 * (heat - 22.0).max(0.0) + 2.0 * (14.0 - heat).max(0.0);
    let mut noise = Noise::new(0);
    let mut heat: Vec<_> = (0..730)
        .map(|day| 18.0 + 7.0 * (TAU * f64::from(day) / 365.0).cos() + 3.0 * noise.normal())
        .collect();
    heat.extend([40.0, 18.0, 0.0]);
    let series = daily(0..730, |day| noise.range(load(heat[day]), 2.0));
    let forecasts = forecast(&series.with_known("heat", heat.clone()).unwrap(), 3);
    for (forecast, &heat) in forecasts.iter().zip(&heat[730..]) {
        let allowed = 3.0 + 0.2 * (load(heat) - 100.0);
        assert!((forecast.expected.mid() - load(heat)).abs() < allowed, "{heat}: {forecast:?}");
    }
}

#[test]
fn a_covariate_that_has_always_followed_the_season_still_moves_the_forecast() {
    let mut sale: Vec<_> = (0..210).map(|day| f64::from(day % 7 == 4)).collect();
    sale.extend([0.0, 1.0, 0.0, 0.0, 0.0]);
    let mut noise = Noise::new(0);
    let series = daily(0..210, |day| noise.range(10.0 + 40.0 * sale[day], 0.2));
    for (forecast, sale) in
        forecast(&series.with_known("sale", sale.clone()).unwrap(), 5).iter().zip(&sale[210..])
    {
        assert!((forecast.expected.mid() - 10.0 - 40.0 * sale).abs() < 8.0, "{forecast:?}");
    }
}

#[test]
fn rows_a_millisecond_apart_are_forecast() {
    let time = |row: i64| Time::from_unix_millis(1_700_000_000_000 + row).unwrap();
    let mut noise = Noise::new(0);
    let series =
        Series::new((0..50).map(time).collect(), (0..50).map(|_| noise.range(5.0, 0.1)).collect());
    assert!(forecast(&series.unwrap(), 1)[0].expected.subset(range(4.5, 5.5)));
}
