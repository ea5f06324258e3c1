//! Interval regression and curve fitting.
//!
//! [`Regression`] holds the settings, and its `fit` gives a [`Regressor`]. Inputs and targets are
//! points or intervals, as slices, matrices or named [`Variables`]. With the defaults the fit scales
//! the data, picks the number of hidden units by cross-validation, and calibrates an enclosure for
//! 90% of new rows.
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

mod committee;
mod encoding;
mod error;
mod fit;
mod margin;
mod member;
mod model;
#[cfg(feature = "plot")]
mod plot;
mod record;
mod search;
mod settings;
#[cfg(feature = "csv")]
mod table;
#[cfg(test)]
mod tests;
mod variables;

pub use error::{Place, RegressionError};
pub use fit::HeldOut;
pub use model::{Predictions, Regressor};
pub(crate) use record::RegressorRecord;
pub use settings::{Enclose, InputForm, Regression};
#[cfg(feature = "csv")]
pub use table::{Reading, TableVariables};
pub use variables::{ToVariables, Variables};
