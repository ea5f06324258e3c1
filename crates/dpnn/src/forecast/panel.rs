//! Many series, each with its own model.

use std::collections::HashMap;
use std::ops::ControlFlow;

use dpnn_table::ReadState;

use super::answer::Answer;
use super::current::{Current, Sums};
use super::guard::Guard;
use super::incoming::Incoming;
use super::model::Model;
use super::note::Note;
use super::per_series::PerSeries;
use super::query::Query;
use super::settings::Forecaster;
use super::update::Update;
use crate::{Error, Series};

/// Models by id, in the order in which they were added. Of two with one id the later stays.
///
/// A model's running sums make a new row and a forecast cheap, but take many times the memory of
/// its rows. So a panel's model computes them for each forecast, and keeps them only once it has
/// been updated by itself.
///
/// A panel whose only id is the empty one stands for a single series. It is saved as that
/// [`Model`], and its [reports](crate::report) have no column of ids.
#[derive(Clone, Debug, Default)]
pub struct Panel {
    models: Vec<(String, Model)>,
    places: HashMap<String, usize>,
    /// How its table was read. A single series' model holds that itself.
    pub(crate) reading: Option<Box<ReadState>>,
}

impl Forecaster {
    /// Makes a model of each series on rayon's threads, and calls `on_done` after each. The default
    /// method leaves its work to the first forecast, which [`Panel::answer`] makes in parallel.
    ///
    /// A series that cannot be fitted does not stop the others: it comes back with its error.
    pub fn fit_many(
        &self,
        series: &[(String, Series)],
        on_done: impl Fn() + Sync,
    ) -> (Panel, Vec<(String, Error)>) {
        let fit = |series: &Series| self.fit(series);
        Panel::of(series, fit, on_done)
    }
}

impl Panel {
    pub(super) fn of(
        series: &[(String, Series)],
        fit: impl Fn(&Series) -> Result<Model, Error> + Sync,
        on_done: impl Fn() + Sync,
    ) -> (Self, Vec<(String, Error)>) {
        let go_on = || {
            on_done();
            ControlFlow::Continue(())
        };
        let PerSeries { done, failed } = PerSeries::run(series, fit, go_on);
        (done.into_iter().collect(), failed)
    }

    /// Answers `query` for each model, on rayon's threads. `on_done` is called after each, and once
    /// it breaks the rest fail with [`ForecastError::Cancelled`](crate::ForecastError::Cancelled).
    pub fn answer(
        &self,
        query: &Query,
        on_done: impl Fn() -> ControlFlow<()> + Sync,
    ) -> PerSeries<Answer> {
        PerSeries::run(&self.models, |model| model.answer(query), on_done)
    }

    /// Updates each model that `series` names, as [`Model::update_with`] does. A new id starts a
    /// series with the panel's [`settings`](Self::settings), even if it has too few rows to forecast
    /// from yet. A model whose update fails is as it was.
    pub fn update(&mut self, series: &[(String, Series)], guard: Guard) -> PerSeries<Update> {
        let update = |(id, series): &(String, Series)| {
            let outcome = match self.get_mut(id) {
                Some(model) => model.take_in(series, guard),
                // A new series' first period may be unfinished, and then there is nothing to start.
                None if series.is_empty() => Ok(Update::default()),
                None => self.start(id, series),
            };
            (id.clone(), outcome)
        };
        series.iter().map(update).collect()
    }

    fn start(&mut self, id: &str, series: &Series) -> Result<Update, Error> {
        let model = match self.models.first() {
            Some((_, first)) => {
                let incoming = Incoming::matching(series, first.past_names(), first.known_names())?;
                Model::current(first.settings, Current::new(&first.settings, &incoming)?)
            }
            None => Forecaster::default().start(series)?,
        };
        self.insert(id.to_owned(), model);
        Ok(Update { added: series.len(), revised: 0, notes: vec![Note::NewSeries] })
    }

    /// Calls [`Model::set_defaults`] on each model.
    ///
    /// # Errors
    /// As [`Forecaster::validate`].
    pub fn set_defaults(&mut self, horizon: usize, level: f64) -> Result<(), Error> {
        self.iter_mut().try_for_each(|(_, model)| model.set_defaults(horizon, level))
    }

    /// The settings of its first model.
    pub fn settings(&self) -> Option<&Forecaster> {
        self.models.first().map(|(_, model)| model.settings())
    }

    /// Its model, if it stands for one series without an id.
    pub fn single(&self) -> Option<&Model> {
        self.get("").filter(|_| self.len() == 1)
    }

    /// Adds a model, or replaces the one that has this id.
    pub fn insert(&mut self, id: String, mut model: Model) {
        model.sums = if id.is_empty() { Sums::Keep } else { Sums::Drop };
        match self.get_mut(&id) {
            Some(held) => *held = model,
            None => {
                self.places.insert(id.clone(), self.models.len());
                self.models.push((id, model));
            }
        }
    }

    /// The model with this id.
    pub fn get(&self, id: &str) -> Option<&Model> {
        self.places.get(id).map(|&place| &self.models[place].1)
    }

    /// The model with this id, to update it.
    pub fn get_mut(&mut self, id: &str) -> Option<&mut Model> {
        self.places.get(id).map(|&place| &mut self.models[place].1)
    }

    /// Takes out the model with this id. The others keep their order.
    pub fn remove(&mut self, id: &str) -> Option<Model> {
        let place = self.places.remove(id)?;
        self.places.values_mut().filter(|later| **later > place).for_each(|later| *later -= 1);
        Some(self.models.remove(place).1)
    }

    /// The ids and their models, to update them.
    pub fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = (&str, &mut Model)> {
        self.models.iter_mut().map(|(id, model)| (id.as_str(), model))
    }

    /// The ids and their models.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Model)> {
        self.models.iter().map(|(id, model)| (id.as_str(), model))
    }

    /// The number of models.
    pub fn len(&self) -> usize {
        self.models.len()
    }

    /// Whether there is no model.
    pub fn is_empty(&self) -> bool {
        self.models.is_empty()
    }
}

impl From<Model> for Panel {
    /// The panel that stands for this one series.
    fn from(model: Model) -> Self {
        [(String::new(), model)].into_iter().collect()
    }
}

impl FromIterator<(String, Model)> for Panel {
    fn from_iter<I: IntoIterator<Item = (String, Model)>>(models: I) -> Self {
        let mut panel = Self::default();
        models.into_iter().for_each(|(id, model)| panel.insert(id, model));
        panel
    }
}

impl IntoIterator for Panel {
    type Item = (String, Model);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.models.into_iter()
    }
}
