//! The enclosure keeps its rate.

use super::*;
use crate::Forecaster;

/// The rate over the last 365 of 1,300 rows, which start at row 935.
#[track_caller]
fn check(
    level: f64,
    allowed: std::ops::RangeInclusive<f64>,
    make: impl Fn(&mut Noise, usize, &mut f64) -> Interval,
) {
    for seed in 0..4 {
        let (mut noise, mut state) = (Noise::new(seed), 0.0);
        let series = numbered(1300, |row| make(&mut noise, row, &mut state));
        let backtest = Forecaster { level, ..Default::default() }.backtest(&series, None).unwrap();
        let rate = backtest.overall.enclosed;
        assert!(allowed.contains(&rate), "seed {seed}: {rate}");
    }
}

fn drifting(noise: &mut Noise, _: usize, level: &mut f64) -> Interval {
    *level = 0.8 * *level + noise.normal();
    noise.range(*level, 1.0)
}

#[test]
fn through_level_shifts() {
    check(0.9, 0.86..=0.95, |noise, row, _| {
        noise.range([0.0, 25.0, -10.0, 5.0][row.saturating_sub(900) / 100], 1.0)
    });
}

#[test]
fn through_a_burst_of_volatility() {
    check(0.9, 0.86..=0.95, |noise, row, _| {
        noise.range(10.0, if (1050..1150).contains(&row) { 6.0 } else { 1.0 })
    });
}

/// Each of the three onsets is a surprise to all five steps.
#[test]
fn through_repeated_bursts_of_volatility() {
    check(0.9, 0.83..=0.95, |noise, row, _| {
        noise.range(10.0, if row > 950 && row % 150 < 50 { 6.0 } else { 1.0 })
    });
}

#[test]
fn with_heavy_tails() {
    check(0.9, 0.86..=0.95, |noise, _, _| {
        let cauchy = (noise.uniform() * std::f64::consts::FRAC_PI_2).tan();
        noise.range(cauchy, 0.3)
    });
}

#[test]
fn through_growth() {
    check(0.9, 0.86..=0.95, |noise, row, _| {
        let level = (0.01 * row as f64).exp();
        noise.range(level, 0.03 * level)
    });
}

#[test]
fn when_a_positive_series_turns_negative() {
    check(0.9, 0.86..=0.95, |noise, row, _| noise.range(110.0 - 0.1 * row as f64, 1.0));
}

#[test]
fn when_a_constant_series_comes_to_life() {
    check(0.9, 0.86..=0.95, |noise, row, _| noise.range(5.0, f64::from(row >= 940)));
}

#[test]
fn at_other_levels() {
    check(0.5, 0.45..=0.57, drifting);
    check(0.8, 0.76..=0.85, drifting);
    check(0.99, 0.97..=1.0, drifting);
}

#[test]
fn far_ahead() {
    // The steps of one series share their luck, so each step's rate is a mean over several.
    let backtests = [0, 1, 2, 3].map(|seed| {
        let (mut noise, mut level) = (Noise::new(seed), 0.0);
        let series = numbered(1500, |row| drifting(&mut noise, row, &mut level));
        Forecaster { horizon: 40, ..Default::default() }.backtest(&series, None).unwrap()
    });
    for step in 0..40 {
        let rate =
            backtests.iter().map(|backtest| backtest.steps[step].enclosed).sum::<f64>() / 4.0;
        assert!((0.86..=0.95).contains(&rate), "step {}: {rate}", step + 1);
    }
}
