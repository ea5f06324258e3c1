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
    folder.fails("backtest days.csv --test 95", 1, "needs at least");
}
