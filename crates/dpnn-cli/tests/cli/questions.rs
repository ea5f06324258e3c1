//! Levels, chances, whole periods, single values, last readings and listed dates.

use super::*;

#[test]
fn several_levels_are_nested_and_each_is_what_it_is_alone() {
    let folder = Folder::with_days(120);
    let csv = folder.succeeds("forecast days.csv --level 0.95,0.8 --plot fan.svg --format csv");
    let names = [
        "enclosure_low_95",
        "enclosure_low_80",
        "low",
        "high",
        "enclosure_high_80",
        "enclosure_high_95",
    ];
    assert_eq!(cells(&csv)[0][4..], [names[1], names[4], names[0], names[5]]);
    for step in 0..5 {
        assert!(names.map(|name| column(&csv, name)[step]).is_sorted_by(|a, b| a < b));
    }
    let alone = folder.succeeds("forecast days.csv --level 0.8 --format csv");
    assert_eq!(column(&alone, "enclosure_high"), column(&csv, "enclosure_high_80"));
    let svg = folder.text("fan.svg");
    assert!(svg.contains("80% enclosure") && svg.contains("95% enclosure"));
    assert!(
        folder.succeeds("forecast days.csv --level 0.8,0.95").contains("80% and 95% of ranges")
    );
}

#[test]
fn the_chance_of_passing_a_median_is_a_half() {
    let folder = Folder::with_days(120);
    let plain = folder.succeeds("forecast days.csv --format csv");
    let [low, high] = ["low", "high"].map(|name| column(&plain, name)[0]);
    let csv =
        folder.succeeds(&format!("forecast days.csv --above {high} --below {low} --format csv"));
    for name in ["chance_above", "chance_below"] {
        assert!((column(&csv, name)[0] - 0.5).abs() < 0.01, "{csv}");
    }
    let far = folder.succeeds("forecast days.csv --below -1e3 --format csv");
    assert!(column(&far, "chance_below").iter().all(|&chance| chance < 0.001));
}

#[test]
fn a_whole_period_holds_each_of_its_steps() {
    let folder = Folder::with_days(120);
    let [each, whole] = ["", "--whole"]
        .map(|flag| folder.succeeds(&format!("forecast days.csv {flag} --format csv")));
    let most = |csv| column(csv, "enclosure_high").into_iter().fold(f64::MIN, f64::max);
    assert!(column(&whole, "enclosure_high").is_sorted() && most(&whole) >= most(&each));

    folder.succeeds("backtest days.csv --whole --test 5 --forecasts whole.csv");
    let highs = column(&folder.text("days.csv"), "high");
    let hull = |steps| highs[115..][..steps].iter().copied().fold(f64::MIN, f64::max);
    assert_eq!(column(&folder.text("whole.csv"), "actual_high"), [1, 2, 3, 4, 5].map(hull));
}

#[test]
fn single_values_need_no_flag_and_print_as_one_column() {
    let folder = Folder::with_days(120);
    let rows = days("", 0..120);
    let lows = rows.lines().map(|line| line.rsplit_once(',').unwrap().0.to_owned() + "\n");
    folder.write("values.csv", format!("date,sales\n{}", lows.collect::<String>()));
    let csv = folder.succeeds("forecast values.csv --format csv");
    assert_eq!(column(&csv, "low"), column(&csv, "high"));
    assert_eq!(csv, folder.succeeds("forecast days.csv --value low --format csv"));
    let table = folder.succeeds("forecast values.csv --plot line.svg");
    let header: Vec<_> = table.lines().nth(3).unwrap().split_whitespace().collect();
    assert_eq!(header, ["date", "step", "value", "enclosure_low", "enclosure_high"]);
    assert!(folder.text("line.svg").contains("\nexpected\n"));
}

#[test]
fn a_close_is_used_unasked_and_named() {
    let folder = Folder::new();
    let with_close = |line: &str| format!("{line},{}\n", line.rsplit(',').next().unwrap());
    let rows: String = days("", 0..120).lines().map(with_close).collect();
    folder.write("prices.csv", format!("Date,Low,High,Close\n{rows}"));
    let run = |flags| folder.succeeds(&format!("forecast prices.csv {flags}"));
    assert!(
        run("").contains("last reading: Close") && !run("--last none").contains("last reading")
    );
    assert_eq!(run("--format csv"), run("--last 4 --format csv"));
    assert_ne!(run("--format csv"), run("--last none --format csv"));
    assert!(run("--per week").contains("each week's last Close"));
}

#[test]
fn trailing_dates_are_the_ones_to_forecast() {
    let folder = Folder::new();
    folder.write(
        "some.csv",
        format!("date,low,high\n{}2024-03-02,,\n2024-03-05,,\n", days("", 0..60)),
    );
    let csv = folder.succeeds("forecast some.csv --format csv");
    let dates: Vec<_> = cells(&csv)[1..].iter().map(|row| row[0]).collect();
    assert_eq!(dates, ["2024-03-02", "2024-03-05"]);
    assert!(folder.succeeds("inspect some.csv").contains("2 dates to forecast"));
}

#[test]
fn absent_rows_can_be_zeros_up_to_the_tables_last_date() {
    let folder = Folder::new();
    folder.write(
        "sales.csv",
        "part,date,sold\na,2024-01-01,2\na,2024-01-03,1\nb,2024-01-03,4\nb,2024-01-04,5\n",
    );
    let csv = folder.succeeds("inspect sales.csv --id part --absent zero --format csv");
    assert_eq!(column(&csv, "high")[..4], [2.0, 0.0, 1.0, 0.0]);
}

#[test]
fn a_wild_reading_is_set_aside_with_a_note_that_names_its_series() {
    let folder = Folder::new();
    let rows = [
        days("a,", 0..80),
        "a,2024-03-21,1,7000000\n".into(),
        days("a,", 81..90),
        days("b,", 0..90),
    ];
    folder.write("long.csv", format!("id,date,low,high\n{}", rows.concat()));
    let outcome = folder.run("forecast long.csv --id id --format csv");
    assert!(
        outcome.err.starts_with("note: series \"a\": set aside row 81 (2024-03-21)"),
        "{}",
        outcome.err
    );
    assert!(column(&outcome.out, "enclosure_high").iter().all(|&high| high < 20.0));
}

#[test]
fn a_panels_plot_fits_a_page() {
    let folder = Folder::new();
    let rows: String = (0..30).map(|shop| days(&format!("shop{shop},"), 0..40)).collect();
    folder.write("long.csv", format!("id,date,low,high\n{rows}"));
    for command in ["forecast", "backtest"] {
        let outcome = folder.run(&format!("{command} long.csv --id id --plot grid.svg"));
        assert_eq!(outcome.err, "note: the plot shows the first 24 of 30 series\n");
        let svg = folder.text("grid.svg");
        assert!(svg.contains(r#"width="960" height="1357""#));
        assert!(svg.contains("shop23") && !svg.contains("shop24"));
    }
}
