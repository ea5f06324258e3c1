//! Cross-validation: the networks that predict best, and their outputs on rows that they did not
//! train on.

mod deep;
mod groups;
mod linear;
mod run;
mod screen;
mod shallow;
mod split;
mod watch;

pub(super) use run::{Search, Validated};
pub(super) use shallow::Widths;
pub(crate) use split::FOLDS;
pub(super) use watch::Watch;
