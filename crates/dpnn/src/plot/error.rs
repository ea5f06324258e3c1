//! What can go wrong with a plot.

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
