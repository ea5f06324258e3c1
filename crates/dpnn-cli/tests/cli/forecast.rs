use super::*;

#[test]
fn every_method_prints_nested_ranges_on_the_next_dates() {
    let folder = Folder::with_days(60);
    for method in ["auto", "bp", "bisection", "extension", "exact", "minimax"] {
        let csv = folder.succeeds(&format!("forecast days.csv --method {method} --format csv"));
        let rows = cells(&csv);
        assert_eq!(rows[0], ["date", "step", "low", "high", "enclosure_low", "enclosure_high"]);
        assert_eq!(
            (rows.len(), &rows[1][..2], &rows[5][..2]),
            (6, &["2024-03-01", "1"][..], &["2024-03-05", "5"][..])
        );
        for row in &rows[1..] {
            assert!(numbers(&[row[4], row[2], row[3], row[5]]).is_sorted(), "{method}: {row:?}");
        }
    }
}

#[test]
fn the_formats_agree_and_threads_change_nothing() {
    let folder = Folder::with_days(200);
    let csv = folder.succeeds("forecast days.csv --format csv --threads 1");
    let first = &cells(&csv)[1];
    let text = folder.succeeds("forecast days.csv --format json --threads 3");
    let json: serde_json::Value = serde_json::from_str(&text).unwrap();
    assert_eq!((json[0]["date"].as_str(), json[0]["step"].as_u64()), (Some(first[0]), Some(1)));
    assert!(text.contains(&format!("\"enclosure_high\": {}}}", first[5])));

    let table = folder.succeeds("forecast days.csv");
    assert!(table.starts_with(
        "days.csv: 200 rows of low and high, daily from 2024-01-01 to 2024-07-18\nfitted: "
    ));
    let shown: Vec<&str> = table.lines().nth(4).unwrap().split_whitespace().collect();
    assert!(shown[2].len() < 7 && (numbers(&shown[2..])[0] - numbers(&first[2..])[0]).abs() < 0.01);
}

#[test]
fn floor_and_cap_hold() {
    let csv = Folder::with_days(60)
        .succeeds("forecast days.csv --floor -5e-1 --cap 7 --horizon 7 --format csv");
    let bounds: Vec<f64> = cells(&csv)[1..].iter().flat_map(|row| numbers(&row[2..])).collect();
    assert!(bounds.iter().all(|bound| (-0.5..=7.0).contains(bound)) && bounds.contains(&7.0));
}

#[test]
fn a_wrong_call_is_refused_before_the_file_is_read() {
    let folder = Folder::new();
    for (flags, words) in [
        ("--horizon 0", "horizon must be from 1 to 1000"),
        ("--level 90", "level must be"),
        ("--level nan", "level must be"),
        ("--floor 2 --cap 1", "not below the floor"),
        ("--method arima", "possible values"),
        ("--method exact --level 0.8", "take no level"),
        ("--method exact --past x", "take no covariates"),
        ("--method bp --lags 0", "lags"),
        ("--lags 3", "choose one with --method"),
        ("--value x --low y", "cannot be used with"),
        ("--level 0.8,1", "level must be"),
        ("--above nan", "above must be finite"),
        ("--method bp --above 1", "the paper's methods take no"),
        ("--threads 0", "--threads"),
    ] {
        folder.fails(&format!("forecast absent.csv {flags}"), 2, words);
    }
}

#[test]
fn unusable_input_names_its_cause() {
    let folder = Folder::with_days(2);
    folder.fails("forecast absent.csv", 1, "cannot read absent.csv");
    folder.fails("forecast days.csv", 1, "days.csv: the series has 2 rows");
}

#[test]
fn one_unusable_series_does_not_stop_the_others() {
    let folder = Folder::new();
    let rows = [days("short,", 0..2), days("good,", 0..60), days("broken,", 0..60)].concat();
    folder.write("long.csv", format!("shop,date,low,high\n{rows}broken,2024-03-01,5,4\n"));
    let outcome = folder.run("forecast long.csv --id shop --format csv");
    assert_eq!(outcome.status, Some(1));
    assert!(
        outcome.err.contains("series \"broken\": line 124: low 5.0 is above high 4.0"),
        "{}",
        outcome.err
    );
    assert!(outcome.err.contains("series \"short\": the series has 2 rows"));
    let alone = Folder::with_days(60).succeeds("forecast days.csv --format csv");
    assert_eq!(outcome.out.replace("good,", ""), format!("id,{alone}"));
}

#[test]
fn the_work_is_done_where_no_thread_can_be_started() {
    let folder = Folder::with_days(60);
    // No system can give a thread a stack of this size.
    let mut command = folder.command("forecast days.csv");
    let outcome =
        Outcome::from(command.env("RUST_MIN_STACK", "1000000000000000000").output().unwrap());
    assert_eq!((outcome.out, outcome.status), (folder.succeeds("forecast days.csv"), Some(0)));
}
