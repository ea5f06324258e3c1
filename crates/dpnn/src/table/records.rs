//! Splitting text into records, and finding the separator to split it by.

use csv::StringRecord;

use super::cell::{self, Kind};

/// In order of preference: a file with tabs may well hold commas too, but not the reverse.
const SEPARATORS: [u8; 5] = *b"\t;|, ";

/// The records of a text, with the line on which each starts.
pub(super) struct Records<'a> {
    text: &'a [u8],
    reader: csv::Reader<&'a [u8]>,
    /// Where the current record starts.
    pub(super) offset: usize,
    pub(super) line: usize,
    pub(super) record: StringRecord,
    /// Whether a cell of the record holds a line break.
    pub(super) is_multiline: bool,
}

impl<'a> Records<'a> {
    pub(super) fn new(text: &'a str, separator: u8, first_line: usize) -> Self {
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
    pub(super) fn advance(&mut self) -> bool {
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

pub(super) fn is_break(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The number of LF, CRLF and CR line ends.
pub(super) fn line_ends(text: &[u8]) -> usize {
    let Some(last) = text.last() else { return 0 };
    let is_end = |(&byte, &next): (&u8, &u8)| (byte == b'\n') | ((byte == b'\r') & (next != b'\n'));
    text.iter().zip(&text[1..]).filter(|&pair| is_end(pair)).count()
        + usize::from(is_end((last, &0)))
}

/// The separator that makes the most sense of `text`, and the text with its padding out of the way.
pub(super) fn separate(text: String) -> (String, u8) {
    // The end of the first few hundred lines lies below any preamble.
    let lines = text.split(['\n', '\r']).filter(|line| !line.is_empty() && !cell::is_comment(line));
    let mut bytes = 0;
    let head = lines.take(300).take_while(|line| {
        bytes += line.len();
        bytes - line.len() < 1 << 20
    });
    let head: Vec<&str> = head.collect();
    let sample = head[head.len().saturating_sub(40)..].join("\n");

    let present =
        SEPARATORS.into_iter().rev().filter(|separator| sample.as_bytes().contains(separator));
    let merit = |&separator: &u8| merit(&unpad(sample.clone(), separator), separator);
    let separator = match present.collect::<Vec<_>>()[..] {
        [only] if only != b' ' => only,
        // If nothing helps, there is a single column, and the rarest separator leaves it whole.
        ref several => several
            .iter()
            .copied()
            .filter(|s| *s != b' ' || merit(s) > 0)
            .max_by_key(merit)
            .unwrap_or(b'\t'),
    };
    (unpad(text, separator), separator)
}

/// Rises with each number or date that `separator` sets free, and falls with each lump it leaves.
fn merit(sample: &str, separator: u8) -> i64 {
    let mut records = Records::new(sample, separator, 1);
    let mut merit = 0;
    while records.advance() {
        let (mut values, mut lumps) = (0, 0);
        for text in records.record.iter().map(cell::trim) {
            let is_value = Kind::of(text).is_value();
            values += i64::from(is_value);
            let has_separator = text.bytes().any(|byte| SEPARATORS.contains(&byte));
            lumps += i64::from(!is_value && has_separator && cell::has_digit(text));
        }
        merit += if records.record.len() > 1 { values.min(3) - lumps.min(2) } else { -2 };
    }
    merit
}

/// Removes the spaces that would hide a quote from the parser, or make empty cells.
fn unpad(text: String, separator: u8) -> String {
    if separator != b' ' {
        let separator = char::from(separator);
        let padded = format!("{separator} \"");
        let head = &text[..text.floor_char_boundary(1 << 14)];
        return if head.contains(&padded) {
            text.replace(&padded, &format!("{separator}\""))
        } else {
            text
        };
    }
    let mut tidy = String::with_capacity(text.len());
    for line in text.split_inclusive(['\n', '\r']) {
        for (index, word) in line.split_ascii_whitespace().enumerate() {
            tidy.push_str(if index == 0 { "" } else { " " });
            tidy.push_str(word);
        }
        tidy.extend(line.chars().next_back().filter(|end| matches!(end, '\n' | '\r')));
    }
    tidy
}
