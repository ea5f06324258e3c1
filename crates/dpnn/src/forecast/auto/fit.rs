//! Fitting the default forecaster: each stage learns from the held-out errors of the one before.

use rayon::prelude::*;

use super::calibration::{first_widening, misses_needed};
use super::hidden::Hidden;
use super::history::{Entry, History, Span};
use super::inputs::MEMBERS;
use super::layout::Layout;
use super::linear::{Linear, Noise};
use super::mixture::Mixture;
use super::running::Pair;
use super::*;
use crate::Series;

/// The newest rows that are fitted, unless a season needs more or the horizon allows fewer.
const ROWS: usize = 8192;
/// The later stages follow the recent past, so they read fewer rows.
const RECENT_ROWS: usize = 2048;
/// The spans that are enough to fit a margin.
const MARGIN_SPANS: usize = 4000;
/// The most spans, rows times steps, that a fit keeps in memory, unless the horizon needs more.
const SPANS: usize = 1_500_000;
/// The most covariates, and the most covariates times steps. Memory grows with their square.
const COVARIATES: usize = 64;
const COVARIATE_STEPS: usize = 5000;

impl Auto {
    /// The series has the rows that the settings need.
    pub(crate) fn fit(
        settings: &Forecaster,
        series: &Series,
        calendar: &Calendar,
    ) -> Result<Self, ForecastError> {
        let (horizon, covariates) = (settings.horizon, series.known().len() + series.past().len());
        ForecastError::setting(
            covariates <= COVARIATES,
            "the number of covariates",
            "at most 64",
            covariates as f64,
        )?;
        ForecastError::size("covariates", covariates, horizon, COVARIATE_STEPS)?;
        let wanted =
            (ROWS).max(2 * min_rows(settings)).min((SPANS / horizon).max(2 * horizon + 500));
        let start = series.len().saturating_sub(wanted);
        let layout = Layout::new(settings, series, calendar, start)?;
        let mut history = read(&layout, series, calendar, start);
        let (log, views) = (&mut history.log, layout.transforms.len());

        let noises: Vec<_> = (0..views).map(|view| Noise::fit(log, view)).collect();
        let fit = |index: usize| {
            Linear::fit(&layout, log, index % views, index / views + 1, &noises[index % views])
        };
        let fits: Vec<_> =
            (0..horizon * views).into_par_iter().map(fit).collect::<Result<_, _>>()?;
        let (linears, held_out): (Vec<_>, Vec<_>) = fits.into_iter().unzip();
        let (hidden, curved) = fit_hidden(&layout, log, &held_out, settings.seed)?;

        let recent = RECENT_ROWS.max(4 * horizon).max(2 * min_rows(settings));
        let first = log.len().saturating_sub(recent).max(WARM_UP);
        let (expected_mixture, forecasts) = mix_expected(&layout, log, first, &held_out, &curved);
        drop(held_out);
        let gauges = gauge_errors(&layout, log, &forecasts);
        let fit = |view: usize| fit_margin(&layout, log, &forecasts, &gauges, view);
        let margins: Vec<_> = (0..views).into_par_iter().map(fit).collect::<Result<_, _>>()?;
        let (margin_mixture, widenings) = calibrate(&layout, log, &forecasts, &gauges, &margins)?;

        history.log = log.split_off(log.len() - horizon);
        history.log.iter_mut().for_each(|entry| entry.widenings.clone_from(&widenings));
        Ok(Self {
            layout,
            history,
            noises,
            linears,
            age: 0,
            hidden,
            expected_mixture,
            gauges,
            margins,
            margin_mixture,
        })
    }
}

fn read(layout: &Layout, series: &Series, calendar: &Calendar, start: usize) -> History {
    let mut history = History::new(layout);
    history.log.reserve_exact(series.len() - start);
    for row in start..series.len() {
        let covariates =
            series.known().iter().chain(series.past()).map(|covariate| covariate.values[row]);
        let time = series.times()[row];
        let mut entry = history.ahead(layout, calendar, time, covariates);
        history.observe(layout, &mut entry, time, layout.scaled(series.ranges()[row]));
        history.log.push(entry);
    }
    history
}

/// Trains hidden units step by step for as long as they promise to help. Also returns their
/// held-out forecasts, by step.
fn fit_hidden(
    layout: &Layout,
    log: &[Entry],
    held_out: &[Vec<Pair>],
    seed: u64,
) -> Result<(Hidden, Vec<Vec<Pair>>), ForecastError> {
    let (mut hidden, mut curved) = (Hidden::new(log)?, Vec::new());
    for linear in held_out.iter().step_by(layout.transforms.len()) {
        let mut forecasts: Vec<_> = linear.iter().step_by(MEMBERS).copied().collect();
        if !hidden.extend(layout, log, &mut forecasts, seed)? {
            break;
        }
        curved.push(forecasts);
    }
    Ok((hidden, curved))
}

/// The held-out expected ranges from each origin since `first`.
struct Forecasts {
    first: usize,
    /// By step, then origin.
    steps: Vec<Vec<Expected>>,
}

impl Forecasts {
    /// The steps from which the row at `index` was forecast, each with its origin's place.
    fn due(first: usize, horizon: usize, index: usize) -> impl Iterator<Item = (usize, usize)> {
        (1..=horizon.min(index - first)).map(move |step| (step, index - first - step))
    }

    /// Each span of `step` but the first `skipped`, with its forecast.
    fn of_step<'a>(
        &'a self,
        log: &'a [Entry],
        step: usize,
        skipped: usize,
    ) -> impl ExactSizeIterator<Item = (Span<'a>, &'a Expected)> + Clone {
        let (forecasts, first) = (&self.steps[step - 1], self.first);
        (skipped..forecasts.len())
            .map(move |origin| (Span::within(log, first + origin + step, step), &forecasts[origin]))
    }
}

/// Replays the mixture of the members over their held-out forecasts.
fn mix_expected(
    layout: &Layout,
    log: &mut [Entry],
    first: usize,
    held_out: &[Vec<Pair>],
    curved: &[Vec<Pair>],
) -> (Mixture, Forecasts) {
    let views = layout.transforms.len();
    let mut mixture = Mixture::new(
        views * MEMBERS + curved.len().min(1) + PLAIN,
        layout.horizon,
        &EXPECTED_MEMORIES,
    );
    let mut steps: Vec<_> =
        (0..layout.horizon).map(|_| Vec::with_capacity(log.len() - first)).collect();
    let mut members = Vec::new();
    for index in first..log.len() {
        for (step, origin) in Forecasts::due(first, layout.horizon, index) {
            let (span, row) = (Span::within(log, index, step), first + origin - WARM_UP);
            members.clear();
            for linear in &held_out[(step - 1) * views..][..views] {
                members.extend_from_slice(&linear[row * MEMBERS..][..MEMBERS]);
            }
            if !curved.is_empty() {
                members.push(curved.get(step - 1).map_or(members[0], |forecasts| forecasts[row]));
            }
            let expected = Expected::mix(layout, span, &mut members);
            charge_expected(&mut mixture, span, &members, log.len() as f64);
            steps[step - 1].push(expected);
        }
        log[index].expected_weights = mixture.close_row(&EXPECTED_MEMORIES);
    }
    (mixture, Forecasts { first, steps })
}

/// Records the running size of the held-out errors in the log.
fn gauge_errors(layout: &Layout, log: &mut [Entry], forecasts: &Forecasts) -> Vec<Gauge> {
    let (first, mut gauges) = (forecasts.first, Vec::new());
    for view in 0..layout.transforms.len() {
        let errors = forecasts
            .of_step(log, 1, 0)
            .map(|(span, expected)| outward_error(span.target, expected, view));
        let (gauge, start) = Gauge::fit(layout, &errors.collect::<Vec<_>>());
        log[first].errors[view] = start;
        gauges.push(gauge);
    }
    let mut nearest = Vec::new();
    for index in first + 1..log.len() {
        nearest.clear();
        let due = Forecasts::due(first, layout.horizon.min(2), index);
        nearest.extend(due.map(|(step, origin)| forecasts.steps[step - 1][origin]));
        let (before, after) = log.split_at_mut(index);
        foresee_errors(&gauges, &mut after[0]);
        observe_errors(
            &mut gauges,
            &before[index - 1],
            &mut after[0],
            &nearest,
            (index - first) as f64,
        );
    }
    gauges
}

/// Fits one view's margin to the held-out errors.
fn fit_margin(
    layout: &Layout,
    log: &[Entry],
    forecasts: &Forecasts,
    gauges: &[Gauge],
    view: usize,
) -> Result<Margin, ForecastError> {
    let situations = |step: usize| {
        forecasts
            .of_step(log, step, 0)
            .map(move |(span, expected)| Situation::new(gauges, view, span, expected))
    };
    let growth = |step| {
        situations(step).map(|one| one.error().abs()).sum::<Pair>() / situations(step).len() as f64
    };
    // Neighbouring steps from one origin tell much the same, so a lattice of them is enough.
    let origins = forecasts.steps[0].len();
    let stride = (origins * layout.horizon).div_ceil(MARGIN_SPANS);
    let sample: Vec<_> = (1..=layout.horizon)
        .flat_map(|step| situations(step).skip(step % stride).step_by(stride))
        .collect();
    Margin::fit(layout, (1..=layout.horizon).map(growth).collect(), &sample, origins)
}

/// Replays the mixture of the margins, and sets each step's first widening from its misses.
fn calibrate(
    layout: &Layout,
    log: &mut [Entry],
    forecasts: &Forecasts,
    gauges: &[Gauge],
    margins: &[Margin],
) -> Result<(Mixture, Vec<f64>), ForecastError> {
    let skipped = forecasts.steps[layout.horizon - 1]
        .len()
        .saturating_sub(misses_needed(layout.level).max(2 * layout.horizon));
    let run = |index: usize| {
        let (step, view) = (index / margins.len() + 1, index % margins.len());
        let spans = forecasts.of_step(log, step, skipped);
        margins[view].many(
            layout,
            spans.map(|(span, expected)| Situation::new(gauges, view, span, expected)),
        )
    };
    let learnt: Vec<_> =
        (0..layout.horizon * margins.len()).into_par_iter().map(run).collect::<Result<_, _>>()?;

    let mut mixture = Mixture::new(margins.len() + HULLS, layout.horizon, &MARGIN_MEMORIES);
    let (mut misses, mut members) = (vec![Vec::new(); layout.horizon], Vec::new());
    let first = forecasts.first + skipped;
    for index in first..log.len() {
        for (step, origin) in Forecasts::due(first, layout.horizon, index) {
            let (span, expected) =
                (Span::within(log, index, step), &forecasts.steps[step - 1][skipped + origin]);
            let views = &learnt[(step - 1) * margins.len()..][..margins.len()];
            members.clear();
            members.extend(views.iter().map(|view| view[origin]));
            members.extend(hull_margins(span, expected));
            let errors = outward_error(span.target, expected, 0);
            charge_margins(&mut mixture, layout, step, &members, errors);
            misses[step - 1].push(draft(span, &members, &gauges[0]).miss(errors));
        }
        log[index].margin_weights = mixture.close_row(&MARGIN_MEMORIES);
    }
    Ok((mixture, misses.into_iter().map(|misses| first_widening(misses, layout.level)).collect()))
}
