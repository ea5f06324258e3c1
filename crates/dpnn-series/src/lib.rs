#![doc = include_str!("../README.md")]

mod calendar;
mod edit;
mod error;
mod infer;
mod months;
pub mod parts;
mod series;
mod statistics;
mod steps;
#[cfg(test)]
mod tests;
mod time;
mod time_conversions;
mod week;

pub use calendar::Calendar;
pub use edit::Merged;
pub use error::SeriesError;
pub use series::{Covariate, Row, Series};
pub use time::Time;
