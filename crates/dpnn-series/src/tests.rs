use interval_core::Interval;
use jiff::{
    Span, ToSpan,
    civil::{DateTime, Weekday, date},
};
use proptest::prelude::*;

use crate::*;

fn time(text: &str) -> Time {
    text.parse().unwrap()
}

fn times(texts: &str) -> Vec<Time> {
    texts.split_whitespace().map(time).collect()
}

/// Those of `count` moments from `start` that `keep` accepts, as plain dates if `start` is one.
fn every(
    start: &str,
    step: Span,
    count: usize,
    keep: impl Fn(usize, DateTime) -> bool,
) -> Vec<Time> {
    let moments = start.parse::<DateTime>().unwrap().series(step).take(count).enumerate();
    let convert = |at: DateTime| {
        if start.contains('T') { Time::date_time(at) } else { Time::date(at.date()) }
    };
    moments.filter(|&(i, at)| keep(i, at)).map(|(_, at)| convert(at).unwrap()).collect()
}

fn is_working(at: DateTime) -> bool {
    !matches!(at.weekday(), Weekday::Saturday | Weekday::Sunday)
}

#[track_caller]
fn check(times: &[Time], name: &str, cycles: &[usize], next: &str) {
    let calendar = Calendar::infer(times);
    let following = calendar.next(*times.last().unwrap()).unwrap().to_string();
    assert_eq!((&*calendar.to_string(), &*calendar.cycles(), &*following), (name, cycles, next));
    assert!(times.is_sorted_by(|&a, &b| calendar.position(a) < calendar.position(b)));
}

#[test]
fn even_calendars() {
    let all = |_, _| true;
    check(&every("2023-12-01", 1.day(), 31, all), "daily", &[7], "2024-01-01");
    check(&every("2024-01-05", 1.week(), 8, all), "weekly", &[], "2024-03-01");
    check(&every("2024-01-05", 4.weeks(), 20, all), "every 4 weeks", &[], "2025-07-18");
    check(
        &every("2024-01-01T00:00", 1.hour(), 48, all),
        "hourly",
        &[24, 168],
        "2024-01-03T00:00:00",
    );
    let quarters = every("2024-01-01T00:05", 15.minutes(), 4, all);
    check(&quarters, "every 15 minutes", &[96, 672], "2024-01-01T01:05:00");
    check(&times("1 2 3 7 8"), "numbered", &[], "9");
    check(&times("5 15 25 45"), "numbered in steps of 10", &[], "55");
    check(&times("2024-02-28"), "daily", &[7], "2024-02-29");
}

#[test]
fn weekly_patterns() {
    let holidays = every("2024-01-01", 1.day(), 89, |i, at| is_working(at) && i % 23 != 0);
    check(&holidays, "working days", &[5], "2024-04-01");
    check(
        &every("2024-01-01", 1.day(), 12, |_, at| is_working(at)),
        "working days",
        &[5],
        "2024-01-15",
    );
    let thrice = every("2024-01-01", 1.day(), 70, |i, _| [0, 2, 4].contains(&(i % 7)));
    check(&thrice, "3 days a week", &[3], "2024-03-11");
    let trading = |_, at: DateTime| is_working(at) && (9..16).contains(&at.hour());
    for (days, next) in [(14, "2024-01-15T09:30:00"), (70, "2024-03-11T09:30:00")] {
        let hours = every("2024-01-01T00:30", 1.hour(), 24 * days, trading);
        check(&hours, "hourly, 35 times a week", &[7, 35], next);
    }
}

#[test]
fn months_quarters_and_years() {
    check(&every("2020-01-01", 1.month(), 30, |i, _| i != 7), "monthly", &[12], "2022-07-01");
    check(&times("2023-11-30 2023-12-31 2024-01-31"), "monthly", &[12], "2024-02-29");
    check(&times("2024-03-29 2024-04-30 2024-05-31"), "monthly", &[12], "2024-06-28");
    check(&times("2023-03-31 2023-06-30 2023-09-30"), "quarterly", &[4], "2023-12-31");
    check(&times("1749-01-01 1750-01-01 1751-01-01"), "yearly", &[], "1752-01-01");
}

#[test]
fn gaps_and_wavering_clocks_do_not_change_the_calendar() {
    let sparse = every("2024-01-01", 1.day(), 300, |i, _| (i * i * 7 + i / 3) % 11 < 6 || i == 299);
    check(&sparse, "daily", &[7], "2024-10-27");
    let outage = every("2024-01-01T00:00", 1.hour(), 240, |i, _| !(100..150).contains(&i));
    check(&outage, "hourly", &[24, 168], "2024-01-11T00:00:00");
    let wavering =
        times("2024-01-01T01:00 2024-01-01T02:00:02 2024-01-01T03:00:01 2024-01-01T04:00");
    check(&wavering, "hourly", &[24, 168], "2024-01-01T05:00:00");
    check(
        &times("2024-01-05 2024-01-11 2024-01-19 2024-01-26 2024-02-02"),
        "weekly",
        &[],
        "2024-02-09",
    );
}

#[test]
fn times_cover_the_years_0_to_9999() {
    for text in ["0000-01-01", "1969-12-31T23:59:59.5", "9999-12-31T23:59:59.999", "-4"] {
        assert_eq!(time(text).to_string(), text);
    }
    assert_eq!(Time::date(date(-1, 12, 31)), Err(SeriesError::OutOfRange));
    let last = time("9999-12-31");
    assert_eq!(Calendar::infer(&[last]).next(last), Err(SeriesError::OutOfRange));
    assert_eq!(time("2024-07-02").year_fraction(), Some(0.5));
    assert_eq!(time("2024-07-02"), time("2024-07-02T00:00"));
}

#[test]
fn a_series_names_the_row_that_breaks_a_rule() {
    let ranges = || vec![Interval::ZERO; 2];
    let message = |result: Result<Series, SeriesError>| result.unwrap_err().to_string();
    assert_eq!(message(Series::new(times("2 2"), ranges())), "row 2: 2 does not come after 2");
    assert!(
        message(Series::new(times("2 2024-01-01"), ranges())).contains("all numbers or all dates")
    );
    let series = Series::numbered(ranges()).unwrap();
    assert!(message(series.clone().with_past("x", vec![0.0; 3])).contains("3 values for 2 rows"));
    assert!(message(series.clone().with_known("x", vec![0.0, f64::NAN])).starts_with("row 2"));
    let series =
        series.with_past("x", vec![1.0, 2.0]).unwrap().with_known("y", vec![3.0, 4.0, 5.0]);
    let head = series.unwrap().head(1);
    assert_eq!((head.past()[0].values.len(), head.known()[0].values.len()), (1, 3));
    assert_eq!((head.row(0).unwrap().known, head.row(1)), (vec![3.0], None));
}

proptest! {
    #[test]
    fn next_adds_one_slot_on_any_calendar_and_survives_storage(
        unit in prop::sample::select(vec![1, 60, 3600, 86_400, 30 * 86_400]),
        gaps in prop::collection::vec(1..4i64, 0..80),
    ) {
        let mut at = date(1999, 12, 30).at(0, 0, 0, 0);
        let mut advance = |gap: i64| {
            at += (gap * unit).seconds();
            Time::date_time(at).unwrap()
        };
        let times: Vec<Time> = [1].into_iter().chain(gaps).map(&mut advance).collect();
        let calendar = Calendar::infer(&times);
        for &time in &times {
            let next = calendar.next(time).unwrap();
            prop_assert!(next > time);
            prop_assert_eq!(calendar.position(next), calendar.position(time) + 1);
        }
        let config = bincode::config::standard();
        let bytes = bincode::serde::encode_to_vec((&calendar, &times), config).unwrap();
        let stored: (Calendar, Vec<Time>) = bincode::serde::decode_from_slice(&bytes, config).unwrap().0;
        prop_assert_eq!(stored, (calendar, times));
    }
}
