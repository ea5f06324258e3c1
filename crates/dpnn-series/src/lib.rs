#![doc = include_str!("../README.md")]

mod calendar;
mod error;
mod infer;
mod months;
mod series;
#[cfg(test)]
mod tests;
mod time;
mod week;

pub use calendar::Calendar;
pub use error::SeriesError;
pub use time::Time;

pub use series::{Covariate, Row, Series};
