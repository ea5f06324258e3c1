//! Scales, and round values to label them with.

use jiff::civil::DateTime;

use crate::Time;

/// A value on an axis, and its label.
pub(super) type Tick = (f64, String);

/// The span of an axis. On a logarithmic one the ends are exponents of ten.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    start: f64,
    end: f64,
    log: bool,
}

impl Axis {
    /// An axis that holds all the `values` that it can show, with a `margin` (a share of their
    /// span) at each end. `None` if it can show none.
    pub(super) fn around(
        values: impl Iterator<Item = f64>,
        log: bool,
        margin: f64,
    ) -> Option<Self> {
        let scaled = values.map(|value| if log { value.log10() } else { value });
        let ends = scaled.filter(|value| value.is_finite()).map(|value| (value, value));
        let (least, most) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let size = least.abs().max(most.abs());
        let pad = match most / 2.0 - least / 2.0 {
            half if half > 1e-13 * size && half > 1e-300 => 2.0 * margin * half,
            _ if log || size < 1e-290 => 1.0,
            _ => size / 10.0,
        };
        Some(Self { start: (least - pad).max(f64::MIN), end: (most + pad).min(f64::MAX), log })
    }

    /// How far along `value` lies, from 0 to 1. It is not finite if the axis cannot show it.
    pub(super) fn share(self, value: f64) -> f64 {
        let value = if self.log { value.log10() } else { value };
        // Halves, since the difference of two finite numbers can overflow.
        (value / 2.0 - self.start / 2.0) / (self.end / 2.0 - self.start / 2.0)
    }

    /// At most about `most` round values.
    pub(super) fn ticks(self, most: usize) -> Vec<Tick> {
        if !self.log {
            return round_values(self.start, self.end, most, 0.0);
        }
        if self.end - self.start < 2.0 {
            return round_values(10f64.powf(self.start), 10f64.powf(self.end), most, 0.0);
        }
        let power = |(exponent, _): Tick| {
            let value = 10f64.powf(exponent);
            (value, label(value, value, value))
        };
        round_values(self.start, self.end, most, 1.0).into_iter().map(power).collect()
    }
}

/// The multiples between `start` and `end` of 1, 2 or 5 times a power of ten.
fn round_values(start: f64, end: f64, most: usize, least_step: f64) -> Vec<Tick> {
    let rough = (end / most as f64 - start / most as f64).max(least_step);
    let power = 10f64.powf(rough.log10().floor());
    let step = [1.0, 2.0, 5.0].map(|m| m * power).into_iter().find(|&step| step >= rough);
    let step = step.unwrap_or(10.0 * power);
    let size = start.abs().max(end.abs());
    // Adding zero turns -0 into 0.
    let values = (0..=most).map(|index| ((start / step).ceil() + index as f64) * step + 0.0);
    values.filter(|&value| value <= end).map(|value| (value, label(value, step, size))).collect()
}

/// `value` with the digits that tell multiples of `step` apart, among values up to `size`.
fn label(value: f64, step: f64, size: f64) -> String {
    let exponent = |x: f64| (x.log10() + 1e-9).floor();
    if (1e-4..1e9).contains(&size) {
        format!("{value:.*}", (-exponent(step)).clamp(0.0, 17.0) as usize)
    } else if value == 0.0 {
        "0".to_owned()
    } else {
        format!("{value:.*e}", (exponent(value.abs()) - exponent(step)).clamp(0.0, 17.0) as usize)
    }
}

/// The rows that begin an hour, a day, a month or whichever period gives at most `most` of them.
pub(super) fn date_ticks(times: &[(f64, Time)], most: usize) -> Vec<Tick> {
    if let Some(ticks) = number_ticks(times, most) {
        return ticks;
    }
    let moments: Vec<(f64, DateTime)> =
        times.iter().filter_map(|&(x, time)| Some((x, time.to_date_time()?))).collect();
    let starts = |period: Period| {
        // Labels with a time of day are longer.
        let most = if matches!(period, Period::Seconds(..DAY)) { most * 3 / 4 } else { most };
        let pairs =
            moments.windows(2).filter(|pair| period.index(pair[0].1) != period.index(pair[1].1));
        let starts: Vec<(f64, DateTime)> = pairs.map(|pair| pair[1]).take(most + 1).collect();
        (starts.len() <= most).then_some(starts)
    };
    let mut periods = SECONDS.map(Period::Seconds).into_iter().chain(MONTHS.map(Period::Months));
    let mut chosen = periods.find_map(starts).unwrap_or_default();
    if chosen.is_empty() {
        chosen.extend(moments.first());
    }
    let all = |test: fn(DateTime) -> bool| chosen.iter().all(|&(_, moment)| test(moment));
    let days_apart = chosen.len() > 1 && chosen.is_sorted_by(|a, b| a.1.date() < b.1.date());
    let format = if all(|at| at == at.start_of_day() && at.day_of_year() == 1) && days_apart {
        "%Y"
    } else if all(|at| at == at.start_of_day()) || days_apart {
        "%Y-%m-%d"
    } else if all(|at| at.second() == 0) {
        "%Y-%m-%d %H:%M"
    } else {
        "%H:%M:%S"
    };
    chosen.iter().map(|(x, moment)| (*x, moment.strftime(format).to_string())).collect()
}

/// The first rows from each round number on, if the times are row numbers.
fn number_ticks(times: &[(f64, Time)], most: usize) -> Option<Vec<Tick>> {
    let number = |at: &(f64, Time)| at.1.to_number().map(|number| number as f64);
    let rounds = round_values(number(times.first()?)?, number(times.last()?)?, most, 1.0);
    let row = |(round, _): Tick| times.iter().find(|at| number(at) >= Some(round));
    Some(rounds.into_iter().filter_map(row).map(|(x, time)| (*x, time.to_string())).collect())
}

const HOUR: i64 = 3600;
const DAY: i64 = 24 * HOUR;
const SECONDS: [i64; 14] =
    [1, 5, 15, 60, 300, 900, HOUR, 3 * HOUR, 12 * HOUR, DAY, 2 * DAY, 4 * DAY, 7 * DAY, 14 * DAY];
const MONTHS: [i64; 13] = [1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000, 24_000];

#[derive(Clone, Copy)]
enum Period {
    Seconds(i64),
    Months(i64),
}

impl Period {
    /// The number of the period that holds `moment`. Weeks begin on Monday.
    fn index(self, moment: DateTime) -> i64 {
        const MONDAY: DateTime = DateTime::constant(2001, 1, 1, 0, 0, 0, 0);
        match self {
            Self::Seconds(length) => moment.duration_since(MONDAY).as_secs().div_euclid(length),
            Self::Months(length) => {
                (i64::from(moment.year()) * 12 + i64::from(moment.month() - 1)) / length
            }
        }
    }
}
