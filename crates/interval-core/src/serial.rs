//! serde support. Whatever is read goes through the usual checks.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Interval, IntervalMatrix};

/// JSON has no infinities, so a missing bound is `None`, and so is the empty interval.
type Bounds = Option<(Option<f64>, Option<f64>)>;

/// A pair of bounds, `[1.0, 2.5]` in JSON. An infinite bound is `null`, as is the empty interval.
impl Serialize for Interval {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let finite = |bound: f64| bound.is_finite().then_some(bound);
        let bounds: Bounds = (!self.is_empty()).then(|| (finite(self.lower), finite(self.upper)));
        bounds.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Interval {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Some((lower, upper)) = Bounds::deserialize(deserializer)? else {
            return Ok(Self::EMPTY);
        };
        Self::new(lower.unwrap_or(f64::NEG_INFINITY), upper.unwrap_or(f64::INFINITY))
            .map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
struct Entries {
    nrows: usize,
    ncols: usize,
    entries: Vec<Interval>,
}

/// `nrows`, `ncols`, and the `entries` column by column.
impl Serialize for IntervalMatrix {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (nrows, ncols) = self.shape();
        Entries { nrows, ncols, entries: self.iter().collect() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for IntervalMatrix {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Entries { nrows, ncols, entries } = Entries::deserialize(deserializer)?;
        if nrows.checked_mul(ncols) != Some(entries.len()) {
            let expected = format!("{nrows} by {ncols} entries");
            return Err(D::Error::invalid_length(entries.len(), &expected.as_str()));
        }
        let bounds = |bound: fn(Interval) -> f64| {
            nalgebra::DMatrix::from_vec(nrows, ncols, entries.iter().copied().map(bound).collect())
        };
        Ok(Self::between(bounds(Interval::lower), bounds(Interval::upper)))
    }
}
