//! Finding the separator, and clearing away the padding around it.

use crate::{
    cells::{
        cell::{self, Kind},
        number,
    },
    layout::{
        blanks::{self, lines_alike},
        records::{Records, map_lines},
    },
};

/// In order of preference: a file with tabs may well hold commas too, but not the reverse.
const SEPARATORS: [u8; 5] = *b"\t;|, ";

/// The separator that makes the most sense of `text`, and the text ready to be split by it. Its
/// lines stay where they were.
pub(crate) fn find(mut text: String) -> (String, u8) {
    if is_wrapped(&head(&text)) {
        text = map_lines(&text, |line, tidy| {
            tidy.push_str(&unwrap(line).unwrap_or_else(|| line.to_owned()))
        });
    }
    let head = head(&text);
    // The end of the head lies below any preamble.
    let sample = head[head.len().saturating_sub(40)..].join("\n");
    let present = SEPARATORS.into_iter().rev().filter(|byte| sample.as_bytes().contains(byte));
    let merit = |&separator: &u8| match separator {
        b' ' => merit(&blanks::split(&sample, &[], 1), b' '),
        _ => merit(&unpad(sample.clone(), separator), separator),
    };
    let separator = match present.collect::<Vec<_>>()[..] {
        [only] if only != b' ' => only,
        ref several => {
            let useful = several.iter().copied().filter(|byte| *byte != b' ' || merit(byte) > 0);
            // With none, there is a single column, which a tab leaves whole.
            useful.max_by_key(merit).unwrap_or(b'\t')
        }
    };
    if separator == b' ' {
        let blanks = if has_wide_gaps(&head, &sample) { 2 } else { 1 };
        (blanks::split(&text, &head, blanks), separator)
    } else {
        (unpad(text, separator), separator)
    }
}

/// The first few hundred lines that are not blank or comments.
fn head(text: &str) -> Vec<&str> {
    let start = &text[..text.floor_char_boundary(1 << 21)];
    let lines =
        start.split(['\n', '\r']).filter(|line| !line.is_empty() && !cell::is_comment(line));
    lines.take(300).collect()
}

/// Rises with each number or date that `separator` sets free, and falls with each lump it leaves.
fn merit(sample: &str, separator: u8) -> i64 {
    let mut records = Records::new(sample, separator, 1);
    let mut merit = 0;
    while records.advance() {
        let (mut values, mut lumps, mut before) = (0, 0, Kind::Missing);
        for text in records.record.iter().map(cell::trim) {
            let kind = Kind::of(text);
            let is_value = match kind {
                Kind::Text => number::split_unit(text).is_some(),
                // What follows a comma in `06:00:00,500` may well be the next cell.
                Kind::Clock => separator != b' ' || !text.contains(','),
                kind => kind.is_value(),
            };
            // A space that parts a date from its time has set nothing free.
            let is_split = (std::mem::replace(&mut before, kind), kind, separator)
                == (Kind::Date, Kind::Clock, b' ');
            values += i64::from(is_value && !is_split);
            let has_separator = text.bytes().any(|byte| SEPARATORS.contains(&byte));
            lumps += i64::from(!is_value && has_separator && cell::has_digit(text));
        }
        merit += if records.record.len() > 1 { values.min(3) - lumps.min(2) } else { -2 };
    }
    merit
}

/// Whether each line is one quoted cell with a row in it: a spreadsheet that expected another
/// separator saves a file so.
fn is_wrapped(head: &[&str]) -> bool {
    let holds_row = |line: &&str| {
        unwrap(line).is_some_and(|row| Kind::of(&row) == Kind::Text && row.contains([',', ';']))
    };
    head.iter().all(holds_row)
}

/// The contents of a line that is one quoted cell.
fn unwrap(line: &str) -> Option<String> {
    let inner = line.strip_prefix('"')?.strip_suffix('"')?;
    (!inner.replace("\"\"", "").contains('"')).then(|| inner.replace("\"\"", "\""))
}

/// Removes the space that would hide a quote from the parser.
fn unpad(text: String, separator: u8) -> String {
    let separator = char::from(separator);
    let padded = format!("{separator} \"");
    let is_padded = text[..text.floor_char_boundary(1 << 14)].contains(&padded);
    if is_padded { text.replace(&padded, &format!("{separator}\"")) } else { text }
}

/// Whether single spaces stand within cells, as in `Max Temp  13 Mar 2024`, and not between them.
fn has_wide_gaps(head: &[&str], sample: &str) -> bool {
    let merit = |blanks: usize| merit(&blanks::split(sample, &[], blanks), b' ');
    lines_alike(head, 2) >= lines_alike(head, 1) && merit(2) >= merit(1)
}
