//! A fitted regression.

use std::fmt;

use inn_model::Network;
use interval_core::{Interval, IntervalMatrix};
use nalgebra::DMatrix;

use super::committee::{Blend, check_finite};
use super::encoding::{Encoding, Layout};
use super::error::{Place, RegressionError};
use super::extrapolation::{Domain, widening};
use super::held_out::HeldOut;
use super::margin;
use super::note::Note;
use super::ranges::Ranges;
use super::settings::Enclose;
use super::spread::Spread;
use super::variables::{ToVariables, Variables};
use crate::Prediction;

/// The most names that the one line on a model lists.
const LISTED: usize = 12;

/// A fitted regression, from [`Regression::fit`](super::Regression::fit). It displays as one line
/// on what was fitted.
#[derive(Clone, Debug, PartialEq)]
pub struct Regressor {
    pub(crate) encoding: Encoding,
    pub(crate) blend: Blend,
    pub(crate) spread: Option<Spread>,
    pub(crate) domain: Domain,
    /// Never empty. Several are all levels, rising.
    pub(crate) enclosures: Vec<Enclosure>,
    /// For each target, by how many spreads the held-out predictions fell short of enclosing it.
    /// There are none for [`Enclose::None`], or from format 1.
    pub(crate) scores: Vec<Vec<f64>>,
    /// The floor and the cap.
    pub(crate) limits: [f64; 2],
    pub(crate) rows: usize,
    pub(crate) held_out: Vec<HeldOut>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Enclosure {
    pub(crate) holds: Enclose,
    /// One for each target, or none for [`Enclose::None`].
    pub(crate) margins: Vec<Network>,
}

/// Predictions for many rows: a row to each sample and a column to each target, all finite.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Predictions {
    /// The best guess at each range. By default it is a point for a target that was always one.
    pub expected: IntervalMatrix,
    /// The interval meant to hold the whole actual range. It always holds `expected`.
    pub enclosure: IntervalMatrix,
    /// For each row, whether an input lies outside those of training, or has a label that training
    /// never saw. The enclosure is wider there, but its level is not measured.
    pub extrapolated: Vec<bool>,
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

/// What every enclosure of some rows is made from, in scaled units.
pub(super) struct Estimate {
    pub(super) ranges: Ranges,
    pub(super) spreads: DMatrix<f64>,
    /// How far a target may have drifted outside the training inputs.
    pub(super) drift: DMatrix<f64>,
    pub(super) outside: Vec<bool>,
}

impl Regressor {
    /// Predicts every row of `inputs`. If both they and the model have names, columns are matched by
    /// name and others ignored; if not, by position. Of several levels it uses the highest.
    ///
    /// # Errors
    /// If an input is missing, not finite, of another kind than in training (a range for a point,
    /// numbers for labels), or so large that the prediction overflows.
    pub fn predict(
        &self,
        inputs: &(impl ToVariables + ?Sized),
    ) -> Result<Predictions, RegressionError> {
        self.enclosed(&self.estimate(&*inputs.to_variables()?)?, self.widest())
    }

    /// [`predict`](Self::predict) for each of [`levels`](Self::levels), or once if there are none.
    /// Each enclosure holds the one before.
    ///
    /// # Errors
    /// As [`predict`](Self::predict).
    pub fn predict_levels(
        &self,
        inputs: &(impl ToVariables + ?Sized),
    ) -> Result<Vec<Predictions>, RegressionError> {
        let estimate = self.estimate(&*inputs.to_variables()?)?;
        self.enclosures.iter().map(|enclosure| self.enclosed(&estimate, enclosure)).collect()
    }

    /// Predicts each target from one sample's numeric `inputs`, in the order of training.
    ///
    /// # Errors
    /// As [`predict`](Self::predict).
    pub fn predict_one<T>(&self, inputs: &[T]) -> Result<Vec<Prediction>, RegressionError>
    where
        [T]: ToVariables,
    {
        Ok(self.predict(&inputs.to_variables()?.values().transpose())?.row(0).collect())
    }

    /// The same model, enclosing at these `levels`. It needs no new fit. With none it stays as it is.
    ///
    /// # Errors
    /// If a level is not between 0 and 1, or too few rows were held out for it. If the model was
    /// fitted with [`Enclose::None`], or was saved in format 1 with another level.
    pub fn with_levels(mut self, levels: &[f64]) -> Result<Self, RegressionError> {
        let mut levels = levels.to_vec();
        levels.sort_by(f64::total_cmp);
        levels.dedup();
        if levels.is_empty() || levels == self.levels() {
            return Ok(self);
        } else if self.scores.is_empty() {
            return Err(RegressionError::NoLevels);
        }
        let enclosure = |level: f64| {
            let holds = Enclose::Level(level).checked()?;
            let margins = self.scores.iter().map(|scores| margin::calibrated(scores, level));
            Ok(Enclosure { holds, margins: margins.collect::<Result<_, _>>()? })
        };
        self.enclosures =
            levels.into_iter().map(enclosure).collect::<Result<_, RegressionError>>()?;
        Ok(self)
    }

    /// The levels of its enclosures, rising. There are none unless it encloses at a level.
    pub fn levels(&self) -> Vec<f64> {
        let level = |enclosure: &Enclosure| match enclosure.holds {
            Enclose::Level(level) => Some(level),
            _ => None,
        };
        self.enclosures.iter().filter_map(level).collect()
    }

    /// The names of the inputs, or nothing if they had none.
    pub fn input_names(&self) -> &[String] {
        &self.encoding.inputs.names
    }

    /// The names of the targets, or nothing if they had none.
    pub fn target_names(&self) -> &[String] {
        &self.encoding.targets.names
    }

    /// The units in each hidden layer of the networks that count the most. There are none if a
    /// linear model did best.
    pub fn hidden(&self) -> Vec<usize> {
        self.blend.parts[0].1.hidden()
    }

    /// What the enclosure of [`predict`](Self::predict) holds.
    pub fn enclose(&self) -> Enclose {
        self.widest().holds
    }

    /// The number of rows that it was fitted on.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Each target's errors on held-out rows.
    pub fn held_out(&self) -> &[HeldOut] {
        &self.held_out
    }

    /// A note for each target that varies, and yet is predicted no better than by a constant.
    pub fn notes(&self) -> Vec<Note> {
        let weak = self
            .held_out
            .iter()
            .enumerate()
            .filter(|(_, errors)| !errors.beats_baseline && errors.baseline_error > 0.0);
        weak.map(|(target, _)| Note::NoBetterThanBaseline {
            target: self.encoding.targets.name(target, "target"),
        })
        .collect()
    }

    fn widest(&self) -> &Enclosure {
        &self.enclosures[self.enclosures.len() - 1]
    }

    pub(super) fn estimate(&self, inputs: &Variables) -> Result<Estimate, RegressionError> {
        let features = self.encoding.features(inputs)?;
        let predict = |features: &IntervalMatrix| {
            let ranges = self.encoding.ranges(self.blend.predict(features)?);
            Ok::<_, RegressionError>((
                Spread::predict(self.spread.as_ref(), features, &ranges)?,
                ranges,
            ))
        };
        let (mut spreads, ranges) = predict(&features.values)?;
        let (outside, mut drift) = (self.domain.outside(&features), spreads.map(|_| 0.0));
        let rows: Vec<_> = (0..outside.len()).filter(|&row| outside[row]).collect();
        if let Some(sensitivities) = self.domain.sensitivities.as_ref().filter(|_| !rows.is_empty())
        {
            let nearest = self.domain.nearest(&features.values.select_rows(&rows)?);
            let (at_edge, edge) = predict(&nearest)
                .map_err(|error| error.relocate(|row| Place::Row(rows[row] + 1)))?;
            let beyond = edge.distances(&ranges.select_rows(&rows));
            drift = self.domain.usual_drift(&features, sensitivities);
            for (place, &row) in rows.iter().enumerate() {
                spreads.set_row(row, &at_edge.row(place));
                drift.set_row(row, &(drift.row(row) + beyond.row(place)));
            }
        }
        Ok(Estimate { ranges, spreads, drift, outside })
    }

    pub(super) fn enclosed(
        &self,
        estimate: &Estimate,
        enclosure: &Enclosure,
    ) -> Result<Predictions, RegressionError> {
        let Estimate { ranges, spreads, drift, outside } = estimate;
        let (scales, rows) = (self.encoding.target_scaler.columns(), outside.len());
        let expected = IntervalMatrix::from_fn(rows, scales.len(), |row, target| {
            let (scale, at) = (scales[target], (row, target));
            let (centre, radius) = (
                scale.centre() + scale.radius() * ranges.centres[at],
                scale.radius() * ranges.radii[at],
            );
            Interval::new(centre - radius, centre + radius).unwrap_or(Interval::ENTIRE)
        });
        let enclose = |(target, margin): (usize, &Network)| {
            Ok(margin.predict(&margin::inputs(ranges, spreads, target)?)?)
        };
        let margins = enclosure
            .margins
            .iter()
            .enumerate()
            .map(enclose)
            .collect::<Result<Vec<_>, RegressionError>>()?;
        let widening = widening(enclosure.holds);
        let enclosure = IntervalMatrix::from_fn(rows, scales.len(), |row, target| {
            let expected = expected.get(row, target).unwrap_or(Interval::ENTIRE);
            let scaled = margins.get(target).and_then(|margin| margin.get(row, 0));
            let within =
                scaled.map_or(expected, |scaled| scales[target].unscale(scaled).hull(expected));
            match widening * drift[(row, target)] * scales[target].radius() {
                0.0 => within,
                reach => within + Interval::new(-reach, reach).unwrap_or(Interval::ENTIRE),
            }
        });
        check_finite(&enclosure)?;
        let [floor, cap] = self.limits;
        let [expected, enclosure] = [expected, enclosure].map(|all| {
            IntervalMatrix::from_fn(rows, scales.len(), |row, target| {
                all.get(row, target).unwrap_or_default().clamp(floor, cap)
            })
        });
        Ok(Predictions { expected, enclosure, extrapolated: outside.clone() })
    }
}

impl fmt::Display for Regressor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (inputs, targets) =
            (list(&self.encoding.inputs, "input"), list(&self.encoding.targets, "target"));
        write!(f, "{targets} from {inputs} on {} rows: {}", self.rows, self.blend)?;
        let levels: Vec<_> = self.levels().iter().map(f64::to_string).collect();
        match self.enclose() {
            Enclose::None => write!(f, ", with no enclosure")?,
            Enclose::All => write!(f, ", enclosing every row")?,
            Enclose::Level(_) => write!(f, ", enclosing at level {}", levels.join(" and "))?,
        }
        if self.spread.is_some() && !levels.is_empty() {
            write!(f, " with a margin that follows the noise")?;
        }
        for ((name, none), limit) in
            [("floor", f64::MIN), ("cap", f64::MAX)].into_iter().zip(self.limits)
        {
            if limit != none {
                write!(f, ", {name} {limit}")?;
            }
        }
        Ok(())
    }
}

/// The names, or the count if there are none or many.
fn list(layout: &Layout, noun: &str) -> String {
    match layout.ranged.len() {
        _ if (1..=LISTED).contains(&layout.names.len()) => layout.names.join(", "),
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}
