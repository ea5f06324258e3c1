//! Forecasting one bound at one step from every row, and scoring each forecast when it falls due.

use super::candidates::{Candidate, Centre, candidates};
use super::direct::{Direct, Sample};
use super::experts::{self, Context, EXPERTS, place};
use super::history::{Bound, Effect, LAGS};
use super::layout::Layout;
use super::record::{CANDIDATES, Forecasts, Record};
use super::running::{dot, larger, least, smaller};

/// How far from the best expert, in scales, another can pull the base.
const PULL: f64 = 4.0;
/// The experts that read the known covariates.
const WITH_COVARIATES: [usize; 3] =
    [place("fast regression"), place("slow regression"), place("ridge")];

#[derive(Clone, Debug)]
pub(super) struct Track {
    pub(super) step: usize,
    pub(super) record: Record,
    plain: Direct,
    multiplicative: Option<Direct>,
}

/// All that is forecast for one bound of one row, before the network weighs it.
///
/// The known covariates' values may come later, with the row itself, so [`settle`](Self::settle)
/// adds their effect.
#[derive(Clone, Debug, Default)]
pub(super) struct Outlook {
    pub(super) forecasts: Forecasts,
    /// How far the known covariates moved the base.
    pub(super) moved: f64,
    /// See [`advantage`].
    pub(super) advantage: f64,
    pub(super) holiday: f64,
    candidates: [Candidate; CANDIDATES],
    effects: [Effect; 2],
    /// The part of their effect that every expert takes.
    shared: f64,
    /// The weights in the base of the experts that read them.
    shares: [f64; 3],
    least: f64,
    samples: [Sample; 2],
}

impl Track {
    pub(super) fn new(layout: &Layout, step: usize) -> Self {
        let multiplicative = layout.offsets.map(|_| Direct::new(layout, step, true));
        Self {
            step,
            record: Record::default(),
            plain: Direct::new(layout, step, false),
            multiplicative,
        }
    }

    /// Forecasts the context's target, which may lie at a step near this track's. `first` is the
    /// record of step 1, which stands in while this one is short.
    pub(super) fn forecast(
        &self,
        layout: &Layout,
        c: &mut Context<'_>,
        first: &Record,
        into: &mut Outlook,
    ) {
        let plain = self.plain.forecast(layout, c, &mut into.samples[0]);
        let multiplicative = self.multiplicative.as_ref();
        c.ridges = [
            plain,
            multiplicative.map_or(plain, |it| it.forecast(layout, c, &mut into.samples[1])),
        ];
        let (bound, forecasts) = (c.bound, &mut into.forecasts);
        into.least = if bound.logarithms.is_some() { 0.0 } else { f64::NEG_INFINITY };
        for (forecast, expert) in forecasts.experts.iter_mut().zip(EXPERTS) {
            *forecast = larger((expert.forecast)(c) + c.holiday, into.least);
        }

        let mut scale = self.scale(c);
        into.advantage = advantage(c, scale);
        scale /= into.advantage;
        into.holiday = c.holiday;
        let weights = self.weights(first, scale, into.advantage);
        let heaviest = weights.iter().copied().fold(0.0, larger);
        let best =
            forecasts.experts[weights.iter().position(|&weight| weight == heaviest).unwrap_or(0)];
        let mut pulls = *forecasts.experts;
        pulls
            .iter_mut()
            .for_each(|pull| *pull = smaller(larger(*pull - best, -PULL * scale), PULL * scale));
        let base = best + dot(&weights, &pulls);
        if bound.logarithms.is_some() && self.record.level > 0.0 {
            // The errors of a series that is never negative grow with its level.
            scale *= (0.2 + 0.8 * base.max(0.0) / self.record.level).min(400.0).sqrt();
        }
        (forecasts.outward, forecasts.base, forecasts.scale) = (bound.outward, base, scale);
        into.candidates = candidates(c, &self.record, base, scale, into.advantage);
        if !layout.knots.is_empty() {
            let phase = c.target.slot.phase;
            into.effects = bound.regressions.each_ref().map(|regression| regression.effect(phase));
            into.shares = WITH_COVARIATES.map(|expert| weights[expert]);
        }
    }

    /// The running size of the base's errors. Until there are some, the changes stand in.
    fn scale(&self, c: &Context<'_>) -> f64 {
        let (record, step) = (&self.record, c.target.step as f64);
        let volatility =
            |bound: &Bound| bound.spread.volatility[1].midpoint(bound.spread.volatility[2]);
        // The mean change over the longest lag that the rows show well, carried on to the step.
        let lags = LAGS.into_iter().zip(c.bound.spread.variogram);
        let shown =
            lags.take_while(|&(lag, _)| lag <= c.target.step && 4 * lag <= c.history.rows).last();
        let growth = |ratio: f64| ratio.sqrt().midpoint(ratio.sqrt().sqrt());
        let guess = volatility(c.bound) * growth(step);
        let guess = shown.map_or(guess, |(lag, change)| {
            smaller(guess, 0.9 * change * growth(step / lag as f64))
        });
        let trust = record.count as f64 / (record.count as f64 + 2.0 + 0.5 * self.step as f64);
        let size =
            trust * (0.65 * record.errors[1] + 0.35 * record.errors[2]) + (1.0 - trust) * guess;
        size + 0.01 * (volatility(c.bound) + volatility(c.other)) + c.history.least_scale()
    }

    /// The experts' weights in the base, which fall steeply with their losses.
    fn weights(&self, first: &Record, scale: f64, advantage: f64) -> [f64; experts::COUNT] {
        let (record, trust) = (&self.record, self.record.trust(self.step));
        let losses = [
            (&record.expert_losses, 1e-3, 1.1 * trust),
            (&record.expert_errors[0], 1e-3 * scale, 0.13 * trust),
            (&first.expert_losses, 1e-3, 0.3 * (1.0 - trust) * first.trust(1)),
        ];
        // 1, plus the shares by which an expert's losses exceed the least.
        let mut weights = [1.0; experts::COUNT];
        for (losses, floor, share) in losses {
            let least = least(&losses[..]);
            let unit = share / (least + floor);
            weights
                .iter_mut()
                .zip(losses.iter())
                .for_each(|(sum, loss)| *sum += unit * (loss - least));
        }
        for (weight, expert) in weights.iter_mut().zip(EXPERTS) {
            *weight =
                (expert.prior + trust * (1.0 - expert.prior)) / smaller(*weight, 1e3).powi(16);
        }
        weights[const { place("autoregression") }] *= advantage.powi(16);
        let unit = 1.0 / dot(&weights, &[1.0; experts::COUNT]);
        weights.iter_mut().for_each(|weight| *weight *= unit);
        weights
    }

    /// Scores a settled outlook against the `actual` value of `bound`.
    pub(super) fn score(&mut self, outlook: &Outlook, actual: f64, bound: &Bound) {
        self.record.score(&outlook.forecasts, actual, self.step);
        let actual = actual - outlook.holiday - outlook.shared;
        self.plain.learn(&outlook.samples[0], actual);
        if let Some((multiplicative, logarithms)) =
            self.multiplicative.as_mut().zip(bound.logarithms.as_ref())
        {
            multiplicative.learn(&outlook.samples[1], logarithms.of(actual));
        }
    }
}

/// How many times smaller than `scale` the autoregression's errors are sure to be, if they are.
///
/// On a nearly noiseless series it becomes exact within a few rows, while the records of far steps
/// still hold its first errors. Its errors at step 1 show that sooner.
fn advantage(c: &Context<'_>, scale: f64) -> f64 {
    let ([fast, medium, _], error) = (c.bound.spread.volatility, c.bound.linear.error);
    let root = (c.target.step as f64).sqrt();
    // A calm spell shrinks the changes as it does the errors, so only their ratio proves anything.
    let unexplained = smaller(error / (fast + f64::MIN_POSITIVE), 1e3);
    let most = 1.2
        * root
        * root.sqrt()
        * larger(fast, medium)
        * unexplained
        * (1.0 + (3.0 * unexplained).powi(4));
    if error > 0.0 { smaller(larger(scale / most, 1.0), 30.0) } else { 1.0 }
}

impl Outlook {
    /// Adds the effect of the known covariates' `terms`, and places the candidates.
    pub(super) fn settle(&mut self, terms: &[f64]) {
        let Forecasts { experts, candidates, base, outward, .. } = &mut self.forecasts;
        if !terms.is_empty() {
            let effects = self.effects.each_ref().map(|effect| effect.of(terms));
            let moves = [effects[0], effects[1], self.samples[0].add_effects(effects)];
            // Every expert takes the effect as far as it is proved. Otherwise a covariate that has
            // always followed the season would move only the experts that read it.
            self.shared = self.effects[0].explained * effects[0];
            let own = [moves[0] - self.shared, moves[1] - self.shared, moves[2]];
            WITH_COVARIATES.into_iter().zip(own).for_each(|(expert, own)| experts[expert] += own);
            experts
                .iter_mut()
                .for_each(|expert| *expert = larger(*expert + self.shared, self.least));
            self.moved = self.shared + dot(&self.shares, &own);
            *base = (*base + self.moved).max(self.least);
        }
        for (quantile, Candidate { centre, margin }) in candidates.iter_mut().zip(&self.candidates)
        {
            let centre = match *centre {
                Centre::Base => *base,
                Centre::Expert(expert) => experts[expert],
                Centre::Value(value) => value,
            };
            *quantile = larger(centre + *outward * margin, self.least);
        }
    }
}
