//! The dual-parametric network of Polozova and Saraev (2017), and their recursive forecast.
//!
//! Stage 1 trains every weight as a real number, on the squared error of both bounds. Stage 2
//! freezes the hidden layers and turns the last layer's weights into intervals, so that the outputs
//! hold the training targets. [`TwoStage`] does this for any data set, and [`Recursive`] for the
//! [`lag_windows`] of a series.
//!
//! These enclosures have no level, and hold few future ranges. To forecast at a stated rate, use
//! the crate's default forecaster.
//!
//! ```
//! use dpnn::interval_core::Interval;
//! use dpnn::two_stage::{Recursive, Stage2};
//!
//! let wave = |step: u32| f64::sin(0.6 * f64::from(step));
//! let range = |step| Interval::new(wave(step), wave(step) + 0.3);
//! let ranges: Result<Vec<_>, _> = (0..60).map(range).collect();
//!
//! let model = Recursive { stage2: Stage2::Minimax, ..Recursive::default() }.fit(&ranges?, 0)?;
//! assert_eq!(model.enclosed(), model.windows());
//! let next = model.forecast(1)?[0];
//! assert!((next.expected.lower() - wave(60)).abs() < 0.1);
//! assert!(next.expected.subset(next.enclosure));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod fit;
mod identify;
mod recursive;
mod stage2;
#[cfg(test)]
mod tests;
mod units;

pub use error::TwoStageError;
pub use fit::{Fitted, TwoStage};
pub use identify::{Growth, Identified};
pub use recursive::{Recursive, RecursiveModel, lag_windows};
pub use stage2::Stage2;
