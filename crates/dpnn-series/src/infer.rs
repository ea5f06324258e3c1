//! Finding the calendar of a series from its times.

use crate::{
    calendar::{Calendar, Slots},
    months::{HalfMonths, Months},
    parts::Kind,
    statistics::{common_step, gaps, gcd, most_common},
    steps::Steps,
    time::{DAY, HOUR, MINUTE, SECOND, Time, WEEK},
    week::{MAX_CELLS, Week},
};

/// The step is found from this many of the newest rows.
const STEP_ROWS: usize = 512;
/// The phase is found from this many, so that it follows a change of clocks.
const PHASE_ROWS: usize = 9;
/// The day of the month is found from this many.
const MONTH_ROWS: usize = 64;
/// A weekly pattern is found from this many of the newest weeks.
const PATTERN_WEEKS: i64 = 26;

impl Calendar {
    /// The calendar that the newest of `times` follow, gaps and a few stray rows aside.
    ///
    /// The times should rise, as those of a [`Series`](crate::Series) do. Irregular ones get an
    /// even calendar with their median step. The cost does not grow with the length of the series.
    pub fn infer(times: &[Time]) -> Self {
        let kind = kind(newest(times, STEP_ROWS));
        Self::or_plain(times, kind, usual_slots(times, kind))
    }

    /// The widest even or monthly calendar that has a slot for each of `times`, which rise.
    ///
    /// It suits rows that are present only when something happened: sales on some Saturdays and
    /// Sundays give a daily calendar, where [`infer`](Self::infer) finds two days a week.
    pub fn covering(times: &[Time]) -> Self {
        let kind = kind(times);
        let differences = times.windows(2).map(|pair| (pair[1].ticks - pair[0].ticks).abs());
        let step = differences.fold(0, gcd);
        let even = || (step > 0).then(|| Slots::Even(steps(times, step)));
        let monthly = || {
            let halves = || HalfMonths::infer(times).filter(|found| found.1 == 1.0);
            let months = Months::covering(times).map(Slots::Months);
            // Two or three days can fall on a month's halves by chance.
            months.or_else(|| halves().filter(|_| times.len() > 4).map(|h| Slots::HalfMonths(h.0)))
        };
        let may_be_monthly = kind != Kind::Number && step > 0 && step % DAY == 0;
        Self::or_plain(times, kind, may_be_monthly.then(monthly).flatten().or_else(even))
    }

    /// The calendar with these slots, or failing that with one for each number, day or hour.
    fn or_plain(times: &[Time], kind: Kind, slots: Option<Slots>) -> Self {
        let step = match kind {
            Kind::Number => 1,
            Kind::Date => DAY,
            Kind::DateTime | Kind::Repeated => HOUR,
        };
        let slots = slots.filter(|slots| slots.is_valid(kind));
        Self { kind, slots: slots.unwrap_or_else(|| Slots::Even(steps(times, step))) }
    }
}

fn kind(times: &[Time]) -> Kind {
    times.iter().map(|time| time.kind).max().unwrap_or(Kind::Number).min(Kind::DateTime)
}

fn usual_slots(times: &[Time], kind: Kind) -> Option<Slots> {
    let recent = newest(times, STEP_ROWS);
    let gaps = gaps(&recent.iter().map(|time| time.ticks).collect::<Vec<_>>());
    let usual = *gaps.get(gaps.len().checked_sub(1)? / 2)?;
    if kind == Kind::Number {
        return Some(Slots::Even(steps(recent, common_step(&gaps).unwrap_or(usual))));
    }
    if let Some(slots) = monthly_slots(newest(times, MONTH_ROWS), &gaps, usual) {
        return Some(slots);
    }
    let step = common_step(&gaps).filter(|&step| is_on_steps(&gaps, step));
    let step = step.unwrap_or_else(|| round_step(usual, kind));
    let fine = steps(recent, step);
    let is_mostly_filled = |week: &Week| week.slots() <= 3 * WEEK / 2 / usual;
    Some(match pattern(times, fine).filter(is_mostly_filled) {
        Some(week) => Slots::Weekly(fine, week),
        // Gaps of 6, 7 and 8 days are a rough week, not days of which most are missing.
        None if gaps[gaps.len() / 10] > 2 * step => {
            Slots::Even(steps(recent, round_step(usual, kind)))
        }
        None => Slots::Even(fine),
    })
}

/// The slots, if rows whose `usual` gap is half a month or more keep to days of the month.
fn monthly_slots(times: &[Time], gaps: &[i64], usual: i64) -> Option<Slots> {
    /// Weekends move up to two rows in seven off their day.
    const MOSTLY: f64 = 0.6;
    // Every two or four weeks, or every 30 days, drifts through the month.
    let is_even = || 10 * gaps.iter().filter(|&gap| gap % usual == 0).count() >= 9 * gaps.len();
    match usual / DAY {
        28.. => {
            let (months, on_the_day) = Months::infer(times)?;
            let is_constant = gaps.first() == gaps.last();
            let keeps_its_day = on_the_day == 1.0 || on_the_day > MOSTLY && !is_constant;
            (keeps_its_day || !is_even()).then_some(Slots::Months(months))
        }
        12..=19 if usual % WEEK != 0 || !is_even() => {
            let (halves, on_the_days) = HalfMonths::infer(times)?;
            (on_the_days > MOSTLY && (on_the_days == 1.0 || !is_even()))
                .then_some(Slots::HalfMonths(halves))
        }
        _ => None,
    }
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
    if times.windows(2).all(|pair| pair[1].ticks - pair[0].ticks == steps.step) {
        return None;
    }
    let cells: Vec<i64> = times.iter().map(|time| steps.cell(*time)).collect();
    Week::infer(&cells, per_day)
}

fn newest(times: &[Time], rows: usize) -> &[Time] {
    &times[times.len().saturating_sub(rows)..]
}
