//! The slots on which the rows of a series fall.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    SeriesError, Time,
    months::Months,
    time::{DAY, HOUR, Kind, MAX_TICKS, MINUTE, SECOND, WEEK},
    week::Week,
};

const DAYS_PER_YEAR: f64 = 365.2425;

/// The spacing of a series: numbered slots, one for each row that is due.
///
/// It knows even steps from a millisecond up, weekly patterns such as working days and trading
/// hours, and months, quarters and years. It knows no holidays: they are slots with no row.
///
/// ```
/// use dpnn_series::{Calendar, Time};
///
/// let times = ["2024-01-31", "2024-02-29", "2024-04-30"].map(str::parse::<Time>);
/// let times = times.into_iter().collect::<Result<Vec<_>, _>>()?;
/// let calendar = Calendar::infer(&times);
/// assert_eq!(calendar.to_string(), "monthly");
/// assert_eq!(calendar.next(times[2])?.to_string(), "2024-05-31");
/// assert_eq!(calendar.position(times[2]) - calendar.position(times[1]), 2);
/// # Ok::<(), dpnn_series::SeriesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "(Kind, Grid)", try_from = "(Kind, Grid)")]
pub struct Calendar {
    pub(crate) kind: Kind,
    pub(crate) grid: Grid,
}

/// The order of the variants and of their fields is part of the model format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Grid {
    Even(Steps),
    /// Those of the steps that are open in a week.
    Weekly(Steps, Week),
    Months(Months),
}

/// Cell `i` is at `phase + i * step` ticks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Steps {
    pub(crate) step: i64,
    pub(crate) phase: i64,
}

impl Calendar {
    /// The slot after the one that `time` falls on. It is always later than `time`.
    ///
    /// # Errors
    /// If `time` is a row number and the calendar holds dates, or the other way round, or if the
    /// slot lies past the year 9999.
    pub fn next(&self, time: Time) -> Result<Time, SeriesError> {
        if time.is_number() != (self.kind == Kind::Number) {
            return Err(SeriesError::OtherCalendar { time, calendar: self.to_string() });
        }
        let position = self.position(time) + 1;
        let ticks = match &self.grid {
            Grid::Even(steps) => steps.ticks(position),
            Grid::Weekly(steps, week) => steps.ticks(week.cell(position)),
            Grid::Months(months) => months.ticks(position).ok_or(SeriesError::OutOfRange)?,
        };
        Time::try_from((self.kind, ticks))
    }

    /// The number of the slot that `time` falls on, which may be negative.
    ///
    /// [`next`](Self::next) adds exactly 1, and a skipped row leaves a hole. A time between slots
    /// takes the nearest, and one in a weekly break (a Sunday among working days) the slot before
    /// the break. So positions never fall as time rises, but two rows can share one.
    pub fn position(&self, time: Time) -> i64 {
        match &self.grid {
            Grid::Even(steps) => steps.nearest(time.ticks),
            Grid::Weekly(steps, week) => week.position(steps.nearest(time.ticks)),
            Grid::Months(months) => months.position(time),
        }
    }

    /// The lengths in slots of the calendar's own short cycles, rising: the day and the week
    /// (24 and 168 if hourly, 5 for working days), or the year if it is counted in months.
    pub fn cycles(&self) -> Vec<usize> {
        let within = |period: i64, step: i64| if period % step == 0 { period / step } else { 0 };
        let mut cycles = match &self.grid {
            _ if self.kind == Kind::Number => Vec::new(),
            Grid::Even(steps) => vec![within(DAY, steps.step), within(WEEK, steps.step)],
            Grid::Weekly(_, week) => vec![week.slots_per_day().unwrap_or(0), week.slots()],
            Grid::Months(months) => vec![within(12, months.step())],
        };
        cycles.dedup();
        cycles.into_iter().filter(|&slots| slots > 1).map(|slots| slots as usize).collect()
    }

    /// The mean number of slots in a year, unless the rows are only numbered.
    pub fn slots_per_year(&self) -> Option<f64> {
        (self.kind != Kind::Number).then(|| match &self.grid {
            Grid::Even(steps) => DAYS_PER_YEAR * DAY as f64 / steps.step as f64,
            Grid::Weekly(_, week) => DAYS_PER_YEAR / 7.0 * week.slots() as f64,
            Grid::Months(months) => 12.0 / months.step() as f64,
        })
    }
}

impl Steps {
    pub(crate) fn nearest(self, ticks: i64) -> i64 {
        (ticks - self.phase + self.step / 2).div_euclid(self.step)
    }

    fn ticks(self, cell: i64) -> i64 {
        self.phase + cell * self.step
    }

    fn is_valid(self, kind: Kind) -> bool {
        (1..=2 * MAX_TICKS).contains(&self.step)
            && (0..self.step).contains(&self.phase)
            && (kind != Kind::Date || (self.step % DAY == 0 && self.phase % DAY == 0))
    }
}

impl TryFrom<(Kind, Grid)> for Calendar {
    type Error = SeriesError;

    fn try_from((kind, grid): (Kind, Grid)) -> Result<Self, SeriesError> {
        let valid = match &grid {
            Grid::Even(steps) => steps.is_valid(kind),
            _ if kind == Kind::Number => false,
            Grid::Weekly(steps, week) => {
                steps.is_valid(kind) && steps.step.checked_mul(week.cells()) == Some(WEEK)
            }
            Grid::Months(months) => months.is_valid(kind),
        };
        if valid { Ok(Self { kind, grid }) } else { Err(SeriesError::StoredCalendar) }
    }
}

impl From<Calendar> for (Kind, Grid) {
    fn from(calendar: Calendar) -> Self {
        (calendar.kind, calendar.grid)
    }
}

impl fmt::Display for Calendar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match &self.grid {
            Grid::Even(Steps { step, .. }) if self.kind == Kind::Number => match step {
                1 => "numbered".to_owned(),
                _ => format!("numbered in steps of {step}"),
            },
            Grid::Even(steps) => spacing(steps.step),
            Grid::Weekly(_, week) if week.is_working_days() => "working days".to_owned(),
            Grid::Weekly(Steps { step: DAY, .. }, week) => format!("{} days a week", week.slots()),
            Grid::Weekly(steps, week) => {
                format!("{}, {} times a week", spacing(steps.step), week.slots())
            }
            Grid::Months(months) => match months.step() {
                1 => "monthly".to_owned(),
                3 => "quarterly".to_owned(),
                12 => "yearly".to_owned(),
                step if step % 12 == 0 => format!("every {} years", step / 12),
                step => format!("every {step} months"),
            },
        })
    }
}

fn spacing(step: i64) -> String {
    const UNITS: [(i64, &str, &str); 5] = [
        (WEEK, "weekly", "weeks"),
        (DAY, "daily", "days"),
        (HOUR, "hourly", "hours"),
        (MINUTE, "every minute", "minutes"),
        (SECOND, "every second", "seconds"),
    ];
    match UNITS.into_iter().find(|(unit, ..)| step % unit == 0) {
        Some((unit, once, _)) if step == unit => once.to_owned(),
        Some((unit, _, name)) => format!("every {} {name}", step / unit),
        None => format!("every {step} ms"),
    }
}
