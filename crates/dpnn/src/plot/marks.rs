//! Drawing one mark: a line, a band, points or bars.

use std::collections::HashSet;

use super::{
    canvas::{Canvas, Drawn, Ink, Point},
    chart::{Mark, Shape},
};

/// Draws `mark` at `pixels`, each `[x, y of the low, y of the high]`.
pub(super) fn draw(canvas: &Canvas<'_>, mark: &Mark, pixels: &[[f64; 3]]) -> Drawn {
    let ink = |opacity| Ink(mark.color, opacity);
    let is_hole = |at: &[f64; 3]| at.iter().any(|value| !value.is_finite());
    let mut runs = pixels.split(is_hole).filter(|run| !run.is_empty());
    // Marks that cover each other are drawn once, which bounds the size of the file.
    let (mut seen, grain) = (HashSet::new(), if mark.shape == Shape::Bars { 1.0 } else { 2.0 });
    let mut spots =
        pixels.iter().filter(|at| !is_hole(at) && seen.insert(at.map(|v| (v / grain) as i32)));
    let crowded = pixels.len() > 300;
    match mark.shape {
        Shape::Line => runs.try_for_each(|run| match *run {
            [[x, y, _]] => canvas.dot((x, y), ink(1.0), 1.8),
            _ => canvas.line(run.iter().map(|at| (at[0], at[1])), ink(1.0), 1.8),
        }),
        Shape::Dashes => runs.try_for_each(|run| dashes(canvas, run, ink(1.0))),
        Shape::Band => runs.try_for_each(|run| band(canvas, run, mark)),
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

fn band(canvas: &Canvas<'_>, run: &[[f64; 3]], mark: &Mark) -> Drawn {
    // Ranges within one column of pixels merge into their hull.
    let hull = |column: &[[f64; 3]]| {
        column.iter().fold(column[0], |[x, low, high], at| [x, low.max(at[1]), high.min(at[2])])
    };
    let mut run: Vec<_> = run.chunk_by(|a, b| a[0].floor() == b[0].floor()).map(hull).collect();
    if let [[x, low, high]] = run[..] {
        run = vec![[x - 5.0, low, high], [x + 5.0, low, high]];
    }
    let edge = |side: usize| run.iter().map(move |at| (at[0], at[side]));
    // A fan's bands are fainter, so that a line still shows where they all overlap.
    let (fill, rim) = match mark.layer {
        Some((_, count)) => ((0.7 / count as f64).min(0.25), 0.35),
        None => (0.25, 0.8),
    };
    canvas.area(edge(1).chain(edge(2).rev()), Ink(mark.color, fill))?;
    [1, 2].into_iter().try_for_each(|side| canvas.line(edge(side), Ink(mark.color, rim), 1.0))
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

/// Draws the legend's sample of `mark`, 20 pixels wide, to the right of `(x, y)`.
pub(super) fn sample(canvas: &Canvas<'_>, mark: &Mark, (x, y): Point) -> Drawn {
    let pixels: &[[f64; 3]] = match mark.shape {
        Shape::Line | Shape::Dashes => &[[x, y, y], [x + 20.0, y, y]],
        Shape::Band => &[[x, y + 5.0, y - 5.0], [x + 20.0, y + 5.0, y - 5.0]],
        Shape::Points | Shape::Crosses => &[[x + 14.0, y, y]],
        Shape::Bars => &[[x + 14.0, y + 6.0, y - 6.0]],
    };
    // In the chart, a fan's band has its shade from all those that lie under it.
    let under = mark.layer.map_or(0, |(under, _)| under);
    (0..=under).try_for_each(|_| draw(canvas, mark, pixels))
}
