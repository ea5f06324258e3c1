//! Predicting each row of a table.

use interval_core::IntervalMatrix;

use super::columns::{TableVariables, Variable, find_among, find_listed};
use super::reading::Reading;
use crate::regression::error::RegressionError;
use crate::regression::model::{Predictions, Regressor};
use crate::regression::note::Note;
use crate::report::{Column, Report, Values, level_suffix};
use crate::table::{Content, Table};

impl Regressor {
    /// Predicts each row of a table, whose columns are matched by name.
    ///
    /// The report has a row for each of the table's. Its columns are those named in `keep`, as text;
    /// `low`, `high`, `enclosure_low` and `enclosure_high`; and `extrapolated`, which is 1 or 0. With
    /// several levels each has its two columns, such as `enclosure_low_80`, and with several targets
    /// each name starts with `NAME_`. A row that lacks a number has NaN throughout. A kept column
    /// that is called as one of the others gains the prefix `input_`.
    ///
    /// # Errors
    /// If an input or a column to keep is not there. As [`TableVariables::read`] and
    /// [`predict`](Self::predict).
    pub fn predict_table(
        &self,
        table: &Table,
        keep: &[String],
    ) -> Result<(Report, Vec<Note>), RegressionError> {
        let table = TableVariables::new(table);
        let kept = kept(&table, keep)?;
        let reading = self.read(&table)?;
        let all = self.predict_levels(&reading.variables).map_err(|error| reading.locate(error))?;

        let mut notes = [reading.all_notes(false), self.notes()].concat();
        let outside = &all[0].extrapolated;
        notes.extend(outside.iter().position(|&outside| outside).map(|first| Note::Extrapolated {
            rows: outside.iter().filter(|&&outside| outside).count(),
            first: reading.places()(first),
            widened: self.domain.sensitivities.is_some(),
        }));
        let (mut report, results) = (Report::default(), self.columns(&reading, &all));
        for mut column in kept {
            while results.iter().chain(&report.columns).any(|other| other.name == column.name) {
                column.name.insert_str(0, "input_");
            }
            report.columns.push(column);
        }
        report.columns.extend(results);
        Ok((report, notes))
    }

    /// Reads each input as the kind that it was in training, whatever its few cells here look like.
    fn read(&self, table: &TableVariables<'_>) -> Result<Reading, RegressionError> {
        if self.input_names().is_empty() {
            return table.read(&table.numeric());
        }
        let variable = |(input, name): (usize, &String)| {
            let columns = table.find_input(name, self.encoding.inputs.ranged[input])?.columns;
            let content =
                if self.encoding.is_category(input) { Content::Text } else { Content::Numbers };
            Ok(Variable { name: name.clone(), columns, content })
        };
        table.read_variables(
            &self
                .input_names()
                .iter()
                .enumerate()
                .map(variable)
                .collect::<Result<Vec<_>, RegressionError>>()?,
        )
    }

    fn columns(&self, reading: &Reading, all: &[Predictions]) -> Vec<Column> {
        let with_gaps = |values: &[f64]| {
            let mut values = values.iter().copied();
            reading
                .rows
                .iter()
                .map(|&(_, complete)| complete.then(|| values.next()).flatten().unwrap_or(f64::NAN))
                .collect()
        };
        let (levels, targets, mut columns) = (self.levels(), self.held_out.len(), Vec::new());
        for target in 0..targets {
            let name =
                self.target_names().get(target).cloned().unwrap_or(format!("target{}", target + 1));
            let prefix = if targets > 1 { format!("{name}_") } else { String::new() };
            let mut push = |stem: &str, suffix: &str, ranges: &IntervalMatrix| {
                for (end, bounds) in [("low", ranges.lower()), ("high", ranges.upper())] {
                    let values = Values::Value(with_gaps(bounds.column(target).as_slice()));
                    columns.push(Column { name: format!("{prefix}{stem}{end}{suffix}"), values });
                }
            };
            push("", "", &all[0].expected);
            for (level, predictions) in all.iter().enumerate() {
                push("enclosure_", &level_suffix(&levels, level), &predictions.enclosure);
            }
        }
        let outside: Vec<_> =
            all[0].extrapolated.iter().map(|&outside| f64::from(outside)).collect();
        columns.push(Column {
            name: "extrapolated".into(),
            values: Values::Figure(with_gaps(&outside)),
        });
        columns
    }
}

/// The columns that `keep` names. The name of an interval stands for both of its own.
fn kept(table: &TableVariables<'_>, keep: &[String]) -> Result<Vec<Column>, RegressionError> {
    let find = |name: &str| match find_among(&table.columns, name.trim())? {
        Some(column) => Ok(column),
        None => table.find(name).map_err(|_| RegressionError::NoVariable {
            name: name.to_owned(),
            available: table.table.names().to_vec(),
        }),
    };
    let mut columns: Vec<_> =
        find_listed(keep, find)?.iter().flat_map(|variable| variable.columns).collect();
    columns.dedup();
    let texts = if columns.is_empty() { Vec::new() } else { table.table.labels(&columns)? };
    let column = |(column, texts): (usize, Vec<Option<String>>)| Column {
        name: table.table.names()[column].clone(),
        values: Values::Text(texts.into_iter().map(Option::unwrap_or_default).collect()),
    };
    Ok(columns.into_iter().zip(texts).map(column).collect())
}
