//! One number, as locales and accountants write it.

use std::{fmt, str::FromStr};

/// What may stand before or after a number, besides its sign. Longer ones come first. `Ł` is
/// the pound sign of an old Windows file in which no word tells the code page.
const UNITS: [&str; 48] = [
    "US$", "AU$", "CA$", "HK$", "NZ$", "R$", "A$", "C$", "S$", "$", "€", "£", "Ł", "¥", "￥", "₹",
    "₩", "₽", "₺", "₪", "₫", "₴", "₦", "₱", "฿", "¢", "円", "元", "zł", "Kč", "kr.", "kr", "Rs.",
    "Rs", "USD", "EUR", "GBP", "CHF", "JPY", "CAD", "AUD", "INR", "%", "°C", "°F", "℃", "℉", "°",
];

/// The mark between a number's whole part and its fraction. The other one separates thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    /// As in 1,234.5.
    Point,
    /// As in 1.234,5.
    Comma,
}

impl Decimal {
    pub(crate) const BOTH: [Self; 2] = [Self::Point, Self::Comma];

    pub(crate) fn mark(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }
}

impl FromStr for Decimal {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "point" | "." => Ok(Self::Point),
            "comma" | "," => Ok(Self::Comma),
            _ => Err("the decimal mark is `point` or `comma`"),
        }
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Point { "point" } else { "comma" })
    }
}

/// The number in a trimmed cell. It may be infinite, but is never NaN.
pub(crate) fn parse(text: &str, decimal: Decimal) -> Option<f64> {
    if (decimal == Decimal::Point || !text.contains('.'))
        && let Ok(value) = text.parse::<f64>()
    {
        return (!value.is_nan()).then_some(value);
    }
    let (digits, negative) = undress(text)?;
    let value = plain(digits, decimal)?;
    Some(if negative { -value } else { value })
}

/// Strips the sign, in any of its forms, and one unit.
fn undress(mut text: &str) -> Option<(&str, bool)> {
    const MINUS: [char; 4] = ['-', '−', '–', '－'];
    let (mut negative, mut has_unit) = (None, false);
    loop {
        text = text.trim();
        let is_bare =
            |c: Option<char>| c.is_some_and(|c| digit(c).is_some() || c == '.' || c == ',');
        if is_bare(text.chars().next()) && text.chars().next_back().and_then(digit).is_some() {
            return Some((text, negative == Some(true)));
        }
        let bracketed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let minus =
            bracketed.or_else(|| text.strip_prefix(MINUS)).or_else(|| text.strip_suffix(MINUS));
        if let Some(rest) = minus.or_else(|| text.strip_prefix('+')) {
            if negative.replace(minus.is_some()).is_some() {
                return None;
            }
            text = rest;
        } else if std::mem::replace(&mut has_unit, true) {
            return None;
        } else {
            text = UNITS
                .iter()
                .find_map(|unit| text.strip_prefix(unit).or_else(|| text.strip_suffix(unit)))?;
        }
    }
}

/// Digits with a decimal mark, an exponent and properly placed thousands separators.
fn plain(text: &str, decimal: Decimal) -> Option<f64> {
    let mut buffer = [0u8; 64];
    let mut length = 0;
    // The digits since the last separator, and how many separators there were.
    let (mut group, mut groups) = (0, 0);
    let mut is_whole_part = true;
    for c in text.chars() {
        let c = if c == '．' { '.' } else { c };
        let byte = match digit(c) {
            Some(byte) => {
                group += usize::from(is_whole_part);
                byte
            }
            None if c == decimal.mark() || matches!(c, 'e' | 'E' | '+' | '-') => {
                is_whole_part = false;
                if c == ',' { b'.' } else { c as u8 }
            }
            None => {
                let separates = matches!(c, '.' | ',' | '\'' | '’') || c.is_whitespace();
                // India groups by two above the thousands.
                let fits = if groups == 0 {
                    (1..=3).contains(&group)
                } else {
                    group == 3 || (group == 2 && c == ',')
                };
                if !(separates && fits && is_whole_part) || buffer[0] == b'0' {
                    return None;
                }
                (group, groups) = (0, groups + 1);
                continue;
            }
        };
        *buffer.get_mut(length)? = byte;
        length += 1;
    }
    if groups > 0 && group != 3 {
        return None;
    }
    str::from_utf8(&buffer[..length]).ok()?.parse().ok()
}

/// The ASCII form of a plain or full-width digit.
fn digit(c: char) -> Option<u8> {
    match c {
        '0'..='9' => Some(c as u8),
        '０'..='９' => Some(b'0' + (c as u32 - '０' as u32) as u8),
        _ => None,
    }
}
