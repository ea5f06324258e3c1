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
    assert_eq!(outcome.err, "note: skipped 1 row with a missing value, on line 4\n");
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
            "time,kW\n2024-03-13 00:00,7\n2024-03-13 12:00,5",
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
