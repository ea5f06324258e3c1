//! Formats that people bring and that are not read, so that the refusal can name them.

/// How such files begin.
const SIGNATURES: [(&[u8], &str); 13] = [
    (b"\xd0\xcf\x11\xe0", "an xls workbook, or one with a password"),
    (b"\x1f\x8b", "compressed with gzip"),
    (b"BZh91AY", "compressed with bzip2"),
    (b"\xfd7zXZ", "compressed with xz"),
    (b"\x28\xb5\x2f\xfd", "compressed with Zstandard"),
    (b"7z\xbc\xaf", "a 7z archive"),
    (b"PAR1\x15", "a Parquet file"),
    (b"ARROW1\0", "an Arrow or Feather file"),
    (b"\x89HDF", "an HDF5 or NetCDF file"),
    (b"CDF\x01", "a NetCDF file"),
    (b"\x93NUMPY", "a NumPy array"),
    (b"SQLite format 3", "an SQLite database"),
    (b"%PDF-", "a PDF document"),
];

/// How the names of entries in zip archives show their format. The first that fits counts.
const ENTRIES: [(&[u8], Option<&str>); 4] = [
    (b"xl/workbook.bin", Some("an xlsb workbook")),
    (b"mimetypeapplication/vnd.oasis", Some("an OpenDocument (ods) file")),
    (b"META-INF/manifest.xml", Some("an OpenDocument (ods) file")),
    (
        b"_rels/.rels",
        if cfg!(feature = "xlsx") {
            None
        } else {
            Some("an xlsx workbook, which needs the feature `xlsx`")
        },
    ),
];

pub(crate) const ZIP: &[u8] = b"PK\x03\x04";

/// What a binary file is, if it is known and is no xlsx workbook that can be read.
pub(crate) fn of_bytes(bytes: &[u8]) -> Option<&'static str> {
    if !bytes.starts_with(ZIP) {
        return SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)).map(|known| known.1);
    }
    // The first entry's name is near the start, and the list of all is at the end.
    const REACH: usize = 1 << 20;
    let ends = [&bytes[..bytes.len().min(256)], &bytes[bytes.len().saturating_sub(REACH)..]];
    let has = |name: &[u8]| ends.iter().any(|end| end.windows(name.len()).any(|at| at == name));
    match ENTRIES.iter().find(|(name, _)| has(name)) {
        Some(&(_, format)) => format,
        // One that is cut short has no list, and may well be a workbook.
        None => (has(b"PK\x05\x06") || !cfg!(feature = "xlsx")).then_some("a zip archive"),
    }
}

/// What a text is, if it is markup and no table.
pub(crate) fn of_text(text: &str) -> Option<&'static str> {
    let start: String = text.chars().filter(|c| !c.is_whitespace()).take(16).collect();
    let begins = |openings: &[&str]| openings.iter().any(|o| start.to_lowercase().starts_with(o));
    if begins(&["[{", "{\"", "[["]) {
        Some("JSON")
    } else if begins(&["<!doctype", "<html", "<table"]) {
        Some("a web page")
    } else {
        begins(&["<?xml"]).then_some("XML")
    }
}
