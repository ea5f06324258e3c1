//! Laying out one chart and drawing its marks.

use std::collections::HashSet;

use super::{
    Chart, Color, PlotError,
    axis::{Axis, date_ticks},
    canvas::{Canvas, Drawn, Ink, Role},
    chart::{Mark, Shape},
};

pub(super) const WIDTH: f64 = 960.0;
const MARGIN: f64 = 20.0;
const LINE_HEIGHT: f64 = 20.0;
const GRID: Ink = Ink(Color::Grey, 0.16);

/// The rectangle that holds the marks, in pixels.
struct Frame {
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
    x: Axis,
    y: Axis,
}

/// Draws `chart` in the strip of the canvas that begins at `top`.
pub(super) fn chart(canvas: &Canvas<'_>, chart: &Chart, top: f64, height: f64) -> Drawn {
    let data = || chart.marks.iter().flat_map(|mark| &mark.data).filter(|at| at[0].is_finite());
    let x = Axis::around(data().map(|at| at[0]), chart.log_x, 0.015);
    let y = Axis::around(data().flat_map(|at| [at[1], at[2]]), chart.log_y, 0.05);
    let (x, y) = x.zip(y).ok_or_else(|| PlotError::Empty { title: chart.title.clone() })?;

    let room_for = |label: &str| if label.is_empty() { 0.0 } else { LINE_HEIGHT };
    let widest = y.ticks(8).iter().map(|(_, label)| Role::YTick.width(label)).fold(0.0, f64::max);
    let frame = Frame {
        left: MARGIN + room_for(&chart.y_label) + widest + 8.0,
        right: WIDTH - 1.5 * MARGIN,
        top: heading(canvas, chart, top)?,
        bottom: top + height - 2.0 * MARGIN - room_for(&chart.x_label),
        x,
        y,
    };
    axes(canvas, chart, &frame)?;
    chart.marks.iter().try_for_each(|mark| {
        let pixels =
            mark.data.iter().map(|&[x, low, high]| [frame.x(x), frame.y(low), frame.y(high)]);
        shape(canvas, mark, &pixels.collect::<Vec<_>>())
    })
}

impl Frame {
    fn x(&self, value: f64) -> f64 {
        self.left + self.x.share(value) * (self.right - self.left)
    }

    fn y(&self, value: f64) -> f64 {
        self.bottom - self.y.share(value) * (self.bottom - self.top)
    }
}

/// Writes the title, the subtitle and the legend, and returns where they end.
fn heading(canvas: &Canvas<'_>, chart: &Chart, top: f64) -> Result<f64, PlotError> {
    let room = WIDTH - 2.0 * MARGIN;
    let mut y = top + 26.0;
    canvas.text(&chart.title, (MARGIN, y), Role::Title, room)?;
    if !chart.subtitle.is_empty() {
        y += LINE_HEIGHT + 2.0;
        canvas.text(&chart.subtitle, (MARGIN, y), Role::Note, room)?;
    }
    y += 4.0;
    let mut x = f64::INFINITY;
    for mark in chart.marks.iter().filter(|mark| !mark.name.is_empty()) {
        let width = 44.0 + Role::Note.width(&mark.name);
        if x + width > WIDTH {
            (x, y) = (MARGIN, y + LINE_HEIGHT);
        }
        let sample: &[[f64; 3]] = match mark.shape {
            Shape::Line | Shape::Dashes => &[[x, y, y], [x + 20.0, y, y]],
            Shape::Band => &[[x, y + 5.0, y - 5.0], [x + 20.0, y + 5.0, y - 5.0]],
            Shape::Points | Shape::Crosses => &[[x + 14.0, y, y]],
            Shape::Bars => &[[x + 14.0, y + 6.0, y - 6.0]],
        };
        shape(canvas, mark, sample)?;
        canvas.text(&mark.name, (x + 26.0, y), Role::Note, room - 44.0)?;
        x += width;
    }
    Ok(y + LINE_HEIGHT)
}

fn axes(canvas: &Canvas<'_>, chart: &Chart, frame: &Frame) -> Drawn {
    let &Frame { left, right, top, bottom, .. } = frame;
    for (value, label) in frame.y.ticks(8) {
        let y = frame.y(value);
        canvas.line([(left, y), (right, y)], GRID, 1.0)?;
        canvas.text(&label, (left - 8.0, y), Role::YTick, WIDTH)?;
    }
    let ticks =
        if chart.times.is_empty() { frame.x.ticks(10) } else { date_ticks(&chart.times, 8) };
    let mut free = 0.0;
    for (value, label) in ticks {
        let (x, half) = (frame.x(value), Role::XAxis.width(&label) / 2.0);
        let middle = x.min(WIDTH - half - 2.0);
        if (left..=right).contains(&x) && middle - half >= free {
            canvas.line([(x, top), (x, bottom + 5.0)], GRID, 1.0)?;
            canvas.text(&label, (middle, bottom + 16.0), Role::XAxis, WIDTH)?;
            free = middle + half + 6.0;
        }
    }
    canvas.line([(left, bottom), (right, bottom)], Ink(Color::Grey, 1.0), 1.0)?;
    canvas.text(
        &chart.x_label,
        ((left + right) / 2.0, bottom + 38.0),
        Role::XAxis,
        right - left,
    )?;
    canvas.text(&chart.y_label, (MARGIN + 4.0, (top + bottom) / 2.0), Role::YLabel, bottom - top)
}

/// Draws `mark` at `pixels`, each `[x, y of the low, y of the high]`.
fn shape(canvas: &Canvas<'_>, mark: &Mark, pixels: &[[f64; 3]]) -> Drawn {
    let ink = |opacity| Ink(mark.color, opacity);
    let is_hole = |at: &[f64; 3]| at.iter().any(|value| !value.is_finite());
    let mut runs = pixels.split(is_hole).filter(|run| !run.is_empty());
    // Marks that cover each other are drawn once, which bounds the size of the file.
    let (mut seen, grain) = (HashSet::new(), if mark.shape == Shape::Bars { 1.0 } else { 2.0 });
    let mut spots =
        pixels.iter().filter(|at| !is_hole(at) && seen.insert(at.map(|v| (v / grain) as i32)));
    let crowded = pixels.len() > 300;
    match mark.shape {
        Shape::Line => {
            runs.try_for_each(|run| canvas.line(run.iter().map(|at| (at[0], at[1])), ink(1.0), 1.8))
        }
        Shape::Dashes => runs.try_for_each(|run| dashes(canvas, run, ink(1.0))),
        Shape::Band => runs.try_for_each(|run| band(canvas, run, mark.color)),
        Shape::Points => spots.try_for_each(|&[x, y, _]| {
            if crowded {
                canvas.dot((x, y), ink(0.5), 1.7)
            } else {
                canvas.dot((x, y), ink(0.9), 2.8)
            }
        }),
        Shape::Crosses => spots.try_for_each(|&[x, y, _]| {
            [3.5, -3.5]
                .into_iter()
                .try_for_each(|d| canvas.line([(x - 3.5, y - d), (x + 3.5, y + d)], ink(1.0), 1.6))
        }),
        Shape::Bars => {
            let gaps = pixels.windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs());
            let width = (0.55 * gaps.fold(10.0, f64::min)).max(1.0);
            // A range of no width still shows.
            spots.try_for_each(|&[x, low, high]| {
                canvas.line([(x, low + 0.7), (x, high - 0.7)], ink(0.9), width)
            })
        }
    }
}

fn band(canvas: &Canvas<'_>, run: &[[f64; 3]], color: Color) -> Drawn {
    // Ranges within one column of pixels merge into their hull.
    let hull = |column: &[[f64; 3]]| {
        column.iter().fold(column[0], |[x, low, high], at| [x, low.max(at[1]), high.min(at[2])])
    };
    let mut run: Vec<_> = run.chunk_by(|a, b| a[0].floor() == b[0].floor()).map(hull).collect();
    if let [[x, low, high]] = run[..] {
        run = vec![[x - 5.0, low, high], [x + 5.0, low, high]];
    }
    let edge = |side: usize| run.iter().map(move |at| (at[0], at[side]));
    canvas.area(edge(1).chain(edge(2).rev()), Ink(color, 0.25))?;
    [1, 2].into_iter().try_for_each(|side| canvas.line(edge(side), Ink(color, 0.8), 1.0))
}

fn dashes(canvas: &Canvas<'_>, run: &[[f64; 3]], ink: Ink) -> Drawn {
    const DASH: f64 = 6.0;
    const PERIOD: f64 = 10.0;
    let mut travelled = 0.0;
    for pair in run.windows(2) {
        let ([x, y, _], [dx, dy]) = (pair[0], [0, 1].map(|axis| pair[1][axis] - pair[0][axis]));
        let length = dx.hypot(dy);
        let at = |distance: f64| (x + dx * distance / length, y + dy * distance / length);
        let starts = (0..).map(|index| f64::from(index) * PERIOD - travelled % PERIOD);
        for start in starts.take_while(|&start| start < length) {
            let (from, to) = (start.max(0.0), (start + DASH).min(length));
            if from < to {
                canvas.line([at(from), at(to)], ink, 1.5)?;
            }
        }
        travelled += length;
    }
    Ok(())
}
