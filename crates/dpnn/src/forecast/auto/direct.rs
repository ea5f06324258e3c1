//! The ridge experts: regressions of one bound, a fixed number of steps ahead, on the summaries.

use inn_train_bp::RunningRidge;

use super::experts::{Context, seasonal_median};
use super::history::{Bound, PAST_LAGS, Smoother};
use super::layout::Layout;

/// One regression, on the values or on their logarithms.
#[derive(Clone, Debug)]
pub(super) struct Direct {
    ridge: RunningRidge,
    in_logarithms: bool,
}

/// A forecast's inputs, kept until its row comes.
#[derive(Clone, Debug, Default)]
pub(super) struct Sample {
    inputs: Vec<f64>,
    /// The forecast of weights that are all 0.
    anchor: f64,
    forecast: f64,
    /// The size of error that is expected.
    scale: f64,
    /// The weights of the covariates' two effects, which are the first inputs.
    responses: [f64; 2],
}

impl Direct {
    pub(super) fn new(layout: &Layout, step: usize, in_logarithms: bool) -> Self {
        let mut priors = Vec::new();
        let mut group =
            |present: bool, more: &[f64]| priors.extend(more.iter().filter(|_| present));
        group(!in_logarithms && !layout.knots.is_empty(), &[0.3, 0.3]);
        group(
            true,
            &[1.0, 0.5, 1.0, 1.5, 0.5, 0.4, 0.5, 0.7, 0.7, 1.0, 1.5, 2.0, 1.5, 1.0, 1.0, 1.0],
        );
        group(layout.has_last, &[0.1]);
        group(layout.cycle > 1, &[1.0, 1.0, 1.0, 1.5, 0.7]);
        group(layout.long.is_some(), &[1.0, 0.7, 0.7, 1.0, 1.0, 1.0, 1.0]);
        let commensurate = priors.len();
        priors.resize(commensurate + PAST_LAGS * layout.past, 1.0);
        // Forecasts of far steps overlap, so each sample tells less.
        let strength = 12.0 * (step as f64).sqrt();
        let priors = priors.iter().map(|prior: &f64| prior * strength).collect();
        Self { ridge: RunningRidge::new(priors, 6).with_commensurate(commensurate), in_logarithms }
    }

    /// The forecast, without the known covariates' effects. Its inputs go into `sample`.
    pub(super) fn forecast(&self, layout: &Layout, c: &Context<'_>, sample: &mut Sample) -> f64 {
        let logarithms = c.bound.logarithms.as_ref().filter(|_| self.in_logarithms);
        let (own, other) = (self.view(c.bound), self.view(c.other));
        let (history, now, target) = (c.history, &c.history.now, &c.target.slot);
        // What a change of the value is worth in this view.
        let slope =
            logarithms.map_or(1.0, |logs| 1.0 / (c.bound.plain.levels[1].max(0.0) + logs.offset));
        let [_, medium, slow] = c.bound.spread.volatility;
        let volatility = logarithms.map_or(0.7 * medium + 0.3 * slow, |logs| logs.volatility[0]);
        let scale =
            volatility + slope * (history.least_scale() + 0.01 * c.other.spread.volatility[2]);

        let inputs = &mut sample.inputs;
        inputs.clear();
        if !self.in_logarithms && !layout.knots.is_empty() {
            inputs.extend([0.0; 2]);
            sample.responses = [self.ridge.weights()[0], self.ridge.weights()[1]];
        }
        let ([fast, level, _, slow], index) = (own.levels, own.index(target.phase));
        let spike = own.adjusted[0] - own.levels[2];
        inputs.extend([
            scale,
            own.adjusted[0] - fast,
            own.adjusted[1] - fast,
            own.adjusted[2] - fast,
            fast - level,
            level - slow,
            slow - own.means[0],
            own.means[0] - own.means[1],
            other.adjusted[0] - other.levels[0],
            other.levels[0] - other.levels[3],
            other.levels[3] - other.means[0],
            own.drift[1],
            slope * (c.bound.spread.medians[0] - c.bound.plain.levels[3]),
            slope * (c.bound.spread.robust_level - c.bound.plain.levels[0]),
            slope
                * (history.usual_width
                    - c.bound.outward * (c.bound.plain.adjusted[0] - c.other.plain.adjusted[0])),
            // A spike fades faster than an ordinary change.
            spike - spike.clamp(-1.5 * scale, 1.5 * scale),
        ]);
        if layout.has_last {
            inputs.push(slope * (history.leads[0] - history.leads[1]));
        }
        if layout.cycle > 1 {
            inputs.extend([
                index - own.index(now.phase),
                own.recent_index(target.phase) - index,
                own.last_in_phase(target).0 - index - level,
                slope * (seasonal_median(c) - c.index - c.bound.plain.levels[3]),
                slope * (c.like_level - c.bound.plain.levels[0]),
            ]);
        }
        if let Some(long) = &c.bound.long {
            let climates = long.climate(target).zip(long.climate(now));
            let (harmonic, [by_date, by_weekday]) = (long.harmonic(target), long.details(target));
            let terms = [
                climates.map_or(0.0, |(then, now)| then.average - now.average),
                harmonic - long.harmonic(now),
                long.residuals[0],
                by_date - c.holiday,
                by_weekday - c.holiday,
                c.changes[1],
                long.detail(now) - long.holiday(now),
            ];
            inputs.extend(terms.map(|term| slope * term));
        }
        inputs.extend(history.past.iter().flat_map(|(_, lags)| lags));

        sample.scale = scale * (c.target.step as f64).sqrt().sqrt();
        sample.anchor = own.adjusted[0].midpoint(fast) + index;
        let limit = own.extremes[1] - own.extremes[0];
        sample.forecast = sample.anchor + self.ridge.predict(inputs).max(-limit).min(limit);
        logarithms.map_or(sample.forecast, |logs| logs.undo(sample.forecast))
    }

    /// Learns that `sample`'s row had the `actual` value, in this view. The weight makes the fit
    /// approach that of least absolute error, in units of the volatility.
    pub(super) fn learn(&mut self, sample: &Sample, actual: f64) {
        let error = (actual - sample.forecast).abs();
        let weight = 1.0 / (sample.scale.max(error / 20.0) * (sample.scale + error));
        self.ridge.add(&sample.inputs, actual - sample.anchor, weight);
    }

    fn view<'a>(&self, bound: &'a Bound) -> &'a Smoother {
        let logarithms = bound.logarithms.as_ref().filter(|_| self.in_logarithms);
        logarithms.map_or(&bound.plain, |logarithms| &logarithms.smoother)
    }
}

impl Sample {
    /// Takes the known covariates' `effects` as inputs, and returns how far that moves the forecast.
    pub(super) fn add_effects(&mut self, effects: [f64; 2]) -> f64 {
        self.inputs[..2].copy_from_slice(&effects);
        let moved = self.responses[0] * effects[0] + self.responses[1] * effects[1];
        self.forecast += moved;
        moved
    }
}
