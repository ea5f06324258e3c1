//! Many series.

use std::ops::ControlFlow;

use super::*;
use crate::{Guard, Note, Panel, Query};

fn named<const N: usize>(series: [(&str, Series); N]) -> [(String, Series); N] {
    series.map(|(id, series)| (id.to_owned(), series))
}

fn rows(panel: &Panel) -> Vec<(&str, usize)> {
    panel.iter().map(|(id, model)| (id, model.rows())).collect()
}

fn ids<T>(outcomes: &[(String, T)]) -> Vec<&str> {
    outcomes.iter().map(|(id, _)| id.as_str()).collect()
}

#[test]
fn one_unusable_series_does_not_stop_the_others() {
    let series = named([("a", weekly(60)), ("short", weekly(2)), ("b", weekly(50))]);
    let (panel, failures) = Forecaster::default().fit_many(&series, || ());
    assert_eq!((rows(&panel), ids(&failures)), (vec![("a", 60), ("b", 50)], vec!["short"]));
    let answers = panel.answer(&Query::default(), || ControlFlow::Continue(())).done;
    let alone = Forecaster::default().fit(&weekly(50)).unwrap().forecast().unwrap();
    assert_eq!(answers[1].1.bands[0].forecasts, alone);
}

#[test]
fn a_new_id_starts_a_series_from_its_first_row() {
    for forecaster in [Forecaster::default(), paper()] {
        let (mut panel, _) = forecaster.fit_many(&named([("old", weekly(40))]), || ());
        let (series, needed) = (weekly(40), forecaster.min_rows());
        for row in 0..needed {
            let updates = panel.update(&named([("new", series.slice(row..row + 1))]), Guard::On);
            assert_eq!(updates.done[0].1.notes.contains(&Note::NewSeries), row == 0);
            panel = Panel::from_bytes(&panel.to_bytes().unwrap()).unwrap();
            let answers = panel.answer(&Query::default(), || ControlFlow::Continue(()));
            assert_eq!(ids(&answers.failed) == ["new"], row + 1 < needed);
        }
        let alone = forecaster.fit(&series.head(needed)).unwrap();
        assert_eq!(panel.get("new").unwrap().forecast().unwrap(), alone.forecast().unwrap());
    }
}

#[test]
fn a_refused_series_stays_as_it_was_and_the_others_go_on() {
    let series = named([("a", weekly(40)), ("b", weekly(40)), ("c", weekly(40))]);
    let (mut panel, _) = Forecaster::default().fit_many(&series, || ());
    let typo = daily(9000..9001, |_| range(1.0, 2.0));
    let updates = panel.update(&named([("a", typo), ("c", weekly(41))]), Guard::On);
    assert_eq!((ids(&updates.failed), ids(&updates.done)), (vec!["a"], vec!["c"]));
    assert_eq!(rows(&panel), [("a", 40), ("b", 40), ("c", 41)]);

    assert!(panel.remove("a").is_some() && panel.remove("a").is_none());
    panel.iter_mut().for_each(|(_, model)| drop(model.update(&weekly(42).head(model.rows() + 1))));
    assert_eq!((rows(&panel), panel.get("c").unwrap().rows()), (vec![("b", 41), ("c", 42)], 42));
}

#[test]
fn the_caller_can_stop_the_work() {
    let series = named([("a", weekly(20)), ("b", weekly(20)), ("c", weekly(20))]);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let stop = || ControlFlow::Break(());
    let tests = pool
        .install(|| Forecaster::default().evaluate_many(&series, None, &Query::default(), stop));
    assert_eq!((tests.done.len(), tests.failed.len()), (1, 2));
    assert_eq!(tests.failed[0].1.to_string(), "cancelled");
}
