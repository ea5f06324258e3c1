//! A picture of a fit.

use interval_core::Interval;

use super::error::RegressionError;
use super::model::Regressor;
use super::settings::Enclose;
use super::variables::ToVariables;
use crate::Prediction;
use crate::plot::{Chart, Color};

/// More rows would only blot the picture.
const MAX_ROWS: usize = 400;

/// One row of one target.
struct Mark {
    x: f64,
    actual: Interval,
    predicted: Prediction,
}

impl Regressor {
    /// Draws `targets` and the predictions for them as SVG, with a panel for each target and a
    /// cross on each bound outside its enclosure. The horizontal axis is the input if there is only
    /// one, and otherwise the predicted centre. Of many rows, 400 evenly spaced ones are drawn.
    ///
    /// # Errors
    /// As [`predict`](Self::predict), and if `targets` do not match the model or the inputs' rows.
    pub fn plot(
        &self,
        inputs: &(impl ToVariables + ?Sized),
        targets: &(impl ToVariables + ?Sized),
    ) -> Result<String, RegressionError> {
        let (inputs, targets) = (inputs.to_variables()?, targets.to_variables()?);
        let (inputs, targets) =
            (inputs.ordered(self.input_names())?, targets.ordered(self.target_names())?);
        let (total, targets) = (inputs.values().nrows(), targets.values());
        RegressionError::check_size("targets", self.held_out.len(), targets.ncols())?;
        RegressionError::check_size("rows of targets", total, targets.nrows())?;
        let count = total.min(MAX_ROWS);
        let rows: Vec<_> = (0..count).map(|index| index * total / count).collect();
        let (inputs, targets) = (inputs.select_rows(&rows)?, targets.select_rows(&rows)?);
        let predictions = self.predict(&inputs)?;
        let panel = |target| {
            let ranges =
                predictions.expected.column(target).zip(predictions.enclosure.column(target));
            let mark = |((actual, input), (expected, enclosure)): (
                (Interval, Interval),
                (Interval, Interval),
            )| {
                let x = if self.is_curve() { input.mid() } else { expected.mid() };
                Mark { x, actual, predicted: Prediction { expected, enclosure } }
            };
            self.panel(
                target,
                targets
                    .column(target)
                    .zip(inputs.values().column(0))
                    .zip(ranges)
                    .map(mark)
                    .collect(),
            )
        };
        Ok(Chart::stack(&(0..targets.ncols()).map(panel).collect::<Vec<_>>())?)
    }

    fn is_curve(&self) -> bool {
        self.encoding.inputs.ranged == [false] && self.encoding.categories.is_empty()
    }

    fn panel(&self, target: usize, mut marks: Vec<Mark>) -> Chart {
        marks.sort_by(|a, b| a.x.total_cmp(&b.x));
        let name = self.encoding.targets.name(target, "target");
        let x_label = if self.is_curve() {
            self.encoding.inputs.name(0, "input")
        } else {
            format!("predicted centre of {name}")
        };
        let encloses = self.enclose() != Enclose::None;
        let missed =
            marks.iter().filter(|mark| !mark.actual.subset(mark.predicted.enclosure)).count();
        let outside = if encloses {
            format!(", of which {missed} reach outside the enclosure")
        } else {
            String::new()
        };
        let mut chart = Chart::new(format!("Fit of {name}"))
            .subtitle(format!("{} rows{outside}", marks.len()))
            .x_label(x_label)
            .y_label(name);

        let enclosures = marks.iter().map(|mark| (mark.x, mark.predicted.enclosure));
        if encloses {
            chart = match self.is_curve() {
                true => chart.band("enclosure", enclosures).color(Color::Blue),
                false => chart.bars("enclosure", enclosures).color(Color::Sky),
            };
        }
        let bounds = |outside: bool| {
            let bounds = marks.iter().flat_map(|mark| ends(mark.actual).map(move |y| (mark, y)));
            let chosen = bounds.filter(move |(mark, y)| {
                outside == (encloses && !mark.predicted.enclosure.contains(*y))
            });
            chosen.map(|(mark, y)| (mark.x, y))
        };
        chart = chart.points("actual", bounds(false)).color(Color::Black);
        if encloses && missed > 0 {
            chart = chart.crosses("outside", bounds(true)).color(Color::Red);
        }
        let line = |bound: fn(Interval) -> f64| {
            marks.iter().map(move |mark| (mark.x, bound(mark.predicted.expected)))
        };
        if self.is_curve() {
            chart = chart.line("expected", line(Interval::lower)).color(Color::Blue);
            chart.line("", line(Interval::upper)).color(Color::Blue)
        } else {
            chart.dashes("predicted centre", line(Interval::mid)).color(Color::Blue)
        }
    }
}

/// Both bounds, or the one value of a point.
fn ends(range: Interval) -> impl Iterator<Item = f64> {
    std::iter::once(range.lower()).chain((!range.is_point()).then_some(range.upper()))
}
