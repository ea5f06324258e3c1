//! Reading and printing decimal text, rounding outward.
//!
//! Every `f64` has a finite decimal expansion, which the standard library prints exactly. Comparing
//! or cutting those digits needs no arithmetic, and so no error bound.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::{Error, Interval};

/// No `f64` has more significant decimal digits than this.
const EXACT_DIGITS: usize = 767;
/// Enough significant digits to tell any two `f64` apart.
const PRINTED_DIGITS: i64 = 17;

/// Reads `[lower, upper]`, one number with or without brackets, `[empty]` or `[entire]`.
///
/// The result is the tightest interval around the decimal numbers as written. A bound may be `inf`
/// or `-inf`.
impl FromStr for Interval {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let trimmed = text.trim();
        let inside = trimmed.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let (first, second) = match inside.map(str::trim) {
            Some(word) if word.eq_ignore_ascii_case("empty") => return Ok(Self::EMPTY),
            Some(word) if word.eq_ignore_ascii_case("entire") => return Ok(Self::ENTIRE),
            Some(bounds) => bounds.split_once(',').unwrap_or((bounds, bounds)),
            None => (trimmed, trimmed),
        };
        let (first, second) = (first.trim(), second.trim());
        let syntax = || Error::Syntax { text: text.to_owned() };
        let lower = read_bound(first, Ordering::Less).ok_or_else(syntax)?;
        let upper = read_bound(second, Ordering::Greater).ok_or_else(syntax)?;
        // Reversed bounds less than an ulp apart would come out in order once rounded.
        if Decimal::read(first).zip(Decimal::read(second)).is_some_and(|(a, b)| a > b) {
            return Err(Error::Reversed { lower: first.to_owned(), upper: second.to_owned() });
        }
        Self::new(lower, upper)
    }
}

/// The `f64` nearest to the number in `text` on its `side`.
fn read_bound(text: &str, side: Ordering) -> Option<f64> {
    let nearest = text.parse::<f64>().ok().filter(|value| !value.is_nan())?;
    let Some(written) = Decimal::read(text) else { return Some(nearest) };
    let found = match Decimal::exact(nearest) {
        Some(rounded) => rounded.partial_cmp(&written),
        None => nearest.partial_cmp(&0.0),
    };
    Some(match side {
        _ if found != Some(side.reverse()) => nearest,
        Ordering::Less => nearest.next_down(),
        _ => nearest.next_up(),
    })
}

/// Prints decimal bounds that enclose the interval: to 17 significant digits, or with a precision
/// (`{:.3}`) to that many decimal places.
impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.print(f, false)
    }
}

/// As [`Display`](fmt::Display), but each bound has one digit before its point, and an exponent.
impl fmt::LowerExp for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.print(f, true)
    }
}

impl Interval {
    fn print(self, f: &mut fmt::Formatter<'_>, scientific: bool) -> fmt::Result {
        let bound = |value: f64, upward: bool| match Decimal::exact(value) {
            Some(exact) => exact.print(f.precision(), scientific, upward),
            None => value.to_string(),
        };
        let text = if self.is_empty() {
            "[empty]".to_owned()
        } else {
            format!("[{}, {}]", bound(self.lower, false), bound(self.upper, true))
        };
        // `Formatter::pad` would cut the text to the precision.
        let width = f.width().unwrap_or(0);
        match f.align() {
            Some(fmt::Alignment::Right) => write!(f, "{text:>width$}"),
            Some(fmt::Alignment::Center) => write!(f, "{text:^width$}"),
            _ => write!(f, "{text:<width$}"),
        }
    }
}

/// The number ±0.`digits` × 10^`exponent`. The digits neither start nor end with 0; zero has none.
#[derive(PartialEq)]
struct Decimal {
    negative: bool,
    digits: String,
    exponent: i64,
}

impl Decimal {
    /// The value of a finite `f64`.
    fn exact(value: f64) -> Option<Self> {
        Self::read(&format!("{value:.EXACT_DIGITS$e}"))
    }

    /// The value of text that `f64::from_str` accepts, unless it names an infinity.
    fn read(text: &str) -> Option<Self> {
        let (mantissa, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let unsigned = mantissa.trim_start_matches(['+', '-']);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = [whole, fraction].concat();
        // Read as a float, a power of any length saturates instead of overflowing.
        let power = power.parse::<f64>().ok()?.clamp(-1e15, 1e15) as i64;
        let is_number = digits.bytes().all(|digit| digit.is_ascii_digit());
        is_number.then(|| Self::new(text.starts_with('-'), &digits, power + whole.len() as i64))
    }

    fn new(negative: bool, digits: &str, exponent: i64) -> Self {
        let significant = digits.trim_start_matches('0');
        if significant.is_empty() {
            return Self { negative: false, digits: String::new(), exponent: 0 };
        }
        let exponent = exponent - (digits.len() - significant.len()) as i64;
        Self { negative, digits: significant.trim_end_matches('0').to_owned(), exponent }
    }

    /// Rounds up or down to a multiple of 10^`place`.
    fn round(self, place: i64, upward: bool) -> Self {
        let kept = (self.exponent - place).max(0) as usize;
        if kept >= self.digits.len() {
            return self;
        }
        let head = &self.digits[..kept];
        if upward == self.negative {
            return Self::new(self.negative, head, self.exponent);
        }
        // Adding one in the last place turns trailing nines to zeros and raises the digit before.
        let mut raised = format!("0{}", head.trim_end_matches('9'));
        let last = raised.pop().map_or(b'0', |digit| digit as u8);
        raised.push(char::from(last + 1));
        Self::new(self.negative, &raised, place + kept as i64 + 1)
    }

    fn print(self, decimals: Option<usize>, scientific: bool, upward: bool) -> String {
        let units = if scientific { self.exponent - 1 } else { 0 };
        let place = decimals.map_or(self.exponent - PRINTED_DIGITS, |count| units - count as i64);
        let Self { negative, digits, exponent } = self.round(place, upward);
        let sign = if negative { "-" } else { "" };
        let extreme = decimals.is_none() && !(-4..=PRINTED_DIGITS).contains(&exponent);
        let (point, suffix) = if scientific || extreme {
            (1, format!("e{}", if digits.is_empty() { 0 } else { exponent - 1 }))
        } else {
            (exponent, String::new())
        };
        let digit = |index: i64| {
            let found = usize::try_from(index).ok().and_then(|index| digits.as_bytes().get(index));
            found.map_or('0', |&digit| char::from(digit))
        };
        let end = decimals.map_or(digits.len() as i64, |count| point + count as i64);
        let whole: String = ((point - 1).min(0)..point).map(digit).collect();
        let fraction: String = (point..end).map(digit).collect();
        let dot = if fraction.is_empty() { "" } else { "." };
        format!("{sign}{whole}{dot}{fraction}{suffix}")
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let [this, that] = [self, other].map(|x| (!x.digits.is_empty(), x.exponent, &x.digits));
        let by_size = if self.negative { that.cmp(&this) } else { this.cmp(&that) };
        Some(other.negative.cmp(&self.negative).then(by_size))
    }
}
