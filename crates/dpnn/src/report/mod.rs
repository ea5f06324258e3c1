//! Results as named columns, for a CSV file, a terminal or a data frame.
//!
//! Each report takes results by id. One result whose id is empty is a single series, and gets no
//! column `id`; otherwise that column comes first.
//!
//! ```
//! use dpnn::report::Report;
//! use dpnn::{Forecaster, Interval, Query, Series};
//!
//! let range = |row: u32| Interval::new(f64::from(row % 7), f64::from(row % 5 + 7));
//! let series = Series::numbered((0..70).map(range).collect::<Result<_, _>>()?)?;
//! let query = Query { levels: vec![0.8, 0.95], ..Default::default() };
//! let answer = Forecaster::default().fit(&series)?.answer(&query)?;
//! let report = Report::forecasts(&[(String::new(), answer)]);
//! assert_eq!(report.len(), 5);
//! assert_eq!(report.columns[4].name, "enclosure_low_80");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod columns;
mod forecasts;
mod rows;
mod scores;
mod summary;
#[cfg(test)]
mod tests;

pub use columns::{Column, Report, Values};
#[cfg(feature = "csv")]
pub(crate) use forecasts::level_suffix;
