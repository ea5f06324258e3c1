//! Charts on a page: alone, one under another, or in a grid.

use std::collections::HashSet;

use super::{
    canvas::{self, Role},
    chart::Chart,
    draw::{self, Area, MARGIN, WIDTH},
    error::PlotError,
};

/// A grid is at most this tall, which has the proportions of A4 paper.
const PAGE_HEIGHT: f64 = 1357.0;
/// A chart in a grid is at most this tall.
const CELL_HEIGHT: f64 = 300.0;

impl Chart {
    /// Draws the chart, 960 by 480 pixels.
    ///
    /// # Errors
    /// If it has no point to show.
    pub fn to_svg(&self) -> Result<String, PlotError> {
        Self::stack(std::slice::from_ref(self))
    }

    /// Draws several charts in one picture, one under another.
    ///
    /// # Errors
    /// If there is none, or one has no point to show.
    pub fn stack(charts: &[Self]) -> Result<String, PlotError> {
        let height = match charts {
            [] => return Err(PlotError::Empty { title: String::new() }),
            [_] => 480.0,
            _ => 360.0,
        };
        canvas::paint(WIDTH, height * charts.len() as f64, |canvas| {
            charts.iter().zip(0..).try_for_each(|(chart, index)| {
                let top = height * f64::from(index);
                let bottom = top + height;
                let top =
                    draw::heading(canvas, [&chart.title, &chart.subtitle], &chart.marks, top)?;
                let area = Area { left: MARGIN, right: WIDTH - 1.5 * MARGIN, top, bottom };
                draw::body(canvas, chart, area)
            })
        })
    }

    /// Draws small charts in rows and columns that fit a page, under one title and one legend.
    /// Each keeps its own title and axes, but not its subtitle. Up to 24 are easy to read.
    ///
    /// # Errors
    /// If there is none, or one has no point to show.
    pub fn grid(title: &str, subtitle: &str, charts: &[Self]) -> Result<String, PlotError> {
        if charts.is_empty() {
            return Err(PlotError::Empty { title: title.to_owned() });
        }
        // A full page has three columns to eight rows, which makes each chart twice as wide as tall.
        let columns = (3.0 / 8.0 * charts.len() as f64).sqrt().ceil() as usize;
        let rows = charts.len().div_ceil(columns) as f64;
        let height = PAGE_HEIGHT.min(CELL_HEIGHT * rows + 100.0);
        let mut named = HashSet::new();
        let legend =
            charts.iter().flat_map(|chart| &chart.marks).filter(|mark| named.insert(&mark.name));
        canvas::paint(WIDTH, height, |canvas| {
            let first = draw::heading(canvas, [title, subtitle], legend, 0.0)?;
            let (across, down) = ((WIDTH - MARGIN) / columns as f64, (height - first) / rows);
            charts.iter().enumerate().try_for_each(|(index, chart)| {
                let left = MARGIN + across * (index % columns) as f64;
                let top = first + down * (index / columns) as f64;
                let right = left + across - MARGIN;
                canvas.text(&chart.title, (left, top + 6.0), Role::Caption, right - left)?;
                draw::body(
                    canvas,
                    chart,
                    Area { left, right, top: top + 20.0, bottom: top + down + 8.0 },
                )
            })
        })
    }
}
