//! The fitted curves, and the error by epoch.

use dpnn::plot::{Chart, Color};
use inn_model::Dataset;

use super::paper::Problem;
use super::series::{Series, TRIALS};

/// Curves in one panel. More would hide each other.
const PER_PANEL: usize = 3;

/// Each activation's best network over the target.
pub(super) fn fits(problem: &Problem, data: &Dataset, all: &[Series]) -> anyhow::Result<String> {
    let x = data.inputs().lower().iter().copied();
    let panel = |group: &[Series]| {
        let names: Vec<_> = group.iter().map(|series| series.name).collect();
        let mut chart = Chart::new(format!("{} by {}", problem.formula, names.join(", ")))
            .subtitle(format!("The best of {TRIALS} networks of five hidden units"))
            .x_label("x")
            .points("target", x.clone().map(|x| (x, (problem.function)(x))))
            .color(Color::Grey);
        for series in group {
            let fit = series.best()?.network.predict(data.inputs())?.mid();
            chart = chart.line(series.name, x.clone().zip(fit.iter().copied()));
        }
        Ok(chart)
    };
    let panels = all.chunks(PER_PANEL).map(panel).collect::<anyhow::Result<Vec<_>>>()?;
    Ok(Chart::stack(&panels)?)
}

/// The median error after each epoch: for each activation, and dashed for conjugate gradient.
pub(super) fn errors(
    problem: &Problem,
    all: &[Series],
    conjugate: &Series,
) -> anyhow::Result<String> {
    // About 25 epochs to a power of ten draw a smooth line on the logarithmic axis.
    let mut epochs: Vec<_> =
        (0..=75).map(|step| 10f64.powf(f64::from(step) / 25.0).round()).collect();
    epochs.dedup();
    let curve = |series: &Series| -> Vec<_> {
        let point =
            |&epoch: &f64| (epoch, series.median(|trial| trial.error_after(epoch as usize)));
        epochs.iter().map(point).collect()
    };
    let chart = Chart::new(format!("Error by epoch on {}", problem.formula))
        .subtitle(format!("Median of {TRIALS} trials"))
        .x_label("epoch")
        .y_label("mean squared error")
        .log_x()
        .log_y();
    let chart = all.iter().fold(chart, |chart, series| chart.line(series.name, curve(series)));
    Ok(chart.dashes(conjugate.name, curve(conjugate)).to_svg()?)
}
