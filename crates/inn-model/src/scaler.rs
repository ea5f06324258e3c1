//! Mapping data onto [−1, 1] and back.

use interval_core::{Interval, IntervalMatrix};
use nalgebra::DMatrix;

use crate::{Error, Rule};

/// The map x ↦ (x − centre) / radius for one quantity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "ScaleParts"))]
pub struct Scale {
    #[cfg_attr(feature = "serde", serde(with = "interval_core::exact_f64"))]
    centre: f64,
    #[cfg_attr(feature = "serde", serde(with = "interval_core::exact_f64"))]
    radius: f64,
}

impl Scale {
    /// The scale that takes `centre` ± `radius` to ±1.
    ///
    /// # Errors
    /// [`Error::Setting`] unless both are finite and `radius` is positive.
    pub fn new(centre: f64, radius: f64) -> Result<Self, Error> {
        Error::check_positive("a scale's radius", radius)?;
        Rule::Finite.check("a scale's centre", centre)?;
        Ok(Self { centre, radius })
    }

    /// The scale that takes `range` onto [−1, 1]. A single number goes to 0, with its own size as
    /// the radius, so that the result does not depend on the unit.
    ///
    /// # Errors
    /// [`Error::Setting`] if `range` is unbounded or empty.
    pub fn covering(range: Interval) -> Result<Self, Error> {
        let radius = [range.rad(), range.mag()].into_iter().find(|&size| size != 0.0);
        Self::new(range.mid(), radius.unwrap_or(1.0))
    }

    /// What goes to 0.
    pub fn centre(self) -> f64 {
        self.centre
    }

    /// How far from the centre ±1 lie.
    pub fn radius(self) -> f64 {
        self.radius
    }

    /// Encloses (x − centre) / radius.
    #[inline]
    pub fn scale(self, x: Interval) -> Interval {
        (x - self.centre) / self.radius
    }

    /// Encloses x × radius + centre.
    #[inline]
    pub fn unscale(self, x: Interval) -> Interval {
        x * self.radius + self.centre
    }

    /// (x − centre) / radius, rounded to nearest. It keeps the order of numbers.
    #[inline]
    pub fn scale_nearest(self, x: f64) -> f64 {
        (x - self.centre) / self.radius
    }
}

/// One [`Scale`] for each column of a matrix.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Scaler {
    columns: Vec<Scale>,
}

impl Scaler {
    /// A scaler from its columns' scales.
    pub fn new(columns: Vec<Scale>) -> Self {
        Self { columns }
    }

    /// The scaler that takes each column of `data` onto [−1, 1], as [`Scale::covering`] does.
    ///
    /// # Errors
    /// [`Error::Empty`] without a row; [`Error::Unbounded`] if an entry is not finite.
    pub fn fit(data: &IntervalMatrix) -> Result<Self, Error> {
        Error::check_some("sample", data.nrows())?;
        Error::check_bounded("data", data)?;
        let range = |column| data.column(column).fold(Interval::EMPTY, Interval::hull);
        let columns = (0..data.ncols()).map(range).map(Scale::covering);
        columns.collect::<Result<_, _>>().map(Self::new)
    }

    /// Each column's scale.
    pub fn columns(&self) -> &[Scale] {
        &self.columns
    }

    /// Scales each column, rounding outward. Points may come out an ulp or two wide.
    ///
    /// # Errors
    /// [`Error::Size`] if `data` has the wrong number of columns.
    pub fn scale(&self, data: &IntervalMatrix) -> Result<IntervalMatrix, Error> {
        self.map(data, Scale::scale)
    }

    /// Takes scaled values back to their own units, rounding outward.
    ///
    /// # Errors
    /// [`Error::Size`] if `data` has the wrong number of columns.
    pub fn unscale(&self, data: &IntervalMatrix) -> Result<IntervalMatrix, Error> {
        self.map(data, Scale::unscale)
    }

    /// Scales each bound to the nearest `f64`, so that points stay points, which train faster.
    /// Use it for a network's inputs, both in training and afterwards.
    ///
    /// # Errors
    /// [`Error::Size`] if `data` has the wrong number of columns; [`Error::Interval`] if an entry is
    /// empty, or so far out of range that both its bounds overflow.
    pub fn scale_nearest(&self, data: &IntervalMatrix) -> Result<IntervalMatrix, Error> {
        self.check_columns(data)?;
        let scale = |bounds: &DMatrix<f64>| {
            let mut scaled = bounds.clone();
            for (column, scale) in
                scaled.as_mut_slice().chunks_mut(data.nrows().max(1)).zip(&self.columns)
            {
                column.iter_mut().for_each(|x| *x = scale.scale_nearest(*x));
            }
            scaled
        };
        Ok(if data.is_point() {
            IntervalMatrix::from_points(scale(data.lower()))?
        } else {
            IntervalMatrix::new(scale(data.lower()), scale(data.upper()))?
        })
    }

    fn map(
        &self,
        data: &IntervalMatrix,
        apply: impl Fn(Scale, Interval) -> Interval,
    ) -> Result<IntervalMatrix, Error> {
        self.check_columns(data)?;
        let mut entries = data.iter();
        Ok(IntervalMatrix::from_fn(data.nrows(), data.ncols(), |_, column| {
            apply(self.columns[column], entries.next().unwrap_or_default())
        }))
    }

    fn check_columns(&self, data: &IntervalMatrix) -> Result<(), Error> {
        Error::check_size("the number of columns to scale", self.columns.len(), data.ncols())
    }
}

/// What serde reads, which then goes through the constructor.
#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct ScaleParts {
    #[serde(with = "interval_core::exact_f64")]
    centre: f64,
    #[serde(with = "interval_core::exact_f64")]
    radius: f64,
}

#[cfg(feature = "serde")]
impl TryFrom<ScaleParts> for Scale {
    type Error = Error;

    fn try_from(parts: ScaleParts) -> Result<Self, Error> {
        Self::new(parts.centre, parts.radius)
    }
}
