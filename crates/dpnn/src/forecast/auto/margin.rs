//! Stage 2: how far beyond the expected range each bound may fall, as one view sees it.
//!
//! It is a dual-parametric network. Real weights lead into two units g, h > 0, one for each bound,
//! and its output is [a, 0]·g + [0, b]·h. That interval, times the running size of errors, is what
//! the enclosure adds to the expected range.

use inn_model::{Activation, Dataset, Layer, Network};
use inn_train_bp::Quantile;
use interval_core::{Interval, IntervalMatrix};
use nalgebra::DMatrix;

use super::Evaluator;
use super::layout::Layout;
use super::matrix::matrix_of;
use super::running::{OUTWARD, Pair};
use super::units::{self, BY_STEP, MAIN, Situation, each_unit};
use crate::forecast::ForecastError;

/// Standardised inputs are held within this.
const REACH: f64 = 3.0;
/// The weight decay for each sample that an origin gives. The steps from one origin err together,
/// so they count as one sample against it.
const DECAY: f64 = 2.5;
/// With this many origins, the minor inputs' decay is twice that of the main ones.
const FEW_ORIGINS: f64 = 500.0;
/// Errors below this share of their running size are as good as none.
const NEGLIGIBLE: f64 = 0.05;
/// The margin, in mean errors, of a bound that has never missed and so tells nothing.
const USUAL_MARGIN: f64 = 2.0;
/// Situations that are run together, which keeps their inputs in the cache.
const BLOCK: usize = 200;

#[derive(Clone, Debug)]
pub(crate) struct Margin {
    /// For each step, the mean error over the running size.
    pub(crate) growth: Vec<Pair>,
    /// For each input of [`each_unit`], its mean and the factor that standardises it.
    pub(crate) scales: Vec<[Pair; 2]>,
    /// It reads the low's inputs, and then the high's.
    pub(crate) network: Network,
}

impl Margin {
    /// Fits the margin to held-out errors. `sample` spreads over all steps and `origins` origins.
    pub(crate) fn fit(
        layout: &Layout,
        mut growth: Vec<Pair>,
        sample: &[Situation<'_>],
        origins: usize,
    ) -> Result<Self, ForecastError> {
        let width = units::count(layout, sample[0]) + BY_STEP;
        let mut inputs =
            matrix_of(sample.iter(), 2 * width, |&one, row| write_units(layout, one, row));
        let scales = scales(&inputs, origins);
        standardise(layout, &scales, sample, inputs.as_mut_slice());

        let mut train = |side: usize| -> Result<Network, ForecastError> {
            let idle = growth.iter().all(|growth| growth[side] < NEGLIGIBLE);
            for growth in &mut growth {
                growth[side] = if idle { 1.0 } else { growth[side].max(NEGLIGIBLE) };
            }
            let errors =
                sample.iter().map(|one| one.error()[side] / growth[one.span.step - 1][side]);
            let own = &inputs.as_slice()[side * width * sample.len()..][..width * sample.len()];
            let own = DMatrix::from_vec(sample.len(), width, own.to_vec());
            let trainer = Quantile {
                share: layout.side_share(),
                weight_decay: DECAY * (sample.len() as f64 / origins as f64).max(1.0),
                least: if idle { USUAL_MARGIN } else { NEGLIGIBLE },
            };
            Ok(trainer
                .train(&Dataset::from_points(
                    own,
                    DMatrix::from_iterator(sample.len(), 1, errors),
                )?)?
                .network)
        };
        Ok(Self { network: joined([train(0)?, train(1)?])?, growth, scales })
    }

    /// The margin in one situation.
    pub(crate) fn one(
        &self,
        layout: &Layout,
        situation: Situation<'_>,
        evaluator: &mut Evaluator,
    ) -> Result<Pair, ForecastError> {
        evaluator.inputs.resize(self.network.inputs(), 0.0);
        write_units(layout, situation, &mut evaluator.inputs);
        standardise(layout, &self.scales, &[situation], &mut evaluator.inputs);
        Ok(self.on_own_scale(layout, &situation, evaluator.run(&self.network)?[0]))
    }

    /// The same for many situations at once.
    pub(crate) fn many<'a>(
        &self,
        layout: &Layout,
        mut situations: impl ExactSizeIterator<Item = Situation<'a>>,
    ) -> Result<Vec<Pair>, ForecastError> {
        let mut margins = Vec::with_capacity(situations.len());
        while situations.len() > 0 {
            let block: Vec<_> = situations.by_ref().take(BLOCK).collect();
            let mut inputs = matrix_of(block.iter(), self.network.inputs(), |&one, row| {
                write_units(layout, one, row)
            });
            standardise(layout, &self.scales, &block, inputs.as_mut_slice());
            let inputs = IntervalMatrix::from_points(inputs).map_err(inn_model::Error::from)?;
            let outputs = self.network.predict(&inputs)?;
            margins.extend(
                block
                    .iter()
                    .zip(outputs.iter())
                    .map(|(one, output)| self.on_own_scale(layout, one, output)),
            );
        }
        Ok(margins)
    }

    /// Takes the network's output to a margin on the ranges' own scale.
    #[inline]
    fn on_own_scale(&self, layout: &Layout, situation: &Situation<'_>, output: Interval) -> Pair {
        let Situation { span, view, expected, size, .. } = *situation;
        let reach = Pair::new(output.lower(), output.upper())
            .component_mul(&size)
            .component_mul(&self.growth[span.step - 1]);
        let outer =
            layout.transforms[view].back(expected.in_view[view] + reach, &span.origin.trails[view]);
        (outer - expected.in_view[0]).component_mul(&OUTWARD).sup(&Pair::zeros())
    }
}

/// Sets the low's and the high's quantile network side by side, and extends each one's real output
/// weight to the interval from 0 outward to it.
fn joined(sides: [Network; 2]) -> Result<Network, inn_model::Error> {
    let width = sides[0].inputs();
    let weight =
        |side: usize, layer: usize, row: usize| sides[side].layers()[layer].weights().lower()[row];
    let hidden = DMatrix::from_fn(2 * width + 1, 2, |row, side| match row / width {
        2 => weight(side, 0, width),
        half if half == side => weight(side, 0, row % width),
        _ => 0.0,
    });
    let lower = DMatrix::from_vec(3, 1, vec![-weight(0, 1, 0), 0.0, 0.0]);
    let upper = DMatrix::from_vec(3, 1, vec![0.0, weight(1, 1, 0), 0.0]);
    let output = Layer::new(IntervalMatrix::new(lower, upper)?, Activation::Linear)?;
    Network::new(vec![Layer::real(hidden, Activation::Logistic)?, output])
}

/// Writes the low's inputs to the first half of `row`, and the high's to the second. The last
/// [`BY_STEP`] of each half are left to [`standardise`].
#[inline(always)]
fn write_units(layout: &Layout, situation: Situation<'_>, row: &mut [f64]) {
    let (lows, highs) = row.split_at_mut(row.len() / 2);
    let mut index = 0;
    each_unit(
        layout,
        situation,
        #[inline(always)]
        |unit| {
            (lows[index], highs[index]) = (unit.x, unit.y);
            index += 1;
        },
    );
}

/// Each input's mean and inverse spread. The fewer the origins, the smaller the minor inputs are
/// made, so that the decay holds them back more.
fn scales(inputs: &DMatrix<f64>, origins: usize) -> Vec<[Pair; 2]> {
    let (rows, width) = (inputs.nrows() as f64, inputs.ncols() / 2);
    let minor = (origins as f64 / (origins as f64 + FEW_ORIGINS)).sqrt();
    let ones = nalgebra::DVector::repeat(inputs.nrows(), 1.0);
    let scale = |input: usize| {
        let column = |side: usize| inputs.column(side * width + input);
        let mean = Pair::from_fn(|side, _| column(side).dot(&ones) / rows);
        let factor = Pair::from_fn(|side, _| {
            let centred = column(side).add_scalar(-mean[side]);
            let spread = (centred.dot(&centred) / rows).sqrt();
            let varies = spread > 1e-9 * (1.0 + mean[side].abs());
            if varies { (if input < MAIN { 1.0 } else { minor }) / spread } else { 0.0 }
        });
        [mean, factor]
    };
    (0..width - BY_STEP).map(scale).collect()
}

/// Standardises the columns in `cells`, which have a row for each situation, and fills each half's
/// last columns with its first ones times the step's distance from the middle of the horizon.
fn standardise(
    layout: &Layout,
    scales: &[[Pair; 2]],
    situations: &[Situation<'_>],
    cells: &mut [f64],
) {
    let (rows, middle) = (situations.len(), (layout.horizon as f64 + 1.0) / 2.0);
    let distance = |one: &Situation<'_>| {
        1.5 * (one.span.step as f64 - middle) / (one.span.step as f64 + middle)
    };
    let distances: Vec<_> = situations.iter().map(distance).collect();
    for (side, half) in cells.chunks_exact_mut(cells.len() / 2).enumerate() {
        let (units, by_step) = half.split_at_mut(scales.len() * rows);
        for (column, [mean, factor]) in units.chunks_exact_mut(rows).zip(scales) {
            let (mean, factor) = (mean[side], factor[side]);
            column
                .iter_mut()
                .for_each(|cell| *cell = ((*cell - mean) * factor).clamp(-REACH, REACH));
        }
        for (products, column) in by_step.chunks_exact_mut(rows).zip(units.chunks_exact(rows)) {
            for (product, (unit, distance)) in
                products.iter_mut().zip(column.iter().zip(&distances))
            {
                *product = unit * distance;
            }
        }
    }
}
