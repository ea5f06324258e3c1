//! Laying out one chart: its heading, its axes and its marks.

use super::{
    axis::{Axis, Tick, date_ticks},
    canvas::{Canvas, Drawn, Ink, Role},
    chart::{Chart, Mark},
    color::Color,
    error::PlotError,
    marks,
};

pub(super) const WIDTH: f64 = 960.0;
pub(super) const MARGIN: f64 = 20.0;
const LINE_HEIGHT: f64 = 20.0;
const GRID: Ink = Ink(Color::Grey, 0.16);

/// A rectangle, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) left: f64,
    pub(super) right: f64,
    pub(super) top: f64,
    pub(super) bottom: f64,
}

/// The rectangle that holds the marks, and its scales.
struct Frame {
    area: Area,
    x: Axis,
    y: Axis,
}

/// Writes a title, a subtitle and the legend of `marks` across the page, and returns where they end.
pub(super) fn heading<'a>(
    canvas: &Canvas<'_>,
    [title, subtitle]: [&str; 2],
    marks: impl IntoIterator<Item = &'a Mark>,
    top: f64,
) -> Result<f64, PlotError> {
    let room = WIDTH - 2.0 * MARGIN;
    let mut y = top + 26.0;
    canvas.text(title, (MARGIN, y), Role::Title, room)?;
    if !subtitle.is_empty() {
        y += LINE_HEIGHT + 2.0;
        canvas.text(subtitle, (MARGIN, y), Role::Note, room)?;
    }
    y += 4.0;
    let mut x = f64::INFINITY;
    for mark in marks.into_iter().filter(|mark| !mark.name.is_empty()) {
        let width = 44.0 + Role::Note.width(&mark.name);
        if x + width > WIDTH {
            (x, y) = (MARGIN, y + LINE_HEIGHT);
        }
        marks::sample(canvas, mark, (x, y))?;
        canvas.text(&mark.name, (x + 26.0, y), Role::Note, room - 44.0)?;
        x += width;
    }
    Ok(y + LINE_HEIGHT)
}

/// Draws the axes and the marks of `chart`, so that they fill `area` with their labels.
pub(super) fn body(canvas: &Canvas<'_>, chart: &Chart, area: Area) -> Drawn {
    let data = || chart.marks.iter().flat_map(|mark| &mark.data).filter(|at| at[0].is_finite());
    let x = Axis::around(data().map(|at| at[0]), chart.log_x, 0.015);
    let y = Axis::around(data().flat_map(|at| [at[1], at[2]]), chart.log_y, 0.05);
    let (x, y) = x.zip(y).ok_or_else(|| PlotError::Empty { title: chart.title.clone() })?;

    let room_for = |label: &str| if label.is_empty() { 0.0 } else { LINE_HEIGHT };
    let bottom = area.bottom - 2.0 * MARGIN - room_for(&chart.x_label);
    let y_ticks = y.ticks(((bottom - area.top) / 20.0).clamp(5.0, 8.0) as usize);
    let widest = y_ticks.iter().map(|(_, label)| Role::YTick.width(label)).fold(0.0, f64::max);
    let left = area.left + room_for(&chart.y_label) + widest + 8.0;
    let frame = Frame { area: Area { left, bottom, ..area }, x, y };
    frame.y_axis(canvas, &y_ticks)?;
    frame.x_axis(canvas, chart)?;
    let label = (area.left + 4.0, (area.top + bottom) / 2.0);
    canvas.text(&chart.y_label, label, Role::YLabel, bottom - area.top)?;
    chart.marks.iter().try_for_each(|mark| {
        let pixels =
            mark.data.iter().map(|&[x, low, high]| [frame.x(x), frame.y(low), frame.y(high)]);
        marks::draw(canvas, mark, &pixels.collect::<Vec<_>>())
    })
}

impl Frame {
    fn x(&self, value: f64) -> f64 {
        self.area.left + self.x.share(value) * (self.area.right - self.area.left)
    }

    fn y(&self, value: f64) -> f64 {
        self.area.bottom - self.y.share(value) * (self.area.bottom - self.area.top)
    }

    fn y_axis(&self, canvas: &Canvas<'_>, ticks: &[Tick]) -> Drawn {
        let Area { left, right, .. } = self.area;
        ticks.iter().try_for_each(|(value, label)| {
            let y = self.y(*value);
            canvas.line([(left, y), (right, y)], GRID, 1.0)?;
            canvas.text(label, (left - 8.0, y), Role::YTick, WIDTH)
        })
    }

    fn x_axis(&self, canvas: &Canvas<'_>, chart: &Chart) -> Drawn {
        let Area { left, right, top, bottom } = self.area;
        let ticks = match chart.times.is_empty() {
            true => self.x.ticks(((right - left) / 50.0).clamp(4.0, 10.0) as usize),
            false => date_ticks(&chart.times, ((right - left) / 80.0).clamp(3.0, 8.0) as usize),
        };
        let mut free = 0.0;
        for (value, label) in ticks {
            let (x, half) = (self.x(value), Role::XAxis.width(&label) / 2.0);
            let middle = x.min(right + MARGIN - half);
            if (left..=right).contains(&x) && middle - half >= free {
                canvas.line([(x, top), (x, bottom + 5.0)], GRID, 1.0)?;
                canvas.text(&label, (middle, bottom + 16.0), Role::XAxis, WIDTH)?;
                free = middle + half + 6.0;
            }
        }
        canvas.line([(left, bottom), (right, bottom)], Ink(Color::Grey, 1.0), 1.0)?;
        let label = ((left + right) / 2.0, bottom + 38.0);
        canvas.text(&chart.x_label, label, Role::XAxis, right - left)
    }
}
