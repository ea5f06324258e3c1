//! Rows with the same inputs, which train and are held out as one.
//!
//! A copy in training would let a network look a held-out row up. Replicates are another matter:
//! where an experiment or a category has few settings, new rows repeat them too, and a network must
//! see each. So rows stay apart if their targets differ and their inputs are a common setting.

use std::collections::{HashMap, HashSet};
use std::hash::{Hash, Hasher};

use inn_model::Dataset;
use interval_core::IntervalMatrix;
use nalgebra::DMatrix;

use crate::regression::error::RegressionError;

/// An input with up to this many values is a factor. If all are, every setting is common.
const FEW_VALUES: usize = 12;
/// So is a setting with more rows than this, if they are also over one in [`COMMON_SHARE`].
const MANY_ROWS: usize = 10;
const COMMON_SHARE: usize = 50;

/// A partition of the rows, in the order of each group's first.
pub(super) struct Groups(pub(super) Vec<Vec<usize>>);

impl Groups {
    /// No group of several rows is larger than a fold, so there are at least `folds` groups.
    pub(super) fn find(data: &Dataset, folds: usize) -> Self {
        let (rows, inputs, targets) = (data.len(), data.inputs(), data.targets());
        let (mut places, mut alike) = (HashMap::new(), Vec::<Vec<usize>>::new());
        for (row, digest) in digests(inputs).into_iter().enumerate() {
            let place = *places.entry(Row { values: inputs, row, digest }).or_insert(alike.len());
            alike.resize_with(alike.len().max(place + 1), Vec::new);
            alike[place].push(row);
        }
        let factors =
            alike.len() < rows && (0..inputs.ncols()).all(|input| has_few_values(inputs, input));
        let mut groups = Vec::new();
        for group in alike {
            let common = factors || group.len() > MANY_ROWS.max(rows / COMMON_SHARE);
            let differs = |&row: &usize| !targets.row(row).eq(targets.row(group[0]));
            if group.len() > rows / folds || (common && group.iter().any(differs)) {
                groups.extend(group.into_iter().map(|row| vec![row]));
            } else {
                groups.push(group);
            }
        }
        groups.sort_unstable_by_key(|group| group[0]);
        Self(groups)
    }

    /// One sample for each of the `chosen` groups, with the mean of its targets.
    pub(super) fn merge(
        &self,
        data: &Dataset,
        chosen: &[usize],
    ) -> Result<Dataset, RegressionError> {
        let firsts: Vec<_> = chosen.iter().map(|&group| self.0[group][0]).collect();
        let mean = |bounds: &DMatrix<f64>| {
            DMatrix::from_fn(chosen.len(), bounds.ncols(), |place, target| {
                let rows = &self.0[chosen[place]];
                rows.iter().map(|&row| bounds[(row, target)]).sum::<f64>() / rows.len() as f64
            })
        };
        let targets =
            IntervalMatrix::new(mean(data.targets().lower()), mean(data.targets().upper()))?;
        Ok(Dataset::new(data.inputs().select_rows(&firsts)?, targets)?)
    }
}

/// A number for each row that equal rows share. It is made column by column, as the values lie.
fn digests(values: &IntervalMatrix) -> Vec<u64> {
    let mut digests = vec![0_u64; values.nrows()];
    for column in 0..values.ncols() {
        for (digest, value) in digests.iter_mut().zip(values.column(column)) {
            // Adding zero makes one number of −0 and 0.
            let bits =
                (value.lower() + 0.0).to_bits() ^ (value.upper() + 0.0).to_bits().rotate_left(29);
            *digest = (digest.rotate_left(23) ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
    }
    digests
}

fn has_few_values(inputs: &IntervalMatrix, input: usize) -> bool {
    let mut seen = HashSet::new();
    inputs.column(input).all(|value| {
        seen.insert(value.mid().to_bits());
        seen.len() <= FEW_VALUES
    })
}

/// A row of a matrix, as a key.
struct Row<'a> {
    values: &'a IntervalMatrix,
    row: usize,
    digest: u64,
}

impl Hash for Row<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

impl PartialEq for Row<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest && self.values.row(self.row).eq(other.values.row(other.row))
    }
}

impl Eq for Row<'_> {}
