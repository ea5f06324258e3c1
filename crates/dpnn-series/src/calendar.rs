//! The slots on which the rows of a series fall.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    error::SeriesError,
    months::{HalfMonths, Months},
    parts::{Grid, Kind},
    steps::Steps,
    time::{DAY, HOUR, MINUTE, SECOND, Time, WEEK},
    week::Week,
};

const DAYS_PER_YEAR: f64 = 365.2425;

/// The spacing of a series: numbered slots, one for each row that is due.
///
/// It knows even steps from a millisecond up, weekly patterns such as working days and trading
/// hours, and half months, months, quarters and years. It knows no holidays: they are slots with no row.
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
#[serde(into = "Parts", try_from = "Parts")]
pub struct Calendar {
    pub(crate) kind: Kind,
    pub(crate) slots: Slots,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Slots {
    Even(Steps),
    /// Those of the steps that are open in a week.
    Weekly(Steps, Week),
    Months(Months),
    HalfMonths(HalfMonths),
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
        self.time_at(self.position(time) + 1)
    }

    /// The time of the slot at `position`.
    ///
    /// # Errors
    /// If it lies outside the years 0 to 9999.
    pub fn time_at(&self, position: i64) -> Result<Time, SeriesError> {
        let ticks = match &self.slots {
            Slots::Even(steps) => steps.ticks(position),
            Slots::Weekly(steps, week) => week.cell(position).and_then(|cell| steps.ticks(cell)),
            Slots::Months(months) => months.ticks(position),
            Slots::HalfMonths(halves) => halves.ticks(position),
        };
        Time::from_parts(self.kind, ticks.ok_or(SeriesError::OutOfRange)?)
    }

    /// The number of the slot that `time` falls on, which may be negative.
    ///
    /// [`next`](Self::next) adds exactly 1, and a skipped row leaves a hole. A time between slots
    /// takes the nearest, and one in a weekly break (a Sunday among working days) the slot before
    /// the break. So positions never fall as time rises, but two rows can share one. The
    /// second pass of an hour shares the last slot of the first, so habits keep to the clock.
    pub fn position(&self, time: Time) -> i64 {
        match &self.slots {
            Slots::Even(steps) => steps.cell(time),
            Slots::Weekly(steps, week) => week.position(steps.cell(time)),
            Slots::Months(months) => months.position(time),
            Slots::HalfMonths(halves) => halves.position(time),
        }
    }

    /// The lengths in slots of the calendar's own short cycles, rising: the day and the week
    /// (24 and 168 if hourly, 5 for working days), or the year if it is counted in months.
    pub fn cycles(&self) -> Vec<usize> {
        let within = |period: i64, step: i64| if period % step == 0 { period / step } else { 0 };
        let mut cycles = match &self.slots {
            _ if self.kind == Kind::Number => Vec::new(),
            Slots::Even(steps) => vec![within(DAY, steps.step), within(WEEK, steps.step)],
            Slots::Weekly(_, week) => vec![week.slots_per_day().unwrap_or(0), week.slots()],
            Slots::Months(months) => vec![within(12, months.step)],
            Slots::HalfMonths(_) => vec![2, 24],
        };
        cycles.dedup();
        cycles.into_iter().filter(|&slots| slots > 1).map(|slots| slots as usize).collect()
    }

    /// The mean number of slots in a year, unless the rows are only numbered.
    pub fn slots_per_year(&self) -> Option<f64> {
        (self.kind != Kind::Number).then(|| match &self.slots {
            Slots::Even(steps) => DAYS_PER_YEAR * DAY as f64 / steps.step as f64,
            Slots::Weekly(_, week) => DAYS_PER_YEAR / 7.0 * week.slots() as f64,
            Slots::Months(months) => 12.0 / months.step as f64,
            Slots::HalfMonths(_) => 24.0,
        })
    }

    /// The calendar with these [parts](crate::parts).
    ///
    /// # Errors
    /// If they break a rule of their grid, or do not suit times of this kind.
    pub fn from_parts(kind: Kind, grid: Grid) -> Result<Self, SeriesError> {
        let slots = match grid {
            Grid::Even { step, phase } => Slots::Even(Steps { step, phase }),
            Grid::Weekly { step, phase, open } => Slots::Weekly(
                Steps { step, phase },
                Week::new(&open).ok_or(SeriesError::StoredCalendar)?,
            ),
            Grid::Months { step, phase, day, clock } => {
                Slots::Months(Months { step, phase, day, clock })
            }
            Grid::TwiceAMonth { days, clock } => Slots::HalfMonths(HalfMonths { days, clock }),
        };
        if slots.is_valid(kind) {
            Ok(Self { kind, slots })
        } else {
            Err(SeriesError::StoredCalendar)
        }
    }

    /// The kind of its times and its grid, from which [`from_parts`](Self::from_parts) rebuilds it.
    pub fn to_parts(&self) -> (Kind, Grid) {
        let grid = match self.slots {
            Slots::Even(Steps { step, phase }) => Grid::Even { step, phase },
            Slots::Weekly(Steps { step, phase }, ref week) => {
                Grid::Weekly { step, phase, open: week.flags() }
            }
            Slots::Months(Months { step, phase, day, clock }) => {
                Grid::Months { step, phase, day, clock }
            }
            Slots::HalfMonths(HalfMonths { days, clock }) => Grid::TwiceAMonth { days, clock },
        };
        (self.kind, grid)
    }
}

impl Slots {
    pub(crate) fn is_valid(&self, kind: Kind) -> bool {
        match self {
            _ if kind == Kind::Repeated => false,
            Self::Even(steps) => steps.is_valid(kind),
            _ if kind == Kind::Number => false,
            Self::Weekly(steps, week) => {
                steps.is_valid(kind) && steps.step.checked_mul(week.cells()) == Some(WEEK)
            }
            Self::Months(months) => months.is_valid(kind),
            Self::HalfMonths(halves) => halves.is_valid(kind),
        }
    }
}

/// A calendar as serde sees it.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Calendar")]
struct Parts {
    kind: Kind,
    grid: Grid,
}

impl TryFrom<Parts> for Calendar {
    type Error = SeriesError;

    fn try_from(parts: Parts) -> Result<Self, SeriesError> {
        Self::from_parts(parts.kind, parts.grid)
    }
}

impl From<Calendar> for Parts {
    fn from(calendar: Calendar) -> Self {
        let (kind, grid) = calendar.to_parts();
        Self { kind, grid }
    }
}

impl fmt::Display for Calendar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match &self.slots {
            Slots::Even(Steps { step, .. }) if self.kind == Kind::Number => match step {
                1 => "numbered".to_owned(),
                _ => format!("numbered in steps of {step}"),
            },
            Slots::Even(steps) => spacing(steps.step),
            Slots::Weekly(_, week) if week.is_working_days() => "working days".to_owned(),
            Slots::Weekly(Steps { step: DAY, .. }, week) => format!("{} days a week", week.slots()),
            Slots::Weekly(steps, week) => {
                format!("{}, {} times a week", spacing(steps.step), week.slots())
            }
            Slots::HalfMonths(_) => "twice a month".to_owned(),
            Slots::Months(months) => match months.step {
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
