//! serde support for an interval. Whatever is read goes through the usual checks.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Interval;
use crate::exact_f64::Number;

/// `None` is an infinite bound, or the empty interval.
type Bounds = Option<(Option<Number>, Option<Number>)>;

/// The most that a format's own parser is taken to move two bounds towards each other, in ulps.
const PARSER_ULPS: usize = 4;

/// A pair of bounds that reads back to the bit.
///
/// In a text format each bound is a string, as [`exact_f64`](crate::exact_f64) explains:
/// `["0.1", "inf"]`, and `["inf", "-inf"]` if empty. In a binary format each is a number, or none
/// if it is infinite, and the empty interval is none.
impl Serialize for Interval {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_text = serializer.is_human_readable();
        let bound = |value: f64| (is_text || value.is_finite()).then_some(Number::Exact(value));
        let bounds: Bounds =
            (is_text || !self.is_empty()).then(|| (bound(self.lower), bound(self.upper)));
        bounds.serialize(serializer)
    }
}

/// Reads what [`Serialize`] writes. A text format may also hold plain numbers, with null for an
/// infinite bound or the empty interval. Those are as exact as the format's own parser.
impl<'de> Deserialize<'de> for Interval {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Some((first, second)) = Bounds::deserialize(deserializer)? else {
            return Ok(Self::EMPTY);
        };
        let lower = first.map_or(f64::NEG_INFINITY, Number::value);
        let upper = second.map_or(f64::INFINITY, Number::value);
        // An inexact parser can reverse two bounds that were written an ulp apart.
        let reversed_by_parser = || {
            matches!((first, second), (Some(Number::Parsed(_)), Some(Number::Parsed(_))))
                && (upper..=(0..PARSER_ULPS).fold(upper, |x, _| x.next_up())).contains(&lower)
        };
        match Self::new(lower, upper) {
            Err(_) if Self::between(lower, upper) == Self::EMPTY => Ok(Self::EMPTY),
            Err(_) if reversed_by_parser() => Self::new(upper, lower),
            checked => checked,
        }
        .map_err(D::Error::custom)
    }
}
