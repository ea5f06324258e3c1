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
fn twice_a_month() {
    let name = "twice a month";
    check(&times("2021-11-15 2021-12-01 2021-12-15"), name, &[2, 24], "2022-01-01");
    check(&times("2024-01-15 2024-01-31 2024-02-15"), name, &[2, 24], "2024-02-29");
    check(&times("2024-04-01 2024-04-16 2024-05-01"), name, &[2, 24], "2024-05-16");
    let paydays = "2024-05-15 2024-05-31 2024-06-14 2024-06-28 2024-07-15 2024-07-31 2024-08-15";
    check(&times(paydays), name, &[2, 24], "2024-08-31");
    check(&times("2023-02-01 2023-02-15 2023-03-01"), "every 2 weeks", &[], "2023-03-15");
}

#[test]
fn three_rows_are_enough() {
    let spans = [1.day(), 1.week(), 2.weeks(), 4.weeks(), 1.month(), 3.months(), 1.year()];
    for (start, span) in (1..=28).flat_map(|day| spans.map(|span| (day, span))) {
        for month in 1..=12 {
            let all = every(&date(2023, month, start).to_string(), span, 8, |_, _| true);
            for rows in 3..8 {
                let next = Calendar::infer(&all[..rows]).next(all[rows - 1]).unwrap();
                // A few rows can also be the first or last working days of their months.
                let is_open = matches!(start, 1..=3 | 26..) && rows < 5 && span.get_weeks() == 4;
                assert!(next == all[rows] || is_open, "{:?} gives {next}", &all[..rows]);
            }
        }
    }
}

#[test]
fn a_covering_calendar_has_a_slot_for_every_row() {
    let name = |texts| Calendar::covering(&times(texts)).to_string();
    assert_eq!(name("2024-03-02 2024-03-09 2024-03-10 2024-03-16 2024-03-30"), "daily");
    assert_eq!(name("2024-03-02 2024-03-16 2024-04-06"), "weekly");
    assert_eq!(name("2024-01-31 2024-04-30 2024-06-30"), "monthly");
    assert_eq!(name("2 8 12"), "numbered in steps of 2");
}

#[test]
fn the_repeated_hour_leaves_later_rows_in_their_slots() {
    for minutes in [15, 60] {
        let first =
            every("2024-10-27T00:00", minutes.minutes(), 300 / minutes as usize, |_, _| true);
        let hour = first.iter().filter(|time| time.to_date_time().unwrap().hour() == 2);
        let mut all: Vec<Time> = hour.map(|time| time.repeated()).chain(first.clone()).collect();
        all.sort_unstable();
        assert!(Series::new(all.clone(), vec![Interval::ZERO; all.len()]).is_ok());
        let calendar = Calendar::infer(&all);
        assert_eq!(calendar, Calendar::infer(&first));
        assert!(all.is_sorted_by_key(|&time| calendar.position(time)));
    }
}

#[test]
fn serde_gives_iso_text_and_checks_what_it_reads() {
    let at = time("2024-10-27T02:00");
    let series = Series::new(vec![at, at.repeated()], vec![Interval::ZERO; 2]).unwrap();
    let series = series.with_last(vec![0.0; 2]).unwrap().with_ahead(times("2024-10-28")).unwrap();
    let text = serde_json::to_string(&series).unwrap();
    assert!(text.starts_with(r#"{"times":["2024-10-27T02:00:00","#), "{text}");
    assert_eq!(serde_json::from_str::<Series>(&text).unwrap(), series);
    assert!(serde_json::from_str::<Series>(&text.replace("10-28", "10-26")).is_err());
    assert_eq!(Time::from_unix_millis(86_400_000), Ok(time("1970-01-02")));
    assert_eq!(time("1970-01-02").to_unix_millis(), Some(86_400_000));
}

/// A numbered series whose values are `value`, and whose covariate is ten times the number.
fn numbered(rows: &str, ahead: &str, value: f64) -> Series {
    let (rows, ahead) = (times(rows), times(ahead));
    let tens = rows.iter().chain(&ahead).map(|time| 10.0 * time.to_number().unwrap() as f64);
    let (tens, count) = (tens.collect(), rows.len());
    let series = Series::new(rows, vec![Interval::new(value, value).unwrap(); count]).unwrap();
    let series = series.with_last(vec![value; count]).unwrap().with_ahead(ahead).unwrap();
    series.with_known("x", tens).unwrap()
}

#[test]
fn merging_goes_by_time() {
    let mut series = numbered("1 3 4", "6 7 9", 0.0);
    let merged = series.merge(&numbered("2 3 5", "", 1.0)).unwrap();
    assert_eq!((merged.added, merged.revised), (2, 1));
    assert_eq!(series.last_readings().unwrap(), [0.0, 1.0, 1.0, 0.0, 1.0]);
    assert_eq!(series.merge(&numbered("5 6", "8", 1.0)).unwrap().revised, 0);
    assert_eq!(series.tail(2), numbered("5 6", "8 9", 1.0));
    series.merge(&numbered("", "12", 1.0)).unwrap();
    series.keep_newest(1);
    assert_eq!(series, numbered("6", "8 9 12", 1.0));

    let bare = Series::new(times("7"), vec![Interval::ZERO]).unwrap();
    let message = series.merge(&bare).unwrap_err().to_string();
    assert_eq!(message, "the series has the covariate \"x\", but the new rows do not");
}

#[test]
fn pushing_keeps_known_values_on_their_dates() {
    let mut series = numbered("1", "3 4", 0.0);
    let row = |number| numbered(number, "", 0.0).row(0).unwrap();
    series.push(&row("2"), Some(0.0)).unwrap();
    series.push(&row("3"), Some(0.0)).unwrap();
    assert!(series.push(&row("3"), Some(0.0)).is_err());
    assert!(series.push(&row("4"), None).is_err());
    assert_eq!(series, numbered("1 2 3", "4", 0.0));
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
