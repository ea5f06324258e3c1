//! Choosing a few of many features, in a time that is linear in their number.

use inn_model::Bends;
use nalgebra::DMatrix;

use crate::regression::error::RegressionError;

/// Noise has a squared correlation of more than this over the rows once in 2,000 times.
const CHANCE: f64 = 12.0;
/// A feature that explains less than this share of the squared errors is not worth its weights.
const MIN_SHARE: f64 = 0.005;
/// Screening looks at no more rows than this. They are shuffled already.
const MAX_ROWS: usize = 20_000;

/// Up to `count` features outside `chosen` that explain the most of `errors`, and more than chance.
///
/// A feature may move their mean along a line or along a curve. One that acts only together with
/// another moves their size.
pub(super) fn screen(
    features: &DMatrix<f64>,
    errors: &DMatrix<f64>,
    chosen: &[usize],
    count: usize,
) -> Result<Vec<usize>, RegressionError> {
    let rows = features.nrows().min(MAX_ROWS);
    let features = centred(features.rows(0, rows).into_owned());
    let errors = centred(errors.rows(0, rows).into_owned());
    let sizes = centred(errors.abs());
    let (means, spreads) =
        (Bends::in_errors(&features, &errors)?, Bends::in_errors(&features, &sizes)?);
    // A share is what lies past two standard deviations of chance. Many features call for four.
    let noise = 2.0 * (2.0 * (2.0 * rows as f64).sqrt()).sqrt() / rows as f64;
    let mut scores = Vec::new();
    for (feature, (mean, spread)) in means.shares().zip(spreads.shares()).enumerate() {
        let column = features.column(feature);
        let line =
            errors.tr_mul(&column).norm_squared() / (column.norm_squared() * errors.norm_squared());
        let score = (line - CHANCE / rows as f64).max(mean - noise).max((spread - noise) / 2.0);
        if score > MIN_SHARE && !line.is_nan() && !chosen.contains(&feature) {
            scores.push((score, feature));
        }
    }
    scores.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(scores.into_iter().take(count).map(|(_, feature)| feature).collect())
}

fn centred(mut values: DMatrix<f64>) -> DMatrix<f64> {
    for mut column in values.column_iter_mut() {
        column.add_scalar_mut(-column.mean());
    }
    values
}
