//! A fitted regression.

use std::fmt;

use inn_model::Network;
use interval_core::{Interval, IntervalMatrix};

use super::committee::{Committee, check_finite};
use super::encoding::{Encoding, Layout, Ranges};
use super::margin::{self, Spread};
use super::{Enclose, HeldOut, RegressionError, ToVariables, Variables};
use crate::Prediction;

/// A fitted regression, from [`Regression::fit`](super::Regression::fit). It displays as one line
/// on what was fitted.
#[derive(Clone, Debug, PartialEq)]
pub struct Regressor {
    pub(super) encoding: Encoding,
    pub(super) committee: Committee,
    pub(super) spread: Option<Spread>,
    /// One for each target, or none for [`Enclose::None`].
    pub(super) margins: Vec<Network>,
    pub(super) enclose: Enclose,
    pub(super) rows: usize,
    pub(super) held_out: Vec<HeldOut>,
}

/// Predictions for many rows: a row to each sample and a column to each target, all finite.
#[derive(Clone, Debug, PartialEq)]
pub struct Predictions {
    /// The best guess at each range. By default it is a point for a target that was always one.
    pub expected: IntervalMatrix,
    /// The interval meant to hold the whole actual range. It always holds `expected`.
    pub enclosure: IntervalMatrix,
}

impl Predictions {
    /// The prediction for each target in one row, or nothing past the last row.
    pub fn row(&self, row: usize) -> impl Iterator<Item = Prediction> {
        (0..self.expected.ncols()).filter_map(move |target| {
            Some(Prediction {
                expected: self.expected.get(row, target)?,
                enclosure: self.enclosure.get(row, target)?,
            })
        })
    }
}

impl Regressor {
    /// Predicts every row of `inputs`. If both they and the model have names, columns are matched by
    /// name and others ignored; if not, by position.
    ///
    /// # Errors
    /// If an input is missing or not finite, is a range where training saw only points, or is so
    /// large that the prediction overflows.
    pub fn predict(
        &self,
        inputs: &(impl ToVariables + ?Sized),
    ) -> Result<Predictions, RegressionError> {
        self.predict_variables(&*inputs.to_variables()?)
    }

    /// Predicts each target from one sample's `inputs`, in the order of training.
    ///
    /// # Errors
    /// As [`predict`](Self::predict).
    pub fn predict_one<T>(&self, inputs: &[T]) -> Result<Vec<Prediction>, RegressionError>
    where
        [T]: ToVariables,
    {
        Ok(self.predict(&inputs.to_variables()?.values().transpose())?.row(0).collect())
    }

    /// The names of the inputs, or nothing if they had none.
    pub fn input_names(&self) -> &[String] {
        &self.encoding.inputs.names
    }

    /// The names of the targets, or nothing if they had none.
    pub fn target_names(&self) -> &[String] {
        &self.encoding.targets.names
    }

    /// The units in each hidden layer. There are none if a linear model did best.
    pub fn hidden(&self) -> Vec<usize> {
        self.committee.hidden()
    }

    /// What the enclosure holds.
    pub fn enclose(&self) -> Enclose {
        self.enclose
    }

    /// The number of rows that it was fitted on.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Each target's errors on held-out rows.
    pub fn held_out(&self) -> &[HeldOut] {
        &self.held_out
    }

    fn predict_variables(&self, inputs: &Variables) -> Result<Predictions, RegressionError> {
        let features = self.encoding.features(inputs)?;
        let ranges = self.encoding.ranges(self.committee.predict(&features)?);
        let (scales, rows) = (self.encoding.target_scaler.columns(), features.nrows());
        let Ranges { centres, radii } = &ranges;
        let expected = IntervalMatrix::from_fn(rows, scales.len(), |row, target| {
            let (scale, at) = (scales[target], (row, target));
            let (centre, radius) =
                (scale.centre() + scale.radius() * centres[at], scale.radius() * radii[at]);
            Interval::new(centre - radius, centre + radius).unwrap_or(Interval::ENTIRE)
        });
        let spreads = Spread::predict(self.spread.as_ref(), &features, &ranges)?;
        let enclose = |(target, margin): (usize, &Network)| {
            Ok(margin.predict(&margin::inputs(&ranges, &spreads, target)?)?)
        };
        let margins = self
            .margins
            .iter()
            .enumerate()
            .map(enclose)
            .collect::<Result<Vec<_>, RegressionError>>()?;
        let enclosure = IntervalMatrix::from_fn(rows, scales.len(), |row, target| {
            let expected = expected.get(row, target).unwrap_or(Interval::ENTIRE);
            let scaled = margins.get(target).and_then(|margin| margin.get(row, 0));
            scaled.map_or(expected, |scaled| scales[target].unscale(scaled).hull(expected))
        });
        check_finite(&enclosure)?;
        Ok(Predictions { expected, enclosure })
    }
}

impl fmt::Display for Regressor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (inputs, targets) =
            (list(&self.encoding.inputs, "input"), list(&self.encoding.targets, "target"));
        write!(f, "{targets} from {inputs} on {} rows: ", self.rows)?;
        let hidden: Vec<_> = self.hidden().iter().map(usize::to_string).collect();
        let (hidden, activation) =
            (hidden.join(" + "), self.committee.members[0].layers()[0].activation());
        match self.committee.members.len() {
            _ if hidden.is_empty() => write!(f, "a linear model")?,
            1 => write!(f, "a network of {hidden} {activation} units")?,
            count => write!(f, "the mean of {count} networks of {hidden} {activation} units")?,
        }
        match self.enclose {
            Enclose::None => write!(f, ", with no enclosure"),
            Enclose::All => write!(f, ", enclosing every row"),
            Enclose::Level(level) if self.spread.is_some() => {
                write!(f, ", enclosing at level {level} with a margin that follows the noise")
            }
            Enclose::Level(level) => write!(f, ", enclosing at level {level}"),
        }
    }
}

/// The names, or the count if there are no names.
fn list(layout: &Layout, noun: &str) -> String {
    match layout.ranged.len() {
        _ if !layout.names.is_empty() => layout.names.join(", "),
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}
