//! Order, gaps, covariates, periods and ids.

use super::*;

#[test]
fn rows_are_sorted_and_gaps_are_counted() {
    let text = "date,low,high\n2024-03-15,3,4\n2024-03-14,,4\n2024-03-13,1,2\n2024-03-12,null,null";
    let (series, summary) = table(text).series(&Selection::default()).unwrap();
    assert_eq!(show(&series), "2024-03-13 1 2; 2024-03-15 3 4");
    assert_eq!((summary.used, summary.skipped), (2, 2));
    assert_eq!(
        summary.notes[1].to_string(),
        "skipped 2 rows with a missing value, the first on line 3"
    );
}

#[test]
fn faults_name_their_line() {
    check("title\n\ndate,low,high\n2024-03-13,4.2,3.9", "line 4: low 4.2 is above high 3.9");
    let twice = "date,low,high\n2024-03-13,1,2\n2024-03-14,1,2\n2024-03-13,1,3";
    check(twice, "line 4: the date 2024-03-13 is repeated from line 2");
    refused("date,low,high\n2024-03-13,1,\n2024-03-14,1,", "no row is usable");
}

#[test]
fn known_covariates_go_on_in_trailing_rows() {
    let text = "date,low,high,wind,sale\n2024-03-11,1,2,7,no\n2024-03-12,1,2,8,yes\n\
        2024-03-13,,,,1\n2024-03-14,,,,0\n2024-03-15,,,,\n2024-03-16,,,,1";
    let selection =
        Selection { past: vec!["wind".into()], known: vec!["sale".into()], ..Selection::default() };
    let (series, summary) = table(text).series(&selection).unwrap();
    assert_eq!(series.past()[0].values, [7.0, 8.0]);
    assert_eq!(series.known()[0].values, [0.0, 1.0, 1.0, 0.0]);
    assert_eq!(series.ahead().len(), 4);
    assert_eq!(summary.notes, [Note::KnownGap { time: "2024-03-15".parse().unwrap() }]);
}

#[test]
fn one_unusable_series_does_not_stop_the_others() {
    let text = "shop,date,low,high\nZu\u{308}rich,2024-03-13,1,2\n007,2024-03-13,5,6\nbad,2024-03-13,x1,2\n\
        Zürich ,2024-03-14,3,4\n#2,2024-03-13,1,1\nTotal,2024-03-13,6,8\nTotal,,15,21";
    let long = table(text).panel("shop", &Selection::default()).unwrap();
    let shown: Vec<_> =
        long.series.iter().map(|(id, series)| format!("{id}: {}", show(series))).collect();
    let wanted = [
        "Zürich: 2024-03-13 1 2; 2024-03-14 3 4",
        "007: 2024-03-13 5 6",
        "#2: 2024-03-13 1 1",
        "Total: 2024-03-13 6 8",
    ];
    assert_eq!(shown, wanted);
    assert!(
        matches!(&long.unusable[..], [(id, TableError::NotANumber { line: 4, .. })] if id == "bad")
    );
}

#[test]
fn an_id_that_sounds_like_a_total_is_kept() {
    let text = "who,year,low,high\nAda,2023,1,2\nAda,2024,1,2\nMax,2023,1,2\nMax,2024,1,2\nGrand Total,,4,8";
    let long = table(text).panel("who", &Selection::default()).unwrap();
    let sizes: Vec<_> = long.series.iter().map(|(id, series)| (&**id, series.len())).collect();
    assert_eq!(sizes, [("Ada", 2), ("Max", 2)]);
}

#[test]
fn trailing_dates_with_no_values_are_the_dates_ahead() {
    let text = "date,low,high\n2024-03-27,,\n2024-03-28,1,2\n2024-04-02,,\n2024-04-03,,";
    let (series, summary) = table(text).series(&Selection::default()).unwrap();
    assert_eq!(
        (format!("{:?}", series.ahead()), summary.skipped),
        ("[2024-04-02, 2024-04-03]".into(), 1)
    );
    let (series, _) =
        table("date,x\n2024-03-28,1\n2024-03-29,-999").series(&Selection::default()).unwrap();
    assert_eq!(series.ahead(), []);
}

#[test]
fn an_identical_row_counts_once() {
    let text = "date,low,high\n2024-03-13,1,2\n2024-03-14,3,4\n2024-03-13,1,2.0";
    check(text, "2024-03-13 1 2; 2024-03-14 3 4");
    assert_eq!(
        notes(text, &Selection::default()),
        ["left out 1 repeat of an identical row, on line 4"]
    );
}

#[test]
fn leading_rows_with_no_date_are_left_out() {
    let text = "n,when,event,x\n1,,Device,\n2,,Alert,11\n3,2024-03-13,read,5\n4,2024-03-14,read,6\n5,2024-03-15,read,7";
    let selection = bounds("x", "x");
    assert_eq!(outcome(text, &selection), "2024-03-13 5 5; 2024-03-14 6 6; 2024-03-15 7 7");
    assert_eq!(
        notes(text, &selection),
        ["left out 2 leading rows with no date, the first on line 2"]
    );
}

#[test]
fn bad_rows_can_be_skipped_but_swapped_columns_cannot() {
    let good = every(24, 8, "date,low,high", |_| Some("1,2".into()));
    for bad in [
        "2024-05-09,3,2",
        "2024-05-09,1O,20",
        "2024-05-32,1,2",
        "2024-05-08,1,3",
        "2042-05-09,1,2",
        "2024-05-09,1,2,5",
    ] {
        let text = format!("{good}{bad}\n2024-05-10,1,2");
        let error = table(&text).series(&Selection::default()).unwrap_err();
        assert!(error.is_bad_row() && error.to_string().starts_with("line 10"), "{error}");
        let (series, summary) =
            table(&text).skipping_bad_rows().series(&Selection::default()).unwrap();
        assert_eq!(series.len(), 9);
        assert_eq!(
            summary.notes,
            [Note::BadRows { rows: 1, first: 10, reason: error.to_string() }]
        );
    }
    let error = table(&good).skipping_bad_rows().series(&bounds("high", "low")).unwrap_err();
    assert_eq!(error.to_string(), "line 2: low 2.0 is above high 1.0, as in most rows");
}

#[test]
fn absent_rows_are_zero_up_to_the_last_date_of_the_table() {
    let text = "shop,date,sold,price\na,2024-03-02,3,5\na,2024-03-03,NA,5\nb,2024-03-03,1,7\na,2024-03-05,2,6";
    let selection =
        Selection { absent: Absent::Zero, past: vec!["price".into()], ..Selection::default() };
    let long = table(text).panel("shop", &selection).unwrap();
    assert_eq!(show(&long.series[0].1), "2024-03-02 3 3; 2024-03-04 0 0; 2024-03-05 2 2");
    assert_eq!(show(&long.series[1].1), "2024-03-03 1 1; 2024-03-04 0 0; 2024-03-05 0 0");
    assert_eq!(long.series[0].1.past()[0].values, [5.0, 5.0, 6.0]);

    let zero = Selection { absent: Absent::Zero, ..Selection::default() };
    let months = "2024-01-31 1 1; 2024-02-29 0 0; 2024-03-31 2 2; 2024-04-30 3 3";
    assert_eq!(outcome("date,x\n2024-01-31,1\n2024-03-31,2\n2024-04-30,3", &zero), months);
    let huge = "time,x\n2000-01-01 00:00:00,1\n2000-01-01 00:00:01,1\n2024-01-01 00:00:00,1";
    assert!(outcome(huge, &zero).starts_with("the input is past the limit of 20000000 rows"));
}
