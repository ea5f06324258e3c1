//! What a single cell holds.

use unicode_normalization::UnicodeNormalization;

use crate::{
    cells::{number, spelling::Spelling},
    settings::conventions::Decimal,
};

/// The usual ways to write that there is no value, in any letter case.
const MISSING: [&str; 16] = [
    "null", "(null)", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "-nan", "nat", "none", "nil",
    "\\n", "missing", "#nv", "?",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Missing,
    Text,
    /// A time of day alone.
    Clock,
    /// A date that could not be a number.
    Date,
    Number,
}

impl Kind {
    pub(crate) fn of(text: &str) -> Self {
        if is_missing(text) {
            Self::Missing
        } else if Decimal::BOTH.iter().any(|&mark| number::parse(text, mark).is_some()) {
            Self::Number
        } else {
            match Spelling::scan(text) {
                Some(spelling) if spelling.is_date() => Self::Date,
                Some(spelling) if spelling.is_clock() => Self::Clock,
                _ => Self::Text,
            }
        }
    }

    /// The kind of a cell in a column down which `unit` runs.
    pub(crate) fn with_unit(text: &str, unit: Option<&str>) -> Self {
        let has_unit = unit.is_some() && number::split_unit(text).map(|split| split.1) == unit;
        if has_unit { Self::Number } else { Self::of(text) }
    }

    pub(crate) fn is_value(self) -> bool {
        !matches!(self, Self::Missing | Self::Text)
    }
}

/// The unit that follows most of the numbers in `cells`.
pub(crate) fn shared_unit<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
    let unit = |text: &'a str| {
        let (_, unit) = number::split_unit(text)?;
        // One number with letters stuck to it is a slip, or a name.
        (Kind::of(text) == Kind::Text).then_some((unit, text.ends_with(&format!(" {unit}"))))
    };
    let numbers = cells.filter(|text| has_digit(text));
    let mut units: Vec<_> = numbers.clone().filter_map(unit).collect();
    units.sort_unstable();
    let run = units.chunk_by(|a, b| a.0 == b.0).max_by_key(|run| run.len())?;
    (2 * run.len() > numbers.count() && (run.len() > 1 || run[0].1)).then_some(run[0].0)
}

/// 1 for a word that means yes, and 0 for one that means no.
pub(crate) fn boolean(text: &str) -> Option<f64> {
    const WORDS: [(&str, f64); 4] = [("true", 1.0), ("false", 0.0), ("yes", 1.0), ("no", 0.0)];
    WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|&(_, value)| value)
}

/// `text` without padding, invisible characters, or the quotes that keep it text in a spreadsheet.
pub(crate) fn trim(text: &str) -> &str {
    let is_plain = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphanumeric);
    if is_plain(text.as_bytes().last())
        && (is_plain(text.as_bytes().first()) || text.starts_with('-'))
    {
        return text;
    }
    let is_blank = |c: char| {
        c.is_whitespace() || matches!(c, '\0' | '\x1a' | '\u{feff}' | '\u{200b}'..='\u{200f}')
    };
    let text = text.trim_matches(is_blank);
    let quoted = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    quoted.or_else(|| text.strip_prefix('\'')?.strip_suffix('\'')).unwrap_or(text)
}

/// A name or an id, in one spelling of those that look the same.
pub(crate) fn label(text: &str) -> String {
    let words: Vec<&str> = trim(text).split_whitespace().collect();
    words.join(" ").nfc().collect()
}

pub(crate) fn is_missing(text: &str) -> bool {
    text.chars().all(|c| matches!(c, '-' | '–' | '—' | '.' | '…' | '*'))
        || MISSING.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Whether a line or its first cell opens a comment. A spreadsheet's `#N/A` or `#REF!` does not.
pub(crate) fn is_comment(text: &str) -> bool {
    let is_error = |rest: &str| {
        ["N/A", "NV", "REF!", "VALUE!", "DIV/0!", "NUM!", "NAME?"]
            .iter()
            .any(|e| rest.starts_with(e))
    };
    text.strip_prefix('#').is_some_and(|rest| !is_error(rest))
        || ["//", "```"].iter().any(|opening| text.starts_with(opening))
}

pub(crate) fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}
