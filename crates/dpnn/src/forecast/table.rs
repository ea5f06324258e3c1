//! Models that remember how their table was read, so that later rows are read alike.

use dpnn_table::{LongTable, ReadState, Selection, Table};

use super::error::ForecastError;
use super::guard::Guard;
use super::panel::Panel;
use super::per_series::PerSeries;
use super::settings::Forecaster;
use super::update::Update;
use crate::{Error, Series};

impl Forecaster {
    /// [`fit_many`](Self::fit_many) on the series of a table. The panel remembers how they were
    /// read. Of many series, it keeps those too that are still too short to forecast from.
    pub fn fit_table(
        &self,
        table: &LongTable,
        on_done: impl Fn() + Sync,
    ) -> (Panel, Vec<(String, Error)>) {
        let fit = |series: &Series| {
            if is_single(table) {
                self.check_rows(series)?;
            }
            self.start(series)
        };
        let (mut panel, failed) = Panel::of(&table.series, fit, on_done);
        panel.remember(table.summary.state.clone());
        (panel, failed)
    }
}

impl Panel {
    /// Reads `table` as if it went on from those that the panel has taken in: with their columns,
    /// order of day and month, decimal mark, missing codes, clock, and unfinished periods. A column
    /// of ids, and whatever `given` does not leave at its default, is used instead.
    ///
    /// # Errors
    /// As [`Table::read`], and [`ForecastError::OtherIds`] if only one of the two has ids.
    pub fn read(
        &self,
        table: &Table,
        id: Option<&str>,
        given: &Selection,
    ) -> Result<LongTable, Error> {
        let (many, reading) = (self.single().is_none(), self.reading());
        if !many && id.is_some() {
            return Err(ForecastError::OtherIds { many }.into());
        }
        // A model that was not fitted on a table knows only the names of its covariates.
        let mut given = given.clone();
        if let Some((_, model)) = self.iter().next().filter(|_| reading.is_none()) {
            let own = [model.past_names(), model.known_names()];
            for (names, own) in [&mut given.past, &mut given.known].into_iter().zip(own) {
                names.extend_from_slice(if names.is_empty() { own } else { &[] });
            }
        }
        match table.read(id, &given, reading) {
            Ok(read) if many == is_single(&read) => Err(ForecastError::OtherIds { many }.into()),
            // Without their ids, the rows of many series repeat their dates.
            Err(_) if many && id.is_none() && reading.is_none() => {
                Err(ForecastError::OtherIds { many }.into())
            }
            read => Ok(read?),
        }
    }

    /// [`update`](Self::update) with what [`read`](Self::read) gave. Of a series whose update
    /// fails nothing is remembered.
    pub fn update_table(&mut self, table: &LongTable, guard: Guard) -> PerSeries<Update> {
        let outcomes = self.update(&table.series, guard);
        if !outcomes.done.is_empty() {
            let mut state = table.summary.state.clone();
            let unread = table.unusable.iter().map(|(id, _)| id);
            for id in outcomes.failed.iter().map(|(id, _)| id).chain(unread) {
                state.revert(id, self.reading());
            }
            self.remember(state);
        }
        outcomes
    }

    /// How its tables were read, if it was fitted on one.
    pub fn reading(&self) -> Option<&ReadState> {
        self.single().map_or(&self.reading, |model| &model.reading).as_deref()
    }

    fn remember(&mut self, state: ReadState) {
        let is_single = self.single().is_some();
        match self.get_mut("") {
            Some(model) if is_single => model.reading = Some(state.into()),
            _ => self.reading = Some(state.into()),
        }
    }
}

fn is_single(table: &LongTable) -> bool {
    matches!(&table.series[..], [(id, _)] if id.is_empty())
}
