//! `dpnn train` and `dpnn predict`: interval regression on a table.

mod predict;
mod train;

use std::path::Path;

use dpnn::regression::{RegressionError, Regressor};

use crate::failure::Failure;
use crate::input;
use crate::report::{Cell, Report};
pub(crate) use predict::Predict;
pub(crate) use train::Train;

/// What was fitted, and each target's errors on held-out rows.
pub(crate) fn describe(model: &Regressor) -> Report<'static> {
    let mut report =
        Report::new(["target", "held_out_rows", "error", "rms_error", "baseline_error"]);
    report.heading(model);
    report.heading(
        "Errors of the bounds on held-out rows; the baseline always predicts the mean range",
    );
    for (name, held_out) in target_names(model).into_iter().zip(model.held_out()) {
        let errors =
            [held_out.error, held_out.rms_error, held_out.baseline_error].map(Cell::Figure);
        report.row([Cell::Text(name), Cell::Count(held_out.rows)].into_iter().chain(errors));
    }
    report
}

/// A model that a program fitted on bare matrices has no names, and its targets get numbers.
fn target_names(model: &Regressor) -> Vec<String> {
    let name = |index: usize| {
        model.target_names().get(index).cloned().unwrap_or(format!("target{}", index + 1))
    };
    (0..model.held_out().len()).map(name).collect()
}

/// A fault of the table at `path`. The reader's own errors keep their hints.
fn fault(error: RegressionError, path: &Path) -> Failure {
    let failure = match error {
        RegressionError::Table(error) => Failure::from(error),
        RegressionError::ChosenTwice(_) => return Failure::usage(error),
        other => Failure::from(other),
    };
    failure.within(input::name(path))
}
