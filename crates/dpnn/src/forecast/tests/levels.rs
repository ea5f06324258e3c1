//! One forecast at the end of each of many independent series keeps its level.
//!
//! The first test's kinds of series are not among those that the network is trained on.

use rayon::prelude::*;

use super::*;
use crate::Query;

/// The next centre of a series, from its row's number and a state that starts at zeros.
type Kind = fn(&mut Noise, usize, &mut [f64; 2]) -> f64;

const LEVELS: [f64; 3] = [0.5, 0.9, 0.99];

/// For each level, the share of `count` series that is enclosed at each step.
fn rates(kind: Kind, rows: usize, horizon: usize, count: u64) -> Vec<Vec<f64>> {
    let query = Query { horizon: Some(horizon), levels: LEVELS.to_vec(), ..Query::default() };
    let hits = |seed: u64| {
        let (mut noise, mut state) = (Noise::new(seed), [0.0; 2]);
        let series = numbered(rows + horizon, |row| {
            let centre = kind(&mut noise, row, &mut state);
            noise.range(centre + 500.0, 0.2)
        });
        let answer = Forecaster::default().fit(&series.head(rows)).unwrap().answer(&query).unwrap();
        let is_hit = |level: usize, step: usize| {
            series.ranges()[rows + step].subset(answer.bands[level].forecasts[step].enclosure)
        };
        [0, 1, 2].map(|level| (0..horizon).map(|step| is_hit(level, step)).collect::<Vec<_>>())
    };
    let all: Vec<_> = (0..count).into_par_iter().map(hits).collect();
    let rate = |level: usize, step: usize| {
        all.iter().filter(|hits| hits[level][step]).count() as f64 / count as f64
    };
    (0..3).map(|level| (0..horizon).map(|step| rate(level, step)).collect()).collect()
}

const UNSEEN: [(&str, Kind); 6] = [
    ("uniform noise", |noise, _, _| 3.0 * noise.uniform()),
    ("moving average", |noise, _, last| {
        let (shock, [one, two]) = (noise.normal(), *last);
        *last = [shock, one];
        shock + 0.9 * one - 0.5 * two
    }),
    ("threshold autoregression", |noise, _, [x, _]| {
        *x = if *x > 0.0 { 0.9 * *x } else { -0.4 * *x } + noise.normal();
        *x
    }),
    ("ARCH", |noise, _, [x, _]| {
        *x = (0.5 + 0.5 * *x * *x).sqrt() * noise.normal();
        *x
    }),
    ("walk of whole steps", |noise, _, [x, _]| {
        *x += noise.uniform().signum();
        *x
    }),
    ("sawtooth", |noise, row, _| 0.5 * (row % 9) as f64 + noise.normal()),
];

#[test]
fn on_kinds_of_series_that_it_was_not_trained_on() {
    let mut misses = Vec::new();
    for ((name, kind), rows) in UNSEEN.into_iter().zip([100, 250].into_iter().cycle()) {
        let rates = rates(kind, rows, 30, 500);
        for ((level, allowed), rates) in LEVELS.into_iter().zip([0.08, 0.04, 0.04]).zip(rates) {
            // Neighbouring steps are pooled, which leaves a sampling error of about a point.
            for steps in [0..3, 3..10, 10..30] {
                let rate = rates[steps.clone()].iter().sum::<f64>() / steps.len() as f64;
                // From 100 rows, far steps of noise are enclosed too often, and the middle half of
                // values with no central peak too seldom: docs/forecasting.md has the figures.
                let is_wrong = match rows {
                    100 => level > 0.5 && rate < level - allowed,
                    _ => (rate - level).abs() > allowed,
                };
                if is_wrong {
                    misses.push(format!("{name}, level {level}, steps {steps:?}: {rate:.3}"));
                }
            }
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

#[test]
fn on_random_walks_far_beyond_a_short_history() {
    let walk: Kind = |noise, _, [x, _]| {
        *x += noise.normal();
        *x
    };
    for (rows, horizon) in [(12, 12), (108, 90)] {
        let rates = &rates(walk, rows, horizon, 500)[1];
        assert!(rates.iter().all(|&rate| rate >= 0.8), "from {rows} rows: {rates:?}");
    }
}
