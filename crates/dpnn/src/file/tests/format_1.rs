//! Format 1 opens, forecasts and updates as it did. The numbers here are release 0.1's own.

use super::*;
use crate::forecast::State;
use crate::{Guard, Method, Note, Query, Regressor};

fn numbered(first: i32, ranges: Vec<Interval>) -> Series {
    let times = (first..).take(ranges.len()).map(|row| Time::number(row.into()).unwrap());
    Series::new(times.collect(), ranges).unwrap()
}

/// A history that ends in the ranges which `model` remembers.
fn ranges_of(model: &Model) -> Vec<Interval> {
    let State::Frozen(frozen) = &model.state else { panic!("{model} is current") };
    let newest = frozen.newest_ranges();
    let mut ranges: Vec<_> = newest.into_iter().rev().cycle().take(model.rows()).collect();
    ranges.reverse();
    ranges
}

#[test]
fn each_kind_opens_whole() {
    let model = Model::from_bytes(SERIES_1).unwrap();
    assert_eq!(model.to_string(), "auto at level 0.9, seasons: 7 rows and yearly, with logarithms");
    assert_near(
        step(&model, 2),
        [16.095411547536596, 30.520562543112327, 15.588497015322634, 31.1475030216695],
    );
    let panel = Panel::from_bytes(PANEL_1).unwrap();
    assert_near(
        step(panel.get("map").unwrap(), 1),
        [0.5051184977791603, 0.5426255771095985, 0.5021341779782459, 0.544040034197077],
    );
    assert_near(
        step(panel.get("paper").unwrap(), 1),
        [43.677416746891545, 58.99633559884422, 40.94259797948915, 61.65936962698567],
    );
    let at_one = Regressor::from_bytes(REGRESSION_1).unwrap().predict_one(&[1.0]).unwrap()[0];
    assert_near(
        [at_one.expected, at_one.enclosure],
        [2.717921092863225, 2.717921092863225, 2.6196220172708475, 2.8162201684556023],
    );
}

#[test]
fn forecasters_are_written_as_they_are_read() {
    for bytes in [SERIES_1, PANEL_1] {
        assert!(ModelFile::from_bytes(bytes).unwrap().to_bytes().unwrap() == bytes);
    }
}

#[test]
fn new_rows_move_a_forecaster_on_as_they_did() {
    let mut model = Model::from_bytes(SERIES_1).unwrap();
    for part in [0..9, 5..20] {
        model.update(&days(part)).unwrap();
        model = Model::from_bytes(&model.to_bytes().unwrap()).unwrap();
    }
    assert_eq!((model.format(), model.rows()), (1, 620));
    assert_near(
        step(&model, 2),
        [12.784947074216076, 27.837381136727476, 11.110981216649417, 31.48891274115878],
    );

    let map = |row: i32| f64::from(10 + row * 3 % 7 * 10);
    let map = (0..20).map(|row| range(map(row) / 100.0, (map(row) + 4.0) / 100.0)).collect();
    let paper = (0..20).map(|row| range(40 + row % 7, 58 + row % 5)).collect();
    let mut panel = Panel::from_bytes(PANEL_1).unwrap();
    let rows = [("map".to_owned(), numbered(301, map)), ("paper".to_owned(), numbered(61, paper))];
    assert!(panel.update(&rows, Guard::On).failed.is_empty());
    assert_near(
        step(panel.get("map").unwrap(), 1),
        [0.42852925656418644, 0.4645789264527057, 0.26244959796170486, 0.5120174258895553],
    );
    assert_near(
        step(panel.get("paper").unwrap(), 1),
        [44.76272631294633, 61.408778155973906, 41.92807932959677, 64.27114808119019],
    );
}

#[test]
fn what_it_cannot_know_and_a_wrong_date_are_refused() {
    let mut model = Model::from_bytes(SERIES_1).unwrap();
    let query = Query::default();
    for query in [
        Query { horizon: Some(3), ..query.clone() },
        Query { levels: vec![0.8], ..query.clone() },
        Query { above: Some(0.0), ..query.clone() },
        Query { whole: true, ..query },
    ] {
        let message = model.answer(&query).unwrap_err().to_string();
        assert!(message.contains("forecasts up to 2 steps at level 0.9 only"), "{message}");
    }
    assert!(model.update(&days(9000..9001)).is_err());
    assert!(model.to_bytes().unwrap() == SERIES_1);
}

#[test]
fn its_whole_history_makes_a_model_current() {
    let mut panel = Panel::from_bytes(PANEL_1).unwrap();
    let map = panel.get_mut("map").unwrap();
    let history = numbered(1, ranges_of(map));
    assert!(map.update(&numbered(1, vec![range(7, 8); 300])).is_err());
    map.update(&history.slice(1..300)).unwrap();
    assert_eq!(map.format(), 1);
    assert_eq!(map.update_with(&history, Guard::On).unwrap().notes, [Note::Converted]);
    assert!(map.to_bytes().unwrap() == map.settings().fit(&history).unwrap().to_bytes().unwrap());

    // One file holds a model of each format. The paper's method keeps its weights.
    let mut panel = Panel::from_bytes(&panel.to_bytes().unwrap()).unwrap();
    assert_eq!(panel.iter().map(|(_, model)| model.format()).collect::<Vec<_>>(), [2, 1]);
    let paper = panel.get_mut("paper").unwrap();
    let before = paper.forecast().unwrap();
    paper.update(&numbered(1, ranges_of(paper))).unwrap();
    assert!(paper.format() == 2 && matches!(paper.settings().method, Method::Paper(_)));
    assert_eq!(paper.forecast().unwrap(), before);
}
