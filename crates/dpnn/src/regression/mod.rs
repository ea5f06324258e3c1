//! Interval regression and curve fitting.

/// Why a regression failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RegressionError {}
