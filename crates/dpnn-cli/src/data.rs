//! The series of a run, and what the commands do alike whether there is one or there are many.

use std::{collections::HashSet, path::Path};

use dpnn::{Calendar, Series, plot::Chart, table::Summary};

use crate::{
    failure::Failure,
    messages,
    report::{Cell, Report},
};

/// A plot shows at most this many series.
const MAX_PLOTTED: usize = 24;

/// The series in a file. Without `--id` there is one, and its id is empty.
pub(crate) struct Data {
    pub(crate) name: String,
    pub(crate) has_ids: bool,
    pub(crate) series: Vec<(String, Series)>,
    pub(crate) summary: Summary,
    /// The ids of the series that have failed so far.
    pub(crate) failed: HashSet<String>,
}

impl Data {
    /// Names a series that cannot be used. That ends the run only if it is the file's one series.
    pub(crate) fn fail(&mut self, id: String, failure: Failure) -> Result<(), Failure> {
        if !self.has_ids {
            return Err(failure.within(&self.name));
        }
        failure.within(format!("series {id:?}")).report();
        self.failed.insert(id);
        Ok(())
    }

    /// The outcome of a run that has done all it could.
    pub(crate) fn outcome(&self) -> Result<(), Failure> {
        match self.failed.len() {
            0 => Ok(()),
            failed => {
                Err(Failure::input(format!("{failed} series in {} could not be used", self.name)))
            }
        }
    }

    /// A report with these columns, after `id` if there are ids.
    pub(crate) fn report<'a>(
        &self,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) -> Report<'a> {
        Report::new(
            self.has_ids
                .then(|| "id".to_owned())
                .into_iter()
                .chain(names.into_iter().map(Into::into)),
        )
    }

    /// A row for such a report.
    pub(crate) fn row(&self, id: &str, cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        self.has_ids.then(|| Cell::Text(id.to_owned())).into_iter().chain(cells).collect()
    }

    /// One picture of the charts that `draw` makes from each result, its title and its series.
    pub(crate) fn plot<T>(
        &self,
        results: &[(impl AsRef<str>, T)],
        draw: impl Fn(&str, Option<&Series>, &T) -> Vec<Chart>,
    ) -> Result<String, Failure> {
        if results.len() > MAX_PLOTTED {
            messages::note(format!(
                "the plot shows the first {MAX_PLOTTED} of {} series",
                results.len()
            ));
        }
        let file = Path::new(&self.name).file_name().unwrap_or_default().to_string_lossy();
        let charts = results.iter().take(MAX_PLOTTED).flat_map(|(id, result)| {
            let series = self.series.iter().find(|(other, _)| other == id.as_ref());
            let title = if self.has_ids { id.as_ref() } else { &file };
            draw(title, series.map(|(_, series)| series), result)
        });
        let charts = charts.map(|chart| chart.y_label(self.summary.ranges.join(" to ")));
        Ok(Chart::stack(&charts.collect::<Vec<_>>())?)
    }

    /// What was read, in one line.
    pub(crate) fn line(&self) -> String {
        let rows = messages::count(self.series.iter().map(|(_, series)| series.len()).sum(), "row");
        let columns = self.summary.ranges.join(" and ");
        match &self.series[..] {
            [(_, series)] if !self.has_ids => {
                format!("{}: {rows} of {columns}, {}", self.name, extent(series))
            }
            all => format!(
                "{}: {rows} of {columns} in {}",
                self.name,
                messages::count(all.len(), "series")
            ),
        }
    }
}

/// The spacing of a series, and its first and last time.
fn extent(series: &Series) -> String {
    let ends = series.times().first().zip(series.times().last());
    let ends = ends.map_or_else(String::new, |(first, last)| format!(" from {first} to {last}"));
    format!("{}{ends}", Calendar::infer(series.times()))
}
