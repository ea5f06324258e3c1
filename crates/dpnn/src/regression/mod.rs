//! Interval regression and curve fitting.
//!
//! [`Regression`] holds the settings, and its `fit` gives a [`Regressor`]. Inputs and targets are
//! points or intervals, as slices, matrices or named [`Variables`], and inputs may be categories.
//! With the defaults the fit scales the data, sets wild rows aside, picks its networks by
//! cross-validation, and calibrates an enclosure for 90% of new rows.
//!
//! ```
//! use dpnn::Regression;
//!
//! let x: Vec<f64> = (0..=100).map(|step| f64::from(step) * 0.0628).collect();
//! let y: Vec<f64> = x.iter().map(|x| 3.0 * (2.0 * x).sin()).collect();
//! let curve = Regression::default().fit(&x, &y)?;
//! let at_one = curve.predict_one(&[1.0])?[0];
//! assert!((at_one.expected.mid() - 3.0 * 2f64.sin()).abs() < 0.001);
//! # Ok::<(), dpnn::regression::RegressionError>(())
//! ```

mod category;
mod committee;
mod encoding;
mod error;
mod extrapolation;
mod fit;
mod held_out;
mod margin;
mod model;
mod note;
#[cfg(feature = "plot")]
mod plot;
mod ranges;
mod robust;
mod search;
mod settings;
mod spread;
#[cfg(feature = "csv")]
mod table;
#[cfg(test)]
mod tests;
mod variables;
mod wild;

pub use error::{Place, RegressionError};
pub use held_out::HeldOut;
pub use model::{Predictions, Regressor};
pub use note::{Note, WildValue};
pub use settings::{Enclose, InputForm, Regression};
#[cfg(feature = "csv")]
pub use table::{Reading, TableFit, TableVariables};
pub use variables::{ToVariables, Variables};

/// What a model file stores of a [`Regressor`].
pub(crate) mod parts {
    pub(crate) use super::category::Category;
    pub(crate) use super::committee::{Blend, Committee, Ramp};
    pub(crate) use super::encoding::{Encoding, Layout};
    pub(crate) use super::extrapolation::Domain;
    pub(crate) use super::margin::MARGIN_INPUTS;
    pub(crate) use super::model::Enclosure;
    pub(crate) use super::search::FOLDS;
    pub(crate) use super::spread::Spread;
}
