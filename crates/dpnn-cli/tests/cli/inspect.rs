use super::*;

#[test]
fn it_says_how_a_file_was_read() {
    let folder = Folder::new();
    folder.write(
        "export.txt",
        "Pier 3\nTag;Max;Min\n15.03.2024;1.011,5;998\n14.03.2024;-999;7\n13.03.2024;1.004;990,25",
    );
    let outcome = folder.run("inspect export.txt --format csv");
    assert_eq!(outcome.out, "date,low,high\n2024-03-13,990.25,1004\n2024-03-15,998,1011.5\n");
    assert!(outcome.err.ends_with("note: skipped 1 row with a missing value, on line 4\n"));
    let table = folder.succeeds("inspect export.txt");
    for fact in [
        "separated by ';', header on line 2",
        "low      Min",
        "2 used, 1 skipped",
        "spacing",
        "seasons",
    ] {
        assert!(table.contains(fact), "{table}");
    }
}

#[test]
fn what_cannot_be_told_names_the_flag_that_tells_it() {
    let folder = Folder::new();
    for (text, hint, flags, row) in [
        (
            "date,TN,TX,RH\n2024-03-13,1,2,3",
            "--low and --high",
            "--low tn --high 3",
            "2024-03-13,1,2",
        ),
        ("date,low,high\n01/02/2024,1,2", "--date-order", "--date-order mdy", "2024-01-02,1,2"),
        (
            "date;low;high\n2024-03-13;1.234;1.235",
            "--decimal",
            "--decimal comma",
            "2024-03-13,1234,1235",
        ),
        ("date,low,high\nday 1,1,2", "--no-dates", "--no-dates", "1,1,2"),
        (
            "time,kW,volts,amps\n2024-03-13 00:00,7,230,3\n2024-03-13 12:00,5,231,2",
            "--value and --per",
            "--value kW --per day",
            "2024-03-13,5,7",
        ),
    ] {
        folder.write("file", text);
        folder.fails("inspect file", 1, hint);
        assert_eq!(
            folder.succeeds(&format!("inspect file --format csv {flags}")),
            format!("date,low,high\n{row}\n")
        );
    }
}

#[test]
fn flags_say_what_is_missing_and_pass_over_bad_rows() {
    let folder = Folder::new();
    let rows =
        |flags| cells(&folder.succeeds(&format!("inspect file --format csv {flags}"))).len() - 1;
    let write =
        |odd: &str| folder.write("file", format!("date,low,high\n{}{odd}", days("", 0..40)));
    write("2024-02-10,-999,-999\n2024-02-11,-9,3\n2024-02-12,-999,-999\n2024-02-13,1,3");
    assert_eq!(["", "--missing none", "--missing -9,-999"].map(rows), [42, 44, 41]);

    write("2024-02-10,5,4\n");
    folder.fails("inspect file", 1, "--skip-bad-rows");
    assert_eq!(rows("--skip-bad-rows"), 40);
}
