//! The periods over which single readings become ranges.

use std::{fmt, str::FromStr};

use dpnn_series::Time;
use jiff::ToSpan;
use serde::{Deserialize, Serialize};

use crate::settings::conventions::ParseSettingError;

/// A stretch of the calendar. Weeks begin on Monday.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Period {
    Hour,
    Day,
    Week,
    Month,
    Year,
}

impl Period {
    const ALL: [Self; 5] = [Self::Hour, Self::Day, Self::Week, Self::Month, Self::Year];

    /// The start of the period that holds `time`, unless that is a row number.
    pub(crate) fn start(self, time: Time) -> Option<Time> {
        let moment = time.to_date_time()?;
        let date = moment.date();
        let first = match self {
            Self::Hour => return Time::date_time(date.at(moment.hour(), 0, 0, 0)).ok(),
            Self::Day => date,
            Self::Week => date.checked_sub(date.weekday().to_monday_zero_offset().days()).ok()?,
            Self::Month => date.first_of_month(),
            Self::Year => date.first_of_year(),
        };
        Time::date(first).ok()
    }
}

impl FromStr for Period {
    type Err = ParseSettingError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let fits = |period: &Self| period.to_string().eq_ignore_ascii_case(text);
        Self::ALL
            .into_iter()
            .find(fits)
            .ok_or(ParseSettingError("a period is `hour`, `day`, `week`, `month` or `year`"))
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Hour => "hour",
            Self::Day => "day",
            Self::Week => "week",
            Self::Month => "month",
            Self::Year => "year",
        })
    }
}
