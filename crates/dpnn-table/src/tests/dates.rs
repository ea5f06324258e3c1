//! Spellings of dates.

use super::*;

/// The times that a column of `cells` gives under `header`, or the message that refuses it.
fn times(header: &str, cells: &[impl AsRef<str>], date_order: Option<DateOrder>) -> String {
    let rows: String = cells.iter().map(|cell| format!("{};1;2\n", cell.as_ref())).collect();
    let selection = Selection { date_order, ..Selection::default() };
    outcome(format!("{header};low;high\n{rows}"), &selection).replace(" 1 2", "")
}

#[test]
fn spellings_of_a_day() {
    for cell in [
        "2024-03-13",
        "2024/3/13",
        "2024.03.13",
        "20240313",
        "20240313.0",
        "13/03/2024",
        "3/13/2024",
        "13.3.2024",
        "13032024",
        "13 Mar 2024",
        "13-MAR-2024",
        "March 13th, 2024",
        "Wed, 13 Mar 2024",
        "13. März 2024",
        "13 de marzo de 2024",
        "2024年3月13日",
        "2024-W11-3",
        "2024-073",
        "3/13/24",
        "2024-03-13 00:00:00-04:00",
        "2024-03-13T00:00:00.000Z",
        "3/13/2024 12:00:00 AM",
        "2024-03-12 24:00",
        "1710288000",
        "1710288000000",
        "1.710288e9",
        "45364",
        "=\"2024-03-13\"",
    ] {
        assert_eq!(times("date", &[cell], None), "2024-03-13", "for {cell}");
    }
}

#[test]
fn spellings_of_a_time_of_day() {
    for cell in [
        "2024-03-13T14:30",
        "2024-03-13 14:30:00+01:00",
        "3/13/2024 2:30 p.m.",
        "13.03.2024 14.30",
        "202403131430",
        "20240313T143000Z",
        "Wed Mar 13 14:30:00 UTC 2024",
        "1710340200",
        "13.03.2024 14:30 - 13.03.2024 15:30",
        "2024-03-13T14:30/2024-03-13T15:30",
    ] {
        assert_eq!(times("time", &[cell], None), "2024-03-13T14:30:00", "for {cell}");
    }
}

#[test]
fn months_quarters_and_years() {
    for cell in [
        "2024-04", "04/2024", "04.2024", "202404", "Apr 2024", "Apr-24", "2024M04", "2024-Q2",
        "Q2 2024",
    ] {
        assert_eq!(times("month", &[cell], None), "2024-04-01", "for {cell}");
    }
    assert_eq!(times("Year", &["1749", "1750"], None), "1749-01-01; 1750-01-01");
    assert_eq!(times("time", &["1701010100"], None), "2023-11-26T14:48:20");
    assert_eq!(times("step", &["1749", "1750"], None), "1749; 1750");
}

#[test]
fn dates_in_several_columns() {
    check("Year,Month,Day,min,max\n2024,3,1,1,2", "2024-03-01 1 2");
    check("yyyy mm tmax tmin\n2024 3 2 1", "2024-03-01 1 2");
    check("YEAR,DOY,min,max\n2024,61,1,2", "2024-03-01 1 2");
    check("year,month,low,high\n2024,March,1,2", "2024-03-01 1 2");
    check("Date,Time,Low,High\n2024.03.01,09:30,1,2", "2024-03-01T09:30:00 1 2");
    check(
        "YYYYMMDD,HH,low,high\n20240301,23,1,2\n20240301,24,1,2",
        "2024-03-01T23:00:00 1 2; 2024-03-02T00:00:00 1 2",
    );
    check("date,year,low,high\n2024-03-01,2024,1,2", "2024-03-01 1 2");
    check("date,sunrise,low,high\n2024-03-01,06:44,1,2", "2024-03-01 1 2");
    let listed = Selection { dates: Dates::Column("c,b,a".into()), ..Selection::default() };
    assert_eq!(outcome("a,b,c,low,high\n1,3,2024,1,2", &listed), "2024-03-01 1 2");
}

#[test]
fn the_whole_column_decides_the_order() {
    assert_eq!(times("date", &["05/06/2024", "05/13/2024"], None), "2024-05-06; 2024-05-13");
    assert_eq!(times("date", &["05/06/2024", "13/06/2024"], None), "2024-06-05; 2024-06-13");
    // Read the other way round, these are twelve days of each January.
    let months: Vec<_> =
        (0..30).map(|i| format!("01/{:02}/{}", i % 12 + 1, 2020 + i / 12)).collect();
    assert!(times("date", &months, None).starts_with("2020-01-01; 2020-02-01"));
    let days = |format| -> Vec<_> {
        let days = jiff::civil::date(2024, 1, 20).series(jiff::Span::new().days(1));
        days.take(40).map(|day| day.strftime(format).to_string()).collect()
    };
    for format in ["%d/%m/%y", "%y-%m-%d", "%d-%b-%y", "%y%m%d"] {
        assert!(
            times("date", &days(format), None).starts_with("2024-01-20; 2024-01-21"),
            "for {format}"
        );
    }
    let years: Vec<_> = (1940..2020).map(|year| format!("12/31/{:02}", year % 100)).collect();
    let read = times("date", &years, None);
    assert!(read.starts_with("1940-12-31") && read.ends_with("2019-12-31"), "{read}");
}

#[test]
fn an_order_that_cannot_be_told_must_be_given() {
    let cells = ["01/02/2024", "01/03/2024"];
    let message =
        "line 2: \"01/02/2024\" could be 2024-02-01 or 2024-01-02, and no other date settles it";
    assert_eq!(times("date", &cells, None), message);
    assert_eq!(times("date", &cells, Some(DateOrder::DayFirst)), "2024-02-01; 2024-03-01");
    assert_eq!(times("date", &cells, Some(DateOrder::MonthFirst)), "2024-01-02; 2024-01-03");
}

#[test]
fn a_cell_that_is_no_date_names_its_line() {
    for (good, bad) in [
        ("2024-02-1", "2024-02-30"),
        ("2024021", "20240230"),
        ("2024-02-1", "soon"),
        ("2024-02-1", ""),
    ] {
        let cells = [format!("{good}1"), format!("{good}2"), bad.to_owned(), format!("{good}3")];
        assert!(
            times("date", &cells, None)
                .starts_with(&format!("line 4: {bad:?} in the column \"date\""))
        );
    }
    for cells in [["week 1", "week 2"], ["Jan 24", "Jan 25"], ["24.01", "25.01"]] {
        assert!(times("date", &cells, None).starts_with("line 2"), "for {cells:?}");
    }
}

#[test]
fn the_hour_that_comes_twice_is_kept_on_the_local_clock() {
    let read = "2024-11-03T00:00:00; 2024-11-03T01:00:00; 2024-11-03T01:00:00; 2024-11-03T02:00:00";
    for [summer, winter] in [["-04:00", "-05:00"], [" EDT", " EST"], ["", ""]] {
        let cells = [(0, summer), (1, summer), (1, winter), (2, winter)];
        let mut rows = [0, 1, 2, 3]
            .map(|row| format!("2024-11-03 0{}:00{},{row}\n", cells[row].0, cells[row].1));
        for _ in 0..2 {
            let text = format!("time,x\n{}", rows.concat());
            let (series, summary) = table(&text).series(&Selection::default()).unwrap();
            assert_eq!(
                series.times().iter().map(|time| time.to_string()).collect::<Vec<_>>().join("; "),
                read
            );
            assert_eq!(series.ranges()[2].lower(), 2.0);
            assert!(matches!(summary.notes[..], [Note::ClockBack { rows: 1, .. }]));
            rows.reverse();
        }
    }
    let ordinary =
        "time,x\n2024-11-05 00:00,1\n2024-11-05 01:00,2\n2024-11-05 01:00,3\n2024-11-05 02:00,4";
    refused(ordinary, "line 4: the date 2024-11-05T01:00:00 is repeated");
    let market = ["2024-11-01T09:30-04:00", "2024-11-04T09:30-05:00"];
    assert_eq!(times("time", &market, None), "2024-11-01T09:30:00; 2024-11-04T09:30:00");
    let zones = ["2024-06-01T08:00Z", "2024-06-01T18:00+09:00"];
    assert_eq!(times("time", &zones, None), "2024-06-01T17:00:00; 2024-06-01T18:00:00");
}

#[test]
fn numbers_that_stand_for_dates() {
    let units = ["1733788800000", "1733875200000000", "1733961600"];
    assert_eq!(times("open_time", &units, None), "2024-12-10; 2024-12-11; 2024-12-12");
    let months = ["2020.09", "2020.1", "2020.11"];
    assert_eq!(times("Date", &months, None), "2020-09-01; 2020-10-01; 2020-11-01");
    assert_eq!(times("month", &["45292", "45323"], None), "2024-01-01; 2024-02-01");
    assert_eq!(times("time", &["45292.041667"], None), "2024-01-01T01:00:00");
    assert_eq!(times("time", &["45292.1", "45292.2"], None), "1; 2");
    check("Time,Load\n13.05.2024 00:00 - 13.05.2024 06:00,500", "2024-05-13 500 500");
}

#[test]
fn one_stray_date_names_its_line() {
    let file = every(24, 20, "date,x", |_| Some("1".into()));
    for (good, bad, line) in [
        ("2024-05-09", "2052-05-09", 10),
        ("2024-05-20", "2025-05-20", 21),
        ("2024-05-01", "2014-05-01", 2),
        ("2024-05-09", "2024-08-09", 10),
    ] {
        refused(
            &file.replace(good, bad),
            &format!("line {line}: the date {bad} lies far from all others"),
        );
    }
    // Rows that take up again after an outage are no slip.
    for later in ["2024-08-09,1", "2026-08-09,1\n2026-08-10,1"] {
        assert!(table(&format!("{file}{later}")).series(&Selection::default()).is_ok());
    }
}

#[test]
fn days_and_months_that_a_spreadsheet_has_swapped_are_refused() {
    let days = jiff::civil::date(2021, 1, 1).series(jiff::Span::new().days(1)).take(365);
    let write = |day: jiff::civil::Date| {
        day.strftime(if day.day() <= 12 { "%m/%d/%Y" } else { "%d/%m/%Y" }).to_string()
    };
    let message = times("date", &days.map(write).collect::<Vec<_>>(), None);
    let start =
        "line 3: \"01/02/2021\" reads as 2021-02-01, but the rows around it make it 2021-01-02";
    assert!(message.starts_with(start), "{message}");
}

#[test]
fn a_span_is_dated_by_its_start() {
    for cell in [
        "2024-01-08 - 2024-01-14",
        "2024-01-08/2024-01-14",
        "08.01.24 – 14.01.24",
        "8 Jan 2024 to 14 Jan 2024",
    ] {
        assert_eq!(times("week", &[cell], Some(DateOrder::DayFirst)), "2024-01-08", "for {cell}");
    }
    let hours = ["2024-01-08 03:00-04:00", "2024-01-08 23:00-00:00"];
    assert_eq!(times("time", &hours, None), "2024-01-08T03:00:00; 2024-01-08T23:00:00");
    assert_eq!(times("time", &["2024-01-08 - 14:30"], None), "2024-01-08T14:30:00");
}
