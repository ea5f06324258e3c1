//! Networks that were trained on different rows, and whose outputs are averaged.

use std::fmt;

use inn_model::Network;
use interval_core::IntervalMatrix;
use nalgebra::DMatrix;

use super::error::{Place, RegressionError};
use super::ranges::Ranges;

/// Rows whose ramps are held at one time.
const BLOCK: usize = 8192;

/// The weighted sum of one or more committees.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Blend {
    /// The heaviest first. The weights add up to 1.
    pub(crate) parts: Vec<(f64, Committee)>,
}

/// One or more networks of one shape.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Committee {
    pub(crate) members: Vec<Network>,
    /// What the members read. Without any they read the features themselves.
    pub(crate) ramps: Vec<Ramp>,
}

/// A function of one feature that rises linearly from 0 at `from` to 1 at `to`, and is flat outside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ramp {
    pub(crate) feature: usize,
    pub(crate) from: f64,
    pub(crate) to: f64,
}

impl Blend {
    /// The blended outputs, all finite.
    pub(super) fn predict(&self, features: &IntervalMatrix) -> Result<Ranges, RegressionError> {
        let mut sum = Ranges::zeros(features.nrows(), self.parts[0].1.members[0].outputs());
        for (weight, committee) in &self.parts {
            sum.add(*weight, &committee.predict(features)?);
        }
        Ok(sum)
    }
}

impl Committee {
    /// The mean of the members' outputs, all finite.
    pub(super) fn predict(&self, features: &IntervalMatrix) -> Result<Ranges, RegressionError> {
        if self.ramps.is_empty() {
            return self.mean(features);
        }
        let mut outputs = Ranges::zeros(features.nrows(), self.members[0].outputs());
        for first in (0..features.nrows()).step_by(BLOCK) {
            let rows = BLOCK.min(features.nrows() - first);
            let ramps = DMatrix::from_fn(rows, self.ramps.len(), |row, ramp| {
                let ramp = self.ramps[ramp];
                ramp.at(features.lower()[(first + row, ramp.feature)])
            });
            outputs
                .set_rows(first..first + rows, &self.mean(&IntervalMatrix::from_points(ramps)?)?);
        }
        Ok(outputs)
    }

    fn mean(&self, inputs: &IntervalMatrix) -> Result<Ranges, RegressionError> {
        let mut mean = Ranges::zeros(inputs.nrows(), self.members[0].outputs());
        for member in &self.members {
            let outputs = member.predict(inputs)?;
            check_finite(&outputs)?;
            mean.centres += outputs.mid() / self.members.len() as f64;
            mean.radii += outputs.rad() / self.members.len() as f64;
        }
        Ok(mean)
    }

    /// The units in each hidden layer.
    pub(super) fn hidden(&self) -> Vec<usize> {
        let layers = self.members[0].layers();
        layers[..layers.len() - 1].iter().map(|layer| layer.units()).collect()
    }
}

impl Ramp {
    #[inline]
    pub(super) fn at(self, x: f64) -> f64 {
        ((x - self.from) / (self.to - self.from)).clamp(0.0, 1.0)
    }
}

pub(super) fn check_finite(outputs: &IntervalMatrix) -> Result<(), RegressionError> {
    outputs
        .first_unbounded()
        .map_or(Ok(()), |(row, _)| Err(RegressionError::Overflow { place: Place::Row(row + 1) }))
}

impl fmt::Display for Blend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [(_, only)] = &self.parts[..] {
            return only.fmt(f);
        }
        let part =
            |(weight, committee): &(f64, Committee)| format!("{:.0}% {committee}", 100.0 * weight);
        f.write_str(&self.parts.iter().map(part).collect::<Vec<_>>().join(" and "))
    }
}

impl fmt::Display for Committee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hidden: Vec<_> = self.hidden().iter().map(usize::to_string).collect();
        let (hidden, activation) = (hidden.join(" + "), self.members[0].layers()[0].activation());
        match self.members.len() {
            _ if hidden.is_empty() => write!(f, "a linear model")?,
            1 => write!(f, "a network of {hidden} {activation} units")?,
            count => write!(f, "the mean of {count} networks of {hidden} {activation} units")?,
        }
        if self.ramps.is_empty() { Ok(()) } else { write!(f, " on {} ramps", self.ramps.len()) }
    }
}
