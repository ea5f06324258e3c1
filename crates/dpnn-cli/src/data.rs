//! The series of a run, and what the commands do alike whether there is one or there are many.

use std::{collections::HashSet, fmt::Display, mem, path::Path};

use dpnn::plot::{Figure, MAX_SERIES, PlotError};
use dpnn::{Calendar, Note, PerSeries, Series, table::LongTable};

use crate::{failure::Failure, messages, progress::Bar};

/// The series in a file. A single one has the empty id.
pub(crate) struct Data {
    pub(crate) name: String,
    pub(crate) table: LongTable,
    /// The ids of the series that have failed so far.
    pub(crate) failed: HashSet<String>,
}

impl Data {
    /// Takes what was read from the file with this `name`, and passes on the reader's remarks.
    pub(crate) fn new(name: String, mut table: LongTable) -> Result<Self, Failure> {
        table.summary.notes.iter().for_each(messages::note);
        let unusable = mem::take(&mut table.unusable);
        let mut data = Self { name, table, failed: HashSet::new() };
        data.fail(unusable)?;
        Ok(data)
    }

    /// The file's series, if it has one that needs no id.
    pub(crate) fn single(&self) -> Option<&Series> {
        match &self.table.series[..] {
            [(id, series)] if id.is_empty() => Some(series),
            _ => None,
        }
    }

    /// Names the series that cannot be used. That ends the run only if it is the file's one series.
    pub(crate) fn fail(
        &mut self,
        failed: Vec<(String, impl Into<Failure>)>,
    ) -> Result<(), Failure> {
        for (id, error) in failed {
            if id.is_empty() {
                return Err(error.into().within(&self.name));
            }
            if !self.failed.contains(&id) {
                error.into().within(format!("series {id:?}")).report();
                self.failed.insert(id);
            }
        }
        Ok(())
    }

    /// The results of the series that have never failed, once their `notes` are passed on.
    pub(crate) fn take<T>(
        &mut self,
        PerSeries { mut done, failed }: PerSeries<T>,
        notes: fn(&T) -> &[Note],
    ) -> Result<Vec<(String, T)>, Failure> {
        self.fail(failed)?;
        done.retain(|(id, _)| !self.failed.contains(id));
        for (id, result) in &done {
            notes(result).iter().for_each(|note| note_of(id, note));
        }
        Ok(done)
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

    /// A bar for `work` on so many series, or a spinner for a single one.
    pub(crate) fn bar(&self, work: &'static str, series: usize) -> Bar {
        Bar::new(work, self.single().is_none().then_some(series))
    }

    /// The picture that `draw` makes of so many `series`, under the names of the file and columns.
    pub(crate) fn plot(
        &self,
        series: usize,
        draw: impl FnOnce(Figure<'_>) -> Result<String, PlotError>,
    ) -> Result<String, Failure> {
        if series > MAX_SERIES {
            messages::note(format!("the plot shows the first {MAX_SERIES} of {series} series"));
        }
        let title = Path::new(&self.name).file_name().unwrap_or_default().to_string_lossy();
        Ok(draw(Figure { title: &title, y_label: &self.table.summary.ranges.join(" to ") })?)
    }

    /// What was read, in one line.
    pub(crate) fn line(&self) -> String {
        let LongTable { series, summary, .. } = &self.table;
        let rows = messages::count(series.iter().map(|(_, series)| series.len()).sum(), "row");
        let per = summary.per.map_or(String::new(), |period| format!(" per {period}"));
        let extent = match self.single().map(Series::times) {
            None => format!(" in {}", messages::count(series.len(), "series")),
            Some([]) => String::new(),
            Some([only]) => format!(", at {only}"),
            Some(times @ [first, .., last]) => {
                format!(", {} from {first} to {last}", Calendar::infer(times))
            }
        };
        let last =
            self.last_reading().map_or(String::new(), |last| format!("; last reading: {last}"));
        format!("{}: {rows} of {}{per}{extent}{last}", self.name, summary.ranges.join(" and "))
    }

    /// Where each row's last reading comes from, if the rows have one.
    pub(crate) fn last_reading(&self) -> Option<String> {
        let LongTable { series, summary, .. } = &self.table;
        series.iter().find_map(|(_, series)| series.last_readings())?;
        let column = summary.last.as_ref().or(summary.ranges.first())?;
        Some(summary.per.map_or(column.clone(), |period| format!("each {period}'s last {column}")))
    }
}

fn note_of(id: &str, note: impl Display) {
    if id.is_empty() {
        messages::note(note);
    } else {
        messages::note(format!("series {id:?}: {note}"));
    }
}
