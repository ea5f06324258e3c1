//! The values of a table's variables.

use interval_core::IntervalMatrix;
use nalgebra::DMatrix;

use super::columns::{TableVariables, Variable};
use crate::regression::error::{Place, RegressionError};
use crate::regression::note::Note;
use crate::regression::variables::Variables;
use crate::table::{self, Content};

/// Variables that were read from a table.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// The rows that have every number, in the table's order. An empty label is a label.
    pub variables: Variables,
    /// For every row of the table, its line in the file and whether it has every number.
    pub rows: Vec<(usize, bool)>,
    /// Each variable that lacks values, and in how many rows.
    pub gaps: Vec<(String, usize)>,
    /// What the reader left out or assumed.
    pub notes: Vec<table::Note>,
}

impl TableVariables<'_> {
    /// Reads the variables with these names, and leaves out the rows that lack a number. A column of
    /// text is a category.
    ///
    /// # Errors
    /// As [`spelling`](Self::spelling). With the line, if a cell is not a finite number or a low is
    /// above its high.
    pub fn read(&self, names: &[String]) -> Result<Reading, RegressionError> {
        let named = |name: &String| Ok(Variable { name: name.clone(), ..self.find(name)?.clone() });
        self.read_variables(&names.iter().map(named).collect::<Result<Vec<_>, RegressionError>>()?)
    }

    pub(super) fn read_variables(
        &self,
        variables: &[Variable],
    ) -> Result<Reading, RegressionError> {
        let (texts, numeric): (Vec<_>, Vec<_>) =
            variables.iter().partition(|variable| variable.content == Content::Text);
        let mut columns: Vec<_> = numeric.iter().flat_map(|variable| variable.columns).collect();
        columns.sort_unstable();
        columns.dedup();
        let numbers = self.table.numbers(&columns)?;
        let values = |column| &numbers.columns[columns.partition_point(|&other| other < column)];
        let bounds: Vec<_> = numeric.iter().map(|variable| variable.columns.map(values)).collect();

        let mut rows: Vec<_> = numbers.lines.iter().map(|&line| (line, true)).collect();
        let mut gaps = Vec::new();
        for (Variable { name, .. }, [lows, highs]) in numeric.iter().zip(&bounds) {
            let mut missing = 0;
            for ((line, complete), (&low, &high)) in rows.iter_mut().zip(lows.iter().zip(*highs)) {
                if low > high && !self.table.skips_bad_rows() {
                    return Err(RegressionError::LowAboveHigh {
                        line: *line,
                        name: name.clone(),
                        low,
                        high,
                    });
                } else if low > high || low.is_nan() || high.is_nan() {
                    *complete = false;
                    missing += 1;
                }
            }
            gaps.extend((missing > 0).then(|| (name.clone(), missing)));
        }
        let kept: Vec<_> = (0..rows.len()).filter(|&row| rows[row].1).collect();
        let side = |side: usize| {
            DMatrix::from_fn(kept.len(), numeric.len(), |row, column| {
                bounds[column][side][kept[row]]
            })
        };
        let mut read = Variables::named(
            numeric.iter().map(|variable| &variable.name),
            &IntervalMatrix::new(side(0), side(1))?,
        )?;
        if !texts.is_empty() {
            let labels =
                self.table.labels(&Vec::from_iter(texts.iter().map(|text| text.columns[0])))?;
            let categories = texts.iter().zip(labels).map(|(text, labels)| {
                Variables::category(
                    &text.name,
                    kept.iter().map(|&row| labels[row].as_deref().unwrap_or_default()),
                )
            });
            read = read.with_categories(categories.collect())?.select(&names(variables))?;
        }
        Ok(Reading { variables: read, rows, gaps, notes: numbers.notes })
    }
}

pub(super) fn names(variables: &[Variable]) -> Vec<String> {
    variables.iter().map(|variable| variable.name.clone()).collect()
}

impl Reading {
    /// Makes an error about a row of [`variables`](Self::variables) name the file's line instead.
    pub fn locate(&self, error: RegressionError) -> RegressionError {
        error.relocate(self.places())
    }

    /// The line of each row of [`variables`](Self::variables), from 0.
    pub(super) fn places(&self) -> impl Fn(usize) -> Place + use<> {
        let lines: Vec<_> =
            self.rows.iter().filter(|(_, complete)| *complete).map(|&(line, _)| line).collect();
        move |row| lines.get(row).map_or(Place::Row(row + 1), |&line| Place::Line(line))
    }

    /// The reader's notes, and one on the rows that lack a value in `training` or in prediction.
    pub(super) fn all_notes(&self, training: bool) -> Vec<Note> {
        let mut incomplete = self.rows.iter().filter(|(_, complete)| !complete);
        let missing = incomplete.next().map(|&(line, _)| Note::Missing {
            training,
            rows: 1 + incomplete.count(),
            first: Place::Line(line),
            gaps: self.gaps.clone(),
        });
        self.notes.iter().cloned().map(Note::Table).chain(missing).collect()
    }
}
