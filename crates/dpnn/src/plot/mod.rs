//! Plots as SVG text. They need no font and no file.
//!
//! ```
//! use dpnn::plot::Chart;
//!
//! let errors = [(1.0, 14.4), (2.0, 1.8), (3.0, 0.07)];
//! let svg = Chart::new("Training").x_label("epoch").log_y().line("error", errors).to_svg()?;
//! assert!(svg.starts_with("<svg") && svg.contains("epoch"));
//! # Ok::<(), dpnn::plot::PlotError>(())
//! ```

mod axis;
mod backtest;
mod canvas;
mod chart;
mod color;
mod draw;
mod error;
mod figure;
mod forecast;
mod marks;
mod page;
#[cfg(test)]
mod tests;
mod timeline;

pub use chart::Chart;
pub use color::Color;
pub use error::PlotError;
pub use figure::{Figure, MAX_SERIES};
