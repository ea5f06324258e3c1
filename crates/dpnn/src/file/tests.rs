//! Files of every format version keep opening, and damaged ones are refused.
//!
//! `tests/models/` holds a sample of each kind of model in each format version. They are never
//! written again: the values below are what the release that wrote them predicted.

use super::*;
use crate::{Interval, Model, Panel, Row};

/// Daily, with a weekly and a yearly season, holidays, logarithms and both kinds of covariate.
const SERIES_1: &[u8] = include_bytes!("../../tests/models/series-1.dpnn");
/// A chaotic map with hidden units, and the paper's method.
const PANEL_1: &[u8] = include_bytes!("../../tests/models/panel-1.dpnn");
/// 3 sin 2x.
const REGRESSION_1: &[u8] = include_bytes!("../../tests/models/regression-1.dpnn");

#[track_caller]
fn assert_near(found: [Interval; 2], wanted: [f64; 4]) {
    let bounds = found.map(|interval| [interval.lower(), interval.upper()]);
    assert!(
        bounds.as_flattened().iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-6),
        "{bounds:?}"
    );
}

fn last_step(model: &Model) -> [Interval; 2] {
    let last = model.forecast().unwrap().pop().unwrap();
    [last.expected, last.enclosure]
}

#[test]
fn format_1_opens_whole() {
    let ModelFile::Forecast(mut model) = ModelFile::from_bytes(SERIES_1).unwrap() else { panic!() };
    assert_eq!(model.to_string(), "auto at level 0.9, seasons: 7 rows and yearly, with logarithms");
    assert_near(last_step(&model), [16.0954115, 30.5205625, 15.5884970, 31.1475030]);
    let time = model.calendar().next(model.last_time()).unwrap();
    model
        .push(&Row {
            time,
            range: Interval::new(40.0, 60.0).unwrap(),
            past: vec![0.5],
            known: vec![0.5],
        })
        .unwrap();
    let next = model.forecast_steps(1).unwrap()[0];
    assert_near([next.expected, next.enclosure], [14.8264803, 31.2086464, 13.8170479, 33.1873866]);

    let ModelFile::Panel(panel) = ModelFile::from_bytes(PANEL_1).unwrap() else { panic!() };
    assert_near(last_step(panel.get("map").unwrap()), [0.5051185, 0.5426256, 0.5021342, 0.5440400]);
    assert_near(
        last_step(panel.get("paper").unwrap()),
        [44.1004168, 59.5033546, 41.2647532, 62.8680065],
    );

    let ModelFile::Regression(curve) = ModelFile::from_bytes(REGRESSION_1).unwrap() else {
        panic!()
    };
    let at_one = curve.predict_one(&[1.0]).unwrap()[0];
    assert_near([at_one.expected, at_one.enclosure], [2.7179211, 2.7179211, 2.6196220, 2.8162202]);
}

#[test]
fn forecasters_of_format_1_are_written_as_they_are_read() {
    for bytes in [SERIES_1, PANEL_1] {
        assert!(ModelFile::from_bytes(bytes).unwrap().to_bytes().unwrap() == bytes);
    }
}

/// The file after `edit` has changed all but its checksum, which is then made to match.
fn resealed(bytes: &[u8], edit: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = bytes[..bytes.len() - 4].to_vec();
    edit(&mut bytes);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn damage_is_named() {
    let message = |bytes: &[u8]| ModelFile::from_bytes(bytes).unwrap_err().to_string();
    assert_eq!(message(b"date,low,high\n"), "this is not a dpnn model file");
    let mut flipped = PANEL_1.to_vec();
    flipped[1000] ^= 4;
    for bytes in [&flipped, &PANEL_1[..9], &PANEL_1[..2000], &[PANEL_1, b"\n"].concat()] {
        assert_eq!(message(bytes), "the model file is damaged: its checksum does not match");
    }
    let later = resealed(PANEL_1, |bytes| bytes[8] = 99);
    assert_eq!(
        message(&later),
        "the model has format version 99, but this release reads up to 2; upgrade dpnn"
    );
    // The first id claims 70 TB.
    let huge = resealed(PANEL_1, |bytes| bytes[29] = 64);
    for bytes in [huge, resealed(PANEL_1, |bytes| bytes.push(0))] {
        assert!(message(&bytes).ends_with("its content is one whole record"));
    }
}

#[test]
fn what_loads_after_any_change_can_be_used() {
    let mut refused = 0;
    for place in (12..400).chain((400..SERIES_1.len() - 4).step_by(211)) {
        let Ok(ModelFile::Forecast(mut model)) =
            ModelFile::from_bytes(&resealed(SERIES_1, |bytes| bytes[place] ^= 0x41))
        else {
            refused += 1;
            continue;
        };
        if let Ok(time) = model.calendar().next(model.last_time()) {
            let _ =
                model.push(&Row { time, range: Interval::UNIT, past: vec![0.0], known: vec![0.0] });
        }
        for forecast in model.forecast_steps(1).unwrap_or_default() {
            assert!(
                forecast.enclosure.is_bounded() && forecast.expected.subset(forecast.enclosure)
            );
        }
    }
    assert!(refused > 100, "{refused}");
}

#[test]
fn a_failed_write_changes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let (kept, missing) = (folder.path().join("kept"), folder.path().join("no/such/folder"));
    write_atomically(&kept, PANEL_1).unwrap();
    assert!(write_all_atomically(&[(&kept, b"new"), (&missing, b"new")]).is_err());
    assert_eq!(Panel::load(&kept).unwrap().len(), 2);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    let message = Model::load(&kept).unwrap_err().to_string();
    assert_eq!(
        message,
        "the file holds the forecasters of many series, not the forecaster of one series"
    );
}
