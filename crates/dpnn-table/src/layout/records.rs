//! Splitting text into records.

use csv::StringRecord;

/// The records of a text, with the line on which each starts.
pub(crate) struct Records<'a> {
    text: &'a [u8],
    reader: csv::Reader<&'a [u8]>,
    /// Where the current record starts.
    pub(crate) offset: usize,
    pub(crate) line: usize,
    pub(crate) record: StringRecord,
    /// Whether a cell of the record holds a line break.
    pub(crate) is_multiline: bool,
}

impl<'a> Records<'a> {
    pub(crate) fn new(text: &'a str, separator: u8, first_line: usize) -> Self {
        let text = text.as_bytes();
        let mut builder = csv::ReaderBuilder::new();
        let reader =
            builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text);
        Self {
            text,
            reader,
            offset: 0,
            line: first_line,
            record: StringRecord::new(),
            is_multiline: false,
        }
    }

    /// Moves to the next record, if there is one. Empty lines are none.
    pub(crate) fn advance(&mut self) -> bool {
        let rest = self.reader.position().byte() as usize;
        // The text is in memory and is UTF-8, and any length is allowed, so nothing can fail.
        if !self.reader.read_record(&mut self.record).unwrap_or(false) {
            return false;
        }
        let ends = self.text[rest..].iter().take_while(|byte| is_break(byte));
        let start = rest + ends.count();
        // Unless the last record held line breaks, only what follows it needs counting.
        let passed = &self.text[self.offset..start];
        let after = passed.iter().rposition(|byte| !is_break(byte)).filter(|_| !self.is_multiline);
        self.line += line_ends(&passed[after.unwrap_or(0)..]);
        self.offset = start;
        self.is_multiline =
            self.record.as_slice().as_bytes().iter().fold(false, |any, byte| any | is_break(byte));
        true
    }
}

pub(crate) fn is_break(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The number of LF, CRLF and CR line ends.
pub(crate) fn line_ends(text: &[u8]) -> usize {
    let Some(last) = text.last() else { return 0 };
    let is_end = |(&byte, &next): (&u8, &u8)| (byte == b'\n') | ((byte == b'\r') & (next != b'\n'));
    text.iter().zip(&text[1..]).filter(|&pair| is_end(pair)).count()
        + usize::from(is_end((last, &0)))
}

/// `text` with each line as `write` writes it, and the line ends as they were.
pub(crate) fn map_lines<'a>(text: &'a str, mut write: impl FnMut(&'a str, &mut String)) -> String {
    let mut tidy = String::with_capacity(text.len());
    for line in text.split_inclusive(['\n', '\r']) {
        let content = line.trim_end_matches(['\n', '\r']);
        write(content, &mut tidy);
        tidy.push_str(&line[content.len()..]);
    }
    tidy
}
