//! What a chart shows.

use interval_core::Interval;

use super::color::Color;
use crate::Time;

/// Lines, points and ranges on two axes, under a title and a legend.
///
/// Marks are drawn in the order given, each in the next [`Color`]. One with an empty name stays out
/// of the legend. Points that are not finite, or not above zero on a logarithmic axis, are left
/// out, and break a line or a band.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Chart {
    pub(super) title: String,
    pub(super) subtitle: String,
    pub(super) x_label: String,
    pub(super) y_label: String,
    pub(super) log_x: bool,
    pub(super) log_y: bool,
    /// The times at some rising x. If there are any, they label the horizontal axis.
    pub(super) times: Vec<(f64, Time)>,
    pub(super) marks: Vec<Mark>,
}

#[derive(Clone, Debug)]
pub(super) struct Mark {
    pub(super) name: String,
    pub(super) shape: Shape,
    pub(super) color: Color,
    /// For a band of a fan: how many bands lie under it, and how many the fan has.
    pub(super) layer: Option<(usize, usize)>,
    /// `[x, low, high]`. Only bands and bars have a low that differs from the high.
    pub(super) data: Vec<[f64; 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Line,
    Dashes,
    Points,
    Crosses,
    Band,
    Bars,
}

impl Chart {
    /// An empty chart.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// Sets a line of small print under the title.
    pub fn subtitle(self, text: impl Into<String>) -> Self {
        Self { subtitle: text.into(), ..self }
    }

    /// Names the horizontal axis.
    pub fn x_label(self, text: impl Into<String>) -> Self {
        Self { x_label: text.into(), ..self }
    }

    /// Names the vertical axis.
    pub fn y_label(self, text: impl Into<String>) -> Self {
        Self { y_label: text.into(), ..self }
    }

    /// Makes the horizontal axis logarithmic.
    pub fn log_x(self) -> Self {
        Self { log_x: true, ..self }
    }

    /// Makes the vertical axis logarithmic.
    pub fn log_y(self) -> Self {
        Self { log_y: true, ..self }
    }

    /// Labels the horizontal axis with dates or row numbers, given the times at some rising x.
    pub fn dates(self, times: impl IntoIterator<Item = (f64, Time)>) -> Self {
        Self { times: times.into_iter().collect(), ..self }
    }

    /// Adds a line through `points`.
    pub fn line(self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        self.with_points(name, Shape::Line, points)
    }

    /// Adds a dashed line through `points`.
    pub fn dashes(self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        self.with_points(name, Shape::Dashes, points)
    }

    /// Adds a dot at each of `points`.
    pub fn points(self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        self.with_points(name, Shape::Points, points)
    }

    /// Adds a cross at each of `points`.
    pub fn crosses(self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        self.with_points(name, Shape::Crosses, points)
    }

    /// Adds a shaded band through `ranges`, whose x should rise.
    pub fn band(self, name: &str, ranges: impl IntoIterator<Item = (f64, Interval)>) -> Self {
        self.with_ranges(name, Shape::Band, ranges)
    }

    /// Adds nested bands, the widest first, which share one `color` and darken towards the middle.
    pub fn fan<R: IntoIterator<Item = (f64, Interval)>>(
        mut self,
        color: Color,
        bands: impl IntoIterator<Item = (String, R)>,
    ) -> Self {
        let first = self.marks.len();
        for (name, ranges) in bands {
            self = self.band(&name, ranges).color(color);
        }
        let count = self.marks.len() - first;
        for (under, mark) in self.marks[first..].iter_mut().enumerate() {
            mark.layer = Some((under, count)).filter(|_| count > 1);
        }
        self
    }

    /// Adds an upright bar for each of `ranges`.
    pub fn bars(self, name: &str, ranges: impl IntoIterator<Item = (f64, Interval)>) -> Self {
        self.with_ranges(name, Shape::Bars, ranges)
    }

    /// Sets the colour of the mark that was added last.
    pub fn color(mut self, color: Color) -> Self {
        if let Some(mark) = self.marks.last_mut() {
            mark.color = color;
        }
        self
    }

    fn with_points(
        self,
        name: &str,
        shape: Shape,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        self.with(name, shape, points.into_iter().map(|(x, y)| [x, y, y]).collect())
    }

    fn with_ranges(
        self,
        name: &str,
        shape: Shape,
        ranges: impl IntoIterator<Item = (f64, Interval)>,
    ) -> Self {
        let data = ranges.into_iter().map(|(x, range)| [x, range.lower(), range.upper()]);
        self.with(name, shape, data.collect())
    }

    fn with(mut self, name: &str, shape: Shape, data: Vec<[f64; 3]>) -> Self {
        use Color::{Black, Blue, Brown, Green, Grey, Orange, Purple, Red, Sky};
        const TURN: [Color; 9] = [Blue, Orange, Green, Purple, Red, Sky, Brown, Grey, Black];
        let color = TURN[self.marks.len() % TURN.len()];
        self.marks.push(Mark { name: name.to_owned(), shape, color, layer: None, data });
        self
    }
}
