//! Stage 1's linear members: for each view and step, one layer of direct links.

use inn_model::{Dataset, Network};
use inn_train_bp::{NormalEquations, Ridge};

use super::history::{Entry, Span, Trail};
use super::inputs::{MEMBERS, each_input, priors};
use super::layout::Layout;
use super::matrix::matrix_of;
use super::running::Pair;
use super::{Evaluator, WARM_UP, floor_of};
use crate::forecast::ForecastError;

/// By how many times the largest recent overshoot a member may pass the values seen.
const REACH: f64 = 1.5;
/// Below this many rows, the folds are many and small.
const FEW_ROWS: usize = 60;

/// How noisy a view's rows are, which decides how much each counts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Noise {
    pub(crate) floor: Pair,
    pub(crate) usual: Pair,
}

impl Noise {
    pub(crate) fn fit(log: &[Entry], view: usize) -> Self {
        let changes: Vec<_> =
            log[WARM_UP..].iter().map(|entry| entry.trails[view].change).collect();
        let floor = floor_of(&changes, 0.1);
        Self { floor, usual: changes.iter().sum::<Pair>() / changes.len() as f64 + floor }
    }

    fn of(&self, trail: &Trail) -> f64 {
        (trail.change + self.floor).component_div(&self.usual).mean()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Linear {
    pub(crate) network: Network,
    /// The network before the last refresh, which made the forecasts that are older than that.
    pub(crate) previous: Network,
    pub(crate) equations: NormalEquations,
    /// How far targets have lain below and above all values up to their origin.
    pub(crate) overshoots: [Pair; 2],
}

impl Linear {
    /// Fits the members of `view` for `step`. Also returns their held-out forecasts of each row
    /// from `WARM_UP + step` on, member by member within a row.
    pub(crate) fn fit(
        layout: &Layout,
        log: &[Entry],
        view: usize,
        step: usize,
        noise: &Noise,
    ) -> Result<(Self, Vec<Pair>), ForecastError> {
        let spans = (WARM_UP + step..log.len()).map(|index| Span::within(log, index, step));
        let (rows, priors) = (spans.len(), priors(layout, Span::within(log, step, step)));
        let inputs = matrix_of(spans.clone(), priors[0].penalties.len(), |span, row| {
            let mut cells = row.iter_mut();
            each_input(layout, view, span, |_, _, value| {
                cells.next().into_iter().for_each(|cell| *cell = value)
            });
        });
        let targets = matrix_of(spans.clone(), 2, |span, row| {
            row.copy_from_slice(change(span, view).as_slice())
        });
        let noise: Vec<_> = spans.clone().map(|span| noise.of(&span.origin.trails[view])).collect();
        // With few rows, leaving out a quarter would judge a much worse fit than the one that is used.
        let folds = if rows < FEW_ROWS { rows.min(10) } else { 4 };
        let ridge = Ridge { folds, priors, ..Ridge::default() };
        let fit = ridge.train_with_noise(&Dataset::from_points(inputs, targets)?, &noise)?;

        let mut linear = Self {
            previous: fit.network.clone(),
            network: fit.network,
            equations: fit.equations,
            overshoots: Default::default(),
        };
        // Early on, few values have been seen and most rows pass them.
        spans.clone().skip(rows / 2).for_each(|span| linear.note_overshoots(view, span));
        let mut held_out = Vec::with_capacity(rows * MEMBERS);
        for (row, span) in spans.enumerate() {
            held_out
                .extend(linear.ranges(layout, view, span, |output| fit.held_out[(row, output)]));
        }
        Ok((linear, held_out))
    }

    /// The members' ranges, from the `change` that each output gives.
    ///
    /// A linear map runs wild on inputs unlike any it has seen. So a member may leave the values
    /// seen so far only as far as the series has lately done, unless a known covariate may call for more.
    #[inline(always)]
    pub(crate) fn ranges(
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
            layout.transforms[view].back(value.sup(&least).inf(&most), trail)
        })
    }

    /// Each member's change from the last value, by the network that was current at the origin.
    pub(crate) fn changes(
        &self,
        layout: &Layout,
        view: usize,
        span: Span<'_>,
        stale: bool,
        evaluator: &mut Evaluator,
    ) -> Result<[f64; 2 * MEMBERS], ForecastError> {
        evaluator.inputs.clear();
        each_input(layout, view, span, |_, _, value| evaluator.inputs.push(value));
        let outputs = evaluator.run(if stale { &self.previous } else { &self.network })?;
        Ok(std::array::from_fn(|output| outputs[output].mid()))
    }

    /// Takes in a span whose target has come, with the inputs and outputs of [`changes`](Self::changes).
    pub(crate) fn learn(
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
    pub(crate) fn refresh(&mut self) {
        let solved = self.equations.solve().unwrap_or_else(|_| self.network.clone());
        self.previous = std::mem::replace(&mut self.network, solved);
    }
}

fn change(span: Span<'_>, view: usize) -> Pair {
    span.target.trails[view].values[0] - span.origin.trails[view].values[0]
}
