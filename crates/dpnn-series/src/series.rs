//! Series of ranges.

use interval_core::Interval;

use crate::{SeriesError, Time};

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
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    times: Vec<Time>,
    ranges: Vec<Interval>,
    last: Option<Vec<f64>>,
    past: Vec<Covariate>,
    known: Vec<Covariate>,
}

/// A named column of numbers beside a series.
#[derive(Clone, Debug, PartialEq)]
pub struct Covariate {
    /// Its name, unique within the series.
    pub name: String,
    /// One value for each row. A known covariate may go on, with one for each step ahead.
    pub values: Vec<f64>,
}

/// One row of a series.
#[derive(Clone, Debug, PartialEq)]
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
        let is_finite = |range: &Interval| range.lower().is_finite() && range.upper().is_finite();
        if let Some(index) = ranges.iter().position(|range| !is_finite(range)) {
            return Err(SeriesError::Unbounded { row: index + 1, range: ranges[index] });
        }
        for (index, pair) in times.windows(2).enumerate() {
            let (row, previous, time) = (index + 2, pair[0], pair[1]);
            if previous.is_number() != time.is_number() {
                return Err(SeriesError::MixedTimes { row, time, previous });
            }
            if previous >= time {
                return Err(SeriesError::NotRising { row, time, previous });
            }
        }
        Ok(Self { times, ranges, last: None, past: Vec::new(), known: Vec::new() })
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
    /// following steps.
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

    /// The first `rows` rows, or all if there are fewer. Known covariates keep their later values.
    pub fn head(&self, rows: usize) -> Self {
        let rows = rows.min(self.len());
        let cut = |covariate: &Covariate| Covariate {
            name: covariate.name.clone(),
            values: covariate.values[..rows].to_vec(),
        };
        Self {
            times: self.times[..rows].to_vec(),
            ranges: self.ranges[..rows].to_vec(),
            last: self.last.as_ref().map(|last| last[..rows].to_vec()),
            past: self.past.iter().map(cut).collect(),
            known: self.known.clone(),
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
