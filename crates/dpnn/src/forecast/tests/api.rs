//! Updates, backtests, panels and errors.

use super::*;
use crate::two_stage::Recursive;
use crate::{Error, Forecaster, Method, ModelFile, Row};

fn paper() -> Forecaster {
    Forecaster { method: Method::Paper(Recursive::default()), ..Default::default() }
}

fn with_covariates(rows: usize) -> Series {
    let mut noise = Noise::new(2);
    let mut values = |count| (0..count).map(|_| noise.normal()).collect();
    weekly(rows)
        .with_past("wind", values(rows))
        .unwrap()
        .with_known("price", values(rows + 9))
        .unwrap()
}

#[test]
fn rows_give_the_same_bits_however_they_come() {
    for (forecaster, series) in [
        (Forecaster { horizon: 9, ..Default::default() }, with_covariates(200)),
        (paper(), weekly(200)),
    ] {
        let fitted = forecaster.fit(&series.head(150)).unwrap();
        let (mut at_once, mut singly) = (fitted.clone(), fitted);
        assert_eq!(at_once.update(&series).unwrap(), 50);
        for row in 150..200 {
            singly.push(&series.row(row).unwrap()).unwrap();
            let ModelFile::Forecast(loaded) =
                ModelFile::from_bytes(&singly.to_bytes().unwrap()).unwrap()
            else {
                panic!()
            };
            singly = loaded;
        }
        assert_eq!(singly.update(&series).unwrap(), 0);
        assert_eq!(singly.forecast().unwrap(), at_once.forecast().unwrap());
        assert!(singly.to_bytes().unwrap() == at_once.to_bytes().unwrap());
    }
}

#[test]
fn a_model_does_not_grow_with_its_history() {
    let series = weekly(600);
    let mut model = Forecaster::default().fit(&series.head(100)).unwrap();
    let before = model.to_bytes().unwrap().len();
    model.update(&series).unwrap();
    assert_eq!((model.rows(), model.to_bytes().unwrap().len()), (600, before));
}

#[test]
fn a_backtest_is_the_forecasts_of_the_cut_series() {
    for (forecaster, series) in
        [(Forecaster::default(), with_covariates(200)), (paper(), weekly(200))]
    {
        let backtest = forecaster.backtest(&series, None).unwrap();
        assert_eq!((backtest.trials.len(), backtest.trials[0].origin), (56 * 5, 140));
        let mut model = forecaster.fit(&series.head(140)).unwrap();
        for trials in backtest.trials.chunks(5).step_by(11) {
            model.update(&series.head(trials[0].origin)).unwrap();
            assert_eq!(
                trials.iter().map(|trial| trial.forecast).collect::<Vec<_>>(),
                model.forecast().unwrap()
            );
            assert_eq!(trials[4].actual, series.ranges()[trials[4].origin + 4]);
        }
    }
}

#[test]
fn later_rows_never_change_an_earlier_forecast() {
    let series = weekly(200);
    let changed =
        daily(0..200, |day| if day < 170 { series.ranges()[day] } else { range(-500.0, 900.0) });
    let [one, other] = [series, changed]
        .map(|series| Forecaster::default().backtest(&series, None).unwrap().trials);
    for (one, other) in one.iter().zip(other) {
        assert_eq!(one.forecast == other.forecast, one.origin <= 170, "{one:?}");
    }
}

#[test]
fn threads_do_not_change_a_bit() {
    let (mut noise, mut x) = (Noise::new(0), 0.3);
    let series = numbered(400, |_| {
        x = 3.9 * x * (1.0 - x);
        noise.range(x, 0.01)
    });
    let [one, many] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Forecaster::default().fit(&series).unwrap())
    });
    assert!(
        one.to_string().contains("hidden units")
            && one.to_bytes().unwrap() == many.to_bytes().unwrap()
    );
}

#[test]
fn scores_match_a_hand_worked_case() {
    // The naive forecast of [r, r + 2] is 1 too low on both bounds, and its enclosure is [r − 1, r + 2].
    let series = numbered(44, |row| range(row as f64, row as f64 + 2.0));
    let naive =
        Forecaster { horizon: 1, ..Default::default() }.backtest(&series, Some(3)).unwrap().naive;
    let deviation = (1.0 / 40.0 + 1.0 / 41.0 + 1.0 / 42.0) / 6.0;
    let found = [
        naive.enclosed,
        naive.score,
        naive.error,
        naive.theil_u,
        naive.arv,
        naive.hausdorff,
        naive.deviation,
    ];
    for (found, wanted) in found.into_iter().zip([1.0, 1.0, 1.0, 1.0, 1.5, 1.0, deviation]) {
        assert!((found - wanted).abs() < 1e-12, "{naive:?}");
    }
    // A miss of 3 above costs 20 times 3, less the 3 by which the enclosure is too narrow.
    let jump = numbered(41, |row| range(0.0, if row == 40 { 4.0 } else { 1.0 }));
    let naive =
        Forecaster { horizon: 1, ..Default::default() }.backtest(&jump, Some(1)).unwrap().naive;
    assert!(naive.enclosed == 0.0 && (naive.score - 57.0).abs() < 1e-12, "{naive:?}");
}

#[test]
fn no_forecast_passes_the_floor_or_the_cap() {
    for forecaster in [Forecaster::default(), paper()] {
        let forecaster = Forecaster { floor: Some(45.0), cap: Some(55.0), ..forecaster };
        let trials = forecaster.backtest(&weekly(200), None).unwrap().trials;
        trials.iter().for_each(|trial| assert_sound(&trial.forecast));
        assert_eq!(
            trials.iter().map(|trial| trial.forecast.enclosure).reduce(Interval::hull),
            Some(range(45.0, 55.0))
        );
    }
}

#[test]
fn the_fewest_rows_are_enough() {
    for (horizon, level, season, rows) in [
        (5, 0.9, None, 30),
        (1, 0.01, None, 30),
        (12, 0.9, Some(7), 30),
        (40, 0.99, None, 147),
        (2, 0.9, Some(50), 100),
    ] {
        let forecaster = Forecaster { horizon, level, season, ..Default::default() };
        assert_eq!(forecaster.min_rows(), rows);
        forecaster.fit(&weekly(rows)).unwrap().forecast().unwrap().iter().for_each(assert_sound);
    }
}

#[test]
fn one_unusable_series_does_not_stop_the_others() {
    let series =
        [("a", 60), ("short", 3), ("b", 50)].map(|(id, rows)| (id.to_owned(), weekly(rows)));
    let (panel, failures) = Forecaster::default().fit_many(&series, || ());
    assert_eq!(
        panel.iter().map(|(id, model)| (id, model.rows())).collect::<Vec<_>>(),
        [("a", 60), ("b", 50)]
    );
    assert_eq!(failures.iter().map(|(id, _)| id).collect::<Vec<_>>(), ["short"]);
}

#[test]
fn errors_name_the_rule_and_the_value() {
    #[track_caller]
    fn check<T: std::fmt::Debug>(result: Result<T, Error>, message: &str) {
        assert_eq!(result.unwrap_err().to_string(), message);
    }
    let (auto, series) = (Forecaster::default(), with_covariates(60));
    check(
        auto.fit(&weekly(29)),
        "the series has 29 rows, but a forecast with horizon 5 at level 0.9 needs at least 30",
    );
    check(
        auto.backtest(&weekly(40), None),
        "the series has 40 rows, but a backtest with horizon 5 at level 0.9 needs at least 42",
    );
    check(
        auto.backtest(&series, Some(4)),
        "the test's number of rows must be at least the horizon, but is 4",
    );
    check(
        Forecaster { level: f64::NAN, ..auto }.fit(&series),
        "level must be above 0 and at most 0.999, but is NaN",
    );
    check(
        Forecaster { floor: Some(2.0), cap: Some(1.0), ..auto }.validate(),
        "cap must be finite and not below the floor, but is 1",
    );
    check(paper().fit(&series), "the paper's methods take no covariates; use the default method");
    let far = Forecaster { horizon: 10, ..auto }.fit(&series).unwrap();
    check(
        far.forecast(),
        "the known covariate \"price\" has values for 9 steps after 2018-03-01, but the forecast needs 10",
    );
    assert_eq!(far.forecast_steps(9).unwrap().len(), 9);

    let mut model = auto.fit(&series.head(59)).unwrap();
    let before = model.to_bytes().unwrap();
    check(
        model.push(&series.row(58).unwrap()),
        "the row of 2018-02-28 does not come after 2018-02-28, the last one that the model has seen",
    );
    check(
        model.update(&weekly(60)),
        "the model has the past covariates [\"wind\"], but the series has []",
    );
    let bad = Row { past: vec![f64::NAN], ..series.row(59).unwrap() };
    check(
        model.push(&bad),
        "the row of 2018-03-01 needs a finite range, 1 finite past covariates and 1 finite known ones",
    );
    check(
        model.push(&Row { time: Time::number(99).unwrap(), ..bad }),
        "the model's rows end at 2018-02-28, but these have times like 99",
    );
    assert!(model.to_bytes().unwrap() == before);
}
