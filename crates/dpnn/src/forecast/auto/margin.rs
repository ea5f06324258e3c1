//! Stage 2: how far beyond the expected range each bound may fall, as one view sees it.
//!
//! Each bound has a dual-parametric network: real weights into one unit g > 0, and an interval
//! weight out of it, [a, 0] for the low and [0, b] for the high. Its output, times the running size
//! of errors, is the margin.

use inn_model::{Activation, Dataset, Layer, Network};
use inn_train_bp::Quantile;
use interval_core::{Interval, IntervalMatrix};
use nalgebra::DMatrix;

use super::history::{Entry, Errors, Span};
use super::layout::Layout;
use super::running::{OUTWARD, Pair, Profile, follow, gain};
use super::units::{BY_STEP, MAIN, Situation, each_unit};
use super::{Evaluator, Expected, floor_of};
use crate::forecast::ForecastError;

/// Standardised inputs are held within this.
const REACH: f64 = 2.5;

/// Follows the size of one view's errors.
#[derive(Clone, Debug)]
pub(super) struct Gauge {
    pub(super) floor: Pair,
    /// By phase of the shortest cycle: the errors' size over the running size, less 1.
    pub(super) profile: Profile,
}

impl Gauge {
    const GAINS: [f64; 3] = [gain(3.0), gain(20.0), gain(150.0)];
    /// The first errors, which set the starting size, count as this many.
    const START: usize = 8;

    pub(super) fn blank(layout: &Layout) -> Self {
        Self {
            floor: Pair::zeros(),
            profile: Profile::new(*layout.seasons.cycles.first().unwrap_or(&1)),
        }
    }

    /// A gauge for these one-step errors, and the state to start from.
    pub(super) fn fit(layout: &Layout, errors: &[Pair]) -> (Self, Errors) {
        let first = &errors[..errors.len().min(2 * Self::START)];
        let start = first.iter().map(Pair::abs).sum::<Pair>() / first.len() as f64;
        let run = |size: &mut Pair, error: &Pair| {
            *size += (error.abs() - *size) * Self::GAINS[1];
            Some(*size)
        };
        let sizes: Vec<_> = errors.iter().scan(start, run).collect();
        (
            Self { floor: floor_of(&sizes, 0.05), ..Self::blank(layout) },
            Errors { last: Pair::zeros(), sizes: [start; 3] },
        )
    }

    pub(super) fn size(&self, errors: &Errors) -> Pair {
        errors.sizes[1].lerp(&errors.sizes[2], 0.5) + self.floor
    }

    /// The state after the errors of a row at `slot`, one step ahead and, if it has come, two.
    pub(super) fn observe(
        &mut self,
        before: &Errors,
        slot: i64,
        errors: &[Pair],
        seen: f64,
    ) -> Errors {
        let size = errors
            .get(1)
            .map_or(errors[0].abs(), |second| (errors[0].abs() + second.abs() * 0.8) / 2.0);
        let excess = size.component_div(&self.size(before)).map(|ratio| ratio.min(10.0) - 1.0);
        self.profile.learn(slot, excess - self.profile.at(slot), 0.04, 2.0);
        Errors {
            last: errors[0],
            sizes: follow(before.sizes, Self::GAINS, size, seen + Self::START as f64),
        }
    }
}

/// The error of `expected` on `target` in one view, positive outward.
pub(super) fn outward_error(target: &Entry, expected: &Expected, view: usize) -> Pair {
    (target.trails[view].values[0] - expected.in_view[view]).component_mul(&OUTWARD)
}

pub(super) fn situation<'a>(
    gauges: &[Gauge],
    view: usize,
    span: Span<'a>,
    expected: &'a Expected,
) -> Situation<'a> {
    let size = |view: usize| gauges[view].size(&span.origin.errors[view]);
    Situation {
        span,
        view,
        expected,
        size: size(view),
        floor: gauges[view].floor,
        raw_size: size(0),
    }
}

#[derive(Clone, Debug)]
pub(super) struct Margin {
    /// For each step, the mean error over the running size.
    pub(super) growth: Vec<Pair>,
    /// For each input of [`each_unit`], its mean and the factor that standardises it.
    pub(super) scales: Vec<[Pair; 2]>,
    /// For the low and for the high.
    pub(super) networks: [Network; 2],
}

impl Margin {
    /// Fits the margin to held-out errors. `sample` spreads over all steps and `origins` origins.
    pub(super) fn fit(
        layout: &Layout,
        growth: Vec<Pair>,
        sample: &[Situation<'_>],
        origins: usize,
    ) -> Result<Self, ForecastError> {
        let mut units = Vec::new();
        sample.iter().for_each(|&situation| each_unit(layout, situation, |unit| units.push(unit)));
        let scales = standardisation(&units, sample.len(), origins);
        // A bound that has never missed tells nothing, so it gets the margin of usual errors.
        let idle = growth
            .iter()
            .fold(Pair::zeros(), |most, growth| most.sup(growth))
            .map(|most| most < 0.05);
        let growth: Vec<_> = growth
            .iter()
            .map(|growth| {
                growth.zip_map(&idle, |growth, idle| if idle { 1.0 } else { growth.max(0.05) })
            })
            .collect();
        let inputs = input_matrices(layout, &scales, sample.iter().copied());

        let train = |(side, inputs): (usize, DMatrix<f64>)| {
            let error = |one: &Situation<'_>| {
                outward_error(one.span.target, one.expected, one.view)[side]
                    / (one.size[side] * growth[one.span.step - 1][side])
            };
            let errors = DMatrix::from_iterator(sample.len(), 1, sample.iter().map(error));
            // The steps from one origin err together, so they count as one sample against the decay.
            let weight_decay = 3.0 * (sample.len() as f64 / origins as f64).max(1.0);
            let trainer = Quantile {
                share: layout.side_share(),
                weight_decay,
                least: if idle[side] { 2.0 } else { 0.05 },
            };
            extended(&trainer.train(&Dataset::from_points(inputs, errors)?)?, side)
        };
        let [low, high] = inputs;
        Ok(Self { networks: [train((0, low))?, train((1, high))?], growth, scales })
    }

    /// The margin in one situation.
    pub(super) fn one(
        &self,
        layout: &Layout,
        situation: Situation<'_>,
        evaluator: &mut Evaluator,
    ) -> Result<Pair, ForecastError> {
        let mut inputs = Vec::with_capacity(self.scales.len() + BY_STEP);
        each_input(layout, &self.scales, situation, |input| inputs.push(input));
        let mut outputs = Pair::zeros();
        for (side, network) in self.networks.iter().enumerate() {
            evaluator.inputs.clear();
            evaluator.inputs.extend(inputs.iter().map(|input| input[side]));
            outputs[side] = evaluator.run(network)?[0].mag();
        }
        Ok(self.in_units(layout, situation, outputs))
    }

    /// The same for many situations at once.
    pub(super) fn many<'a>(
        &self,
        layout: &Layout,
        situations: impl ExactSizeIterator<Item = Situation<'a>> + Clone,
    ) -> Result<Vec<Pair>, ForecastError> {
        let [low, high] = input_matrices(layout, &self.scales, situations.clone());
        let run = |side: usize, inputs| {
            self.networks[side].predict(&IntervalMatrix::from_points(inputs)?)
        };
        let (low, high) = (run(0, low)?, run(1, high)?);
        let outputs =
            low.iter().zip(high.iter()).map(|(low, high)| Pair::new(low.mag(), high.mag()));
        Ok(situations
            .zip(outputs)
            .map(|(situation, outputs)| self.in_units(layout, situation, outputs))
            .collect())
    }

    /// Takes the networks' outputs to a margin on the ranges' own scale.
    fn in_units(&self, layout: &Layout, situation: Situation<'_>, outputs: Pair) -> Pair {
        let Situation { span, view, expected, size, .. } = situation;
        let reach = outputs
            .component_mul(&size)
            .component_mul(&self.growth[span.step - 1])
            .component_mul(&OUTWARD);
        let ceiling = span.origin.trails[view].peak.add_scalar(1.5);
        let outer = layout.transforms[view].back(expected.in_view[view] + reach, ceiling);
        (outer - expected.in_view[0]).component_mul(&OUTWARD).sup(&Pair::zeros())
    }
}

/// Extends the real output weight b of a quantile's network to the interval from 0 outward to b.
fn extended(network: &Network, side: usize) -> Result<Network, ForecastError> {
    let weight = |row, _| {
        let end = Interval::point(OUTWARD[side] * network.last_layer().weights().lower()[(row, 0)]);
        end.map_or(Interval::ENTIRE, |end| end.hull(Interval::ZERO))
    };
    Ok(network
        .with_last_layer(Layer::new(IntervalMatrix::from_fn(2, 1, weight), Activation::Linear)?)?)
}

/// Each input's mean and inverse spread, from `rows` rows of `units`. The fewer the origins, the
/// smaller the minor inputs are made, so that the decay holds them back more.
fn standardisation(units: &[Pair], rows: usize, origins: usize) -> Vec<[Pair; 2]> {
    let count = units.len() / rows;
    let minor = (origins as f64 / (origins as f64 + 500.0)).sqrt();
    let scale = |input: usize| {
        let column = units[input..].iter().step_by(count);
        let mean = column.clone().sum::<Pair>() / rows as f64;
        let variance = column.map(|unit| (unit - mean).map(|x| x * x)).sum::<Pair>() / rows as f64;
        let share = if input < MAIN { 1.0 } else { minor };
        [
            mean,
            variance.zip_map(&mean, |variance, mean| {
                if variance > 1e-18 * (1.0 + mean * mean) { share / variance.sqrt() } else { 0.0 }
            }),
        ]
    };
    (0..count).map(scale).collect()
}

/// Calls `emit` with each standardised input, and then with the first few times the step's distance.
#[inline(always)]
fn each_input(
    layout: &Layout,
    scales: &[[Pair; 2]],
    situation: Situation<'_>,
    mut emit: impl FnMut(Pair),
) {
    let (mut first, mut index) = ([Pair::zeros(); BY_STEP], 0);
    each_unit(layout, situation, |unit| {
        let [mean, factor] = scales[index];
        let input = (unit - mean).component_mul(&factor).map(|x| x.clamp(-REACH, REACH));
        if let Some(kept) = first.get_mut(index) {
            *kept = input;
        }
        index += 1;
        emit(input);
    });
    let (step, middle) = (situation.span.step as f64, (layout.horizon as f64 + 1.0) / 2.0);
    first.iter().for_each(|input| emit(input * (1.5 * (step - middle) / (step + middle))));
}

/// The inputs of the low's network and of the high's, a row for each situation.
fn input_matrices<'a>(
    layout: &Layout,
    scales: &[[Pair; 2]],
    situations: impl ExactSizeIterator<Item = Situation<'a>>,
) -> [DMatrix<f64>; 2] {
    let rows = situations.len();
    let [mut low, mut high] = [(); 2].map(|()| DMatrix::zeros(rows, scales.len() + BY_STEP));
    let (lows, highs) = (low.as_mut_slice(), high.as_mut_slice());
    for (mut place, situation) in situations.enumerate() {
        each_input(layout, scales, situation, |input| {
            (lows[place], highs[place]) = (input.x, input.y);
            place += rows;
        });
    }
    [low, high]
}
