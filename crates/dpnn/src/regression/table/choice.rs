//! The inputs of a table, where the user names none.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::columns::{TableVariables, Variable};
use super::identifiers::{self, Role};
use super::reading::names;
use crate::regression::error::RegressionError;
use crate::regression::note::Note;
use crate::table::Content;

/// Two columns whose low is above the high in more than one row in this many are no pair.
const MOSTLY_ORDERED: usize = 10;

/// Every variable but the `targets`, ids, dates and free text, and notes on the choice.
pub(super) fn inputs(
    table: &TableVariables<'_>,
    targets: &[Variable],
) -> Result<(Vec<Variable>, Vec<Note>), RegressionError> {
    let columns = |wanted: fn(&Variable) -> bool| -> Vec<_> {
        let chosen = table.variables.iter().filter(|variable| wanted(variable));
        let mut columns: Vec<_> = chosen.flat_map(|variable| variable.columns).collect();
        columns.dedup();
        columns
    };
    let (numeric, texts) =
        (columns(Variable::is_numeric), columns(|variable| variable.content == Content::Text));
    let (numbers, labels) = (table.table.numbers(&numeric)?, table.table.labels(&texts)?);
    let rows = LazyCell::new(|| {
        let digest = |row: usize| {
            let mut hasher = DefaultHasher::new();
            numbers.columns.iter().for_each(|values| values[row].to_bits().hash(&mut hasher));
            labels.iter().for_each(|labels| labels[row].hash(&mut hasher));
            hasher.finish()
        };
        (0..numbers.lines.len()).map(digest).collect::<HashSet<_>>().len()
    });
    let values: HashMap<_, _> = numeric.into_iter().zip(&numbers.columns).collect();
    let labels: HashMap<_, _> = texts.into_iter().zip(&labels).collect();

    let is_target = |variable: &Variable| targets.iter().any(|target| target.overlaps(variable));
    let is_crossed = |variable: &Variable| {
        let [Some(lows), Some(highs)] = variable.columns.map(|column| values.get(&column)) else {
            return false;
        };
        lows.iter().zip(*highs).filter(|(low, high)| low > high).count()
            > (lows.len() / MOSTLY_ORDERED).max(1)
    };
    // What is left of a pair that holds a target is a point.
    let candidates = table.variables.iter().flat_map(|variable| match variable.is_pair() {
        true if is_target(variable) || is_crossed(variable) => {
            variable.columns.map(|column| &table.columns[column]).to_vec()
        }
        _ => vec![variable],
    });
    let (mut inputs, mut counters, mut ids, mut unused) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for mut variable in candidates.filter(|variable| !is_target(variable)).cloned() {
        let column = variable.columns[0];
        let role = match (values.get(&column), labels.get(&column)) {
            (Some(_), _) if variable.is_pair() => Role::Input,
            (Some(values), _) => identifiers::of_numbers(&variable.name, values, || *rows),
            (_, Some(labels)) if !variable.is_pair() => identifiers::of_labels(labels, *rows),
            _ => {
                unused.push(variable);
                continue;
            }
        };
        if role == Role::Code {
            variable.content = Content::Text;
        }
        match role {
            Role::Input | Role::Code => inputs.push(variable),
            Role::Counter => counters.push(variable),
            Role::Identifier => ids.push(variable),
        }
    }
    // With nothing else to go by, a counter is the axis of a curve.
    if inputs.is_empty() { &mut inputs } else { &mut ids }.append(&mut counters);
    if inputs.is_empty() {
        return Err(RegressionError::NoInputs { unused: names(&ids) });
    }
    let categories: Vec<_> =
        inputs.iter().filter(|input| input.content == Content::Text).cloned().collect();
    let kinds: [fn(Vec<String>) -> Note; 3] = [Note::Unused, Note::Identifiers, Note::Categories];
    let lists =
        kinds.into_iter().zip([unused, ids, categories]).filter(|(_, list)| !list.is_empty());
    Ok((inputs, lists.map(|(note, list)| note(names(&list))).collect()))
}
