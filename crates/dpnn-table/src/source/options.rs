//! From a file to its text, within the limits.

use std::{fs::File, io::Read, path::Path};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::{
    error::{TableError, within},
    layout::{records, separator, text::Text},
    settings::conventions::Decimal,
    source::formats,
    table::{MAX_BYTES, MAX_LINES, Source, Table},
};

/// Lines of up to this many bytes are always read; those of twice as many never.
const MAX_LINE_BYTES: usize = 1 << 20;

/// What to say about a file when its contents do not settle it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// A workbook's sheet, by name or by number from 1. Default: the first visible one that holds
    /// a table.
    pub sheet: Option<String>,
    /// The decimal mark. Default: what the numbers show.
    pub decimal: Option<Decimal>,
}

impl Options {
    /// Reads a file. Its contents tell its format, not its name.
    ///
    /// # Errors
    /// If it cannot be read, and as [`parse`](Self::parse).
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Table, TableError> {
        let failed = |source| TableError::File { path: path.as_ref().to_owned(), source };
        let file = File::open(&path).map_err(failed)?;
        let size = file.metadata().map_err(failed)?.len();
        within(size, MAX_BYTES, "bytes")?;
        let mut bytes = Vec::with_capacity(size as usize);
        file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(failed)?;
        self.parse(bytes)
    }

    /// Reads a stream to its end.
    ///
    /// # Errors
    /// If it cannot be read, and as [`parse`](Self::parse).
    pub fn read(&self, reader: impl Read) -> Result<Table, TableError> {
        let mut bytes = Vec::new();
        reader.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(TableError::Stream)?;
        self.parse(bytes)
    }

    /// Takes the contents of a file: text, or with the `xlsx` feature a workbook.
    ///
    /// # Errors
    /// If they are past [`MAX_BYTES`] or [`MAX_LINES`], are not a table, or have no rows.
    pub fn parse(&self, bytes: Vec<u8>) -> Result<Table, TableError> {
        within(bytes.len() as u64, MAX_BYTES, "bytes")?;
        if let Some(name) = formats::of_bytes(&bytes) {
            return Err(TableError::Format { name });
        }
        #[cfg(feature = "xlsx")]
        if bytes.starts_with(formats::ZIP) {
            let table = crate::source::workbook::read(&bytes.into(), self.sheet.as_deref())?;
            return Ok(Table { decimal: self.decimal, ..table });
        }
        if let Some(name) = self.sheet.clone() {
            return Err(TableError::NoSheet { name, sheets: Vec::new() });
        }
        let text = decode(&bytes);
        drop(bytes);
        check(&text)?;
        let (text, separator) = separator::find(text);
        let (layout, text) = Text::find(text, separator)?;
        Ok(Table { decimal: self.decimal, ..Table::new(layout, Source::Text(text), separator) })
    }
}

impl Table {
    /// Reads a file, with the default [`Options`].
    ///
    /// # Errors
    /// As [`Options::open`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, TableError> {
        Options::default().open(path)
    }

    /// Reads a stream to its end, with the default [`Options`].
    ///
    /// # Errors
    /// As [`Options::read`].
    pub fn from_reader(reader: impl Read) -> Result<Self, TableError> {
        Options::default().read(reader)
    }

    /// Takes the contents of a file, with the default [`Options`].
    ///
    /// # Errors
    /// As [`Options::parse`].
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, TableError> {
        Options::default().parse(bytes)
    }
}

fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and learns nothing from ASCII.
    for piece in non_ascii_lines(bytes) {
        detector.feed(piece, false);
    }
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0.into_owned()
}

fn non_ascii_lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let rest = if bytes.is_ascii() { &[] } else { bytes };
    let lines = rest.split_inclusive(records::is_break);
    lines.filter(|line| !line.is_ascii() && line.len() < MAX_LINE_BYTES / 16).take(100)
}

fn check(text: &str) -> Result<(), TableError> {
    if let Some(name) = formats::of_text(text) {
        return Err(TableError::Format { name });
    }
    // Text has few control characters, but for the padding and the colours that some exports leave.
    let start = &text.as_bytes()[..text.len().min(4096)];
    let is_odd = |byte: &&u8| matches!(byte, 1..=8 | 14..=25 | 28..=31);
    let zeros = start.iter().filter(|&&byte| byte == 0).count();
    if start.iter().filter(is_odd).count() > 1 + start.len() / 50 || zeros > start.len() / 3 {
        return Err(TableError::NotText);
    }
    let mut stretches = text.as_bytes().chunks_exact(MAX_LINE_BYTES);
    if !stretches.all(|stretch| stretch.iter().any(records::is_break)) {
        return Err(TableError::TooLarge { limit: MAX_LINE_BYTES as u64, unit: "bytes in a line" });
    }
    if text.len() > MAX_LINES {
        within(records::line_ends(text.as_bytes()) as u64, MAX_LINES as u64, "lines")?;
    }
    Ok(())
}
