//! Shapes and text at fractions of a pixel, on plotters' SVG backend.

use plotters::{
    coord::Shift,
    element::{Drawable, PointCollection},
    prelude::{
        Circle, Color as _, DrawingArea, IntoDrawingArea, IntoFont, PathElement, Polygon,
        RGBAColor, RGBColor, SVGBackend, Text, WHITE,
    },
    style::{
        FontStyle, FontTransform,
        text_anchor::{HPos, Pos, VPos},
    },
};

use super::{color::Color, error::PlotError};

/// plotters takes whole numbers, so it draws on a grid this much finer than the picture's pixels.
const FINE: f64 = 10.0;
/// plotters divides font sizes by this.
const FONT_UNIT: f64 = 1.24;
/// The mean width of a character, as a share of the font's size.
const CHARACTER: f64 = 0.56;

/// Pixels from the top left corner.
pub(super) type Point = (f64, f64);
pub(super) type Drawn = Result<(), PlotError>;

pub(super) struct Canvas<'a>(DrawingArea<SVGBackend<'a>, Shift>);

/// A colour and its opacity.
#[derive(Clone, Copy)]
pub(super) struct Ink(pub(super) Color, pub(super) f64);

/// What a piece of text is, which settles its size and how it hangs on its point.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Title,
    /// The title of one chart in a grid.
    Caption,
    Note,
    XAxis,
    YTick,
    YLabel,
}

/// The SVG text of what `draw` draws on a white picture.
pub(super) fn paint(
    width: f64,
    height: f64,
    draw: impl FnOnce(&Canvas<'_>) -> Drawn,
) -> Result<String, PlotError> {
    let mut svg = String::new();
    let size = ((width * FINE) as u32, (height * FINE) as u32);
    {
        let canvas = Canvas(SVGBackend::with_string(&mut svg, size).into_drawing_area());
        canvas.0.fill(&WHITE).map_err(failed)?;
        draw(&canvas)?;
        canvas.0.present().map_err(failed)?;
    }
    // The view box keeps the fine grid.
    let fine = format!(r#"width="{}" height="{}""#, size.0, size.1);
    Ok(svg.replacen(
        &fine,
        &format!(r#"width="{width}" height="{height}" stroke-linejoin="round""#),
        1,
    ))
}

impl Canvas<'_> {
    pub(super) fn line(
        &self,
        points: impl IntoIterator<Item = Point>,
        ink: Ink,
        width: f64,
    ) -> Drawn {
        let style = ink.paint().stroke_width((width * FINE) as u32);
        self.draw(&PathElement::new(path(points), style))
    }

    pub(super) fn area(&self, points: impl IntoIterator<Item = Point>, ink: Ink) -> Drawn {
        self.draw(&Polygon::new(path(points), ink.paint()))
    }

    pub(super) fn dot(&self, at: Point, ink: Ink, radius: f64) -> Drawn {
        self.draw(&Circle::new(fine(at), (radius * FINE) as u32, ink.paint().filled()))
    }

    /// Writes `text`, cut short so that it takes at most `room` pixels.
    pub(super) fn text(&self, text: &str, at: Point, role: Role, room: f64) -> Drawn {
        if text.is_empty() {
            return Ok(());
        }
        let font = ("Helvetica, Arial, sans-serif", role.size() * FINE * FONT_UNIT).into_font();
        let (font, side) = match role {
            Role::Title | Role::Caption => (font.style(FontStyle::Bold), HPos::Left),
            Role::Note => (font, HPos::Left),
            Role::XAxis => (font, HPos::Center),
            Role::YTick => (font, HPos::Right),
            Role::YLabel => (font.transform(FontTransform::Rotate270), HPos::Center),
        };
        let shade = if matches!(role, Role::Title | Role::Caption) { 0x1a } else { 0x44 };
        let style = font.color(&RGBColor(shade, shade, shade)).pos(Pos::new(side, VPos::Center));
        let most = (room / (role.size() * CHARACTER)) as usize;
        // plotters escapes markup, but XML has no way to write these characters at all.
        let legal =
            |c: char| if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') { ' ' } else { c };
        let mut shown: String = text.chars().take(most).map(legal).collect();
        if text.chars().nth(most).is_some() {
            shown.push('…');
        }
        self.draw(&Text::new(shown, fine(at), style))
    }

    fn draw<E>(&self, element: &E) -> Drawn
    where
        for<'e> &'e E: PointCollection<'e, (i32, i32)>,
        E: for<'b> Drawable<SVGBackend<'b>>,
    {
        self.0.draw(element).map_err(failed)
    }
}

impl Role {
    fn size(self) -> f64 {
        if self == Self::Title { 17.0 } else { 12.5 }
    }

    /// About how many pixels `text` takes.
    pub(super) fn width(self, text: &str) -> f64 {
        text.chars().count() as f64 * self.size() * CHARACTER
    }
}

impl Ink {
    fn paint(self) -> RGBAColor {
        let [red, green, blue] = self.0.rgb();
        RGBAColor(red, green, blue, self.1)
    }
}

fn fine((x, y): Point) -> (i32, i32) {
    ((x * FINE).round() as i32, (y * FINE).round() as i32)
}

fn path(points: impl IntoIterator<Item = Point>) -> Vec<(i32, i32)> {
    let mut path: Vec<_> = points.into_iter().map(fine).collect();
    path.dedup();
    path
}

fn failed(error: impl std::error::Error) -> PlotError {
    PlotError::Drawing(error.to_string())
}
