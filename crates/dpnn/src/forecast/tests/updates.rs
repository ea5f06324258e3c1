//! New rows, revisions, and rows that are refused.

use super::*;
use crate::{Guard, Model, Note, Row};

fn fit(series: &Series) -> Model {
    Forecaster::default().fit(series).unwrap()
}

#[track_caller]
fn assert_same(model: &Model, wanted: &Model) {
    assert_eq!(model.forecast().unwrap(), wanted.forecast().unwrap());
    assert!(model.to_bytes().unwrap() == wanted.to_bytes().unwrap());
}

/// `series` with each range of `rows` changed by `change`.
fn changed(series: &Series, rows: std::ops::Range<usize>, change: fn(f64) -> f64) -> Series {
    let mut ranges = series.ranges().to_vec();
    ranges[rows].iter_mut().for_each(|one| *one = range(change(one.lower()), change(one.upper())));
    Series::new(series.times().to_vec(), ranges).unwrap()
}

fn at(times: &[&str]) -> Series {
    let times: Vec<_> = times.iter().map(|time| time.parse().unwrap()).collect();
    let ranges = vec![range(40.0, 50.0); times.len()];
    Series::new(times, ranges).unwrap()
}

#[test]
fn rows_give_the_bits_of_one_fit_however_they_come() {
    let series = with_covariates(200);
    let whole = fit(&series);
    let (mut at_once, mut singly, mut stored) =
        (fit(&series.head(3)), fit(&series.head(3)), fit(&series.head(3)));
    assert_eq!(at_once.update(&series).unwrap(), 197);
    for row in 3..200 {
        let last = series.last_readings().map(|readings| readings[row]);
        singly.push_with(&series.row(row).unwrap(), last, Guard::On).unwrap();
        singly.forecast().unwrap();
        stored.update(&series.slice(row..row + 1)).unwrap();
        stored = Model::from_bytes(&stored.to_bytes().unwrap()).unwrap();
    }
    [at_once, singly, stored].iter().for_each(|model| assert_same(model, &whole));
}

#[test]
fn a_wavering_clock_seldom_moves_the_calendar() {
    let mut noise = Noise::new(0);
    let mut time = |day: i64| {
        let seconds = 86_400 * day + 36_000 + (300.0 * noise.uniform()) as i64;
        Time::from_unix_millis(1000 * seconds).unwrap()
    };
    let series =
        Series::new((0..400).map(&mut time).collect(), weekly(400).ranges().into()).unwrap();
    let (mut model, mut moves) = (fit(&series.head(300)), 0);
    for row in 300..400 {
        let before = model.calendar().clone();
        model.push(&series.row(row).unwrap()).unwrap();
        model.forecast().unwrap();
        moves += usize::from(*model.calendar() != before);
    }
    assert!(moves <= 3, "{moves}");
    assert_same(&model, &fit(&series));
}

#[test]
fn the_papers_methods_keep_their_weights_and_follow_the_rows() {
    let series = weekly(200);
    let mut at_once = paper().fit(&series.head(150)).unwrap();
    let (mut singly, fitted) = (at_once.clone(), at_once.to_string());
    at_once.update(&changed(&series, 198..199, |x| x + 5.0)).unwrap();
    for row in 150..200 {
        singly.push(&series.row(row).unwrap()).unwrap();
        singly = Model::from_bytes(&singly.to_bytes().unwrap()).unwrap();
    }
    assert_ne!(singly.forecast().unwrap(), at_once.forecast().unwrap());
    at_once.update(&series).unwrap();
    assert_same(&singly, &at_once);
    assert_eq!(singly.to_string(), fitted);
}

#[test]
fn a_long_history_keeps_its_newest_rows_at_under_40_bytes_each() {
    let series = weekly(6000);
    let series =
        series.clone().with_last(series.ranges().iter().map(|x| x.mid()).collect()).unwrap();
    let mut model = fit(&series.head(4000));
    for start in (4000..6000).step_by(250) {
        model.update(&series.slice(start..start + 250)).unwrap();
        model.forecast().unwrap();
    }
    assert_same(&model, &fit(&series));
    let kept = model.history().unwrap().len();
    assert!(model.rows() == 6000 && kept < 5000, "{kept}");
    assert!(model.to_bytes().unwrap().len() < 40 * kept);
    // Rows that are no longer kept are not counted twice.
    assert_eq!(model.update(&series).unwrap(), 0);
    let notes = model.update_with(&series.head(10), Guard::On).unwrap().notes;
    assert_eq!(notes, [Note::TooOld { oldest: date(6000 - kept) }]);
}

#[test]
fn revised_rows_replace_the_old_ones() {
    let right = weekly(301);
    for (wrong_rows, given) in [(281..300, 0..301), (299..300, 299..301), (295..300, 295..301)] {
        let mut model = fit(&changed(&right, wrong_rows.clone(), |x| x + 3.0).head(300));
        let update = model.update_with(&right.slice(given), Guard::On).unwrap();
        assert_eq!((update.added, update.revised), (1, wrong_rows.len()));
        let note = Note::Revised { rows: wrong_rows.len(), first: date(wrong_rows.start) };
        assert_eq!(update.notes, [note]);
        assert_same(&model, &fit(&right));
    }
}

#[test]
fn late_rows_fill_their_places() {
    let series = weekly(100);
    let some = |keep: bool| {
        daily((0..100).filter(|day| (day % 23 != 0) == keep), |day| series.ranges()[day])
    };
    let mut model = fit(&some(true));
    assert_eq!(model.update(&some(false)).unwrap(), 5);
    assert_same(&model, &fit(&series));
}

#[test]
fn another_series_is_refused_unless_the_guard_is_off() {
    let series = weekly(400);
    let fahrenheit = changed(&series, 0..400, |x| 1.8 * x + 32.0);
    let cases = [
        (fahrenheit.clone(), "365 of the 365 rows that the model already has are different here"),
        (fahrenheit.slice(360..366), "5 of the 5 rows"),
        (
            at(&["2019-01-01T00:00", "2019-01-01T01:00", "2019-01-01T02:00"]),
            "the model's rows are daily, but the new ones are hourly",
        ),
        (
            at(&["2019-01-07", "2019-01-14", "2019-01-21", "2019-01-28"]),
            "the model's rows are daily, but the new ones are weekly",
        ),
        (at(&["2091-01-01"]), "2091-01-01 is so far from the nearest row, 2018-12-31, that"),
        (daily(365..5000, |day| range(0.0, f64::from(day == 4999))), "2031-09-09 is so far"),
        (at(&["2020-01-01"]), "2020-01-01 is so far"),
        (at(&["2019-01-01", "2029-01-02"]), "2029-01-02 is so far"),
        (at(&["1919-01-01"]), "1919-01-01 is so far from the nearest row, 2018-01-01"),
    ];
    let before = fit(&series.head(365));
    for (rows, message) in cases {
        let mut model = before.clone();
        let error = model.update(&rows).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
        assert_same(&model, &before);
        assert!(model.update_with(&rows, Guard::Off).unwrap().added > 0);
    }
}

#[test]
fn push_refuses_a_wrong_date_and_allows_a_real_gap() {
    let model = fit(&weekly(365));
    let push = |time: &str| {
        let row = Row { time: time.parse().unwrap(), ..weekly(1).row(0).unwrap() };
        model.clone().push(&row).is_ok()
    };
    let times = ["2019-01-01", "2019-01-09", "2019-07-01", "2091-01-01", "2018-12-31T01:00"];
    assert_eq!(times.map(push), [true, true, true, false, false]);
}

#[test]
fn irregular_rows_are_never_taken_for_another_spacing() {
    for seed in 0..20 {
        let mut noise = Noise::new(seed);
        let share = [0.3, 0.6, 0.9][seed as usize % 3];
        let days: Vec<_> = (0..600).filter(|_| noise.uniform().abs() < share).collect();
        let series = daily(days.into_iter(), |_| noise.range(10.0, 1.0));
        let mut model = fit(&series.head(60));
        for start in (60..series.len()).step_by(4) {
            model.update(&series.slice(start..start + 4)).unwrap();
        }
        assert_eq!(model.rows(), series.len());
    }
}

#[test]
fn new_rows_without_dates_are_not_taken_for_the_first_ones() {
    let mut noise = Noise::new(0);
    let series = numbered(100, |_| noise.range(10.0, 1.0));
    let mut model = fit(&series.head(99));
    check_error(
        model.update(&Series::numbered(series.ranges()[99..].to_vec()).unwrap()),
        "these rows are numbered from 1, but are not the model's first rows; rows without dates must be the whole history",
    );
    assert_eq!(model.update(&series).unwrap(), 1);
}

#[test]
fn a_missing_last_reading_is_named_and_erases_none() {
    let plain = weekly(50);
    let series =
        plain.clone().with_last(plain.ranges().iter().map(|x| x.upper()).collect()).unwrap();
    let mut model = fit(&series.head(49));
    let update = model.update_with(&plain, Guard::On).unwrap();
    assert_eq!((update.revised, update.notes), (0, vec![Note::NoLastReading { rows: 1 }]));
    let readings = model.history().unwrap().last_readings().unwrap();
    assert_eq!(readings[48..], [plain.ranges()[48].upper(), plain.ranges()[49].mid()]);
}
