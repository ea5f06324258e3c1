//! xlsx files, built here from their XML.

use super::*;

/// A zip archive whose entries are stored as they are.
fn archive(entries: &[(&str, String)]) -> Vec<u8> {
    let (mut files, mut directory) = (Vec::new(), Vec::new());
    let long = |n: usize| (n as u32).to_le_bytes();
    for (name, text) in entries {
        let (checksum, size) = (crc32fast::hash(text.as_bytes()).to_le_bytes(), long(text.len()));
        let shared =
            [&[20, 0, 0, 0, 0, 0, 0, 0, 33, 0][..], &checksum, &size, &size, &long(name.len())]
                .concat();
        directory.extend(
            [b"PK\x01\x02\x14\0", &shared[..], &[0; 10], &long(files.len()), name.as_bytes()]
                .concat(),
        );
        files.extend([b"PK\x03\x04", &shared[..], name.as_bytes(), text.as_bytes()].concat());
    }
    let count = (entries.len() as u16).to_le_bytes();
    let end = [
        &b"PK\x05\x06\0\0\0\0"[..],
        &count,
        &count,
        &long(directory.len()),
        &long(files.len()),
        &[0; 2],
    ];
    [files, directory, end.concat()].concat()
}

/// A workbook with a sheet of notes, and then one with these rows. Style 1 is a date's.
fn workbook(rows: &str) -> Vec<u8> {
    with_settings(rows, "", "")
}

/// The same, with more XML in the workbook and below the rows. Style 2 is a duration's.
fn with_settings(rows: &str, settings: &str, below: &str) -> Vec<u8> {
    const KIND: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: &str, kind: &str, to: &str| {
        format!(r#"<Relationship Id="{id}" Type="{KIND}/{kind}" Target="{to}"/>"#)
    };
    let links = |links: String| format!("<Relationships>{links}</Relationships>");
    let sheet = |rows: &str| format!("<worksheet><sheetData>{rows}</sheetData>{below}</worksheet>");
    let sheets = r#"<sheet name="Notes" r:id="a"/><sheet name="Data" r:id="b"/>"#;
    let styles = r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="46"/></cellXfs></styleSheet>"#;
    archive(&[
        ("_rels/.rels", links(link("w", "officeDocument", "xl/workbook.xml"))),
        (
            "xl/workbook.xml",
            format!(r#"<workbook xmlns:r="{KIND}">{settings}<sheets>{sheets}</sheets></workbook>"#),
        ),
        (
            "xl/_rels/workbook.xml.rels",
            links(
                link("a", "worksheet", "worksheets/a.xml")
                    + &link("b", "worksheet", "worksheets/b.xml"),
            ),
        ),
        ("xl/styles.xml", styles.to_owned()),
        ("xl/worksheets/a.xml", sheet(&format!("<row>{}</row>", text("A1", "See the next sheet")))),
        ("xl/worksheets/b.xml", sheet(rows)),
    ])
}

fn text(at: &str, text: &str) -> String {
    format!(r#"<c r="{at}" t="inlineStr"><is><t>{text}</t></is></c>"#)
}

fn rows(high: &str) -> String {
    let header = [text("B3", "Day"), text("C3", "Min\n(°C)"), text("D3", "Max")].concat();
    let row = r#"<c r="B5" s="1"><v>45364</v></c><c r="C5"><v>1.234</v></c>"#;
    format!(r#"<row r="3">{header}</row><row r="5">{row}{}</row>"#, text("D5", high))
}

#[test]
fn the_first_sheet_with_a_table_is_read() {
    check(workbook(&rows("2,5")), "2024-03-13 1.234 2.5");
    check(workbook(&rows("1")), "line 5: low 1.234 is above high 1.0");
}

#[test]
fn a_sheet_can_be_chosen() {
    let open = |sheet: &str| {
        Options { sheet: Some(sheet.into()), decimal: None }.parse(workbook(&rows("2")))
    };
    assert_eq!(open("data").unwrap().names()[2], "Min (°C)");
    assert!(matches!(open("1"), Err(TableError::Empty)));
    assert_eq!(
        open("x").unwrap_err().to_string(),
        r#"there is no sheet "x"; the sheets are: 1 "Notes", 2 "Data""#
    );
}

#[test]
fn damaged_and_sparse_workbooks_are_refused() {
    let message = |file: &[u8]| outcome(file, &Selection::default());
    assert!(message(&workbook(&rows("2"))[..400]).starts_with("cannot read the input as an xlsx"));
    let mut altered = workbook(&rows("2"));
    let digit = altered.windows(5).position(|bytes| bytes == b"1.234").unwrap();
    altered[digit] = b'0';
    assert!(message(&altered).starts_with("cannot read the input as an xlsx"));
    let far = r#"<row><c r="XFD1048576"><v>1</v></c></row>"#;
    assert_eq!(message(&workbook(far)), "1 1 1");
}

#[test]
fn a_small_workbook_may_not_unpack_to_a_huge_one() {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file("_rels/.rels", zip::write::SimpleFileOptions::default()).unwrap();
    std::io::Write::write_all(&mut archive, &vec![b' '; 1 << 24]).unwrap();
    let message = outcome(archive.finish().unwrap().into_inner(), &Selection::default());
    assert!(message.ends_with("bytes unpacked from a workbook of this size"), "{message}");
}

/// Rows from lines of cells between commas. `d` begins a date, `t` a duration, and `=` the stored
/// result of a formula.
fn grid(lines: &str) -> String {
    let cell = |(column, cell): (char, &str), row: usize| {
        let at = format!("{column}{row}");
        match cell.split_at_checked(1) {
            None => String::new(),
            Some(("=", result)) => format!(r#"<c r="{at}"><f>1+1</f><v>{result}</v></c>"#),
            Some((kind @ ("d" | "t"), days)) if days.parse::<f64>().is_ok() => {
                format!(r#"<c r="{at}" s="{}"><v>{days}</v></c>"#, if kind == "d" { 1 } else { 2 })
            }
            _ if cell.parse::<f64>().is_ok() => format!(r#"<c r="{at}"><v>{cell}</v></c>"#),
            _ => text(&at, cell),
        }
    };
    let row = |(row, line): (usize, &str)| {
        format!(
            "<row>{}</row>",
            ('A'..).zip(line.split(',')).map(|at| cell(at, row)).collect::<String>()
        )
    };
    (1..).zip(lines.lines()).map(row).collect()
}

#[test]
fn times_are_as_the_workbook_states_them() {
    let hours = grid("date,time,x\nd45292,t0.75,1\nd45292,t1,2");
    check(workbook(&hours), "2024-01-01T18:00:00 1 1; 2024-01-02T00:00:00 2 2");
    let filled = grid("time,x\nd45292.0416666,1\nd45292.0833332,2");
    check(workbook(&filled), "2024-01-01T01:00:00 1 1; 2024-01-01T02:00:00 2 2");
    let fast = grid("time,x\nd45292.5,1\nd45292.500005787,2");
    check(workbook(&fast), "2024-01-01T12:00:00 1 1; 2024-01-01T12:00:00.5 2 2");
    for day in ["44174", "d44174"] {
        let from_1904 =
            with_settings(&grid(&format!("date,x\n{day},1")), r#"<workbookPr date1904="1"/>"#, "");
        check(from_1904, "2024-12-10 1 1");
    }
}

#[test]
fn a_formula_with_no_result_is_an_error_where_it_is_used() {
    let read = |cells: &str, settings| {
        let rows = grid(&format!("date,low,high,spare\nd45292,{cells}"));
        outcome(with_settings(&rows, settings, ""), &Selection::default())
    };
    let unopened = r#"<calcPr fullCalcOnLoad="1"/>"#;
    assert!(read("=,=,1", "").starts_with("line 2 has a formula with no computed value"));
    assert!(read("=0,=0,1", unopened).starts_with("line 2 has a formula"));
    assert_eq!(read("=0,=0,1", ""), "2024-01-01 0 0");
    assert_eq!(read("=0,=2,1", unopened), "2024-01-01 0 2");
    assert_eq!(read("1,2,=", ""), "2024-01-01 1 2");
}

#[test]
fn merged_cells_hold_for_their_rows_and_side_notes_are_passed_over() {
    let rows = grid("id,date,x,,,\nA,d45292,1\n,d45293,2,,mean,13\nB,d45292,3\n,d45293,4");
    let merged = r#"<mergeCells><mergeCell ref="A4:A5"/><mergeCell ref="A2:A3"/></mergeCells>"#;
    let long = Table::from_bytes(with_settings(&rows, "", merged))
        .unwrap()
        .panel("id", &Selection::default());
    let shown: Vec<_> = long.unwrap().series.iter().map(|(_, series)| show(series)).collect();
    assert_eq!(shown, ["2024-01-01 1 1; 2024-01-02 2 2", "2024-01-01 3 3; 2024-01-02 4 4"]);
}

#[test]
fn other_archives_are_named() {
    let message =
        |entry, text: &str| outcome(archive(&[(entry, text.into())]), &Selection::default());
    let ods = message("mimetype", "application/vnd.oasis.opendocument.spreadsheet");
    assert!(ods.starts_with("the input is an OpenDocument (ods) file"));
    assert!(message("data.csv", "1,2").starts_with("the input is a zip archive"));
}
