//! Series of ranges.

use std::ops::Range;

use interval_core::Interval;
use serde::{Deserialize, Serialize};

use crate::{error::SeriesError, time::Time};

/// Finite ranges at strictly rising times, with any covariates.
///
/// ```
/// use dpnn_series::Series;
/// use interval_core::Interval;
///
/// let times = vec!["2024-03-01".parse()?, "2024-03-02".parse()?];
/// let ranges = vec![Interval::new(3.5, 9.0)?, Interval::new(4.0, 11.5)?];
/// // The third value of a known covariate belongs to the first step ahead.
/// let series = Series::new(times, ranges)?.with_known("holiday", vec![0.0, 0.0, 1.0])?;
/// assert_eq!(series.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Series {
    pub(crate) times: Vec<Time>,
    pub(crate) ranges: Vec<Interval>,
    pub(crate) last: Option<Vec<f64>>,
    pub(crate) past: Vec<Covariate>,
    pub(crate) known: Vec<Covariate>,
    pub(crate) ahead: Vec<Time>,
}

/// A named column of numbers beside a series.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Covariate {
    /// Its name, unique within the series.
    pub name: String,
    /// One value for each row. A known covariate may go on, with one for each step ahead.
    pub values: Vec<f64>,
}

/// One row of a series.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// When it was observed.
    pub time: Time,
    /// Its low and high.
    pub range: Interval,
    /// The past covariates, in the series' order.
    pub past: Vec<f64>,
    /// The known covariates, in the series' order.
    pub known: Vec<f64>,
}

impl Series {
    /// A series with one range for each time.
    ///
    /// # Errors
    /// If the lengths differ, a range is empty or unbounded, the times do not rise strictly, or
    /// they mix row numbers with dates.
    pub fn new(times: Vec<Time>, ranges: Vec<Interval>) -> Result<Self, SeriesError> {
        if times.len() != ranges.len() {
            return Err(SeriesError::Lengths { times: times.len(), ranges: ranges.len() });
        }
        for (row, &range) in (1..).zip(&ranges) {
            check_range(row, range)?;
        }
        check_rising(1, times.iter().copied())?;
        Ok(Self {
            times,
            ranges,
            last: None,
            past: Vec::new(),
            known: Vec::new(),
            ahead: Vec::new(),
        })
    }

    /// A series with no dates: its rows are numbered from 1.
    ///
    /// # Errors
    /// If a range is empty or unbounded.
    pub fn numbered(ranges: Vec<Interval>) -> Result<Self, SeriesError> {
        let times = (1..).take(ranges.len()).map(Time::number).collect::<Result<_, _>>()?;
        Self::new(times, ranges)
    }

    /// Adds the last reading of each period, such as a closing price.
    ///
    /// # Errors
    /// Unless there is one finite value for each row.
    pub fn with_last(mut self, values: Vec<f64>) -> Result<Self, SeriesError> {
        if values.len() != self.len() {
            return Err(SeriesError::LastLength { values: values.len(), rows: self.len() });
        }
        if let Some(index) = values.iter().position(|value| !value.is_finite()) {
            return Err(SeriesError::LastValue { row: index + 1, value: values[index] });
        }
        self.last = Some(values);
        Ok(self)
    }

    /// Adds a covariate that is observed with each row.
    ///
    /// # Errors
    /// Unless there is one finite value for each row, or if the name is taken.
    pub fn with_past(
        mut self,
        name: impl Into<String>,
        values: Vec<f64>,
    ) -> Result<Self, SeriesError> {
        self.past.push(self.covariate(name.into(), values, self.len())?);
        Ok(self)
    }

    /// Adds a covariate that is also known ahead. Values past [`len`](Self::len) belong to the
    /// dates [`ahead`](Self::ahead), and beyond those to the following steps.
    ///
    /// # Errors
    /// If there are fewer values than rows, one is not finite, or the name is taken.
    pub fn with_known(
        mut self,
        name: impl Into<String>,
        values: Vec<f64>,
    ) -> Result<Self, SeriesError> {
        self.known.push(self.covariate(name.into(), values, usize::MAX)?);
        Ok(self)
    }

    /// Lists the dates that come after the last row, in place of those that the calendar gives.
    ///
    /// # Errors
    /// Unless they rise strictly from the last row on, and are of its kind.
    pub fn with_ahead(mut self, times: Vec<Time>) -> Result<Self, SeriesError> {
        check_rising(self.len().max(1), self.times.last().into_iter().chain(&times).copied())?;
        self.ahead = times;
        Ok(self)
    }

    fn covariate(
        &self,
        name: String,
        values: Vec<f64>,
        most: usize,
    ) -> Result<Covariate, SeriesError> {
        if self.past.iter().chain(&self.known).any(|other| other.name == name) {
            return Err(SeriesError::CovariateTwice { name });
        }
        if !(self.len()..=most).contains(&values.len()) {
            return Err(SeriesError::CovariateLength {
                name,
                values: values.len(),
                rows: self.len(),
            });
        }
        match values.iter().position(|value| !value.is_finite()) {
            Some(index) => {
                Err(SeriesError::CovariateValue { name, row: index + 1, value: values[index] })
            }
            None => Ok(Covariate { name, values }),
        }
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.times.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.times.is_empty()
    }

    /// The times, oldest first.
    pub fn times(&self) -> &[Time] {
        &self.times
    }

    /// The ranges, oldest first.
    pub fn ranges(&self) -> &[Interval] {
        &self.ranges
    }

    /// The last reading of each period, if they are given.
    pub fn last_readings(&self) -> Option<&[f64]> {
        self.last.as_deref()
    }

    /// The covariates that are observed with each row.
    pub fn past(&self) -> &[Covariate] {
        &self.past
    }

    /// The covariates that are also known ahead.
    pub fn known(&self) -> &[Covariate] {
        &self.known
    }

    /// The dates that are listed after the last row. Most series have none.
    pub fn ahead(&self) -> &[Time] {
        &self.ahead
    }

    /// Whether it is a series of single values: every low is its own high.
    pub fn is_single(&self) -> bool {
        self.ranges.iter().all(|range| range.lower() == range.upper())
    }

    /// The first `rows` rows, or all if there are fewer. Known covariates keep their later values.
    #[must_use]
    pub fn head(&self, rows: usize) -> Self {
        self.slice(0..rows)
    }

    /// The last `rows` rows, or all if there are fewer, with all that is listed ahead.
    #[must_use]
    pub fn tail(&self, rows: usize) -> Self {
        self.slice(self.len().saturating_sub(rows)..self.len())
    }

    /// Those of `rows` that there are. Known covariates keep their later values, and the dates
    /// ahead stay if the last row does.
    #[must_use]
    pub fn slice(&self, rows: Range<usize>) -> Self {
        let end = rows.end.min(self.len());
        let start = rows.start.min(end);
        let cut = |covariate: &Covariate, end: usize| Covariate {
            name: covariate.name.clone(),
            values: covariate.values[start..end].to_vec(),
        };
        Self {
            times: self.times[start..end].to_vec(),
            ranges: self.ranges[start..end].to_vec(),
            last: self.last.as_ref().map(|last| last[start..end].to_vec()),
            past: self.past.iter().map(|past| cut(past, end)).collect(),
            known: self.known.iter().map(|known| cut(known, known.values.len())).collect(),
            ahead: if end == self.len() { self.ahead.clone() } else { Vec::new() },
        }
    }

    /// The row at `index`, counted from 0.
    pub fn row(&self, index: usize) -> Option<Row> {
        let time = *self.times.get(index)?;
        let values =
            |covariates: &[Covariate]| covariates.iter().map(|c| c.values[index]).collect();
        Some(Row {
            time,
            range: self.ranges[index],
            past: values(&self.past),
            known: values(&self.known),
        })
    }
}

pub(crate) fn check_range(row: usize, range: Interval) -> Result<(), SeriesError> {
    let is_finite = range.lower().is_finite() && range.upper().is_finite();
    if is_finite { Ok(()) } else { Err(SeriesError::Unbounded { row, range }) }
}

/// Checks that `times`, of which the first is in the row `first`, rise and are of one kind.
pub(crate) fn check_rising(
    first: usize,
    times: impl Iterator<Item = Time> + Clone,
) -> Result<(), SeriesError> {
    for (row, (previous, time)) in (first + 1..).zip(times.clone().zip(times.skip(1))) {
        if previous.is_number() != time.is_number() {
            return Err(SeriesError::MixedTimes { row, time, previous });
        }
        if previous >= time {
            return Err(SeriesError::NotRising { row, time, previous });
        }
    }
    Ok(())
}

/// A series as serde reads it.
#[derive(Deserialize)]
#[serde(rename = "Series")]
struct Unchecked {
    times: Vec<Time>,
    ranges: Vec<Interval>,
    #[serde(default)]
    last: Option<Vec<f64>>,
    #[serde(default)]
    past: Vec<Covariate>,
    #[serde(default)]
    known: Vec<Covariate>,
    #[serde(default)]
    ahead: Vec<Time>,
}

impl TryFrom<Unchecked> for Series {
    type Error = SeriesError;

    fn try_from(fields: Unchecked) -> Result<Self, SeriesError> {
        let mut series = Self::new(fields.times, fields.ranges)?.with_ahead(fields.ahead)?;
        if let Some(last) = fields.last {
            series = series.with_last(last)?;
        }
        for Covariate { name, values } in fields.past {
            series = series.with_past(name, values)?;
        }
        for Covariate { name, values } in fields.known {
            series = series.with_known(name, values)?;
        }
        Ok(series)
    }
}
