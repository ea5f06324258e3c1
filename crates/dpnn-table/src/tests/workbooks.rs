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
    const KIND: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: &str, kind: &str, to: &str| {
        format!(r#"<Relationship Id="{id}" Type="{KIND}/{kind}" Target="{to}"/>"#)
    };
    let links = |links: String| format!("<Relationships>{links}</Relationships>");
    let sheet = |rows: &str| format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    let sheets = r#"<sheet name="Notes" r:id="a"/><sheet name="Data" r:id="b"/>"#;
    let styles =
        r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#;
    archive(&[
        ("_rels/.rels", links(link("w", "officeDocument", "xl/workbook.xml"))),
        (
            "xl/workbook.xml",
            format!(r#"<workbook xmlns:r="{KIND}"><sheets>{sheets}</sheets></workbook>"#),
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
    assert!(message(&workbook(far)).starts_with("cannot tell which columns"));
}

#[test]
fn a_small_workbook_may_not_unpack_to_a_huge_one() {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file("xl/sharedStrings.xml", zip::write::SimpleFileOptions::default()).unwrap();
    std::io::Write::write_all(&mut archive, &vec![b' '; 1 << 24]).unwrap();
    let message = outcome(archive.finish().unwrap().into_inner(), &Selection::default());
    assert!(message.ends_with("bytes unpacked from a workbook of this size"), "{message}");
}
