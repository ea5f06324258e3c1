//! From columns of times and numbers to series.

pub(crate) mod absent;
pub(crate) mod assemble;
pub(crate) mod clean;
pub(crate) mod clock;
pub(crate) mod parsed;
pub(crate) mod periods;
pub(crate) mod read;
pub(crate) mod stray;
pub(crate) mod summary;
