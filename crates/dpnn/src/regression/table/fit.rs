//! Fitting a regression to a table.

use std::ops::ControlFlow;

use inn_model::Progress;

use super::choice;
use super::columns::{TableVariables, find_listed};
use super::reading::names;
use crate::regression::error::RegressionError;
use crate::regression::model::Regressor;
use crate::regression::note::Note;
use crate::regression::settings::Regression;
use crate::regression::variables::Variables;
use crate::table::Table;

/// The result of [`Regression::fit_table`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TableFit {
    /// The fitted model.
    pub model: Regressor,
    /// The inputs of the rows that have every number.
    pub inputs: Variables,
    /// Their targets.
    pub targets: Variables,
    /// What was left out or found, by the lines of the file.
    pub notes: Vec<Note>,
}

impl Regression {
    /// Fits the `targets` of a table to its `inputs`, as [`fit_with`](Self::fit_with) does.
    ///
    /// Each string is a name that [`TableVariables`] knows, or several with commas. Without `inputs`
    /// it takes every other variable but ids, row numbers, dates and free text. Rows that lack a
    /// number are skipped. The order of the columns changes nothing.
    ///
    /// # Errors
    /// If a name is unknown or chosen twice, or nothing is left to predict from. As
    /// [`TableVariables::read`] and [`fit`](Self::fit).
    pub fn fit_table(
        &self,
        table: &Table,
        targets: &[String],
        inputs: &[String],
        callback: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<TableFit, RegressionError> {
        self.validate()?;
        let table = TableVariables::new(table);
        let targets = find_listed(targets, |name| table.find(name))?;
        let (mut inputs, mut notes) = match inputs {
            [] => choice::inputs(&table, &targets)?,
            names => (find_listed(names, |name| table.find(name))?, Vec::new()),
        };
        RegressionError::check_count("inputs", Self::MAX_INPUTS, inputs.len())?;
        // The first weights follow the inputs' order, and the table's should not matter.
        inputs.sort_by_cached_key(|input| (input.name.to_lowercase(), input.name.clone()));
        let all = [&inputs[..], &targets].concat();
        if let Some(index) = (1..all.len())
            .find(|&index| all[..index].iter().any(|other| other.overlaps(&all[index])))
        {
            return Err(RegressionError::ChosenTwice(all[index].name.clone()));
        }

        let reading = table.read_variables(&all)?;
        notes.extend(reading.all_notes(true));
        let (inputs, targets) = (
            reading.variables.select(&names(&inputs))?,
            reading.variables.select(&names(&targets))?,
        );
        let (model, found) =
            self.fit_with_notes(&inputs, &targets, callback).map_err(|error| match error {
                RegressionError::TooFewRows { purpose, needed, found }
                    if !reading.gaps.is_empty() =>
                {
                    RegressionError::TooManyGaps {
                        purpose,
                        needed,
                        found,
                        gaps: reading.gaps.clone(),
                    }
                }
                other => reading.locate(other),
            })?;
        let places = reading.places();
        notes.extend(found.into_iter().map(|note| note.relocate(&places)));
        Ok(TableFit { model, inputs, targets, notes })
    }
}
