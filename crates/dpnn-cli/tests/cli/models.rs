use super::*;

#[test]
fn a_model_takes_in_only_the_newer_rows() {
    let folder = Folder::with_days(80);
    let fitted = folder.succeeds("forecast days.csv --save m --level 0.8 --format csv");
    assert_eq!(folder.succeeds("forecast days.csv --model m --level 0.8 --format csv"), fitted);
    let shorter = folder.succeeds("forecast days.csv --model m --horizon 2 --format csv");
    assert_eq!(cells(&shorter), cells(&fitted)[..3]);

    folder.write("all.csv", days("", 0..90));
    let at_once = folder.succeeds("forecast all.csv --model m --format csv");
    assert_eq!(cells(&at_once)[1][0], "2024-03-31");
    folder.write("some.csv", days("", 80..89));
    folder.write("last.csv", days("", 89..90));
    folder.succeeds("forecast some.csv --model m --save m");
    assert_eq!(folder.succeeds("forecast last.csv --model m --format csv"), at_once);
    assert!(folder.succeeds("inspect m").contains("89 rows, daily, up to 2024-03-29"));
}

#[test]
fn a_flag_may_not_contradict_the_model() {
    let folder = Folder::with_days(80);
    folder.succeeds("forecast days.csv --save m");
    for flag in ["--method bp", "--season 7", "--floor 0", "--seed 1", "--past x"] {
        folder.fails(&format!("forecast days.csv --model m {flag}"), 2, "contradicts");
    }
    folder.fails("forecast days.csv --model m --id x", 2, "holds one series");
    folder.succeeds("forecast days.csv --save m --method extension --lags 4");
    folder.succeeds("forecast days.csv --model m --lags 4");
    folder.fails("forecast days.csv --model m --lags 5", 2, "whose lags is 4");
}

#[test]
fn a_damaged_model_or_the_wrong_file_is_refused() {
    let folder = Folder::with_days(80);
    folder.succeeds("forecast days.csv --save m");
    folder.fails("forecast m", 1, "this is a model");
    folder.fails("forecast days.csv --model days.csv", 1, "not a dpnn model");
    folder.write("cut", &folder.read("m")[..200]);
    folder.fails("forecast days.csv --model cut", 1, "cut: the model file is damaged");
}

#[test]
fn one_file_holds_the_models_of_many_series() {
    let folder = Folder::new();
    let write = |name, rows: [String; 2]| {
        folder.write(name, format!("id,date,low,high\n{}", rows.concat()))
    };
    write("long.csv", [days("a,", 0..60), days("b,", 0..50)]);
    write("news.csv", [days("b,", 50..52), days("c,", 0..60)]);
    folder.succeeds("forecast long.csv --id id --save m");
    let outcome = folder.run("forecast news.csv --model m --horizon 1 --format csv");
    assert_eq!(outcome.err, "note: series \"c\": this id is new, and starts a series\n");
    let starts: Vec<_> = cells(&outcome.out)[1..].iter().map(|row| row[..2].join(" ")).collect();
    assert_eq!(starts, ["a 2024-03-01", "b 2024-02-22", "c 2024-03-01"]);
}

#[test]
fn a_model_remembers_its_covariates_and_a_known_one_moves_its_step() {
    let folder = Folder::new();
    let file = |sale_step: usize| {
        let row = |row: usize| match (row * row * row % 1009 < 250, row) {
            (_, 200..) => format!(",,{}\n", u8::from(row == 199 + sale_step)),
            (sale, _) => {
                format!("{0}.{1},{0}.9,{2}\n", if sale { 50 } else { 10 }, row % 3, u8::from(sale))
            }
        };
        format!("low,high,sale\n{}", (0..203).map(row).collect::<String>())
    };
    folder.write("sales.csv", file(1));
    folder.fails("forecast sales.csv --known sale --horizon 5", 1, "has values for 3 steps");
    folder.succeeds("forecast sales.csv --known sale --horizon 3 --save m");
    folder.write("sales.csv", file(2));
    let csv = folder.succeeds("forecast sales.csv --model m --format csv");
    let raised: Vec<bool> = cells(&csv)[1..].iter().map(|row| numbers(row)[2] > 30.0).collect();
    assert_eq!(raised, [false, true, false]);
}

#[test]
fn a_model_answers_any_question_as_a_fresh_fit_does() {
    let folder = Folder::with_days(80);
    folder.succeeds("forecast days.csv --save m --horizon 2");
    let call = "forecast days.csv --horizon 30 --level 0.5,0.99 --above 9 --whole --format csv";
    assert_eq!(folder.succeeds(&format!("{call} --model m")), folder.succeeds(call));
}

#[test]
fn a_model_remembers_how_to_read_and_the_readings_of_an_unfinished_day() {
    let folder = Folder::new();
    let write = |name, hours: std::ops::Range<i64>| {
        let row = |hour: i64| {
            let time = date(2024, 1, 1).at(0, 0, 0, 0) + hour.hours();
            format!("{};7;{},5\n", time.strftime("%m/%d/%Y %H:%M"), hour % 24 + hour * hour % 7)
        };
        folder.write(name, format!("time;volts;kW\n{}", hours.map(row).collect::<String>()));
    };
    write("all.csv", 0..24 * 34 + 14);
    write("old.csv", 0..24 * 33 + 14);
    write("new.csv", 24 * 33 + 14..24 * 34 + 14);
    folder.succeeds("forecast old.csv --value kW --per day --save m");
    assert_eq!(
        folder.succeeds("forecast new.csv --model m --format csv"),
        folder.succeeds("forecast all.csv --value kW --per day --format csv")
    );
}

#[test]
fn a_revised_row_replaces_the_old_one() {
    let folder = Folder::with_days(80);
    folder.succeeds("forecast days.csv --save m");
    folder.write("days.csv", format!("date,low,high\n{}2024-03-20,1,9\n", days("", 0..79)));
    let outcome = folder.run("forecast days.csv --model m --format csv");
    assert!(outcome.err.starts_with("note: 1 revised row"), "{}", outcome.err);
    assert_eq!(outcome.out, folder.succeeds("forecast days.csv --format csv"));
}

#[test]
fn rows_of_another_series_are_taken_only_by_force() {
    let folder = Folder::with_days(80);
    folder.succeeds("forecast days.csv --save m");
    let before = folder.read("m");
    folder.write("typo.csv", "date,low,high\n2042-03-21,1,5\n");
    folder.fails("forecast typo.csv --model m --save m", 1, "--force");
    assert_eq!(folder.read("m"), before);
    folder.succeeds("forecast typo.csv --model m --save m --force");
    assert!(folder.succeeds("inspect m").contains("up to 2042-03-21"));
}
