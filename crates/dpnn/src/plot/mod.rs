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
mod canvas;
mod chart;
mod draw;
mod forecast;
#[cfg(test)]
mod tests;

pub use chart::{Chart, Color};

/// Why a plot cannot be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlotError {
    /// A chart has no finite point, or none above zero on a logarithmic axis.
    #[error("the plot {title:?} has nothing to show")]
    Empty {
        /// The chart's title.
        title: String,
    },
    /// The drawing library failed.
    #[error("cannot draw the plot: {0}")]
    Drawing(String),
}
