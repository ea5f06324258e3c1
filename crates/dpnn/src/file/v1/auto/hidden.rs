//! Stage 1's hidden units, for the steps at which the series is not linear.

use inn_model::{Network, Scale};

use super::evaluator::Evaluator;
use super::history::Span;
use super::layout::Layout;
use super::running::Pair;
use crate::forecast::ForecastError;

/// Centres, then radii, then covariates are the inputs.
const CENTRES: usize = 4;
const RADII: usize = 2;

#[derive(Clone, Debug)]
pub(super) struct Hidden {
    /// Takes the ranges to about [−1, 1].
    pub(super) scale: Scale,
    /// For the first steps ahead; none for most series.
    pub(super) networks: Vec<Network>,
}

impl Hidden {
    pub(super) fn inputs(layout: &Layout) -> usize {
        CENTRES + RADII + layout.covariates.len()
    }

    /// The range that the step's network expects, if there is one.
    pub(super) fn range(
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
