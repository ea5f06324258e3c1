//! Rows cut into folds, for cross-validation.

use std::ops::Range;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::SettingError;

/// A partition of rows into folds, none of them empty.
///
/// ```
/// let folds = inn_model::Folds::consecutive(5, 2)?;
/// assert_eq!((folds.held_out(0), folds.kept(0)), (&[0, 1][..], vec![2, 3, 4]));
/// # Ok::<(), inn_model::SettingError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folds {
    /// Fold after fold.
    rows: Vec<usize>,
    count: usize,
}

impl Folds {
    /// `count` runs of consecutive rows, whose lengths differ by at most one.
    ///
    /// # Errors
    /// Unless `count` is from 2 to `rows`.
    pub fn consecutive(rows: usize, count: usize) -> Result<Self, SettingError> {
        let rule = "from 2 to the number of rows";
        SettingError::unless((2..=rows).contains(&count), "folds", rule, count as f64)?;
        Ok(Self { rows: (0..rows).collect(), count })
    }

    /// `count` folds of shuffled rows.
    ///
    /// # Errors
    /// As [`consecutive`](Self::consecutive).
    pub fn shuffled(rows: usize, count: usize, seed: u64) -> Result<Self, SettingError> {
        let mut folds = Self::consecutive(rows, count)?;
        folds.rows.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        Ok(folds)
    }

    /// The number of folds.
    pub fn count(&self) -> usize {
        self.count
    }

    /// All rows, fold after fold.
    pub fn rows(&self) -> &[usize] {
        &self.rows
    }

    /// Where a fold lies in [`rows`](Self::rows). One past the last is empty.
    pub fn range(&self, fold: usize) -> Range<usize> {
        let edge = |fold: usize| fold.min(self.count) * self.rows.len() / self.count;
        edge(fold)..edge(fold.saturating_add(1))
    }

    /// The rows of one fold.
    pub fn held_out(&self, fold: usize) -> &[usize] {
        &self.rows[self.range(fold)]
    }

    /// The rows of all other folds.
    pub fn kept(&self, fold: usize) -> Vec<usize> {
        let own = self.range(fold);
        [&self.rows[..own.start], &self.rows[own.end..]].concat()
    }
}
