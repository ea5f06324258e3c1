//! Settings, limits and errors.

use super::*;
use crate::{Backtest, Query, Row};

#[test]
fn threads_do_not_change_a_bit() {
    let series = with_covariates(400);
    let [one, many] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Forecaster::default().backtest(&series, Some(170)).unwrap().trials)
    });
    assert_eq!(one, many);
}

#[test]
fn no_forecast_passes_the_floor_or_the_cap() {
    for forecaster in [Forecaster::default(), paper()] {
        let forecaster = Forecaster { floor: Some(45.0), cap: Some(55.0), ..forecaster };
        let trials = forecaster.backtest(&weekly(200), None).unwrap().trials;
        let forecasts = trials.iter().map(|trial| trial.forecast);
        let all = forecasts.flat_map(|forecast| [forecast.expected, forecast.enclosure]);
        assert_eq!(all.reduce(Interval::hull), Some(range(45.0, 55.0)));
    }
}

#[test]
fn the_fewest_rows_are_enough() {
    let far = Forecaster { horizon: 40, level: 0.99, season: Some(50), ..Default::default() };
    for (forecaster, rows) in [(Forecaster::default(), 3), (far, 3), (paper(), 11)] {
        assert_eq!(forecaster.min_rows(), rows);
        let forecasts = forecaster.fit(&weekly(rows)).unwrap().forecast().unwrap();
        assert_eq!(forecasts.len(), forecaster.horizon);
        assert!(forecaster.fit(&weekly(rows - 1)).is_err());
    }
}

#[test]
fn settings_and_results_pass_through_json() {
    let settings: Forecaster = serde_json::from_str(r#"{"horizon": 2, "floor": 0}"#).unwrap();
    assert_eq!(settings, Forecaster { horizon: 2, floor: Some(0.0), ..Default::default() });
    let text = serde_json::to_string(&paper()).unwrap();
    assert_eq!(serde_json::from_str::<Forecaster>(&text).unwrap(), paper());

    // A constant series has scores that are undefined.
    let backtest = settings.backtest(&numbered(20, |_| range(1.0, 2.0)), None).unwrap();
    let back: Backtest = serde_json::from_str(&serde_json::to_string(&backtest).unwrap()).unwrap();
    assert!(back.overall.theil_u.is_nan());
    assert_eq!(back.trials, backtest.trials);
}

#[test]
fn a_method_is_read_by_its_name() {
    for name in ["auto", "bp", "bisection", "extension", "exact", "minimax"] {
        assert_eq!(name.parse::<Method>().unwrap().to_string(), name);
    }
    assert!("arima".parse::<Method>().is_err());
}

#[test]
fn errors_name_the_rule_and_the_value() {
    let (auto, series) = (Forecaster::default(), with_covariates(60));
    check_error(auto.fit(&weekly(2)), "the series has 2 rows, but a forecast needs at least 3");
    check_error(
        auto.backtest(&weekly(7), None),
        "the series has 7 rows, but a backtest on 5 rows needs at least 8",
    );
    check_error(
        auto.backtest(&series, Some(4)),
        "the test's number of rows must be at least the horizon, but is 4",
    );
    check_error(
        Forecaster { level: f64::NAN, ..auto }.fit(&series),
        "level must be above 0 and at most 0.999, but is NaN",
    );
    check_error(
        Forecaster { floor: Some(2.0), cap: Some(1.0), ..auto }.validate(),
        "cap must be finite and not below the floor, but is 1",
    );
    check_error(
        paper().fit(&series),
        "the paper's methods take no covariates; use the default method",
    );
    check_error(
        Query { levels: vec![0.8], ..Query::default() }.validate(&paper()),
        "the paper's methods take no level; use the default method",
    );
    check_error(
        Query { above: Some(f64::NAN), ..Query::default() }.validate(&auto),
        "above must be finite, but is NaN",
    );
    let far = Forecaster { horizon: 10, ..auto }.fit(&series).unwrap();
    check_error(
        far.forecast(),
        "the known covariate \"price\" has values for 9 steps after 2018-03-01, but the forecast needs 10",
    );
    assert_eq!(far.forecast_steps(9).unwrap().len(), 9);
}

#[test]
fn a_row_that_does_not_fit_changes_nothing() {
    let series = with_covariates(60);
    let mut model = Forecaster::default().fit(&series.head(59)).unwrap();
    let before = model.to_bytes().unwrap();
    check_error(
        model.push(&series.row(58).unwrap()),
        "the row of 2018-02-28 does not come after 2018-02-28, the last one that the model has seen",
    );
    check_error(
        model.update(&weekly(60)),
        "the model has the past covariates [\"wind\"], but the series has []",
    );
    let bad = Row { past: vec![f64::NAN], ..series.row(59).unwrap() };
    check_error(
        model.push(&bad),
        "the row of 2018-03-01 needs a finite range, 1 finite past covariates and 1 finite known ones",
    );
    check_error(
        model.push(&Row { time: Time::number(99).unwrap(), ..bad }),
        "the model's rows end at 2018-02-28, but these have times like 99",
    );
    assert!(model.to_bytes().unwrap() == before);
}
