//! Levels, chances, whole periods, horizons, dates and known values.

use super::*;
use crate::{Model, Note, Query};

/// Working days that are 50 higher during a sale, with sales listed for the next week.
fn sales(ahead: [f64; 5]) -> Series {
    let mut noise = Noise::new(3);
    let sale: Vec<f64> = (0..420).map(|_| (noise.uniform() > 0.4).into()).collect();
    let days = (0..420).filter(|day| day % 7 < 5);
    let values = days.clone().map(|day| sale[day]).chain(ahead).collect();
    let series = daily(days, |day| noise.range(10.0 + 50.0 * sale[day], 0.5));
    series.with_ahead((420..425).map(date).collect()).unwrap().with_known("sale", values).unwrap()
}

fn is_sale(model: &Model) -> Vec<bool> {
    model.forecast().unwrap().iter().map(|day| day.expected.mid() > 35.0).collect()
}

#[test]
fn each_level_is_that_of_its_own_fit_and_they_are_nested() {
    let series = weekly(200);
    let query = Query { levels: vec![0.95, 0.5, 0.8, 0.5], ..Query::default() };
    let bands = Forecaster::default().fit(&series).unwrap().answer(&query).unwrap().bands;
    assert_eq!(bands.iter().map(|band| band.level.unwrap()).collect::<Vec<_>>(), [0.5, 0.8, 0.95]);
    for band in &bands {
        let alone = Forecaster { level: band.level.unwrap(), ..Default::default() };
        assert_eq!(band.forecasts, alone.fit(&series).unwrap().forecast().unwrap());
    }
    for pair in bands.windows(2) {
        let mut steps = pair[0].forecasts.iter().zip(&pair[1].forecasts);
        assert!(steps.all(|(inner, outer)| inner.enclosure.interior(outer.enclosure)));
    }
}

#[test]
fn no_step_depends_on_the_horizon() {
    let series = weekly(200);
    let [near, far] =
        [1, 60].map(|horizon| Forecaster { horizon, ..Default::default() }.fit(&series).unwrap());
    assert_eq!(near.forecast_steps(60).unwrap(), far.forecast().unwrap());
    assert_eq!(near.forecast().unwrap(), far.forecast().unwrap()[..1]);
}

#[test]
fn each_bound_is_as_likely_to_pass_its_expected_value_as_not() {
    let model = Forecaster::default().fit(&weekly(200)).unwrap();
    let expected = model.forecast().unwrap()[0].expected;
    let query =
        Query { above: Some(expected.upper()), below: Some(expected.lower()), ..Query::default() };
    let answer = model.answer(&query).unwrap();
    for chances in [answer.chances_above, answer.chances_below] {
        assert!((chances.unwrap()[0] - 0.5).abs() < 1e-6);
    }
}

#[test]
fn a_whole_period_holds_each_of_its_steps() {
    for forecaster in [Forecaster::default(), paper()] {
        let model = forecaster.fit(&weekly(200)).unwrap();
        let whole = model.answer(&Query { whole: true, ..Query::default() }).unwrap();
        let week = whole.bands[0].forecasts[4].enclosure;
        let steps = model.forecast().unwrap();
        assert!(steps.iter().all(|step| step.expected.subset(week)));
        assert!(week.width() > steps[4].enclosure.width());
    }
}

#[test]
fn single_values_have_one_expected_value() {
    let mut noise = Noise::new(0);
    let series = numbered(80, |_| Interval::point(noise.normal()).unwrap());
    let answer = Forecaster::default().fit(&series).unwrap().answer(&Query::default()).unwrap();
    assert!(answer.single);
    assert!(answer.bands[0].forecasts.iter().all(|step| step.expected.width() == 0.0));
}

#[test]
fn listed_dates_come_first_and_then_the_calendar() {
    let series = weekly(200).with_ahead([201, 204].map(date).into()).unwrap();
    let model = Model::from_bytes(&Forecaster::default().fit(&series).unwrap().to_bytes().unwrap());
    let mut model = model.unwrap();
    let listed = model.answer(&Query::default()).unwrap().bands.remove(0).forecasts;
    assert_eq!(
        listed.iter().map(|row| (row.step, row.time)).collect::<Vec<_>>(),
        [(1, date(201)), (2, date(204))]
    );
    assert_eq!(model.forecast_steps(3).unwrap()[2].time, date(205));
    // A date's forecast is the same whichever others are asked for.
    model.set_dates(Vec::new()).unwrap();
    assert_eq!(model.forecast().unwrap()[4].enclosure, listed[1].enclosure);
    model.set_dates(vec![date(20_000)]).unwrap();
    assert!(model.forecast_steps(1).unwrap_err().to_string().contains("more than 10000 steps"));
}

#[test]
fn known_values_belong_to_their_dates() {
    let mut model = Forecaster::default().fit(&sales([1.0, 0.0, 0.0, 0.0, 0.0])).unwrap();
    let saturday = daily(418..419, |_| range(9.0, 11.0)).with_known("sale", vec![0.0]).unwrap();
    model.update(&saturday).unwrap();
    assert_eq!(model.forecast().unwrap()[0].time, date(420));
    assert_eq!(is_sale(&model), [true, false, false, false, false]);

    model.set_known("sale", &[(date(423), 1.0), (date(420), 0.0)]).unwrap();
    let model = Model::from_bytes(&model.to_bytes().unwrap()).unwrap();
    assert_eq!(is_sale(&model), [false, false, false, true, false]);
    check_error(
        model.clone().set_known("sael", &[]),
        "the model has no known covariate \"sael\"; it has [\"sale\"]",
    );
}

#[test]
fn a_row_that_is_set_aside_is_named() {
    let clean = weekly(200);
    let typo = range(5000.0, 5500.0);
    let series = daily(0..200, |day| if day == 150 { typo } else { clean.ranges()[day] });
    let notes =
        Forecaster::default().fit(&series).unwrap().answer(&Query::default()).unwrap().notes;
    assert_eq!(notes, [Note::SetAside { row: 151, time: date(150), range: typo }]);
    assert_eq!(
        notes[0].to_string(),
        "set aside row 151 (2018-05-31) as a likely error: 5000 to 5500 is far from all other rows"
    );
}
