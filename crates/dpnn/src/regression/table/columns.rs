//! The variables in a table's columns.

use std::collections::HashMap;

use crate::regression::error::RegressionError;
use crate::table::{Content, Table};

/// Tells a column `x` from the interval `x` in `x_low` and `x_high`, where a table has all three.
const POINT_SUFFIX: &str = " (point)";
/// Tells the interval in `x_min` and `x_max` from another variable `x`.
const RANGE_SUFFIX: &str = " (range)";
const SEPARATORS: [char; 4] = ['_', ' ', '-', '.'];

/// A table seen as variables. The columns `NAME_low` and `NAME_high` form the interval `NAME`, and so
/// does any other pair that a forecast would find, such as `NAME_min` and `NAME_max`. Any other column
/// is a point, or a category if it holds text.
#[derive(Debug)]
pub struct TableVariables<'a> {
    pub(super) table: &'a Table,
    /// In the table's order.
    pub(super) variables: Vec<Variable>,
    /// Every column by itself.
    pub(super) columns: Vec<Variable>,
}

#[derive(Clone, Debug)]
pub(super) struct Variable {
    pub(super) name: String,
    /// The columns of the low and the high: the same one for a point.
    pub(super) columns: [usize; 2],
    pub(super) content: Content,
}

impl Variable {
    pub(super) fn is_pair(&self) -> bool {
        self.columns[0] != self.columns[1]
    }

    pub(super) fn is_numeric(&self) -> bool {
        matches!(self.content, Content::Numbers | Content::Booleans)
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.columns.iter().any(|column| other.columns.contains(column))
    }
}

impl<'a> TableVariables<'a> {
    /// Pairs the columns of `table`. Letter case does not matter in that, and a space, a hyphen or
    /// a full stop may stand for an underscore.
    pub fn new(table: &'a Table) -> Self {
        let (names, contents) = (table.names(), table.contents());
        let single = |column: usize| Variable {
            name: names[column].clone(),
            columns: [column; 2],
            content: contents[column],
        };
        let columns: Vec<_> = (0..names.len()).map(single).collect();
        let pair = |name: String, ends: [usize; 2]| {
            let numeric = ends.iter().any(|&end| contents[end] == Content::Numbers);
            Variable {
                name,
                columns: ends,
                content: if numeric { Content::Numbers } else { contents[ends[0]] },
            }
        };
        let stems = |suffix| -> HashMap<String, usize> {
            let stem =
                |(column, name): (usize, &String)| Some((loosely(stem(name, suffix)?), column));
            names.iter().enumerate().filter_map(stem).collect()
        };
        let (lows, highs) = (stems("low"), stems("high"));
        let ends = |stem: &str| Some([*lows.get(&loosely(stem))?, *highs.get(&loosely(stem))?]);
        let mut variables = Vec::new();
        for (column, name) in names.iter().enumerate() {
            let stem = stem(name, "low").or(stem(name, "high"));
            variables.push(match stem.and_then(|stem| Some((stem, ends(stem)?))) {
                Some((_, [_, high])) if high == column => continue,
                Some((stem, ends)) => pair(stem.to_owned(), ends),
                None if ends(name).is_some() => {
                    Variable { name: format!("{name}{POINT_SUFFIX}"), ..single(column) }
                }
                None => single(column),
            });
        }
        for found in table.pairs() {
            let place =
                |end: usize| variables.iter().position(|variable| variable.columns == [end; 2]);
            let (Some(low), Some(high)) = (place(found.low), place(found.high)) else { continue };
            let name = if found.name.is_empty() { "range".to_owned() } else { found.name };
            let taken = variables.iter().any(|variable| loosely(&variable.name) == loosely(&name));
            variables[low] =
                pair(if taken { name + RANGE_SUFFIX } else { name }, [found.low, found.high]);
            variables.remove(high);
        }
        Self { table, variables, columns }
    }

    /// The names of the variables that hold numbers or booleans, in the table's order.
    pub fn numeric(&self) -> Vec<String> {
        self.names(true)
    }

    /// The names of the others, such as dates and text.
    pub fn other(&self) -> Vec<String> {
        self.names(false)
    }

    /// The table's own spelling of a variable's name, or of one column of a pair. Failing an exact
    /// match, letter case and the kind of separator do not matter.
    ///
    /// # Errors
    /// If no variable has this name, or several do.
    pub fn spelling(&self, name: &str) -> Result<&str, RegressionError> {
        Ok(&self.find(name)?.name)
    }

    fn names(&self, numeric: bool) -> Vec<String> {
        let measured = self.table.numeric_columns();
        let is_numeric = |variable: &Variable| {
            variable.content == Content::Booleans
                || variable.columns.iter().any(|column| measured.contains(column))
        };
        let chosen = self.variables.iter().filter(|variable| is_numeric(variable) == numeric);
        chosen.map(|variable| variable.name.clone()).collect()
    }

    pub(super) fn find(&self, name: &str) -> Result<&Variable, RegressionError> {
        // A suffix is gone from a table that lacks the other variable of the same name.
        let bare =
            name.strip_suffix(POINT_SUFFIX).or(name.strip_suffix(RANGE_SUFFIX)).unwrap_or(name);
        for wanted in [name.trim(), bare] {
            if let Some(found) =
                find_among(&self.variables, wanted)?
                    .or(find_among(&self.columns, wanted).unwrap_or(None))
            {
                return Ok(found);
            }
        }
        let usable = self
            .variables
            .iter()
            .filter(|variable| variable.is_numeric() || variable.content == Content::Text);
        Err(RegressionError::NoVariable {
            name: name.to_owned(),
            available: usable.map(|variable| variable.name.clone()).collect(),
        })
    }

    /// The variable that a model's input stands for. One that was `ranged` prefers an interval.
    pub(super) fn find_input(
        &self,
        name: &str,
        ranged: bool,
    ) -> Result<&Variable, RegressionError> {
        let interval = if ranged {
            find_among(&self.variables, &format!("{name}{RANGE_SUFFIX}"))?
        } else {
            None
        };
        match (interval, self.find(name)) {
            (Some(interval), Ok(found)) if !found.is_pair() => Ok(interval),
            (_, found) => found,
        }
    }
}

/// What `values` name. A comma separates names, unless it is part of one.
pub(super) fn find_listed<'v>(
    values: &[String],
    find: impl Fn(&str) -> Result<&'v Variable, RegressionError>,
) -> Result<Vec<Variable>, RegressionError> {
    let names = values.iter().flat_map(|value| {
        if find(value).is_ok() { vec![&**value] } else { value.split(',').collect() }
    });
    names.map(|name| find(name).cloned()).collect()
}

pub(super) fn find_among<'v>(
    variables: &'v [Variable],
    name: &str,
) -> Result<Option<&'v Variable>, RegressionError> {
    let spellings: [fn(&str) -> String; 2] = [str::to_owned, loosely];
    for spell in spellings {
        let key = spell(name);
        let mut found = variables.iter().filter(|variable| spell(&variable.name) == key);
        match (found.next(), found.next()) {
            (Some(_), Some(_)) => return Err(RegressionError::RepeatedName(name.to_owned())),
            (Some(variable), None) => return Ok(Some(variable)),
            _ => {}
        }
    }
    Ok(None)
}

/// What comes before a separator and `suffix`, if anything does.
fn stem<'a>(name: &'a str, suffix: &str) -> Option<&'a str> {
    let (stem, end) = name.rsplit_once(SEPARATORS)?;
    (end.eq_ignore_ascii_case(suffix) && !stem.is_empty()).then_some(stem)
}

fn loosely(name: &str) -> String {
    name.to_lowercase().replace(SEPARATORS, "_")
}
