//! How far outputs [L, U] are from targets [l, u].
//!
//! Equation numbers are those of Polozova and Saraev (2017). Both losses are sums over all samples
//! and outputs, in plain floating point.

use interval_core::IntervalMatrix;

use crate::Error;

/// The squared loss (2.1): ½ Σ (L − l)² + (U − u)². On points it is the sum of squared errors.
///
/// # Errors
/// [`Error::Size`] if the shapes differ.
pub fn squared(outputs: &IntervalMatrix, targets: &IntervalMatrix) -> Result<f64, Error> {
    total(outputs, targets, |deviation| 0.5 * deviation * deviation)
}

/// The inclusion loss (3.6): the sum of [`Tolerance::cost`] over the deviations l − L and U − u,
/// which are positive where the target is inside. It favours inclusion, but does not force it.
///
/// # Errors
/// [`Error::Size`] if the shapes differ.
pub fn inclusion(
    outputs: &IntervalMatrix,
    targets: &IntervalMatrix,
    tolerance: Tolerance,
) -> Result<f64, Error> {
    total(outputs, targets, |deviation| tolerance.cost(deviation))
}

/// The quantile loss of a `prediction` of the quantile that has this `share` of targets below it,
/// and its derivative by the prediction. At the kink that is the one from the left.
///
/// ```
/// assert_eq!(inn_model::loss::quantile(0.75, 1.0, 5.0), (3.0, -0.75));
/// assert_eq!(inn_model::loss::quantile(0.75, 5.0, 1.0), (1.0, 0.25));
/// ```
#[inline]
pub fn quantile(share: f64, prediction: f64, target: f64) -> (f64, f64) {
    let slope = f64::from(prediction > target) - share;
    (slope * (prediction - target), slope)
}

fn total(
    outputs: &IntervalMatrix,
    targets: &IntervalMatrix,
    cost: impl Fn(f64) -> f64,
) -> Result<f64, Error> {
    Error::check_size("the number of target rows", outputs.nrows(), targets.nrows())?;
    Error::check_size("the number of target columns", outputs.ncols(), targets.ncols())?;
    let costs = outputs.iter().zip(targets.iter()).map(|(output, target)| {
        cost(target.lower() - output.lower()) + cost(output.upper() - target.upper())
    });
    Ok(costs.sum())
}

/// The n of the inclusion loss: a miss of this size costs as much as the same spare width.
///
/// It has the targets' units, so scale it with them. The default is 0.001.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "ToleranceParts"))]
pub struct Tolerance(f64);

impl Tolerance {
    /// The tolerance `n`.
    ///
    /// # Errors
    /// [`Error::Setting`] unless `n` is positive and finite.
    pub fn new(n: f64) -> Result<Self, Error> {
        Error::check_positive("the tolerance", n).map(|()| Self(n))
    }

    /// The number n.
    #[inline]
    pub fn get(self) -> f64 {
        self.0
    }

    /// What a deviation d costs: d if d ≥ 0, and d²/n otherwise.
    #[inline]
    pub fn cost(self, deviation: f64) -> f64 {
        // Dividing first keeps d² from overflowing or underflowing in extreme units.
        if deviation >= 0.0 { deviation } else { deviation / self.0 * deviation }
    }
}

impl Default for Tolerance {
    fn default() -> Self {
        Self(0.001)
    }
}

/// What serde reads, which then goes through the constructor.
#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct ToleranceParts(f64);

#[cfg(feature = "serde")]
impl TryFrom<ToleranceParts> for Tolerance {
    type Error = Error;

    fn try_from(parts: ToleranceParts) -> Result<Self, Error> {
        Self::new(parts.0)
    }
}
