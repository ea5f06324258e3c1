//! The steps of a fit, in order.

use std::ops::ControlFlow;

use inn_model::{Progress, conformal};
use interval_core::Interval;

use super::encoding::Encoding;
use super::error::{Place, RegressionError};
use super::extrapolation::{Domain, widening};
use super::held_out::HeldOut;
use super::margin;
use super::model::{Enclosure, Regressor};
use super::note::{Note, WildValue};
use super::ranges::Ranges;
use super::robust::Centre;
use super::search::{FOLDS, Search, Watch, Widths};
use super::settings::{Enclose, Regression};
use super::spread::study_errors;
use super::variables::{ToVariables, Variables};

/// The widest hidden layer that is tried.
const MAX_WIDTH: usize = 128;
/// With this many held-out rows, a rate of 90% is measured to half a percentage point.
const HELD_OUT_ROWS: usize = 3000;
/// Higher levels hold out more, so that about this many rows fall outside the enclosure.
const MISSES: usize = 100;

/// The inputs and the targets.
type Data<'a> = [&'a Variables; 2];

impl Regression {
    /// Fits the `targets` to the `inputs`, row by row. With one seed, the model has the same bits
    /// on any number of threads.
    ///
    /// # Errors
    /// If a setting or a number of variables is out of range, a value is not finite, a target is a
    /// category, or the numbers of rows differ. If there are fewer than 5 rows, or too few for the
    /// level (9 for 0.9, 99 for 0.99). If the trainer fails, as when the network is too large for it.
    pub fn fit(
        &self,
        inputs: &(impl ToVariables + ?Sized),
        targets: &(impl ToVariables + ?Sized),
    ) -> Result<Regressor, RegressionError> {
        self.fit_with(inputs, targets, |_| ControlFlow::Continue(()))
    }

    /// Fits, and calls `callback` after each epoch of each network, from any thread. Its `epoch`
    /// counts those of all networks, and its `loss` is that one network's. Once it breaks it is not
    /// called again, and the model so far comes back quickly.
    ///
    /// # Errors
    /// As [`fit`](Self::fit).
    pub fn fit_with(
        &self,
        inputs: &(impl ToVariables + ?Sized),
        targets: &(impl ToVariables + ?Sized),
        callback: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Regressor, RegressionError> {
        Ok(self.fit_with_notes(inputs, targets, callback)?.0)
    }

    /// [`fit_with`](Self::fit_with), and what its user should hear, such as the rows set aside.
    ///
    /// # Errors
    /// As [`fit`](Self::fit).
    pub fn fit_with_notes(
        &self,
        inputs: &(impl ToVariables + ?Sized),
        targets: &(impl ToVariables + ?Sized),
        callback: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<(Regressor, Vec<Note>), RegressionError> {
        self.fit_variables(
            [&*inputs.to_variables()?, &*targets.to_variables()?],
            &Watch::new(&callback),
        )
    }

    fn fit_variables(
        &self,
        data: Data<'_>,
        watch: &Watch<'_>,
    ) -> Result<(Regressor, Vec<Note>), RegressionError> {
        let ([inputs, targets], rows) = (data, data[0].values().nrows());
        self.check(data)?;
        let (encoding, mut seen) = Encoding::fit(inputs, targets, self.input_form)?;
        let mut notes = Vec::from_iter(self.check_limits(targets, &encoding)?);
        let mut usable = vec![true; rows];
        seen.wild.iter().for_each(|&(row, _)| usable[row] = false);
        let mut usable: Vec<_> = (0..rows).filter(|&row| usable[row]).collect();
        if usable.len() < self.fewest_rows() {
            (usable, seen.wild) = ((0..rows).collect(), Vec::new());
        }

        let search = Search {
            widths: self.hidden.as_deref().map_or(Widths::UpTo(MAX_WIDTH), Widths::Given),
            deep: true,
            activation: self.activation,
            trainer: self.trainer,
            seed: self.seed,
            held_out_rows: HELD_OUT_ROWS.max(self.fewest_rows().saturating_mul(MISSES)),
            watch,
        };
        let (centre, wild_targets) =
            Centre::fit(search, encoding, data, usable, self.fewest_rows())?;
        let model = self.around(centre, search, seen.ranges)?;
        let model = self.enclosing(model, data, &wild_targets)?;
        notes.extend(set_aside(&model.encoding, data, [seen.wild, wild_targets]));
        notes.extend(model.notes());
        Ok((model, notes))
    }

    /// The model around a `centre`, with no enclosure yet.
    fn around(
        &self,
        centre: Centre,
        search: Search<'_>,
        ranges: Vec<Interval>,
    ) -> Result<Regressor, RegressionError> {
        let actual = centre.actual.select_rows(&centre.held_out);
        let held_out =
            HeldOut::of(&centre.predicted, &actual, centre.encoding.target_scaler.columns());
        let errors = centre.predicted.bound_errors(&actual).row_mean();
        let predict = |features: &_| centre.predict(features);
        let domain = Domain::measure(
            &centre.encoding,
            ranges,
            &centre.features,
            errors.as_slice(),
            predict,
        )?;
        let (mut spread, mut scores) = (None, Vec::new());
        if self.enclose != Enclose::None {
            let features = centre.features.select_rows(&centre.held_out)?;
            let studied = study_errors(search, &features, &centre.predicted, &actual)?;
            spread = studied.0;
            scores.extend(studied.1.column_iter().map(|scores| scores.as_slice().to_vec()));
        }
        Ok(Regressor {
            encoding: centre.encoding,
            blend: centre.blend,
            spread,
            domain,
            enclosures: vec![Enclosure { holds: Enclose::None, margins: Vec::new() }],
            scores,
            limits: self.limits()?,
            rows: centre.rows.len(),
            held_out,
        })
    }

    /// Gives `model` its enclosure. Wild targets had no say in the fit, but they have one here.
    fn enclosing(
        &self,
        mut model: Regressor,
        data: Data<'_>,
        wild: &[(usize, usize)],
    ) -> Result<Regressor, RegressionError> {
        if self.enclose != Enclose::None && !wild.is_empty() {
            add_scores(&mut model, data, wild)?;
        }
        model.rows = data[0].values().nrows();
        match self.enclose {
            Enclose::None => Ok(model),
            Enclose::Level(level) => model.with_levels(&[level]),
            Enclose::All => Ok(Regressor { enclosures: vec![including(&model, data)?], ..model }),
        }
    }

    fn check(&self, [inputs, targets]: Data<'_>) -> Result<(), RegressionError> {
        self.validate()?;
        if let Some(target) =
            (0..targets.names().len()).find(|&target| targets.labels(target).is_some())
        {
            return Err(RegressionError::Kind {
                name: targets.names()[target].clone(),
                labels: false,
            });
        }
        let (inputs, targets) = (inputs.values(), targets.values());
        RegressionError::check_count("inputs", Self::MAX_INPUTS, inputs.ncols())?;
        RegressionError::check_count("targets", Self::MAX_TARGETS, targets.ncols())?;
        RegressionError::check_size("rows of targets", inputs.nrows(), targets.nrows())?;
        let (needed, found) = (self.fewest_rows(), inputs.nrows());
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

    /// A note on targets beyond the floor or the cap, or an error if all are to be enclosed.
    fn check_limits(
        &self,
        targets: &Variables,
        encoding: &Encoding,
    ) -> Result<Option<Note>, RegressionError> {
        let ([floor, cap], values) = (self.limits()?, targets.values());
        let is_beyond = |value: Interval| value.lower() < floor || value.upper() > cap;
        let mut beyond =
            (0..values.nrows()).filter_map(|row| Some((row, values.row(row).position(is_beyond)?)));
        let Some((row, target)) = beyond.next() else { return Ok(None) };
        let place = Place::Row(row + 1);
        if self.enclose == Enclose::All {
            return Err(RegressionError::BeyondLimits {
                place,
                name: encoding.targets.name(target, "target"),
            });
        }
        Ok(Some(Note::BeyondLimits { rows: 1 + beyond.count(), first: place }))
    }

    fn fewest_rows(&self) -> usize {
        match self.enclose {
            Enclose::Level(level) => conformal::scores_needed(level).max(FOLDS),
            _ => FOLDS,
        }
    }
}

/// Adds the scores of rows with `wild` targets, for the same share of them as of the rows fitted.
fn add_scores(
    model: &mut Regressor,
    [inputs, targets]: Data<'_>,
    wild: &[(usize, usize)],
) -> Result<(), RegressionError> {
    let mut rows: Vec<_> = wild.iter().map(|&(row, _)| row).collect();
    rows.sort_unstable();
    rows.dedup();
    let count = (rows.len() * model.scores[0].len() + model.rows / 2) / model.rows;
    let rows: Vec<_> = (0..count).map(|place| rows[place * rows.len() / count]).collect();
    let estimate = model.estimate(&inputs.select_rows(&rows)?)?;
    let actual = model.encoding.target_scaler.scale(&targets.values().select_rows(&rows)?)?;
    let [lower, upper] = estimate.ranges.shortfalls(&Ranges::of(&actual));
    let scores = lower.sup(&upper).component_div(&estimate.spreads);
    for (all, scores) in model.scores.iter_mut().zip(scores.column_iter()) {
        // One that overflows is as large as a score can be.
        all.extend(scores.iter().map(|score| score.min(f64::MAX)));
    }
    Ok(())
}

/// The narrowest margins that include every row.
fn including(model: &Regressor, [inputs, targets]: Data<'_>) -> Result<Enclosure, RegressionError> {
    let (estimate, scales) = (model.estimate(inputs)?, model.encoding.target_scaler.columns());
    let margin = |target: usize| {
        let outward: Vec<_> =
            targets.values().column(target).map(|value| scales[target].scale(value)).collect();
        // A row with a wild input needs no margin where half its widening holds it already.
        let needs_margin = |&row: &usize| {
            let reach = 0.5 * widening(Enclose::All) * estimate.drift[(row, target)];
            !estimate.outside[row]
                || (outward[row] - estimate.ranges.centres[(row, target)]).mag() >= reach
        };
        let rows: Vec<_> = (0..outward.len()).filter(needs_margin).collect();
        let inputs =
            margin::inputs(&estimate.ranges, &estimate.spreads, target)?.select_rows(&rows)?;
        margin::including(inputs, rows.iter().map(|&row| outward[row]))
    };
    Ok(Enclosure {
        holds: Enclose::All,
        margins: (0..scales.len()).map(margin).collect::<Result<_, _>>()?,
    })
}

/// The note on the `wild` inputs and targets, each given as its row and its variable.
fn set_aside(encoding: &Encoding, data: Data<'_>, wild: [Vec<(usize, usize)>; 2]) -> Option<Note> {
    let kinds = [(&encoding.inputs, "input"), (&encoding.targets, "target")];
    let mut values = Vec::new();
    for (((layout, stem), variables), wild) in kinds.into_iter().zip(data).zip(wild) {
        values.extend(wild.into_iter().map(|(row, variable)| {
            let value = variables.values().get(row, variable).unwrap_or_default();
            (
                row,
                WildValue { place: Place::Row(row + 1), name: layout.name(variable, stem), value },
            )
        }));
    }
    values.sort_by_key(|&(row, _)| row);
    values.dedup_by_key(|&mut (row, _)| row);
    (!values.is_empty())
        .then(|| Note::SetAside(values.into_iter().map(|(_, value)| value).collect()))
}
