//! Fitting the expected ranges, again without the rows whose targets spoil the fit.

use inn_model::{Dataset, Scaler};
use interval_core::IntervalMatrix;
use nalgebra::DMatrix;

use super::committee::Blend;
use super::encoding::Encoding;
use super::error::{Place, RegressionError};
use super::ranges::Ranges;
use super::search::{Search, Validated};
use super::variables::Variables;
use super::wild;

/// A very wild value hides lesser ones, which the next fit shows. There are at most this many more.
const REFITS: usize = 3;
/// More than one row in this many are a part of the table, as the sales in one of mostly zeros are.
const RARITY: usize = 20;
/// Rows are set aside only if that lowers the others' error by this share, or if they miss by more
/// than the others' whole range. If not, they were a heavy tail or a sharp feature.
const MIN_GAIN: f64 = 0.05;

/// The expected ranges, fitted to some of the rows.
pub(super) struct Centre {
    /// With the targets' scale on those rows.
    pub(super) encoding: Encoding,
    pub(super) blend: Blend,
    /// The rows, rising, with their features and scaled targets.
    pub(super) rows: Vec<usize>,
    pub(super) features: IntervalMatrix,
    pub(super) actual: Ranges,
    /// The places among those of the rows that were held out, and the predictions for them.
    pub(super) held_out: Vec<usize>,
    pub(super) predicted: Ranges,
}

impl Centre {
    /// Fits `rows`. Also returns the row and the target of each value that it set aside.
    pub(super) fn fit(
        search: Search<'_>,
        encoding: Encoding,
        data: [&Variables; 2],
        rows: Vec<usize>,
        fewest_rows: usize,
    ) -> Result<(Self, Vec<(usize, usize)>), RegressionError> {
        let fewest_rows = fewest_rows.max(rows.len() - rows.len().div_ceil(RARITY));
        let (mut best, mut aside) = (Self::once(search, encoding, data, rows)?, Vec::new());
        for _ in 0..REFITS {
            let errors = best.errors()?;
            // The scaled targets would do, but beside a very wild one the others round to one number.
            let scales = best.encoding.target_scaler.columns();
            let centres = data[1].values().select_rows(&best.rows)?.mid();
            let centres =
                centres.map_with_location(|_, target, centre| centre / scales[target].radius());
            let wild = wild::targets(&errors, &centres);
            let mut is_wild = vec![false; best.rows.len()];
            wild.iter().for_each(|&(place, _)| is_wild[place] = true);
            let others: Vec<_> = (0..is_wild.len()).filter(|&place| !is_wild[place]).collect();
            if wild.is_empty() || others.len() < fewest_rows || search.watch.cancelled() {
                break;
            }
            let rows = others.iter().map(|&place| best.rows[place]).collect();
            let next = Self::once(search, best.encoding.clone(), data, rows)?;
            let (before, after) = (
                best.in_own_units(&errors.select_rows(&others)),
                next.in_own_units(&next.errors()?),
            );
            let radius = |centre: &Self, target: usize| {
                centre.encoding.target_scaler.columns()[target].radius()
            };
            let harms = |&(place, target): &(usize, usize)| {
                after[target] < (1.0 - MIN_GAIN) * before[target]
                    || errors[(place, target)] * radius(&best, target) / 2.0 > radius(&next, target)
            };
            if search.watch.cancelled() || !wild.iter().any(harms) {
                break;
            }
            aside.extend(wild.into_iter().map(|(place, target)| (best.rows[place], target)));
            best = next;
        }
        Ok((best, aside))
    }

    fn once(
        search: Search<'_>,
        mut encoding: Encoding,
        [inputs, targets]: [&Variables; 2],
        rows: Vec<usize>,
    ) -> Result<Self, RegressionError> {
        let features = encoding.features(&inputs.select_rows(&rows)?);
        let features =
            features.map_err(|error| error.relocate(|row| Place::Row(rows[row] + 1)))?.values;
        let targets = targets.values().select_rows(&rows)?;
        encoding.target_scaler = Scaler::fit(&targets)?;
        let scaled = encoding.target_scaler.scale_nearest(&targets)?;
        let data = Dataset::new(features, encoding.outputs(&scaled)?)?;
        let Validated { blend, rows: held_out, outputs } = search.run(&data)?;
        let (features, actual, predicted) =
            (data.inputs().clone(), Ranges::of(&scaled), encoding.ranges(outputs));
        Ok(Self { encoding, blend, rows, features, actual, held_out, predicted })
    }

    pub(super) fn predict(&self, features: &IntervalMatrix) -> Result<Ranges, RegressionError> {
        Ok(self.encoding.ranges(self.blend.predict(features)?))
    }

    /// Each row's scaled errors, held out where it was.
    fn errors(&self) -> Result<DMatrix<f64>, RegressionError> {
        let all_held_out = self.held_out.len() == self.rows.len();
        let mut predicted =
            if all_held_out { self.actual.clone() } else { self.predict(&self.features)? };
        predicted.set_rows(self.held_out.iter().copied(), &self.predicted);
        Ok(predicted.distances(&self.actual))
    }

    /// The mean of each target's scaled `errors`, in its own units.
    fn in_own_units(&self, errors: &DMatrix<f64>) -> Vec<f64> {
        let scales = self.encoding.target_scaler.columns();
        errors
            .column_iter()
            .zip(scales)
            .map(|(errors, scale)| errors.mean() * scale.radius())
            .collect()
    }
}
