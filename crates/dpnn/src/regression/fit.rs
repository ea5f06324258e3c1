//! The steps of a fit, in order.

use std::ops::ControlFlow;

use inn_model::{Dataset, Progress, Scale};

use super::encoding::{Encoding, Ranges};
use super::margin::{self, Spread};
use super::member::Watch;
use super::search::{FOLDS, Search, Widths};
use super::{Enclose, Regression, RegressionError, Regressor, ToVariables, Variables};

/// The widest hidden layer that is tried.
const MAX_WIDTH: usize = 128;
/// With this many held-out rows, a rate of 90% is measured to half a percentage point.
const HELD_OUT_ROWS: usize = 3000;
/// Higher levels hold out more, so that about this many rows fall outside the enclosure.
const MISSES: usize = 100;

/// One target's errors on rows that the predicting network did not train on, in its own units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeldOut {
    /// The number of such rows.
    pub rows: usize,
    /// The mean absolute error of the lower and upper bounds.
    pub error: f64,
    /// Their root mean square error.
    pub rms_error: f64,
    /// What `error` would be if every prediction were the mean range.
    pub baseline_error: f64,
}

impl Regression {
    /// Fits the `targets` to the `inputs`, row by row. With one seed, the model has the same bits
    /// on any number of threads.
    ///
    /// # Errors
    /// If a setting or a number of variables is out of range, a value is not finite, or the numbers
    /// of rows differ. If there are fewer than 5 rows, or too few for the level (9 for 0.9, 99 for
    /// 0.99). If the trainer fails, as when the network is too large for it.
    pub fn fit(
        &self,
        inputs: &(impl ToVariables + ?Sized),
        targets: &(impl ToVariables + ?Sized),
    ) -> Result<Regressor, RegressionError> {
        self.fit_with(inputs, targets, |_| ControlFlow::Continue(()))
    }

    /// Fits, and calls `callback` after each epoch of each network, from several threads. When it
    /// breaks, that network's training ends; keep breaking to get the model so far quickly.
    ///
    /// # Errors
    /// As [`fit`](Self::fit).
    pub fn fit_with(
        &self,
        inputs: &(impl ToVariables + ?Sized),
        targets: &(impl ToVariables + ?Sized),
        callback: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Regressor, RegressionError> {
        self.fit_variables(&*inputs.to_variables()?, &*targets.to_variables()?, &callback)
    }

    fn fit_variables(
        &self,
        inputs: &Variables,
        targets: &Variables,
        watch: Watch<'_>,
    ) -> Result<Regressor, RegressionError> {
        self.check(inputs, targets)?;
        let encoding = Encoding::fit(inputs, targets, self.input_form)?;
        let scaled = encoding.target_scaler.scale_nearest(targets.values())?;
        let data = Dataset::new(encoding.features(inputs)?, encoding.outputs(&scaled)?)?;

        let held_out_rows = HELD_OUT_ROWS.max(self.rows_for_level().saturating_mul(MISSES));
        let search = Search {
            activation: self.activation,
            trainer: self.trainer,
            seed: self.seed,
            held_out_rows,
            watch,
        };
        let found = search
            .run(&data, self.hidden.as_deref().map_or(Widths::UpTo(MAX_WIDTH), Widths::Given))?;
        let (predicted, actual) =
            (encoding.ranges(found.outputs), Ranges::of(&scaled.select_rows(&found.rows)?));
        let scales = encoding.target_scaler.columns();
        let held_out = held_out_errors(&predicted, &actual, scales);

        let study = || {
            margin::study_errors(
                search,
                &data.inputs().select_rows(&found.rows)?,
                &predicted,
                &actual,
            )
        };
        let (spread, margins) = match self.enclose {
            Enclose::None => (None, Ok(Vec::new())),
            Enclose::Level(level) => {
                let (spread, scores) = study()?;
                let calibrate =
                    |target| margin::calibrated(scores.column(target).as_slice().to_vec(), level);
                (spread, (0..scales.len()).map(calibrate).collect())
            }
            Enclose::All => {
                let (spread, ranges) =
                    (study()?.0, encoding.ranges(found.committee.predict(data.inputs())?));
                let spreads = Spread::predict(spread.as_ref(), data.inputs(), &ranges)?;
                let include = |target: usize| {
                    let outward =
                        targets.values().column(target).map(|value| scales[target].scale(value));
                    margin::including(margin::inputs(&ranges, &spreads, target)?, outward)
                };
                (spread, (0..scales.len()).map(include).collect())
            }
        };
        let (enclose, rows, committee) = (self.enclose, data.len(), found.committee);
        Ok(Regressor { encoding, committee, spread, margins: margins?, enclose, rows, held_out })
    }

    fn check(&self, inputs: &Variables, targets: &Variables) -> Result<(), RegressionError> {
        self.validate()?;
        let (inputs, targets) = (inputs.values(), targets.values());
        RegressionError::check_count("inputs", Self::MAX_INPUTS, inputs.ncols())?;
        RegressionError::check_count("targets", Self::MAX_TARGETS, targets.ncols())?;
        RegressionError::check_size("rows of targets", inputs.nrows(), targets.nrows())?;
        let (needed, found) = (self.rows_for_level().max(FOLDS), inputs.nrows());
        if found >= needed {
            return Ok(());
        }
        let purpose = if needed > FOLDS {
            format!("an enclosure of level {}", self.enclose)
        } else {
            "a regression".into()
        };
        Err(RegressionError::TooFewRows { purpose, needed, found })
    }

    fn rows_for_level(&self) -> usize {
        if let Enclose::Level(level) = self.enclose { margin::rows_for(level) } else { 0 }
    }
}

fn held_out_errors(predicted: &Ranges, actual: &Ranges, scales: &[Scale]) -> Vec<HeldOut> {
    let mut mean = actual.clone();
    for mut column in mean.centres.column_iter_mut().chain(mean.radii.column_iter_mut()) {
        column.fill(column.mean());
    }
    let (errors, baseline_errors) = (predicted.bound_errors(actual), mean.bound_errors(actual));
    let [lower, upper] = predicted.shortfalls(actual);
    let rows = errors.nrows();
    let target = |(target, scale): (usize, &Scale)| {
        let squares = lower.column(target).norm_squared() + upper.column(target).norm_squared();
        HeldOut {
            rows,
            error: scale.radius() * errors.column(target).mean(),
            rms_error: scale.radius() * (squares / (2 * rows) as f64).sqrt(),
            baseline_error: scale.radius() * baseline_errors.column(target).mean(),
        }
    };
    scales.iter().enumerate().map(target).collect()
}
