//! The two-stage fit and the paper's recursive forecast.

/// Why a two-stage fit failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TwoStageError {}
