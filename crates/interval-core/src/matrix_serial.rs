//! serde support for a matrix.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Interval, IntervalMatrix};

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
