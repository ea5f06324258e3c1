//! Notes and errors on standard error, and the words for them.

use std::{
    fmt::Display,
    io::{self, Write},
};

/// Writes a note to standard error.
pub(crate) fn note(text: impl Display) {
    remark("note", text);
}

pub(crate) fn remark(label: &str, text: impl Display) {
    // If standard error is closed there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{label}: {}", printable(&text.to_string()));
}

/// `text` with the characters that would steer a terminal written as escapes.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() { shown.extend(c.escape_debug()) } else { shown.push(c) }
    }
    shown
}

/// A count and its noun: "1 row", "1,461 rows".
pub(crate) fn count(number: usize, noun: &str) -> String {
    let mut digits = number.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    format!("{digits} {noun}{}", if number == 1 || noun.ends_with('s') { "" } else { "s" })
}
