//! Changing a series in place. Each change is checked first, so one that fails changes nothing.

use crate::{
    error::SeriesError,
    series::{Covariate, Row, Series, check_range, check_rising},
    time::Time,
};

/// What [`Series::merge`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Merged {
    /// The rows at times that the series did not have.
    pub added: usize,
    /// The rows that replaced a different one.
    pub revised: usize,
}

/// The series that an entry of a merged one comes from, and its index there. The dates ahead
/// count on from the rows.
#[derive(Clone, Copy)]
enum Source {
    Older(usize),
    Newer(usize),
}

impl Series {
    /// Appends a row, with its `last` reading if the series has those.
    ///
    /// The dates ahead up to the row's are dropped, with their known values. Where none are
    /// listed, the row uses up one step of known values.
    ///
    /// # Errors
    /// If the row is not later than the last, lacks something that the series has, or holds a
    /// value that is not finite.
    pub fn push(&mut self, row: &Row, last: Option<f64>) -> Result<(), SeriesError> {
        let rows = self.len();
        check_range(rows + 1, row.range)?;
        check_rising(rows, self.times.last().into_iter().chain([&row.time]).copied())?;
        self.check_kind(row.time)?;
        check_values("past", &self.past, &row.past, rows + 1)?;
        check_values("known", &self.known, &row.known, rows + 1)?;
        if let Some(readings) = &mut self.last {
            let value = last.ok_or_else(no_last_readings)?;
            if !value.is_finite() {
                return Err(SeriesError::LastValue { row: rows + 1, value });
            }
            readings.push(value);
        }

        let passed = self.ahead.partition_point(|&time| time <= row.time);
        let used = if self.ahead.is_empty() { 1 } else { passed };
        self.ahead.drain(..passed);
        self.times.push(row.time);
        self.ranges.push(row.range);
        for (past, &value) in self.past.iter_mut().zip(&row.past) {
            past.values.push(value);
        }
        for (known, &value) in self.known.iter_mut().zip(&row.known) {
            known.values.splice(rows..known.values.len().min(rows + used), [value]);
        }
        Ok(())
    }

    /// Takes in the rows of `newer`, which replace those at the same times, and its dates ahead.
    ///
    /// Covariates are matched by name, and those that only `newer` has are ignored. Dates that were
    /// listed before stay, with their known values, unless they lie within the span of `newer` or
    /// are no longer ahead. Known values with no listed date are taken only from `newer`, and only
    /// if no dates are listed at all. The cost grows with the rows from `newer`'s first on.
    ///
    /// ```
    /// use dpnn_series::{Series, Time};
    /// use interval_core::Interval;
    ///
    /// let [friday, saturday, monday] =
    ///     ["2024-03-01", "2024-03-02", "2024-03-04"].map(str::parse::<Time>);
    /// let range = Interval::new(9.0, 11.0)?;
    /// let mut series = Series::new(vec![friday?], vec![range])?
    ///     .with_ahead(vec![monday?])?
    ///     .with_known("sale", vec![0.0, 1.0])?;
    /// series.merge(&Series::new(vec![saturday?], vec![range])?.with_known("sale", vec![0.0])?)?;
    /// // The sale is still on Monday.
    /// assert_eq!(series.known()[0].values, [0.0, 0.0, 1.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `newer` lacks a covariate or the last readings, or mixes row numbers with dates.
    pub fn merge(&mut self, newer: &Self) -> Result<Merged, SeriesError> {
        let Some(&first) = newer.times.first().or(newer.ahead.first()) else {
            return Ok(Merged::default());
        };
        self.check_kind(first)?;
        let (past, known) =
            (by_name(&self.past, &newer.past)?, by_name(&self.known, &newer.known)?);
        let last = newer.last.as_deref().or(newer.is_empty().then_some(&[]));
        let last = self.last.as_ref().map(|_| last.ok_or_else(no_last_readings)).transpose()?;

        let start = self.times.partition_point(|&time| time < first);
        let differs = |old: usize, new: usize| {
            let mut covariates = self.past.iter().zip(&past).chain(self.known.iter().zip(&known));
            self.ranges[old] != newer.ranges[new]
                || self.last.as_ref().zip(last).is_some_and(|(was, is)| was[old] != is[new])
                || covariates.any(|(was, is)| was.values[old] != is[new])
        };
        let (mut rows, mut merged, mut old) = (Vec::new(), Merged::default(), start);
        for (new, time) in newer.times.iter().enumerate() {
            while self.times.get(old).is_some_and(|other| other < time) {
                rows.push(Source::Older(old));
                old += 1;
            }
            if self.times.get(old) == Some(time) {
                merged.revised += usize::from(differs(old, new));
                old += 1;
            } else {
                merged.added += 1;
            }
            rows.push(Source::Newer(new));
        }
        rows.extend((old..self.len()).map(Source::Older));

        let (ahead, mut steps): (Vec<_>, Vec<_>) = self.merged_ahead(newer, first).unzip();
        if ahead.is_empty() && newer.ahead.is_empty() && newer.times.last() >= self.times.last() {
            let most = known.iter().map(|values| values.len()).max().unwrap_or(0);
            steps.extend((newer.len()..most).map(Source::Newer));
        }
        self.ahead = ahead;
        rewrite(&mut self.times, start, &newer.times, &rows);
        rewrite(&mut self.ranges, start, &newer.ranges, &rows);
        if let Some((readings, last)) = self.last.as_mut().zip(last) {
            rewrite(readings, start, last, &rows);
        }
        for (covariate, values) in self.past.iter_mut().zip(past) {
            rewrite(&mut covariate.values, start, values, &rows);
        }
        rows.append(&mut steps);
        for (covariate, values) in self.known.iter_mut().zip(known) {
            rewrite(&mut covariate.values, start, values, &rows);
        }
        Ok(merged)
    }

    /// Drops all but the last `rows` rows.
    pub fn keep_newest(&mut self, rows: usize) {
        let dropped = self.len().saturating_sub(rows);
        self.times.drain(..dropped);
        self.ranges.drain(..dropped);
        let covariates = self.past.iter_mut().chain(&mut self.known);
        for values in covariates.map(|covariate| &mut covariate.values).chain(&mut self.last) {
            values.drain(..dropped);
        }
    }

    /// The dates that are ahead once `newer`, which starts at `first`, is merged in.
    fn merged_ahead(&self, newer: &Self, first: Time) -> impl Iterator<Item = (Time, Source)> {
        let newest = self.times.last().max(newer.times.last()).copied();
        let end = newer.ahead.last().or(newer.times.last()).copied();
        let older = self.ahead.iter().copied().zip((self.len()..).map(Source::Older));
        let listed = newer.ahead.iter().copied().zip((newer.len()..).map(Source::Newer));
        let before = older.clone().filter(move |entry| entry.0 < first);
        let after = older.filter(move |entry| Some(entry.0) > end);
        before.chain(listed).chain(after).filter(move |entry| Some(entry.0) > newest)
    }

    fn check_kind(&self, time: Time) -> Result<(), SeriesError> {
        match self.times.last().or(self.ahead.first()) {
            Some(&previous) if previous.is_number() != time.is_number() => {
                Err(SeriesError::MixedTimes { row: self.len() + 1, time, previous })
            }
            _ => Ok(()),
        }
    }
}

/// Replaces `values` from `start` on by those of `sources`, up to the first that has none.
fn rewrite<T: Copy>(values: &mut Vec<T>, start: usize, newer: &[T], sources: &[Source]) {
    let older = values.split_off(start);
    values.extend(sources.iter().map_while(|source| match *source {
        Source::Older(index) => older.get(index - start),
        Source::Newer(index) => newer.get(index),
    }));
}

/// The values in `given` of each of `wanted`.
fn by_name<'a>(
    wanted: &[Covariate],
    given: &'a [Covariate],
) -> Result<Vec<&'a [f64]>, SeriesError> {
    let find = |Covariate { name, .. }: &Covariate| {
        let found = given.iter().find(|other| other.name == *name).map(|other| &other.values[..]);
        found.ok_or_else(|| SeriesError::Lacking { what: format!("the covariate {name:?}") })
    };
    wanted.iter().map(find).collect()
}

fn check_values(
    kind: &'static str,
    covariates: &[Covariate],
    values: &[f64],
    row: usize,
) -> Result<(), SeriesError> {
    if values.len() != covariates.len() {
        let (values, covariates) = (values.len(), covariates.len());
        return Err(SeriesError::RowCovariates { kind, values, covariates });
    }
    let infinite = covariates.iter().zip(values).find(|(_, value)| !value.is_finite());
    infinite.map_or(Ok(()), |(covariate, &value)| {
        Err(SeriesError::CovariateValue { name: covariate.name.clone(), row, value })
    })
}

fn no_last_readings() -> SeriesError {
    SeriesError::Lacking { what: "last readings".to_owned() }
}
