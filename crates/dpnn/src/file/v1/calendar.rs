//! A calendar as format 1 stores it.

use dpnn_series::parts::{Day, Grid};
use serde::{Deserialize, Serialize};

use crate::Calendar;
use crate::file::error::FileError;
use crate::file::time::KindRecord;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct CalendarRecord {
    kind: KindRecord,
    grid: GridRecord,
}

/// The fields are those of [`Grid`].
#[derive(Clone, Debug, Serialize, Deserialize)]
enum GridRecord {
    Even { step: i64, phase: i64 },
    Weekly { step: i64, phase: i64, open: Vec<bool> },
    Months { step: i64, phase: i64, day: DayRecord, clock: i64 },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum DayRecord {
    Fixed(i8),
    FirstWorking,
    LastWorking,
}

impl CalendarRecord {
    pub(super) fn open(&self) -> Result<Calendar, FileError> {
        let grid = match self.grid.clone() {
            GridRecord::Even { step, phase } => Grid::Even { step, phase },
            GridRecord::Weekly { step, phase, open } => Grid::Weekly { step, phase, open },
            GridRecord::Months { step, phase, day, clock } => {
                let day = match day {
                    DayRecord::Fixed(day) => Day::Fixed(day),
                    DayRecord::FirstWorking => Day::FirstWorking,
                    DayRecord::LastWorking => Day::LastWorking,
                };
                Grid::Months { step, phase, day, clock }
            }
        };
        Calendar::from_parts(self.kind.into(), grid)
            .map_err(|_| FileError::Invalid { rule: "the calendar is valid" })
    }
}
