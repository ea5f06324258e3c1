//! The columns of series as they were read.

use std::iter::repeat;

use super::columns::{Report, Values};
use crate::{Covariate, Interval, Series};

impl Report {
    /// The rows of the series of one table: `date`, `low`, `high`, `last` if there are last
    /// readings, and the covariates. Each date that is listed ahead has a row with no range.
    pub fn rows(series: &[(String, Series)]) -> Self {
        let length = |series: &Series| series.len() + series.ahead().len();
        let mut report = Self::of_ids(series, length);
        let all = || series.iter().map(|(_, series)| series);
        let times = all().flat_map(|series| [series.times(), series.ahead()]).flatten();
        report.push("date", Values::Time(times.copied().collect()));

        let mut push = |name: &str, values: &dyn Fn(&Series) -> Vec<f64>| {
            let padded = |one| values(one).into_iter().chain(repeat(f64::NAN)).take(length(one));
            report.push(name, Values::Value(all().flat_map(padded).collect()));
        };
        push("low", &|series| series.ranges().iter().copied().map(Interval::lower).collect());
        push("high", &|series| series.ranges().iter().copied().map(Interval::upper).collect());
        if all().any(|series| series.last_readings().is_some()) {
            push("last", &|series| series.last_readings().unwrap_or_default().to_vec());
        }
        for Covariate { name, .. } in all().take(1).flat_map(covariates) {
            push(name, &|series| {
                let found = covariates(series).find(|other| other.name == *name);
                found.map(|covariate| covariate.values.clone()).unwrap_or_default()
            });
        }
        report
    }
}

fn covariates(series: &Series) -> impl Iterator<Item = &Covariate> {
    series.past().iter().chain(series.known())
}
