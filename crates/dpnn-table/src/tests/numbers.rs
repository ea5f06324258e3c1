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
    refused("date,low,high\n2024-03-12,x,y\n2024-03-13,1,2\n2024-03-14,1,2", "line 2: \"x\"");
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
