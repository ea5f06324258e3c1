//! Finding the calendar of a series from its times.

use crate::{
    Calendar, Time,
    calendar::{Grid, Steps},
    months::Months,
    time::{DAY, HOUR, Kind, MINUTE, SECOND, WEEK},
    week::{MAX_CELLS, Week},
};

/// The step is found from this many of the newest rows.
const STEP_ROWS: usize = 512;
/// The phase is found from this many, so that it follows a change of clocks.
const PHASE_ROWS: usize = 9;
/// A weekly pattern is found from this many of the newest weeks.
const PATTERN_WEEKS: i64 = 26;

impl Calendar {
    /// The calendar that the newest of `times` follow, gaps and a few stray rows aside.
    ///
    /// The times should rise, as those of a [`Series`](crate::Series) do. Irregular ones get an
    /// even calendar with their median step. The cost does not grow with the length of the series.
    pub fn infer(times: &[Time]) -> Self {
        let recent = newest(times, STEP_ROWS);
        let kind = recent.iter().map(|time| time.kind).max().unwrap_or(Kind::Number);
        let fallback = || {
            let step = match kind {
                Kind::Number => 1,
                Kind::Date => DAY,
                Kind::DateTime => HOUR,
            };
            Grid::Even(steps(recent, step))
        };
        let found = grid(times, kind).and_then(|grid| Self::try_from((kind, grid)).ok());
        found.unwrap_or_else(|| Self { kind, grid: fallback() })
    }
}

fn grid(times: &[Time], kind: Kind) -> Option<Grid> {
    let recent = newest(times, STEP_ROWS);
    let gaps = gaps(&recent.iter().map(|time| time.ticks).collect::<Vec<_>>());
    let usual = *gaps.get(gaps.len().checked_sub(1)? / 2)?;
    if kind == Kind::Number {
        return Some(Grid::Even(steps(recent, common_step(&gaps).unwrap_or(usual))));
    }
    if usual >= 28 * DAY {
        let (months, on_the_day) = Months::infer(recent)?;
        let whole_steps = gaps.iter().filter(|&gap| gap % usual == 0).count();
        // Every four weeks, or every 30 days, drifts through the month.
        if on_the_day > 0.6 || 10 * whole_steps < 9 * gaps.len() {
            return Some(Grid::Months(months));
        }
    }
    let step = common_step(&gaps).filter(|&step| is_on_steps(&gaps, step));
    let step = step.unwrap_or_else(|| round_step(usual, kind));
    let fine = steps(recent, step);
    let is_mostly_filled = |week: &Week| week.slots() <= 3 * WEEK / 2 / usual;
    Some(match pattern(times, fine).filter(is_mostly_filled) {
        Some(week) => Grid::Weekly(fine, week),
        // Gaps of 6, 7 and 8 days are a rough week, not days of which most are missing.
        None if gaps[gaps.len() / 10] > 2 * step => {
            Grid::Even(steps(recent, round_step(usual, kind)))
        }
        None => Grid::Even(fine),
    })
}

/// Whether `step` is the true spacing, not just the resolution of a clock that wavers.
fn is_on_steps(gaps: &[i64], step: i64) -> bool {
    gaps[gaps.len() / 10] <= 12 * step
}

/// The round step that a wavering or irregular `gap` stands for.
fn round_step(gap: i64, kind: Kind) -> i64 {
    let unit = [DAY, HOUR, MINUTE, SECOND].into_iter().find(|unit| 10 * gap >= 9 * unit);
    let unit = if kind == Kind::Date { DAY } else { unit.unwrap_or(1) };
    let rounded = (gap + unit / 2) / unit * unit;
    // 90 minutes are not two hours.
    if 10 * (rounded - gap).abs() <= gap || unit <= SECOND {
        rounded
    } else {
        (gap + SECOND / 2) / SECOND * SECOND
    }
}

fn steps(times: &[Time], step: i64) -> Steps {
    let phases = newest(times, PHASE_ROWS).iter().map(|time| time.ticks.rem_euclid(step));
    Steps { step, phase: most_common(phases).unwrap_or(0) }
}

fn pattern(times: &[Time], steps: Steps) -> Option<Week> {
    let per_day = DAY / steps.step;
    if DAY % steps.step != 0 || 7 * per_day > MAX_CELLS {
        return None;
    }
    let times = newest(times, (PATTERN_WEEKS * 7 * per_day) as usize);
    let cells: Vec<i64> = times.iter().map(|time| steps.nearest(time.ticks)).collect();
    Week::infer(&cells, per_day)
}

fn newest(times: &[Time], rows: usize) -> &[Time] {
    &times[times.len().saturating_sub(rows)..]
}

/// The positive differences between neighbours, sorted.
pub(crate) fn gaps(values: &[i64]) -> Vec<i64> {
    let mut gaps: Vec<i64> =
        values.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > 0).collect();
    gaps.sort_unstable();
    gaps
}

/// The greatest common divisor of the sorted gaps that each make up over a tenth of them.
pub(crate) fn common_step(gaps: &[i64]) -> Option<i64> {
    fn gcd(a: i64, b: i64) -> i64 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    gaps.chunk_by(i64::eq).filter(|run| 10 * run.len() > gaps.len()).map(|run| run[0]).reduce(gcd)
}

/// The value that occurs most often, and of several the least.
pub(crate) fn most_common(values: impl Iterator<Item = i64>) -> Option<i64> {
    let mut values: Vec<i64> = values.collect();
    values.sort_unstable();
    values.chunk_by(i64::eq).rev().max_by_key(|run| run.len()).map(|run| run[0])
}

/// The middle one of `values`, or 0 if there are none.
pub(crate) fn median(mut values: Vec<i64>) -> i64 {
    let middle = values.len() / 2;
    if values.is_empty() { 0 } else { *values.select_nth_unstable(middle).1 }
}
