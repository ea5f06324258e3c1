//! The experiment of Polozova and Saraev (2017): their table 4.1, and figures 4.1 and 4.2.

use std::f64::consts::TAU;
use std::time::Instant;

use dpnn::plot::{Chart, Color};
use dpnn::two_stage::{Recursive, Stage2, lag_windows};
use dpnn::{Forecast, Forecaster, Prediction, Series};
use inn_model::{Tolerance, loss};
use inn_train_global::{Bisection, Optimality};
use interval_core::Interval;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Results, median, trials};

const EXPERIMENT: &str = "forecast";
/// Each seed gives both the noise and the first weights.
const SEEDS: u64 = 100;
const KNOWN: usize = 35;
const HORIZON: usize = 5;
/// The distance in x from one row to the next.
const SPACING: f64 = 0.1;

/// Table 4.1, and the count in the text beside it.
const PAPER: [(&str, &str, f64); 7] = [
    ("bp", "seconds", 28.0),
    ("bp", "training_error", 0.07),
    ("bp", "deviation", 0.15),
    ("extension", "seconds", 302.0),
    ("extension", "training_error", 4.13),
    ("extension", "deviation", 0.12),
    ("extension", "enclosed", 3.0),
];

/// One method on one seed.
struct Trial {
    seed: u64,
    seconds: f64,
    series: Vec<Interval>,
    forecasts: Vec<Prediction>,
    training: Option<Training>,
}

/// How one of the paper's networks fits its training windows.
struct Training {
    outputs: Vec<Interval>,
    /// (2.1) without a stage 2, and otherwise (3.6).
    error: f64,
    enclosed: usize,
    proved: bool,
}

pub(super) fn run(results: &mut Results) -> anyhow::Result<()> {
    let mut errors = Vec::new();
    for stage2 in Stage2::ALL {
        let trials = trials(&format!("forecast, {stage2}"), SEEDS, |seed| recursive(stage2, seed))?;
        report(results, stage2.name(), &trials)?;
        if matches!(stage2, Stage2::Extension | Stage2::Exact) {
            errors.push(
                trials
                    .iter()
                    .flat_map(|trial| &trial.training)
                    .map(|fit| fit.error)
                    .collect::<Vec<_>>(),
            );
        }
    }

    report(results, "auto", &trials("forecast, auto", SEEDS, auto)?)?;

    let wide = trials("forecast, wide bisection", SEEDS, wide_bisection)?;
    results.add(EXPERIMENT, "bisection", "training_error_wide_start", None, median(wide));
    let ratios: Vec<f64> =
        errors[0].iter().zip(&errors[1]).map(|(extension, exact)| exact / extension).collect();
    let worst = ratios.iter().copied().fold(0.0, f64::max);
    results.add(EXPERIMENT, "exact", "error_over_extension", None, median(ratios));
    results.add(EXPERIMENT, "exact", "error_over_extension_worst", None, worst);
    results.remark(
        EXPERIMENT,
        format!(
            "Medians over {SEEDS} seeds, unless a name says otherwise. Each method forecasts \
             {HORIZON} ranges from {KNOWN}. auto is the default forecaster, at level 0.9. \
             training_error is (2.1) for bp, and (3.6) with n = 0.001 for the others."
        ),
    );
    Ok(())
}

/// The paper's series, with the ranges to forecast at its end.
fn series(seed: u64) -> anyhow::Result<Vec<Interval>> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    // The first weights come from stream 0 of the same seed, and must not repeat the noise.
    random.set_stream(1);
    let mut noise = || 0.005 * random.random_range(-1.0..=1.0);
    let range = |row| {
        let x = position(row);
        let wave = 0.2 * (TAU * x).sin();
        Ok(Interval::new(wave + 0.1 * x * x + 0.2 + noise(), wave + 0.2 * x * x + 0.3 + noise())?)
    };
    (0..KNOWN + HORIZON).map(range).collect()
}

fn position(row: usize) -> f64 {
    SPACING * row as f64
}

fn recursive(stage2: Stage2, seed: u64) -> anyhow::Result<Trial> {
    let series = series(seed)?;
    let settings = Recursive { stage2, ..Recursive::default() };
    let start = Instant::now();
    let model = settings.fit(&series[..KNOWN], seed)?;
    let seconds = start.elapsed().as_secs_f64();

    let windows = lag_windows(&series[..KNOWN], settings.lags)?;
    let outputs = model.network().predict(windows.inputs())?;
    let error = match stage2 {
        Stage2::None => loss::squared(&outputs, windows.targets())?,
        _ => loss::inclusion(&outputs, windows.targets(), Tolerance::new(settings.tolerance)?)?,
    };
    let proved = model.optimality() == Optimality::Proved;
    let training =
        Training { outputs: outputs.iter().collect(), error, enclosed: model.enclosed(), proved };
    let forecasts = model.forecast(HORIZON)?;
    Ok(Trial { seed, seconds, series, forecasts, training: Some(training) })
}

/// The default forecaster, at its default level.
fn auto(seed: u64) -> anyhow::Result<Trial> {
    let series = series(seed)?;
    let known = Series::numbered(series[..KNOWN].to_vec())?;
    let start = Instant::now();
    let model = Forecaster { horizon: HORIZON, seed, ..Forecaster::default() }.fit(&known)?;
    let seconds = start.elapsed().as_secs_f64();
    let prediction = |Forecast { expected, enclosure, .. }| Prediction { expected, enclosure };
    let forecasts = model.forecast()?.into_iter().map(prediction).collect();
    Ok(Trial { seed, seconds, series, forecasts, training: None })
}

/// Where bisection ends from stage 1's weights ± 1, a far wider box than inclusion needs.
fn wide_bisection(seed: u64) -> anyhow::Result<f64> {
    let known = &series(seed)?[..KNOWN];
    let settings = Recursive { stage2: Stage2::None, ..Recursive::default() };
    let (model, windows) = (settings.fit(known, seed)?, lag_windows(known, settings.lags)?);
    let bisection = Bisection { radius: 1.0, ..Bisection::default() };
    Ok(bisection.train(model.network(), &windows)?.report.loss)
}

fn report(results: &mut Results, method: &str, trials: &[Trial]) -> anyhow::Result<()> {
    let mut add = |measure: &str, ours: f64| {
        let printed = PAPER.iter().find(|row| (row.0, row.1) == (method, measure));
        results.add(EXPERIMENT, method, measure, printed.map(|row| row.2), ours);
    };
    let fits: Vec<&Training> = trials.iter().flat_map(|trial| &trial.training).collect();
    let enclosed = || trials.iter().map(|trial| trial.enclosed() as f64);

    add("seconds", median(trials.iter().map(|trial| trial.seconds)));
    if !fits.is_empty() {
        add("training_error", median(fits.iter().map(|fit| fit.error)));
    }
    add("deviation", median(trials.iter().map(Trial::deviation)));
    add("enclosed", median(enclosed()));
    add("enclosed_mean", enclosed().sum::<f64>() / trials.len() as f64);
    if let Some(worst) = fits.iter().map(|fit| fit.enclosed).min() {
        add("training_enclosed", median(fits.iter().map(|fit| fit.enclosed as f64)));
        add("training_enclosed_worst", worst as f64);
        add("seeds_proved", fits.iter().filter(|fit| fit.proved).count() as f64);
    }
    add("seeds_enclosing_3", enclosed().filter(|&count| count >= 3.0).count() as f64);

    let mut ranked: Vec<&Trial> = trials.iter().collect();
    ranked.sort_by(|left, right| left.deviation().total_cmp(&right.deviation()));
    results.plot(&format!("forecast-{method}"), ranked[ranked.len() / 2].chart(method).to_svg()?);
    Ok(())
}

impl Trial {
    /// Each forecast, and the range that came.
    fn outcomes(&self) -> impl Iterator<Item = (Prediction, Interval)> {
        self.forecasts.iter().copied().zip(self.series[KNOWN..].iter().copied())
    }

    fn enclosed(&self) -> usize {
        self.outcomes().filter(|&(forecast, actual)| actual.subset(forecast.enclosure)).count()
    }

    /// The paper's δ, over all steps.
    fn deviation(&self) -> f64 {
        let steps = self.outcomes().map(|(forecast, actual)| forecast.deviation(actual));
        steps.sum::<Option<f64>>().unwrap_or(f64::INFINITY) / HORIZON as f64
    }

    /// The actual bounds that lie outside their enclosures.
    fn misses(&self) -> impl Iterator<Item = (f64, f64)> {
        (KNOWN..).zip(self.outcomes()).flat_map(|(row, (forecast, actual))| {
            let bounds = [actual.lower(), actual.upper()].into_iter();
            bounds
                .filter(move |&y| !forecast.enclosure.contains(y))
                .map(move |y| (position(row), y))
        })
    }

    fn chart(&self, method: &str) -> Chart {
        let from = |first: usize, ranges: &[Interval]| -> Vec<(f64, Interval)> {
            (first..).map(position).zip(ranges.iter().copied()).collect()
        };
        let enclosures: Vec<_> = self.forecasts.iter().map(|step| step.enclosure).collect();
        let subtitle = format!(
            "Seed {}, the middle one of {SEEDS} by deviation ({:.3}). It encloses {} of {HORIZON}.",
            self.seed,
            self.deviation(),
            self.enclosed(),
        );
        let mut chart =
            Chart::new(format!("The paper's series, forecast by {method}")).subtitle(subtitle);
        if let Some(Training { outputs, .. }) = &self.training {
            chart = chart
                .band("output on the training data", from(KNOWN - outputs.len(), outputs))
                .color(Color::Blue);
        }
        chart
            .band("forecast enclosure", from(KNOWN, &enclosures))
            .color(Color::Orange)
            .bars("actual range", from(0, &self.series))
            .color(Color::Grey)
            .crosses("missed bound", self.misses())
            .color(Color::Red)
            .x_label("x")
            .y_label("y")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_methods_meet_the_papers_table() {
        let medians = |stage2| {
            let trials: Vec<Trial> = (0..15).map(|seed| recursive(stage2, seed).unwrap()).collect();
            let errors = trials.iter().flat_map(|trial| &trial.training).map(|fit| fit.error);
            (median(errors), median(trials.iter().map(Trial::deviation)))
        };
        let [bp, extension, exact] = [Stage2::None, Stage2::Extension, Stage2::Exact].map(medians);
        assert!(bp.0 <= 0.07 && bp.1 <= 0.15, "{bp:?}");
        assert!(extension.0 <= 4.13 && extension.1 <= 0.12, "{extension:?}");
        assert!(exact.0 < extension.0, "{exact:?}");
    }
}
