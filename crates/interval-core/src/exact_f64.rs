//! Takes an `f64` through any serde format to the bit.
//!
//! A text format's parser need not return the `f64` that was printed: by default `serde_json`'s is
//! often an ulp off. So there the number is written as a string, with the fewest digits that tell it
//! from its neighbours, and the standard library reads it back. Binary formats get the plain number.
//!
//! ```
//! #[derive(serde::Serialize, serde::Deserialize)]
//! struct Reading(#[serde(with = "interval_core::exact_f64")] f64);
//!
//! let text = serde_json::to_string(&Reading(0.1 + 0.2))?;
//! assert_eq!(text, r#""0.30000000000000004""#);
//! assert_eq!(serde_json::from_str::<Reading>(&text)?.0, 0.1 + 0.2);
//! # Ok::<(), serde_json::Error>(())
//! ```

use std::fmt;

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Writes `value`.
///
/// # Errors
/// Those of the format.
pub fn serialize<S: Serializer>(value: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if serializer.is_human_readable() {
        serializer.collect_str(&format_args!("{value:?}"))
    } else {
        serializer.serialize_f64(*value)
    }
}

/// Reads what [`serialize`] writes, or a plain number.
///
/// # Errors
/// Those of the format, and for a string that is no number.
pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    Number::deserialize(deserializer).map(Number::value)
}

/// The same for a `Vec<f64>`.
pub mod vec {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Number;

    /// Writes `values`.
    ///
    /// # Errors
    /// Those of the format.
    pub fn serialize<S: Serializer>(values: &[f64], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(values.iter().copied().map(Number::Exact))
    }

    /// Reads what [`serialize`] writes, or plain numbers.
    ///
    /// # Errors
    /// Those of the format, and for a string that is no number.
    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<f64>, D::Error> {
        Ok(Vec::deserialize(deserializer)?.into_iter().map(Number::value).collect())
    }
}

/// A number, and how far it can be trusted.
#[derive(Clone, Copy)]
pub(crate) enum Number {
    Exact(f64),
    /// What a text format's own parser made of it.
    Parsed(f64),
}

impl Number {
    pub(crate) fn value(self) -> f64 {
        let (Self::Exact(value) | Self::Parsed(value)) = self;
        value
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize(&self.value(), serializer)
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(NumberVisitor)
        } else {
            f64::deserialize(deserializer).map(Self::Exact)
        }
    }
}

struct NumberVisitor;

impl Visitor<'_> for NumberVisitor {
    type Value = Number;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, or a string that holds one")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Number, E> {
        text.parse().map(Number::Exact).map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Number, E> {
        Ok(Number::Parsed(value))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Number, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Number, E> {
        self.visit_f64(value as f64)
    }
}
