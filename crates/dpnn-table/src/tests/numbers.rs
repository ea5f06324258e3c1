//! Spellings of numbers, and of their absence.

use super::*;

/// The values that `cells` give, or the message that refuses them.
fn values(separator: char, cells: &[&str]) -> String {
    let rows: String =
        cells.iter().map(|cell| format!("2024-03-13{separator}\"{cell}\"\n")).collect();
    match table(&format!("date{separator}x\n{rows}")).numbers(&[1]) {
        Ok(numbers) => format!("{:?}", numbers.columns[0]),
        Err(error) => error.to_string(),
    }
}

#[test]
fn marks_signs_and_units() {
    for cell in [
        "-1234.5",
        "-1,234.5",
        "-1.234,5",
        "−1\u{a0}234,5",
        "-1'234.50",
        "(1,234.5)",
        "1234.5-",
        "-$1,234.50",
        "$-1234.5",
        "($1,234.50)",
        "-1.234,50 €",
        "-1,2345E+03",
        "-１２３４.５",
        "-1234.5 °C",
    ] {
        assert_eq!(values(',', &[cell]), "[-1234.5]", "for {cell}");
    }
    assert_eq!(values(',', &["₹1,23,456", "+7%"]), "[123456.0, 7.0]");
}

#[test]
fn the_whole_column_decides_the_decimal_mark() {
    assert_eq!(values(';', &["1.234", "2,5"]), "[1234.0, 2.5]");
    assert_eq!(values(';', &["1.234", "2.5"]), "[1.234, 2.5]");
    assert_eq!(values(';', &["987", "1.002"]), "[987.0, 1002.0]");
    assert_eq!(values(';', &["1,234", "1,235"]), "[1.234, 1.235]");
    assert_eq!(values(',', &["1,234", "1,235"]), "[1234.0, 1235.0]");
    assert_eq!(values(',', &["1.234", "1.235"]), "[1.234, 1.235]");
    assert!(values(';', &["1.234", "1.235"]).starts_with("line 2: the mark in \"1.234\" could be"));
    let options = Options { decimal: Some(Decimal::Comma), sheet: None };
    assert_eq!(
        options.parse("x;y\n1.234;1".into()).unwrap().numbers(&[0]).unwrap().columns,
        [[1234.0]]
    );
}

#[test]
fn missing_values() {
    for cell in
        ["", " ", "null", "NA", "n/a", "NaN", "#N/A", "-", "-999", "-9999.0", "9999.9", "-99.9"]
    {
        assert_eq!(values(',', &["1.5", cell]), "[1.5, NaN]", "for {cell}");
    }
    assert_eq!(values(',', &["9990.5", "9999.9"]), "[9990.5, 9999.9]");
}

#[test]
fn text_and_infinities_name_their_line() {
    for cell in [
        "about 5",
        "5 or 6",
        "inf",
        "-Infinity",
        "1e999",
        "#DIV/0!",
        "1,5",
        "12,34.5",
        "--5",
        "5K",
        "1-2",
    ] {
        let message = format!("line 3: {cell:?} in the column \"x\" is not a finite number");
        assert_eq!(values(',', &["1.5", cell, "2"]), message);
    }
    refused(
        "date,low,high\n2024-03-12,1O.5,20\n2024-03-13,1,2\n2024-03-14,1,2",
        "line 2: \"1O.5\"",
    );
    refused("low,high\nabout 1,2\n1,2\n1,2", "line 2: \"about 1\"");
    refused("low,high\n1,2\n1,2\nabout 1,2", "line 4: \"about 1\"");
}

#[test]
fn dashes_under_the_names_are_no_row() {
    for (second, lines) in [("-,-", &[3, 4][..]), ("---,", &[3, 4]), ("NA,NA", &[2, 3, 4])] {
        let table = table(&format!("x,z\n{second}\n1,2\n3,4\n"));
        assert_eq!(table.names(), ["x", "z"]);
        assert_eq!(table.numbers(&[0, 1]).unwrap().lines, lines, "for {second}");
    }
}

#[test]
fn a_word_among_numbers_is_missing_and_is_named() {
    let cells = ["5.0", "High", "6.5", "MM", "MM", "***", "7"];
    let file = every(24, 7, "date,x", |row| Some(cells[row].into()));
    check(&file, "2024-05-01 5 5; 2024-05-03 6.5 6.5; 2024-05-07 7 7");
    let named = [
        "took \"High\" as a missing value in 1 cell, on line 3",
        "took \"MM\" as a missing value in 2 cells, the first on line 5",
        "took \"***\" as a missing value in 1 cell, on line 7",
    ];
    assert_eq!(notes(&file, &Selection::default())[..3], named);
    check(
        "Year,low,high\n2018,M,M\n2019,.1,.5\n2020,.2,.7",
        "2019-01-01 0.1 0.5; 2020-01-01 0.2 0.7",
    );
}

#[test]
fn a_code_looks_like_one_repeats_and_lies_far_away() {
    for (cells, wanted) in [
        ("1.0 99.00 1.2 99.00", "[1.0, NaN, 1.2, NaN]"),
        ("12 -99 80 -99 9999 9999", "[12.0, NaN, 80.0, NaN, NaN, NaN]"),
        ("3 -32768 4 -32768", "[3.0, NaN, 4.0, NaN]"),
        ("-600 -999 600", "[-600.0, NaN, 600.0]"),
        ("-5000 -3100 -999 2000", "[-5000.0, -3100.0, -999.0, 2000.0]"),
        ("3 999 999 6 999", "[3.0, 999.0, 999.0, 6.0, 999.0]"),
        ("1.0 99 1.2", "[1.0, 99.0, 1.2]"),
        ("1.0 87 1.2 87", "[1.0, 87.0, 1.2, 87.0]"),
        ("70 99 85 99", "[70.0, 99.0, 85.0, 99.0]"),
        ("-1000 -999 -998 -999", "[-1000.0, -999.0, -998.0, -999.0]"),
        ("1015.2 999.9 1016.1", "[1015.2, 999.9, 1016.1]"),
        ("19.99 99.99 24.99 99.99", "[19.99, 99.99, 24.99, 99.99]"),
    ] {
        assert_eq!(values(',', &cells.split(' ').collect::<Vec<_>>()), wanted);
    }
}

#[test]
fn a_code_may_fill_most_of_a_series() {
    let file = every(24, 5, "date,x", |row| Some([3, 99, 99, 6, 99][row].to_string()));
    check(file, "2024-05-01 3 3; 2024-05-04 6 6");
}

#[test]
fn missing_values_that_are_given_replace_those_that_are_found() {
    let read = |missing: &[&str]| {
        let table = table("x,y\n1,5\n-999,6\n-1,7\nNA,8\noff,9");
        let numbers =
            table.with_missing(missing.iter().map(|&word| word.into()).collect()).numbers(&[0]);
        numbers
            .map_or_else(|error| error.to_string(), |numbers| format!("{:?}", numbers.columns[0]))
    };
    assert_eq!(read(&["-1.0", "OFF"]), "[1.0, -999.0, NaN, NaN, NaN]");
    assert!(read(&[]).starts_with("line 6: \"off\""));
}

#[test]
fn a_mark_or_a_unit_down_the_column_is_dropped() {
    assert_eq!(values(',', &["3.0*", "4#", "5.5 (est.)", "6 p"]), "[3.0, 4.0, 5.5, 6.0]");
    assert_eq!(values(';', &["1,5 m3/s", "2 m3/s", "0"]), "[1.5, 2.0, 0.0]");
    assert!(values(',', &["1.2 kW", "900 W", "1.3 kW"]).starts_with("line 3: \"900 W\""));
    assert!(values(',', &["1.2K", "950", "1.3K"]).starts_with("line 2: \"1.2K\""));
    let file = every(6, 8, "Time,power", |row| Some(format!("{} kW", 10 + row)));
    assert_eq!(outcome(&file, &per(Period::Day)), "2024-05-01 10 13; 2024-05-02 14 17");
    assert_eq!(table(&file.replace(',', "\t")).names(), ["Time", "power"]);
    check("low,high\n1kg,2kg\n3kg,4kg", "1 1 2; 2 3 4");
}
