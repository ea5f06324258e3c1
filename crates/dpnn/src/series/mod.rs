//! Series of ranges, their times and their calendar.

/// Why a series cannot be built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SeriesError {}
