//! Stage 2: how far beyond the expected range each bound may fall, as one view sees it.
//!
//! It is a dual-parametric network. Real weights lead into two units g, h > 0, one for each bound,
//! and its output is [a, 0]·g + [0, b]·h. That interval, times the running size of errors, is what
//! the enclosure adds to the expected range.

use inn_model::Network;
use interval_core::Interval;

use super::evaluator::Evaluator;
use super::layout::Layout;
use super::running::{OUTWARD, Pair};
use super::units::{Situation, each_unit};
use crate::forecast::ForecastError;

/// Standardised inputs are held within this.
const REACH: f64 = 3.0;

#[derive(Clone, Debug)]
pub(super) struct Margin {
    /// For each step, the mean error over the running size.
    pub(super) growth: Vec<Pair>,
    /// For each input of [`each_unit`], its mean and the factor that standardises it.
    pub(super) scales: Vec<[Pair; 2]>,
    /// It reads the low's inputs, and then the high's.
    pub(super) network: Network,
}

impl Margin {
    /// The margin in one situation.
    pub(super) fn one(
        &self,
        layout: &Layout,
        situation: Situation<'_>,
        evaluator: &mut Evaluator,
    ) -> Result<Pair, ForecastError> {
        evaluator.inputs.resize(self.network.inputs(), 0.0);
        write_units(layout, situation, &mut evaluator.inputs);
        standardise(layout, &self.scales, situation.span.step, &mut evaluator.inputs);
        Ok(self.on_own_scale(layout, &situation, evaluator.run(&self.network)?[0]))
    }

    /// Takes the network's output to a margin on the ranges' own scale.
    #[inline]
    fn on_own_scale(&self, layout: &Layout, situation: &Situation<'_>, output: Interval) -> Pair {
        let Situation { span, view, expected, size, .. } = *situation;
        let reach = Pair::new(output.lower(), output.upper())
            .component_mul(&size)
            .component_mul(&self.growth[span.step - 1]);
        let outer = layout.transforms[view]
            .back(expected.in_view[view] + reach, span.origin.trails[view].peak);
        (outer - expected.in_view[0]).component_mul(&OUTWARD).sup(&Pair::zeros())
    }
}

/// Writes the low's inputs to the first half of `row`, and the high's to the second. The last
/// few of each half are left to [`standardise`].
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

/// Standardises each half of `row`, and fills its last cells with its first ones times the step's
/// distance from the middle of the horizon.
fn standardise(layout: &Layout, scales: &[[Pair; 2]], step: usize, row: &mut [f64]) {
    let middle = (layout.horizon as f64 + 1.0) / 2.0;
    let distance = 1.5 * (step as f64 - middle) / (step as f64 + middle);
    for (side, half) in row.chunks_exact_mut(row.len() / 2).enumerate() {
        let (units, by_step) = half.split_at_mut(scales.len());
        for (unit, [mean, factor]) in units.iter_mut().zip(scales) {
            *unit = ((*unit - mean[side]) * factor[side]).clamp(-REACH, REACH);
        }
        by_step.iter_mut().zip(units).for_each(|(product, unit)| *product = *unit * distance);
    }
}
