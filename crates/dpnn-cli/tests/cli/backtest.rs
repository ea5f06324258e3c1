use super::*;

#[test]
fn the_scores_are_those_of_the_forecasts_in_the_file() {
    let folder = Folder::with_days(100);
    let scores = folder.succeeds("backtest days.csv --forecasts all.csv --format csv");
    let (scores, trials) = (cells(&scores), folder.text("all.csv"));
    assert!(trials.starts_with(
        "origin,date,step,low,high,enclosure_low,enclosure_high,actual_low,actual_high\n"
    ));
    let trials = &cells(&trials)[1..];
    assert_eq!((trials.len(), trials[0][0]), (26 * 5, "70"));

    let is_enclosed = |row: &&Vec<&str>| numbers(&[row[5], row[7], row[8], row[6]]).is_sorted();
    let rate = trials.iter().filter(is_enclosed).count() as f64 / trials.len() as f64;
    assert_eq!(
        (&scores[0][..3], scores[6][0]),
        (&["step", "enclosed", "naive_enclosed"][..], "all")
    );
    assert!((numbers(&scores[6][1..2])[0] - rate).abs() < 1e-12);

    let cut = Folder::with_days(70).succeeds("forecast days.csv --format csv");
    assert_eq!(trials[0][1..7], cells(&cut)[1]);
}

#[test]
fn the_plot_marks_each_miss() {
    let folder = Folder::new();
    folder.write("jump.csv", days("", 0..99) + "2024-04-09,90,99\n");
    let table = folder.succeeds("backtest jump.csv --test 1 --horizon 1 --plot test.svg");
    assert!(table.contains("tested: 1 forecast of 1 step") && table.contains("hausdorff"));
    let svg = folder.text("test.svg");
    assert!(svg.contains("0 of these 1 ranges were enclosed") && svg.contains("2024-04-09"));
    // Two strokes each for the legend's cross, the low's and the high's.
    assert_eq!(svg.matches("stroke=\"#CC291F\"").count(), 6);
}

#[test]
fn a_test_that_cannot_be_run_is_refused() {
    let folder = Folder::with_days(100);
    folder.fails("backtest days.csv --test 3", 2, "at least the horizon");
    folder.fails("backtest days.csv --test 99", 1, "needs at least");
}

#[test]
fn each_forecast_meets_the_row_of_its_date() {
    let folder = Folder::new();
    let rows = [days("", 0..80), days("", 82..100)].concat();
    folder.write("gap.csv", format!("date,low,high\n{rows}"));
    folder.succeeds("backtest gap.csv --forecasts all.csv");
    let trials = folder.text("all.csv");
    let trials = &cells(&trials)[1..];
    // Of 25 origins' five steps, nine fall on the two absent days.
    assert_eq!(trials.len(), 25 * 5 - 9);
    for row in trials {
        assert!(rows.contains(&format!("{},{},{}\n", row[1], row[7], row[8])), "{row:?}");
    }
}

#[test]
fn the_table_names_its_baseline_and_groups_the_steps_of_a_long_horizon() {
    let table = Folder::with_days(200).succeeds("backtest days.csv --horizon 20");
    let mut lines = table.lines().skip_while(|line| !line.starts_with("step"));
    let header = lines.next().unwrap();
    for name in ["missed_below", "missed_above", "bias", "last_season_score", "last_season_error"] {
        assert!(header.contains(name), "{table}");
    }
    let steps: Vec<_> = lines.map_while(|line| line.split_whitespace().next()).collect();
    assert_eq!(steps, ["1", "2-3", "4-7", "8-14", "15-20", "all"]);
}

#[test]
fn a_panel_leads_with_the_pooled_result() {
    let folder = Folder::new();
    let rows = [days("north,", 0..100), days("south,", 10..100)].concat();
    folder.write("long.csv", format!("id,date,low,high\n{rows}"));
    let table = folder.succeeds("backtest long.csv --id id");
    let places =
        ["error_ratio", "\nall   ", "\nnorth ", "\nsouth "].map(|text| table.find(text).unwrap());
    assert!(places.is_sorted(), "{table}");
}

#[test]
fn a_series_that_touches_zero_has_no_absurd_deviation() {
    let folder = Folder::new();
    let rows: String =
        (0..200).map(|row| format!("{},{}\n", row * row % 7 / 4, 3 + row % 5)).collect();
    folder.write("counts.csv", format!("low,high\n{rows}"));
    let table = folder.succeeds("backtest counts.csv");
    let figures: Vec<f64> = table.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    assert!(figures.len() > 20 && figures.iter().all(|figure| figure.abs() < 1000.0), "{table}");
}
