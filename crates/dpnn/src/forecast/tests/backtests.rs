//! Which forecasts a backtest makes, and how it scores them.

use std::f64::consts::TAU;

use super::*;
use crate::{Backtest, Baseline, Query};

fn backtest(series: &Series, horizon: usize, test: Option<usize>) -> Backtest {
    Forecaster { horizon, ..Default::default() }.backtest(series, test).unwrap()
}

#[test]
fn a_backtest_is_the_forecasts_of_the_cut_series() {
    for (forecaster, series) in
        [(Forecaster::default(), with_covariates(200)), (paper(), weekly(200))]
    {
        let backtest = forecaster.backtest(&series, None).unwrap();
        assert_eq!(
            (backtest.origins, backtest.trials.len(), backtest.trials[0].origin),
            (56, 280, 140)
        );
        let mut model = forecaster.fit(&series.head(140)).unwrap();
        for trials in backtest.trials.chunks(5).step_by(11) {
            model.update(&series.head(trials[0].origin)).unwrap();
            let forecasts: Vec<_> = trials.iter().map(|trial| trial.forecast).collect();
            assert_eq!(forecasts, model.forecast().unwrap());
            assert_eq!(trials[4].actual, series.ranges()[trials[4].origin + 4]);
        }
    }
}

#[test]
fn later_rows_never_change_an_earlier_forecast() {
    let series = weekly(200);
    let changed =
        daily(0..200, |day| if day < 170 { series.ranges()[day] } else { range(60.0, 90.0) });
    let [one, other] = [series, changed].map(|series| backtest(&series, 5, None).trials);
    for (one, other) in one.iter().zip(other) {
        assert_eq!(one.forecast == other.forecast, one.origin <= 170, "{one:?}");
    }
}

#[test]
fn each_forecast_meets_the_row_of_its_date() {
    let (full, mut noise) = (weekly(600), Noise::new(5));
    let days: Vec<_> = (0..600).filter(|_| noise.uniform() > -0.8).collect();
    let series = daily(days.iter().copied(), |day| full.ranges()[day]);
    let test = backtest(&series, 5, None);
    for trial in &test.trials {
        let day = days[trial.origin - 1] + trial.forecast.step;
        assert_eq!((trial.forecast.time, trial.actual), (date(day), full.ranges()[day]));
    }
    let due =
        |origin: usize| (1..=5).filter(|step| days.contains(&(days[origin - 1] + step))).count();
    let first = test.trials[0].origin;
    assert_eq!(test.trials.len(), (first..first + test.origins).map(due).sum::<usize>());
    assert!(test.trials.len() < 5 * test.origins);
}

#[test]
fn a_short_series_is_tested_on_one_horizon() {
    let test = backtest(&weekly(8), 5, None);
    assert_eq!((test.origins, test.trials.len(), test.trials[0].origin), (1, 5, 3));
}

#[test]
fn scores_match_a_hand_worked_case() {
    // The naive forecast of [r, r + 2] is 1 too low on both bounds, and its enclosure is [r − 1, r + 2].
    let naive =
        backtest(&numbered(44, |row| range(row as f64, row as f64 + 2.0)), 1, Some(3)).naive;
    let deviation = (1.0 / 40.0 + 1.0 / 41.0 + 1.0 / 42.0) / 6.0;
    let pairs = [
        (naive.enclosed, 1.0),
        (naive.score, 1.0),
        (naive.error, 1.0),
        (naive.bias, -1.0),
        (naive.theil_u, 1.0),
        (naive.arv, 1.5),
        (naive.hausdorff, 1.0),
        (naive.deviation, deviation),
    ];
    assert!(pairs.iter().all(|(found, wanted)| (found - wanted).abs() < 1e-12), "{naive:?}");
    // A miss of 3 above costs 20 times 3, less the 3 by which the enclosure is too narrow.
    let jump = numbered(41, |row| range(1e-16, if row == 40 { 4.0 } else { 1.0 }));
    let naive = backtest(&jump, 1, Some(1)).naive;
    assert_eq!((naive.enclosed, naive.missed_below, naive.missed_above), (0.0, 0.0, 1.0));
    assert!((naive.score - 57.0).abs() < 1e-12 && naive.deviation.is_nan(), "{naive:?}");
}

#[test]
fn the_naive_enclosure_is_set_by_the_last_365_errors() {
    let mut noise = Noise::new(0);
    let series = numbered(500, |_| noise.range(0.0, 1.0));
    let (ranges, found) = (series.ranges(), backtest(&series, 2, Some(3)).naive_steps[1].score);
    let score = |origin: usize| {
        let quantile = |bound: fn(Interval) -> f64, rank: f64| {
            let errors =
                (origin - 365..origin).map(|row| bound(ranges[row]) - bound(ranges[row - 2]));
            let mut errors: Vec<_> = errors.collect();
            errors.sort_by(f64::total_cmp);
            let (below, above) = (errors[rank as usize], errors[rank as usize + 1]);
            bound(ranges[origin - 1]) + below + rank.fract() * (above - below)
        };
        let (low, high) = (quantile(Interval::lower, 18.2), quantile(Interval::upper, 345.8));
        let actual = ranges[origin + 1];
        high - low - actual.width()
            + 20.0 * ((low - actual.lower()).max(0.0) + (actual.upper() - high).max(0.0))
    };
    assert!((found - (score(497) + score(498)) / 2.0).abs() < 1e-9);
}

#[test]
fn the_best_baseline_is_named() {
    let (mut noise, mut level) = (Noise::new(0), 0.0);
    let walk = daily(0..300, |_| {
        level += noise.normal();
        noise.range(level, 0.1)
    });
    let year = daily(0..1500, |day| noise.range(10.0 * (TAU * day as f64 / 365.25).sin(), 2.0));
    let cases = [
        (walk, Baseline::LastValue),
        (weekly(300), Baseline::LastSeason { rows: 7 }),
        (year, Baseline::TimeOfYear),
    ];
    for (series, wanted) in cases {
        let test = backtest(&series, 3, Some(60));
        assert_eq!(test.baseline, wanted);
        assert_eq!(test.baseline_overall.error < test.naive.error, wanted != Baseline::LastValue);
    }
}

#[test]
fn a_whole_period_is_tested_on_the_hull_of_its_rows() {
    let series = weekly(100);
    let query =
        Query { levels: vec![0.5, 0.9], above: Some(56.0), whole: true, ..Query::default() };
    let test = Forecaster::default().evaluate(&series, Some(5), &query).unwrap();
    let answer = Forecaster::default().fit(&series.head(95)).unwrap().answer(&query).unwrap();
    assert_eq!(test.chances_above, answer.chances_above);
    for (backtest, band) in test.backtests.iter().zip(&answer.bands) {
        let last = backtest.trials[4];
        assert_eq!(Some(last.actual), series.ranges()[95..].iter().copied().reduce(Interval::hull));
        assert_eq!(last.forecast, band.forecasts[4]);
    }
    assert_eq!(test.backtests.len(), 2);
}
