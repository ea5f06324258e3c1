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
    for flag in [
        "--horizon 6",
        "--level 0.8",
        "--method bp",
        "--season 7",
        "--floor 0",
        "--seed 1",
        "--past x",
        "--id x",
    ] {
        folder.fails(&format!("forecast days.csv --model m {flag}"), 2, "contradicts");
    }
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
    folder.fails("forecast news.csv --model m", 2, "--id");
    let outcome = folder.run("forecast news.csv --id id --model m --horizon 1 --format csv");
    assert!(
        outcome.status == Some(1) && outcome.err.contains("\"c\": the model has no such series")
    );
    let starts: Vec<_> = cells(&outcome.out)[1..].iter().map(|row| row[..2].join(" ")).collect();
    assert_eq!(starts, ["a 2024-03-01", "b 2024-02-22"]);
}

#[test]
fn a_model_remembers_its_covariates_and_a_known_one_moves_its_step() {
    let folder = Folder::new();
    let file = |sale_step: usize| {
        let row = |row: usize| match (row * row % 17 < 4, row) {
            (_, 200..) => format!(",,{}\n", u8::from(row == 199 + sale_step)),
            (sale, _) => {
                format!("{0}.{1},{0}.9,{2}\n", if sale { 50 } else { 10 }, row % 3, u8::from(sale))
            }
        };
        format!("low,high,sale\n{}", (0..203).map(row).collect::<String>())
    };
    folder.write("sales.csv", file(1));
    folder.fails("forecast sales.csv --known sale", 1, "has values for 3 steps");
    folder.succeeds("forecast sales.csv --known sale --horizon 3 --save m");
    folder.write("sales.csv", file(2));
    let csv = folder.succeeds("forecast sales.csv --model m --format csv");
    let raised: Vec<bool> = cells(&csv)[1..].iter().map(|row| numbers(row)[2] > 30.0).collect();
    assert_eq!(raised, [false, true, false]);
}
