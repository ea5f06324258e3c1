//! The variables in a table's columns.

use std::collections::HashMap;

use interval_core::IntervalMatrix;
use nalgebra::DMatrix;

use super::{Place, RegressionError, Variables};
use crate::table::{Note, Table};

/// Tells a column `x` from the interval `x` in `x_low` and `x_high`, where a table has all three.
const POINT_SUFFIX: &str = " (point)";
const SEPARATORS: [char; 4] = ['_', ' ', '-', '.'];

/// A table seen as variables. The columns `NAME_low` and `NAME_high` form the interval `NAME`, and
/// any other column is a point.
#[derive(Debug)]
pub struct TableVariables<'a> {
    table: &'a Table,
    variables: Vec<Variable>,
}

#[derive(Debug)]
struct Variable {
    name: String,
    /// The columns of the low and the high: the same one for a point.
    columns: [usize; 2],
    numeric: bool,
}

/// Variables that were read from a table.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// The rows that have every value, in the table's order.
    pub variables: Variables,
    /// For every row of the table, its line in the file and whether it has every value.
    pub rows: Vec<(usize, bool)>,
    /// Each variable that lacks values, and in how many rows.
    pub gaps: Vec<(String, usize)>,
    /// What the reader left out or assumed.
    pub notes: Vec<Note>,
}

impl<'a> TableVariables<'a> {
    /// Pairs the columns of `table`. Letter case does not matter in that, and a space, a hyphen or
    /// a full stop may stand for an underscore.
    pub fn new(table: &'a Table) -> Self {
        let names = table.names();
        let mut numeric = vec![false; names.len()];
        table.numeric_columns().into_iter().for_each(|column| numeric[column] = true);
        let stems = |suffix| -> HashMap<String, usize> {
            let stem =
                |(column, name): (usize, &String)| Some((loosely(stem(name, suffix)?), column));
            names.iter().enumerate().filter_map(stem).collect()
        };
        let (lows, highs) = (stems("low"), stems("high"));
        let pair = |stem: &str| Some([*lows.get(&loosely(stem))?, *highs.get(&loosely(stem))?]);
        let mut variables = Vec::new();
        for (column, name) in names.iter().enumerate() {
            let stem = stem(name, "low").or(stem(name, "high"));
            let (name, columns) = match stem.and_then(|stem| Some((stem, pair(stem)?))) {
                Some((_, [_, high])) if high == column => continue,
                Some((stem, columns)) => (stem.to_owned(), columns),
                None if pair(name).is_some() => (format!("{name}{POINT_SUFFIX}"), [column; 2]),
                None => (name.clone(), [column; 2]),
            };
            variables.push(Variable {
                name,
                columns,
                numeric: columns.iter().any(|&column| numeric[column]),
            });
        }
        Self { table, variables }
    }

    /// The names of the variables that hold numbers, in the table's order.
    pub fn numeric(&self) -> Vec<String> {
        self.names(true)
    }

    /// The names of the others, such as dates and text.
    pub fn other(&self) -> Vec<String> {
        self.names(false)
    }

    /// The table's own spelling of a variable's name. Failing an exact match, letter case and
    /// the kind of separator do not matter.
    ///
    /// # Errors
    /// If no variable has this name, or several do.
    pub fn spelling(&self, name: &str) -> Result<&str, RegressionError> {
        Ok(&self.find(name)?.name)
    }

    /// Reads the variables with these names, and leaves out the rows that lack one of them.
    ///
    /// # Errors
    /// As [`spelling`](Self::spelling). With the line, if a cell is not a finite number or a low is
    /// above its high.
    pub fn read(&self, names: &[String]) -> Result<Reading, RegressionError> {
        let variables = names.iter().map(|name| self.find(name)).collect::<Result<Vec<_>, _>>()?;
        let mut columns: Vec<_> = variables.iter().flat_map(|variable| variable.columns).collect();
        columns.sort_unstable();
        columns.dedup();
        let numbers = self.table.numbers(&columns)?;
        let values = |column| &numbers.columns[columns.partition_point(|&other| other < column)];
        let bounds: Vec<_> =
            variables.iter().map(|variable| variable.columns.map(values)).collect();

        let mut rows: Vec<_> = numbers.lines.iter().map(|&line| (line, true)).collect();
        let mut gaps = Vec::new();
        for (name, [lows, highs]) in names.iter().zip(&bounds) {
            let mut missing = 0;
            for ((line, complete), (&low, &high)) in rows.iter_mut().zip(lows.iter().zip(*highs)) {
                if low > high {
                    return Err(RegressionError::LowAboveHigh {
                        line: *line,
                        name: name.clone(),
                        low,
                        high,
                    });
                } else if low.is_nan() || high.is_nan() {
                    *complete = false;
                    missing += 1;
                }
            }
            gaps.extend((missing > 0).then(|| (name.clone(), missing)));
        }
        let kept: Vec<_> = (0..rows.len()).filter(|&row| rows[row].1).collect();
        let side = |side: usize| {
            DMatrix::from_fn(kept.len(), names.len(), |row, column| bounds[column][side][kept[row]])
        };
        let variables = Variables::named(names, &IntervalMatrix::new(side(0), side(1))?)?;
        Ok(Reading { variables, rows, gaps, notes: numbers.notes })
    }

    fn names(&self, numeric: bool) -> Vec<String> {
        let chosen = self.variables.iter().filter(|variable| variable.numeric == numeric);
        chosen.map(|variable| variable.name.clone()).collect()
    }

    fn find(&self, name: &str) -> Result<&Variable, RegressionError> {
        let spellings: [fn(&str) -> String; 2] = [str::to_owned, loosely];
        // The suffix is gone from a table that lacks the interval of the same name.
        for wanted in [name.trim(), name.strip_suffix(POINT_SUFFIX).unwrap_or(name)] {
            for spell in spellings {
                let key = spell(wanted);
                let mut found =
                    self.variables.iter().filter(|variable| spell(&variable.name) == key);
                match (found.next(), found.next()) {
                    (Some(variable), None) => return Ok(variable),
                    (Some(_), Some(_)) => {
                        return Err(RegressionError::RepeatedName(name.to_owned()));
                    }
                    _ => {}
                }
            }
        }
        Err(RegressionError::NoVariable { name: name.to_owned(), available: self.numeric() })
    }
}

impl Reading {
    /// Makes an error about a row of [`variables`](Self::variables) name the file's line instead.
    pub fn locate(&self, mut error: RegressionError) -> RegressionError {
        if let RegressionError::Overflow { place } | RegressionError::RangeForPoint { place, .. } =
            &mut error
            && let Place::Row(row) = *place
            && let Some((line, _)) =
                self.rows.iter().filter(|(_, complete)| *complete).nth(row.saturating_sub(1))
        {
            *place = Place::Line(*line);
        }
        error
    }
}

/// What comes before a separator and `suffix`, if anything does.
fn stem<'a>(name: &'a str, suffix: &str) -> Option<&'a str> {
    let (stem, end) = name.rsplit_once(SEPARATORS)?;
    (end.eq_ignore_ascii_case(suffix) && !stem.is_empty()).then_some(stem)
}

fn loosely(name: &str) -> String {
    name.to_lowercase().replace(SEPARATORS, "_")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(text: &str) -> Table {
        Table::from_bytes(text.into()).unwrap()
    }

    #[test]
    fn columns_pair_by_name_in_any_order_and_case() {
        let table = table("Y High,site,x,y_low,z_low,y\n4,a,1,3,7,9\n6,b,,5,8,9\n2,c,3,1,9,9\n");
        let variables = TableVariables::new(&table);
        assert_eq!(variables.numeric(), ["x", "y", "z_low", "y (point)"]);
        assert_eq!(variables.other(), ["site"]);
        let reading = variables.read(&["Y".into(), "x".into()]).unwrap();
        assert_eq!(reading.variables.values().lower().as_slice(), [3.0, 1.0, 1.0, 3.0]);
        assert_eq!(reading.variables.values().upper().as_slice(), [4.0, 2.0, 1.0, 3.0]);
        assert_eq!(reading.rows, [(2, true), (3, false), (4, true)]);
        assert_eq!(reading.gaps, [("x".to_owned(), 1)]);
        let error = reading.locate(RegressionError::Overflow { place: Place::Row(2) });
        assert!(error.to_string().starts_with("line 4: "));
    }

    #[test]
    fn faults_are_named() {
        let message = |text, name: &str| {
            TableVariables::new(&table(text)).read(&[name.into()]).unwrap_err().to_string()
        };
        assert_eq!(
            message("y_low,y_high\n1,2\n5,4\n", "y"),
            "line 3: the low 5 of \"y\" is above its high 4"
        );
        assert_eq!(
            message("a,b\n1,2\n5,4\n", "y"),
            "there is no variable \"y\"; the numeric ones are: a, b"
        );
        assert_eq!(
            message("y_low,y_high,y_high\n1,2,3\n1,2,3\n", "y"),
            "two variables are called \"y\""
        );
    }
}
