//! Format 2 holds all that a model was given. The default forecaster's numbers are no part of it.

use super::*;
use crate::{Method, Query};

/// Hourly through the hour that the clocks repeat, with last readings, both kinds of covariate,
/// listed dates, and every setting.
const SERIES_2: &str = "series-2.dpnn";
/// Two meters' daily ranges, from readings that end at 13:00 on the sixth day.
const PANEL_2: &str = "panel-2.dpnn";
/// The paper's method on a wave, and on a series that is still too short for it.
const PAPER_2: &str = "paper-2.dpnn";
/// 2 sin x plus the effect of a category, with two levels and a floor.
const REGRESSION_2: &str = "regression-2.dpnn";

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/models/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn the_samples_are_written_as_they_are_read() {
    for bytes in [SERIES_2, PANEL_2, PAPER_2, REGRESSION_2].map(sample) {
        assert!(ModelFile::from_bytes(&bytes).unwrap().to_bytes().unwrap() == bytes);
    }
}

#[test]
fn the_sample_of_one_series_opens_whole() {
    let model = Model::from_bytes(&sample(SERIES_2)).unwrap();
    let (season, floor, cap) = (Some(7), Some(0.0), Some(99.0));
    let settings =
        Forecaster { method: Method::Auto, horizon: 2, level: 0.8, season, floor, cap, seed: 3 };
    assert_eq!((model.settings(), model.rows()), (&settings, 48));
    assert_eq!([model.past_names(), model.known_names()], [["wind"], ["price"]]);
    let rows = model.history().unwrap();
    for index in 0..48 {
        let (row, of) = (rows.row(index).unwrap(), |period: usize| (index % period) as f64);
        let hour = if index < 27 { index } else { index - 1 };
        assert_eq!(
            row.time.to_string(),
            format!("2024-10-{}T{:02}:00:00", 26 + hour / 24, hour % 24)
        );
        assert_eq!(row.time.is_repeated(), index == 27);
        assert_eq!(
            (row.range, row.past, row.known),
            (range(of(7) + 0.5, of(5) + 10.0), vec![of(3)], vec![of(4)])
        );
        assert_eq!(rows.last_readings().unwrap()[index], of(2) + 8.0);
    }
    let ahead = ["2024-10-27T23:00", "2024-10-28T00:00"].map(|time| time.parse::<Time>().unwrap());
    let mut given = settings.fit(rows).unwrap();
    given.set_dates(ahead.into()).unwrap();
    given.set_known("price", &[(ahead[0], 0.0), (ahead[1], 1.0)]).unwrap();
    assert_eq!(model.answer(&Query::default()).unwrap(), given.answer(&Query::default()).unwrap());
}

#[test]
fn the_samples_of_many_series_open_whole() {
    let panels = [PANEL_2, PAPER_2].map(|name| Panel::from_bytes(&sample(name)).unwrap());
    let rows = panels.iter().flat_map(Panel::iter).map(|(id, model)| (id, model.rows()));
    assert_eq!(rows.collect::<Vec<_>>(), [("north", 5), ("south", 5), ("paper", 30), ("short", 2)]);
    let [meters, waves] = panels;
    let south: Vec<_> = (0..5).map(|day| range(100 + day, 128 + day)).collect();
    assert_eq!(meters.get("south").unwrap().history().unwrap().ranges(), south);
    let (low, high) = (9.23243535830397, 9.59127281309744);
    assert_near(step(waves.get("paper").unwrap(), 1), [low, high, low, high]);
    assert_eq!(waves.get("short").unwrap().settings(), waves.get("paper").unwrap().settings());
}

#[cfg(feature = "csv")]
#[test]
fn the_sample_remembers_its_columns_and_its_unfinished_day() {
    use crate::table::{Selection, Table};

    let rest: String =
        (14..24).map(|hour| format!("north,2024-06-06T{hour}:00+02:00,10\n")).collect();
    let table = Table::from_bytes(format!("meter,time,kW\n{rest}").into()).unwrap();
    let mut panel = Panel::from_bytes(&sample(PANEL_2)).unwrap();
    let read = panel.read(&table, None, &Selection::default()).unwrap();
    panel.update_table(&read, crate::Guard::On);
    assert_eq!(
        panel.get("north").unwrap().history().unwrap().ranges()[4..],
        [range(4, 32), range(5, 33)]
    );
}

#[cfg(feature = "csv")]
#[test]
fn the_sample_of_a_regression_predicts_as_it_did() {
    use crate::report::Values;

    let model = crate::Regressor::from_bytes(&sample(REGRESSION_2)).unwrap();
    let table = crate::table::Table::from_bytes("x,kind\n1,green\n".into()).unwrap();
    let columns = model.predict_table(&table, &[]).unwrap().0.columns;
    let bounds = columns.iter().filter_map(|column| match &column.values {
        Values::Value(values) => Some(values[0]),
        _ => None,
    });
    let bounds: Vec<_> = bounds.collect();
    let wanted = [
        4.772166069366,
        4.772166069366,
        4.659264191812,
        4.885067946921,
        4.637371304426,
        4.906960834307,
    ];
    assert_eq!(bounds.len(), wanted.len());
    assert!(
        bounds.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() < 1e-9),
        "{bounds:?}"
    );
}

#[test]
fn a_forecaster_is_its_settings_and_rows() {
    let settings =
        Forecaster { horizon: 2, season: Some(5), cap: Some(99.0), ..Default::default() };
    let model = settings.fit(&days(0..40).with_last(vec![25.0; 40]).unwrap()).unwrap();
    let bytes = model.to_bytes().unwrap();
    let loaded = Model::from_bytes(&bytes).unwrap();
    assert_eq!((loaded.settings(), loaded.history()), (&settings, model.history()));
    assert_eq!(loaded.forecast().unwrap(), model.forecast().unwrap());
    // One series is also the panel that stands for it.
    assert!(Panel::from_bytes(&bytes).unwrap().to_bytes().unwrap() == bytes);
}

#[test]
fn two_updaters_of_one_file_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model");
    sample_series().save(&path).unwrap();
    std::thread::scope(|scope| {
        for day in 40..48 {
            let path = &path;
            scope.spawn(move || {
                let _lock = Lock::acquire(path).unwrap();
                let mut model = Model::load(path).unwrap();
                model.update(&days(day..day + 1)).unwrap();
                model.save(path).unwrap();
            });
        }
    });
    assert_eq!(Model::load(&path).unwrap().history().unwrap().ranges(), days(0..48).ranges());
}
