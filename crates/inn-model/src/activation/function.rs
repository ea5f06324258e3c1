//! The ten activations: their names, values and derivatives.

use std::fmt;
use std::str::FromStr;

use interval_core::approximate;

/// What a layer does to its weighted sums.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Activation {
    /// tanh x. MATLAB's `tansig`.
    #[default]
    Tanh,
    /// 1 / (1 + e⁻ˣ). MATLAB's `logsig`.
    Logistic,
    /// x clamped to [−1, 1]. MATLAB's `satlins`.
    SaturatingSymmetric,
    /// x clamped to [0, 1]. MATLAB's `satlin`.
    Saturating,
    /// exp(−x²). MATLAB's `radbas`.
    Gaussian,
    /// max(0, 1 − |x|). MATLAB's `tribas`.
    Triangular,
    /// 1 if x ≥ 0, else 0. MATLAB's `hardlim`.
    Step,
    /// x itself. MATLAB's `purelin`.
    Linear,
    /// eˣ divided by its sum over the layer's units.
    Softmax,
    /// max(0, x), the rectified linear unit. MATLAB's `poslin`.
    Relu,
}

impl Activation {
    /// Every activation, in the order declared.
    pub const ALL: [Self; 10] = [
        Self::Tanh,
        Self::Logistic,
        Self::SaturatingSymmetric,
        Self::Saturating,
        Self::Gaussian,
        Self::Triangular,
        Self::Step,
        Self::Linear,
        Self::Softmax,
        Self::Relu,
    ];

    /// The usual name, which `Display` prints.
    pub const fn name(self) -> &'static str {
        self.names()[0]
    }

    /// The name of MATLAB's transfer function.
    pub const fn matlab_name(self) -> &'static str {
        self.names()[1]
    }

    /// The usual name, MATLAB's, and any others that are understood.
    const fn names(self) -> &'static [&'static str] {
        match self {
            Self::Tanh => &["tanh", "tansig"],
            Self::Logistic => &["logistic", "logsig", "sigmoid"],
            Self::SaturatingSymmetric => &["saturating-symmetric", "satlins", "hardtanh"],
            Self::Saturating => &["saturating", "satlin"],
            Self::Gaussian => &["gaussian", "radbas"],
            Self::Triangular => &["triangular", "tribas"],
            Self::Step => &["step", "hardlim", "heaviside"],
            Self::Linear => &["linear", "purelin", "identity"],
            Self::Softmax => &["softmax", "softmax"],
            Self::Relu => &["relu", "poslin"],
        }
    }

    /// Whether raising one sum never lowers an output. Then a unit's bounds are the values at its
    /// sum's bounds.
    pub const fn is_monotone(self) -> bool {
        !matches!(self, Self::Gaussian | Self::Triangular | Self::Softmax)
    }

    /// The value at `x`, not rounded outward. Softmax over a single unit is 1.
    pub fn value(self, x: f64) -> f64 {
        let mut values = [x];
        self.apply(&mut values, 1);
        values[0]
    }

    /// Replaces sums by values, with SIMD and without outward rounding.
    ///
    /// `values` holds `units` columns of equal length, one after another. Only softmax looks at
    /// `units`: it normalises each row.
    pub fn apply(self, values: &mut [f64], units: usize) {
        match self {
            Self::Tanh => approximate::tanh(values),
            Self::Logistic => approximate::logistic(values),
            Self::SaturatingSymmetric => map(values, |x| x.clamp(-1.0, 1.0)),
            Self::Saturating => map(values, |x| x.clamp(0.0, 1.0)),
            Self::Gaussian => {
                map(values, |x| -x * x);
                approximate::exp(values);
            }
            Self::Triangular => map(values, |x| (1.0 - x.abs()).max(0.0)),
            Self::Step => map(values, |x| f64::from(x >= 0.0)),
            Self::Linear => {}
            Self::Softmax => softmax(values, units),
            // Unlike `max`, this lets a NaN through, so that an overflow is not hidden.
            Self::Relu => map(values, |x| if x < 0.0 { 0.0 } else { x }),
        }
    }

    /// The derivative at `x`, where the activation has the given `value`.
    ///
    /// At a kink it is the slope on the sloping side, and 0 at the triangle's peak. For softmax it
    /// is the Jacobian's diagonal; the entry for outputs a and b of two different units is −ab.
    #[inline]
    pub fn derivative(self, x: f64, value: f64) -> f64 {
        match self {
            Self::Tanh => 1.0 - value * value,
            Self::Logistic | Self::Softmax => value * (1.0 - value),
            Self::SaturatingSymmetric | Self::Saturating | Self::Relu => f64::from(x == value),
            Self::Gaussian => -2.0 * x * value,
            Self::Triangular if x != 0.0 && x.abs() <= 1.0 => -x.signum(),
            Self::Triangular | Self::Step => 0.0,
            Self::Linear => 1.0,
        }
    }

    /// Fills `slopes` with the [`derivative`](Self::derivative) at each of `sums`, given the
    /// `values` that [`apply`](Self::apply) made of them. It stops at the end of the shortest.
    #[inline]
    pub fn slopes(self, sums: &[f64], values: &[f64], slopes: &mut [f64]) {
        let entries = slopes.iter_mut().zip(sums).zip(values);
        // Naming the common cases takes the choice out of the loop, which can then be vectorised.
        match self {
            Self::Tanh => entries.for_each(|((s, &x), &a)| *s = Self::Tanh.derivative(x, a)),
            Self::Logistic => {
                entries.for_each(|((s, &x), &a)| *s = Self::Logistic.derivative(x, a))
            }
            Self::Relu => entries.for_each(|((s, &x), &a)| *s = Self::Relu.derivative(x, a)),
            _ => entries.for_each(|((s, &x), &a)| *s = self.derivative(x, a)),
        }
    }
}

#[inline]
fn map(values: &mut [f64], function: impl Fn(f64) -> f64) {
    values.iter_mut().for_each(|x| *x = function(*x));
}

fn softmax(values: &mut [f64], units: usize) {
    let Some(rows) = values.len().checked_div(units).filter(|&rows| rows > 0) else { return };
    // Taking off each row's largest sum keeps the exponentials in range.
    reduce_rows(values, rows, f64::max, |x, largest| x - largest);
    approximate::exp(values);
    reduce_rows(values, rows, |a, b| a + b, |x, total| x / total);
}

/// Reduces each row to one number, then adjusts each value by its row's.
#[inline]
fn reduce_rows(
    values: &mut [f64],
    rows: usize,
    reduce: impl Fn(f64, f64) -> f64,
    adjust: impl Fn(f64, f64) -> f64,
) {
    let mut summary = values[..rows].to_vec();
    for column in values.chunks_exact(rows).skip(1) {
        summary.iter_mut().zip(column).for_each(|(all, &x)| *all = reduce(*all, x));
    }
    for column in values.chunks_exact_mut(rows) {
        column.iter_mut().zip(&summary).for_each(|(x, &all)| *x = adjust(*x, all));
    }
}

impl fmt::Display for Activation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads the usual name or MATLAB's, in any case.
impl FromStr for Activation {
    type Err = ParseActivationError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let wanted = name.trim().to_ascii_lowercase().replace('_', "-");
        let found = Self::ALL.into_iter().find(|each| each.names().contains(&wanted.as_str()));
        found.ok_or_else(|| ParseActivationError { name: name.to_owned() })
    }
}

/// No activation has this name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown activation {name:?}: choose from {}", Activation::ALL.map(Activation::name).join(", "))]
pub struct ParseActivationError {
    /// The name given.
    pub name: String,
}
