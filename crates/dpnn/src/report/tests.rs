//! The names and the order of the columns, and the pooling of scores.

use super::*;
use crate::{Evaluation, Forecaster, Interval, Query, Series};

/// A weekly pattern with some scatter, `scale` times as large.
fn series(rows: u32, scale: f64) -> Series {
    let centre = |row: u32| scale * f64::from(10 * (row % 7) + row * row % 11);
    let range = |row| Interval::new(centre(row), centre(row) + scale).unwrap();
    Series::numbered((0..rows).map(range).collect()).unwrap()
}

fn test(id: &str, series: &Series, query: &Query) -> (String, Evaluation) {
    let forecaster = Forecaster { season: Some(7), ..Forecaster::default() };
    (id.to_owned(), forecaster.evaluate(series, None, query).unwrap())
}

/// Also checks that all columns are as long as the first.
fn header(report: &Report) -> String {
    let names: Vec<_> = report.columns.iter().map(|column| column.name.as_str()).collect();
    assert!(names.iter().all(|name| report.select(&[name]).len() == report.len()));
    names.join(",")
}

fn numbers<'a>(report: &'a Report, name: &str) -> &'a [f64] {
    match report.get(name) {
        Some(Values::Value(values) | Values::Share(values) | Values::Figure(values)) => values,
        other => panic!("{name}: {other:?}"),
    }
}

#[test]
fn forecasts_have_the_documented_columns() {
    let model = Forecaster::default().fit(&series(50, 1.0)).unwrap();
    let report = |id: &str, query: &Query| {
        Report::forecasts(&[(id.to_owned(), model.answer(query).unwrap())])
    };
    assert_eq!(
        header(&report("", &Query::default())),
        "date,step,low,high,enclosure_low,enclosure_high"
    );
    let query = Query { levels: vec![0.995, 0.57], below: Some(0.0), ..Query::default() };
    let fan = report("a", &query);
    assert_eq!(
        header(&fan),
        "id,date,step,low,high,enclosure_low_57,enclosure_high_57,enclosure_low_99.5,enclosure_high_99.5,chance_below"
    );
    let widest = model.answer(&query).unwrap().bands[1].forecasts[3].enclosure;
    assert_eq!(numbers(&fan, "enclosure_high_99.5")[3], widest.upper());
}

#[test]
fn backtests_have_the_documented_columns() {
    let tests = [test("", &series(60, 1.0), &Query::default())];
    assert_eq!(
        header(&Report::trials(&tests)),
        "origin,date,step,low,high,enclosure_low,enclosure_high,actual_low,actual_high"
    );
    let scores = Report::scores(&tests);
    assert_eq!(
        header(&scores),
        "step,enclosed,naive_enclosed,score,naive_score,error,naive_error,theil_u,naive_theil_u,arv,\
         naive_arv,hausdorff,naive_hausdorff,deviation,naive_deviation,bias,missed_below,missed_above,\
         baseline,baseline_enclosed,baseline_score,baseline_error"
    );
    let backtest = &tests[0].1.backtests[0];
    assert_eq!(
        numbers(&scores, "naive_error")[4..],
        [backtest.naive_steps[4].error, backtest.naive.error]
    );
    assert_eq!(
        header(&Report::summary(&tests)),
        "step,enclosed,missed_below,missed_above,bias,score,last_season_score,error,last_season_error"
    );
}

#[test]
fn a_summary_groups_steps_and_pools_series_of_any_size() {
    let query = Query { horizon: Some(10), levels: vec![0.5, 0.9], ..Query::default() };
    let panel =
        |scale| [test("a", &series(60, 1.0), &query), test("b", &series(90, scale), &query)];
    let (tests, summary) = (panel(1.0), Report::summary(&panel(1024.0)));
    assert_eq!(
        header(&summary),
        "level,step,enclosed,missed_below,missed_above,relative_bias,score_ratio,error_ratio"
    );
    let labels = ["1", "2-3", "4-7", "8-10", "all"].repeat(2).into_iter().map(String::from);
    assert_eq!(summary.get("step"), Some(&Values::Text(labels.collect())));
    for name in ["relative_bias", "score_ratio", "error_ratio"] {
        let [scaled, plain] =
            [&summary, &Report::summary(&tests)].map(|report| numbers(report, name)[9]);
        assert!((scaled - plain).abs() < 1e-3, "{name}: {scaled} against {plain}");
    }

    let trials = tests.iter().flat_map(|(_, test)| &test.backtests[1].trials);
    let held = trials.clone().filter(|trial| trial.actual.subset(trial.forecast.enclosure)).count();
    assert!((numbers(&summary, "enclosed")[9] - held as f64 / trials.count() as f64).abs() < 1e-12);
    assert_eq!(Report::by_series(&tests).len(), 4);
}
