//! Stage 1's hidden units, for the steps at which the series is not linear.

use inn_model::{Activation, Architecture, Dataset, Layer, Network, Scale};
use inn_train_bp::{LevenbergMarquardt, Ridge, Stopping, Train};
use interval_core::Interval;
use nalgebra::DMatrix;
use rayon::prelude::*;

use super::history::{Entry, Span};
use super::layout::Layout;
use super::running::Pair;
use super::{Evaluator, WARM_UP};
use crate::forecast::ForecastError;

const UNITS: usize = 8;
const FOLDS: usize = 4;
const EPOCHS: usize = 40;
const DECAY: f64 = 1e-4;
/// The newest rows that train the units, and the fewest that can.
const MOST_ROWS: usize = 2000;
const FEWEST_ROWS: usize = 100;
/// Further ahead, what is left of a non-linear effect is not worth a network.
const MOST_STEPS: usize = 32;
/// The share of the linear error that a polynomial must remove for the units to be trained.
const LEAST_GAIN: f64 = 0.1;
/// Centres, then radii, then covariates are the inputs.
const CENTRES: usize = 4;
const RADII: usize = 2;

#[derive(Clone, Debug)]
pub(crate) struct Hidden {
    /// Takes the ranges to about [−1, 1].
    pub(crate) scale: Scale,
    /// For the first steps ahead; none for most series.
    pub(crate) networks: Vec<Network>,
}

impl Hidden {
    pub(crate) fn new(log: &[Entry]) -> Result<Self, ForecastError> {
        let ranges =
            log.iter().filter_map(|entry| Interval::new(entry.range.x, entry.range.y).ok());
        Ok(Self {
            scale: Scale::covering(ranges.reduce(Interval::hull).unwrap_or(Interval::ZERO))?,
            networks: Vec::new(),
        })
    }

    pub(crate) fn inputs(layout: &Layout) -> usize {
        CENTRES + RADII + layout.covariates.len()
    }

    /// Trains a network for the next step, if a cheap test finds something for it in the errors of
    /// `linear`. That holds held-out forecasts of each row from `WARM_UP + step` on; the network's
    /// own replace them, and the result says whether they did.
    pub(crate) fn extend(
        &mut self,
        layout: &Layout,
        log: &[Entry],
        linear: &mut [Pair],
        seed: u64,
    ) -> Result<bool, ForecastError> {
        let (step, rows) = (self.networks.len() + 1, linear.len().min(MOST_ROWS));
        if step > MOST_STEPS || rows < FEWEST_ROWS {
            return Ok(false);
        }
        let skipped = linear.len() - rows;
        let span = |row: usize| Span::within(log, WARM_UP + step + skipped + row, step);
        let inputs = (0..rows).flat_map(|row| self.values(layout, span(row)));
        let inputs = DMatrix::from_row_iterator(rows, Self::inputs(layout), inputs);
        let targets = DMatrix::from_fn(rows, 2, |row, side| {
            self.scale.scale_nearest(span(row).target.range[side])
        });
        let errors = DMatrix::from_fn(rows, 2, |row, side| {
            targets[(row, side)] - self.scale.scale_nearest(linear[skipped + row][side])
        });
        if !is_curved(&inputs, errors)? {
            return Ok(false);
        }

        let data = Dataset::from_points(inputs, targets)?;
        let fold_of = |row: usize| row * FOLDS / rows;
        let train = |fold: usize| -> Result<Network, ForecastError> {
            let (held, kept): (Vec<_>, Vec<_>) = (0..rows).partition(|&row| fold_of(row) == fold);
            let architecture = Architecture {
                hidden: vec![UNITS],
                activation: Activation::Tanh,
                direct_links: true,
            };
            let start = architecture.nguyen_widrow(&data, seed.wrapping_add(fold as u64))?;
            let trainer = LevenbergMarquardt {
                stopping: Stopping::after(EPOCHS),
                weight_decay: DECAY,
                ..Default::default()
            };
            let watch = |_| std::ops::ControlFlow::Continue(());
            Ok(trainer
                .train_with(&start, &data.select(&kept)?, Some(&data.select(&held)?), watch)?
                .network)
        };
        let networks: Vec<_> = (0..FOLDS).into_par_iter().map(train).collect::<Result<_, _>>()?;
        let mut evaluator = Evaluator::default();
        for (row, forecast) in linear[skipped..].iter_mut().enumerate() {
            *forecast = self.run(&networks[fold_of(row)], layout, span(row), &mut evaluator)?;
        }
        self.networks.push(average(&networks)?);
        Ok(true)
    }

    /// The range that the step's network expects, if there is one.
    pub(crate) fn range(
        &self,
        layout: &Layout,
        span: Span<'_>,
        evaluator: &mut Evaluator,
    ) -> Result<Option<Pair>, ForecastError> {
        self.networks
            .get(span.step - 1)
            .map(|network| self.run(network, layout, span, evaluator))
            .transpose()
    }

    fn run(
        &self,
        network: &Network,
        layout: &Layout,
        span: Span<'_>,
        evaluator: &mut Evaluator,
    ) -> Result<Pair, ForecastError> {
        evaluator.inputs.clear();
        evaluator.inputs.extend(self.values(layout, span));
        let outputs = evaluator.run(network)?;
        Ok(Pair::from_fn(|side, _| self.scale.unscale(outputs[side]).mid()))
    }

    fn values(&self, layout: &Layout, span: Span<'_>) -> impl Iterator<Item = f64> {
        let values = &span.origin.trails[0].values;
        let centres = values[..CENTRES].iter().map(|range| self.scale.scale_nearest(range.mean()));
        let radii =
            values[..RADII].iter().map(|range| (range.y - range.x) / (2.0 * self.scale.radius()));
        let covariates = span.target.covariates[..layout.known]
            .iter()
            .chain(&span.origin.covariates[layout.known..]);
        centres.chain(radii).chain(covariates.copied())
    }
}

/// Whether a low polynomial of the inputs predicts `errors` on held-out rows.
fn is_curved(inputs: &DMatrix<f64>, errors: DMatrix<f64>) -> Result<bool, ForecastError> {
    let powers = (0..inputs.ncols()).flat_map(|input| [vec![input], vec![input; 2]]);
    let mixed = [
        &[0, 1][..],
        &[0, 2],
        &[1, 2],
        &[0, CENTRES],
        &[0, 0, 0],
        &[1, 1, 1],
        &[0, 0, 1],
        &[0, 1, 1],
        &[0; 4],
    ];
    let product = |factors: Vec<usize>| {
        let first = inputs.column(factors[0]).into_owned();
        factors[1..]
            .iter()
            .fold(first, |product, &factor| product.component_mul(&inputs.column(factor)))
    };
    let terms: Vec<_> = powers.chain(mixed.map(Vec::from)).map(product).collect();
    let data = Dataset::from_points(DMatrix::from_columns(&terms), errors)?;
    let explained = Ridge { reweightings: 0, ..Ridge::default() }.train(&data)?.held_out;
    let errors = data.targets().lower();
    Ok((errors - explained).lp_norm(1) < (1.0 - LEAST_GAIN) * errors.lp_norm(1))
}

/// One network whose output is the mean of those of `networks`: their hidden units side by side.
fn average(networks: &[Network]) -> Result<Network, inn_model::Error> {
    let weights =
        |network: usize, layer: usize| networks[network].layers()[layer].weights().lower();
    let (units, inputs, count) = (UNITS * networks.len(), networks[0].inputs(), networks.len());
    let hidden = DMatrix::from_fn(inputs + 1, units, |row, unit| {
        weights(unit / UNITS, 0)[(row, unit % UNITS)]
    });
    let output =
        DMatrix::from_fn(units + inputs + 1, 2, |row, side| match row.checked_sub(units) {
            None => weights(row / UNITS, 1)[(row % UNITS, side)],
            Some(link) => (0..count).map(|network| weights(network, 1)[(UNITS + link, side)]).sum(),
        });
    Network::with_direct_links(vec![
        Layer::real(hidden, Activation::Tanh)?,
        Layer::real(output / count as f64, Activation::Linear)?,
    ])
}
