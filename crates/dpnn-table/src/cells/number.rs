//! One number, as locales and accountants write it.

use crate::settings::conventions::Decimal;

/// What may stand before or after a number, besides its sign. Longer ones come first. `Ł` is
/// the pound sign of an old Windows file in which no word tells the code page.
const UNITS: [&str; 48] = [
    "US$", "AU$", "CA$", "HK$", "NZ$", "R$", "A$", "C$", "S$", "$", "€", "£", "Ł", "¥", "￥", "₹",
    "₩", "₽", "₺", "₪", "₫", "₴", "₦", "₱", "฿", "¢", "円", "元", "zł", "Kč", "kr.", "kr", "Rs.",
    "Rs", "USD", "EUR", "GBP", "CHF", "JPY", "CAD", "AUD", "INR", "%", "°C", "°F", "℃", "℉", "°",
];

/// What points from a number to a footnote.
const FOOTNOTES: [char; 11] = ['*', '#', '†', '‡', '§', '^', '?', '!', 'ᵉ', 'ᵖ', 'ʳ'];

/// The number in a trimmed cell. It may be infinite, but is never NaN.
pub(crate) fn parse(text: &str, decimal: Decimal) -> Option<f64> {
    if (decimal == Decimal::Point || !text.contains('.'))
        && let Ok(value) = text.parse::<f64>()
    {
        return (!value.is_nan()).then_some(value);
    }
    let (digits, negative) = undress(unmarked(text))?;
    let value = plain(digits, decimal)?;
    Some(if negative { -value } else { value })
}

/// The number in a cell, whichever its decimal mark, if it is finite.
pub(crate) fn amount(text: &str) -> Option<f64> {
    Decimal::BOTH.into_iter().find_map(|mark| parse(text, mark)).filter(|value| value.is_finite())
}

/// The number and the unit in a cell such as `10 kW` or `3.5m3/s`, which [`parse`] refuses.
pub(crate) fn split_unit(text: &str) -> Option<(&str, &str)> {
    const LONGEST: usize = 20;
    let begins_unit = |c: char| c.is_alphabetic() || "°%‰/$€£".contains(c);
    let is_exponent = |rest: &str| {
        let power = rest.strip_prefix(['e', 'E']).map(|power| power.trim_start_matches(['+', '-']));
        power.is_some_and(|power| power.starts_with(|c: char| c.is_ascii_digit()))
    };
    let text = text.trim_end_matches(FOOTNOTES);
    let digits = text.find(|c: char| c.is_ascii_digit())?;
    let mut starts = text[digits..].match_indices(begins_unit).map(|(at, _)| digits + at);
    let (number, unit) = text.split_at(starts.find(|&at| !is_exponent(&text[at..]))?);
    // A digit in a unit is a power. After a letter that looks like a digit, it is a slip.
    let mut pairs = unit.chars().zip(unit.chars().skip(1));
    let is_unit = pairs.all(|(before, c)| match c {
        '1'..='3' => before.is_alphabetic() && !"OolI".contains(before) || "^-".contains(before),
        _ => begins_unit(c) || "²³·^.- ".contains(c),
    });
    let number = number.trim_end();
    (is_unit && unit.len() <= LONGEST && amount(number).is_some() && amount(text).is_none())
        .then_some((number, unit))
}

/// `text` without a closing mark that points to a footnote, or calls the number estimated,
/// provisional, revised, a break or unreliable: `3.0*`, `3.0 (est.)`, `3.0 p`.
fn unmarked(text: &str) -> &str {
    let is_remark = |inside: &str| {
        inside.starts_with(char::is_alphabetic)
            && inside.chars().all(|c| c.is_alphabetic() || c == '.')
            && !is_multiplier(inside)
    };
    let bracketed = text.strip_suffix([')', ']']).and_then(|rest| rest.rsplit_once(['(', '[']));
    let lettered = text
        .strip_suffix(['e', 'p', 'r', 'E', 'P', 'R'])
        .filter(|rest| rest.ends_with(' ') || rest.contains(['.', ',']));
    let lettered = lettered.or_else(|| text.strip_suffix(" b")).or_else(|| text.strip_suffix(" u"));
    let rest = bracketed.filter(|(_, inside)| is_remark(inside)).map(|(rest, _)| rest).or(lettered);
    rest.unwrap_or(text).trim_end_matches(FOOTNOTES)
}

/// Whether `unit` may stand for thousands or more, so that a number without it is on another scale.
pub(crate) fn is_multiplier(unit: &str) -> bool {
    const WORDS: &str =
        "k m b t mm mn bn tn mio mrd tsd thousand million billion lakh cr crore 千 万 億 亿";
    WORDS.split(' ').any(|word| word.eq_ignore_ascii_case(unit.trim_end_matches('.')))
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
