//! Stage 1's linear members: for each view and step, one layer of direct links.

use inn_model::Network;
use inn_train_bp::NormalEquations;

use super::evaluator::Evaluator;
use super::history::{Span, Trail};
use super::inputs::each_input;
use super::layout::Layout;
use super::running::Pair;
use crate::forecast::ForecastError;

/// The linear members of each view.
pub(super) const MEMBERS: usize = 4;
/// By how many times the largest recent overshoot a member may pass the values seen.
const REACH: f64 = 1.5;

/// How noisy a view's rows are, which decides how much each counts.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Noise {
    pub(super) floor: Pair,
    pub(super) usual: Pair,
}

impl Noise {
    fn of(&self, trail: &Trail) -> f64 {
        (trail.change + self.floor).component_div(&self.usual).mean()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Linear {
    pub(super) network: Network,
    /// The network before the last refresh, which made the forecasts that are older than that.
    pub(super) previous: Network,
    pub(super) equations: NormalEquations,
    /// How far targets have lain below and above all values up to their origin.
    pub(super) overshoots: [Pair; 2],
}

impl Linear {
    /// The members' ranges, from the `change` that each output gives.
    ///
    /// A linear map runs wild on inputs unlike any it has seen. So a member may leave the values
    /// seen so far only as far as the series has lately done, unless a known covariate may call for more.
    #[inline(always)]
    pub(super) fn ranges(
        &self,
        layout: &Layout,
        view: usize,
        span: Span<'_>,
        change: impl Fn(usize) -> f64,
    ) -> [Pair; MEMBERS] {
        let trail = &span.origin.trails[view];
        let reach = |side: usize| match layout.known {
            0 => self.overshoots[side] * REACH,
            _ => Pair::repeat(f64::MAX),
        };
        let (last, least, most) = (trail.values[0], trail.trough - reach(0), trail.peak + reach(1));
        std::array::from_fn(|member| {
            let value = last + Pair::new(change(2 * member), change(2 * member + 1));
            layout.transforms[view].back(value.sup(&least).inf(&most), trail.peak)
        })
    }

    /// Each member's change from the last value, by the network that was current at the origin.
    pub(super) fn changes(
        &self,
        layout: &Layout,
        view: usize,
        span: Span<'_>,
        stale: bool,
        evaluator: &mut Evaluator,
    ) -> Result<[f64; 2 * MEMBERS], ForecastError> {
        evaluator.inputs.clear();
        each_input(layout, view, span, |value| evaluator.inputs.push(value));
        let outputs = evaluator.run(if stale { &self.previous } else { &self.network })?;
        Ok(std::array::from_fn(|output| outputs[output].mid()))
    }

    /// Takes in a span whose target has come, with the inputs and outputs of [`changes`](Self::changes).
    pub(super) fn learn(
        &mut self,
        view: usize,
        span: Span<'_>,
        noise: &Noise,
        inputs: &[f64],
        changes: &[f64],
    ) {
        let targets = change(span, view);
        self.note_overshoots(view, span);
        let errors = targets - Pair::new(changes[0], changes[1]);
        // A sample too extreme to add is left out.
        let _ = self.equations.add(
            inputs,
            targets.as_slice(),
            errors.as_slice(),
            noise.of(&span.origin.trails[view]),
        );
    }

    fn note_overshoots(&mut self, view: usize, span: Span<'_>) {
        let (trail, value) = (&span.origin.trails[view], span.target.trails[view].values[0]);
        let [below, above] = self.overshoots;
        self.overshoots = [below.sup(&(trail.trough - value)), above.sup(&(value - trail.peak))];
    }

    /// Solves for the weights again. If rounding hides the solution, the present ones stay.
    pub(super) fn refresh(&mut self) {
        let solved = self.equations.solve().unwrap_or_else(|_| self.network.clone());
        self.previous = std::mem::replace(&mut self.network, solved);
    }
}

fn change(span: Span<'_>, view: usize) -> Pair {
    span.target.trails[view].values[0] - span.origin.trails[view].values[0]
}
