//! Order, gaps, covariates, periods and ids.

use super::*;

#[test]
fn rows_are_sorted_and_gaps_are_counted() {
    let text = "date,low,high\n2024-03-15,3,4\n2024-03-14,,4\n2024-03-13,1,2\n2024-03-12,null,null";
    let (series, summary) = table(text).series(&Selection::default()).unwrap();
    assert_eq!(show(&series), "2024-03-13 1 2; 2024-03-15 3 4");
    assert_eq!((summary.used, summary.skipped), (2, 2));
    assert_eq!(
        summary.notes[0].to_string(),
        "skipped 2 rows with a missing value, the first on line 3"
    );
}

#[test]
fn faults_name_their_line() {
    check("title\n\ndate,low,high\n2024-03-13,4.2,3.9", "line 4: low 4.2 is above high 3.9");
    let twice = "date,low,high\n2024-03-13,1,2\n2024-03-14,1,2\n2024-03-13,1,2";
    check(twice, "line 4: the date 2024-03-13 is repeated from line 2");
    refused("date,low,high\n2024-03-13,1,\n2024-03-14,1,", "no row is usable");
}

#[test]
fn known_covariates_go_on_in_trailing_rows() {
    let text = "date,low,high,wind,sale\n2024-03-11,1,2,7,no\n2024-03-12,1,2,8,yes\n\
        2024-03-13,,,,1\n2024-03-14,,,,0\n2024-03-16,,,,1";
    let selection =
        Selection { past: vec!["wind".into()], known: vec!["sale".into()], ..Selection::default() };
    let (series, summary) = table(text).series(&selection).unwrap();
    assert_eq!(series.past()[0].values, [7.0, 8.0]);
    assert_eq!(series.known()[0].values, [0.0, 1.0, 1.0, 0.0]);
    assert_eq!(summary.notes, [Note::KnownGap { time: "2024-03-15".parse().unwrap() }]);
}

#[test]
fn readings_become_ranges_without_an_unfinished_last_period() {
    let read = |hours: usize, per| {
        let rows = (0..hours).map(|h| format!("2024-03-{} {}:00,{h}\n", 11 + h / 24, h % 24));
        let selection = Selection {
            ranges: Ranges::Readings { value: "x".into(), per },
            ..Selection::default()
        };
        outcome(format!("time,x\n{}", rows.collect::<String>()), &selection)
    };
    assert_eq!(read(48, Period::Day), "2024-03-11 0 23; 2024-03-12 24 47");
    assert_eq!(read(47, Period::Day), "2024-03-11 0 23");
    assert_eq!(read(200, Period::Week), "2024-03-11 0 167");
    assert_eq!(read(200, Period::Month), "the readings do not fill one month");
}

#[test]
fn one_unusable_series_does_not_stop_the_others() {
    let text = "shop,date,low,high\nZu\u{308}rich,2024-03-13,1,2\n007,2024-03-13,5,6\nbad,2024-03-13,x,2\n\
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
